"""The whole site in one process: waitress, with a Celery worker and beat as threads."""

import logging
import os
import signal
import socket
from threading import Thread

from celery.beat import Service
from celery.worker import state
from django.conf import settings
from django.core.management import call_command
from django.db import connections
from waitress.server import create_server

from supplyline import copies, site
from supplyline.celery import app
from supplyline.nudges import nudge
from supplyline.slow import back_up_daily
from supplyline.wsgi import application

logger = logging.getLogger(__name__)

GRACE_SECONDS = 5


def serve(listener: socket.socket, *, demo: bool) -> None:
    call_command("migrate", interactive=False, verbosity=0)
    settings.ADDRESS_FILE.write_text(settings.SITE_URL, "utf-8")
    if demo:
        _offer_demo()
    is_real = copies.is_real()
    connections.close_all()

    web = create_server(
        application,
        sockets=[listener],
        threads=8,
        # Each browser keeps up to six open, and select() on Windows takes 512 at most.
        connection_limit=400,
        # waitress reads a body before Django can word a refusal. Past this it just hangs up.
        max_request_body_size=4 * settings.BODY_LIMIT,
        clear_untrusted_proxy_headers=not settings.SECURE_PROXY_SSL_HEADER,
    )
    worker = _start_tasks()
    _announce(is_real=is_real)
    web.run()  # Returns on Ctrl-C, once the requests in hand are answered.
    listener.close()
    _stop(worker)


def _offer_demo() -> None:
    try:
        call_command("demo")
    except Exception:  # A club's real campaigns may live beside the demo.
        logger.exception("The demo could not be prepared. The site starts without it.")


def _start_tasks() -> Thread:
    worker = app.WorkController(
        pool_cls=app.conf.worker_pool,
        without_gossip=True,
        without_heartbeat=True,
        without_mingle=True,
    )
    thread = Thread(target=worker.start, name="worker", daemon=True)
    thread.start()
    # Hourly and at the start, since a club's laptop is seldom on for a whole day.
    app.add_periodic_task(3600, back_up_daily.s(), name="daily backup")
    nudge("supplyline.slow.back_up_daily")
    beat = Service(app, scheduler_cls=app.conf.beat_scheduler)  # else it keeps a file, here
    Thread(target=beat.start, name="beat", daemon=True).start()
    return thread


def _announce(*, is_real: bool) -> None:
    print(f"\nSupplyline is at {site.absolute('/')}  (Ctrl-C stops it)")
    print(f"Its data folder is {settings.DATA_DIR}")
    if not is_real:
        print(f"This is a copy of another site, so it sends nothing out. {copies.HOW_TO_END}")
    if not settings.MAIL_IS_SENT:
        print(
            "Letters go to each player's inbox on the site. Set EMAIL_URL to send them too.\n"
            "Until then, invitations, sign-in codes and password resets are printed here."
        )
    if site.is_loopback():
        print(
            f"Warning: invitations will point at {settings.SITE_URL}, which opens on this "
            "computer only.\nUse --lan for a club's Wi-Fi, or set SITE_URL to a public address."
        )


def _stop(worker: Thread) -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # A second Ctrl-C does not wait.
    print("Stopping.")
    state.should_stop = True  # type: ignore[assignment]
    worker.join(GRACE_SECONDS)
    if worker.is_alive():
        # Python would wait for the task's thread. Its transaction rolls back, and a sweep retries.
        os._exit(0)
