"""The command line: `start` runs the whole site, and anything else is a Django command."""

import argparse
import gc
import io
import os
import signal
import socket
import sqlite3
import sys
from collections.abc import Mapping
from pathlib import Path

import django
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError, execute_from_command_line
from django.db import OperationalError

from supplyline import folder_locks, lan, site


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "supplyline.settings")
    if isinstance(sys.stdout, io.TextIOWrapper):
        # JSON is UTF-8 in any locale, and links and mail must show at once in a log file too.
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace", line_buffering=True)
    try:
        if sys.argv[1:2] == ["start"]:
            _start_or_explain()
        else:
            # Saves a quarter of a migration's time. A server keeps the default, for its memory.
            gc.set_threshold(20_000)
            execute_from_command_line(sys.argv)
    except (CommandError, ImproperlyConfigured) as error:
        sys.exit(str(error))


def _start_or_explain() -> None:
    try:
        start(sys.argv[2:])
    except (OperationalError, sqlite3.OperationalError) as error:
        sys.exit(f"The database cannot be opened: {error}")
    except PermissionError as error:
        sys.exit(f"{error}. Choose a data folder that you may write to, with --data.")
    except KeyboardInterrupt:
        sys.exit("Stopped before the site was ready.")


def start(arguments: list[str]) -> None:
    """Turns the options into environment variables, which the settings then read."""
    options = _parser().parse_args(arguments)
    # A shell starts a background job with Ctrl-C ignored, so both are set here.
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, signal.default_int_handler)
    if options.data:
        os.environ["DATA_DIR"] = str(options.data)
    demo = wants_demo(os.environ)

    hosts = lan.addresses() if options.lan else ["127.0.0.1"]
    if not hosts:
        sys.exit("This computer is on no network. Join the Wi-Fi, or leave out --lan.")
    listener = _listen("0.0.0.0" if options.lan else "127.0.0.1", options.port)
    port = listener.getsockname()[1]
    os.environ["ALLOWED_HOSTS"] = ",".join([os.environ.get("ALLOWED_HOSTS", ""), *hosts])
    if not os.environ.get("SITE_URL"):
        os.environ["SITE_URL"] = f"http://{hosts[0]}:{port}"
        if others := ", ".join(hosts[1:]):
            print(f"Links use {hosts[0]}. To use another address ({others}), set SITE_URL.")

    folder_locks.hold("web", alone=True)
    django.setup()

    from supplyline.server import serve

    serve(listener, demo=demo)


def wants_demo(environment: Mapping[str, str]) -> bool:
    """A site with a database server or a public address is in production, and gets none."""
    if choice := environment.get("SUPPLYLINE_DEMO"):
        return choice.lower() in ("1", "true", "yes", "on")
    address = environment.get("SITE_URL")
    is_public = address and not site.is_loopback(address)
    return not (is_public or environment.get("DATABASE_URL"))


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="start", description="Run Supplyline in one process.")
    parser.add_argument("--port", type=_port, default=8000, metavar="N", help="default: 8000")
    parser.add_argument("--lan", action="store_true", help="serve the local network too")
    usual = "default: data/ in a checkout, else .supplyline in your home folder"
    parser.add_argument("--data", type=_folder, metavar="DIR", help=usual)
    return parser


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise argparse.ArgumentTypeError(f"{text} is not a number from 0 to 65535")
    return int(text)


def _folder(text: str) -> Path:
    folder = Path(text).expanduser().resolve()
    if any(path.is_file() for path in (folder, *folder.parents)):
        raise argparse.ArgumentTypeError(f"{text} is not a folder")
    return folder


def _listen(host: str, port: int) -> socket.socket:
    """Takes the port first, so that a second start fails before it touches the data."""
    try:
        return socket.create_server((host, port))
    except OSError as error:
        reason = os.strerror(error.errno or 0)
        sys.exit(f"Port {port} cannot be used: {reason}. Choose another with --port.")
