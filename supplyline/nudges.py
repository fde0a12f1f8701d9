"""Asking a worker to act now on something that the database already records."""

import logging
import time
from typing import Any

from celery import current_app
from celery.signals import task_received
from django.db import transaction

logger = logging.getLogger(__name__)

REST_SECONDS = 3
_resting_until = 0.0


def nudge(name: str, *args: object) -> None:
    """Queues the task once the transaction commits. A sweep finds whatever this loses.

    It goes by name, since tasks import the code that nudges them.
    """
    transaction.on_commit(lambda: _publish(name, args))


@task_received.connect
def _stop_resting(**_signal: Any) -> None:
    """The broker is back. Else the first sweep after an outage could nudge nothing."""
    global _resting_until
    _resting_until = 0.0


def _publish(name: str, args: tuple[object, ...]) -> None:
    global _resting_until
    # One request may nudge sixty mails, and must not wait out a timeout for each.
    if time.monotonic() < _resting_until:
        return
    try:
        current_app.signature(name, args).delay()
    except Exception as error:  # The write is committed: nothing here may fail its request.
        _resting_until = time.monotonic() + REST_SECONDS
        logger.warning("Could not queue %s, so it waits for the sweep: %r", name, error)
