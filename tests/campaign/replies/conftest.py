import imaplib
import socket
import subprocess
import sys
import time
from pathlib import Path

import pytest

from tests.supplyline.mail.conftest import smtp  # noqa: F401


@pytest.fixture(autouse=True)
def reads_mail(settings):
    settings.REPLY_ADDRESS = "orders@club.example"


@pytest.fixture
def imap_options():
    return ["--no-tls"]


@pytest.fixture
def imap(settings, imap_options):
    """A real IMAP server on loopback, and a connection through which to fill its inbox."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    server = subprocess.Popen(
        [
            Path(sys.executable).with_name("pymap"),
            *f"--host 127.0.0.1 --port {port} --no-service managesieve".split(),
            *imap_options,
            *["dict", "--demo-user", "orders@club.example", "--demo-password", "p/ss"],
        ]
    )
    try:
        for _ in range(600):
            assert server.poll() is None, "the IMAP server stopped"
            try:
                connection = imaplib.IMAP4("127.0.0.1", port, timeout=30)
                break
            except ConnectionRefusedError:
                time.sleep(0.1)
        with connection:
            connection.login("orders@club.example", "p/ss")
            connection.select()
            settings.IMAP_URL = f"imap://orders%40club.example:p%2Fss@127.0.0.1:{port}"
            yield connection
    finally:
        server.kill()
        server.wait()
