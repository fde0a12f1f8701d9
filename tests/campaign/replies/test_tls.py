"""Mail over TLS, both ways, with real servers on loopback and a certificate of the test's own."""

import select
import shutil
import socket
import ssl
import subprocess
from contextlib import contextmanager, suppress
from threading import Thread
from urllib.parse import urlsplit

import pytest
from aiosmtpd.smtp import AuthResult
from environ import Env

from campaign.models import Heartbeat
from campaign.replies import mailbox
from supplyline.mail.delivery import deliver_batch
from supplyline.mail.models import Letter
from tests.campaign.club import Club
from tests.campaign.replies.post import letter, order_of, reply

pytestmark = pytest.mark.django_db


@pytest.fixture(scope="module")
def certificate(tmp_path_factory):
    """With its key, in one file."""
    if not shutil.which("openssl"):
        pytest.skip("needs openssl")
    path = tmp_path_factory.mktemp("tls") / "server.pem"
    command = (
        "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout - "
        "-subj /CN=mail.test -addext subjectAltName=IP:127.0.0.1"
    )
    path.write_bytes(subprocess.run(command.split(), capture_output=True, check=True).stdout)
    return path


@pytest.fixture
def context(certificate):
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    context.load_cert_chain(certificate)
    return context


@pytest.fixture
def imap_options(certificate):
    return ["--cert", certificate, "--key", certificate]


@pytest.mark.parametrize("scheme", ["smtp+tls", "smtp+ssl"])
def test_letters_go_only_to_a_server_that_is_trusted(
    scheme, smtp, settings, certificate, context, monkeypatch
):
    logins = []

    def let_in(server, session, envelope, mechanism, given):
        logins.append((given.login, given.password))
        return AuthResult(success=True)

    smtp.stop()
    if scheme == "smtp+tls":
        smtp.start(authenticator=let_in, tls_context=context, require_starttls=True)
    else:
        smtp.start(authenticator=let_in, ssl_context=context, auth_require_tls=False)
    url = f"{scheme}://club:p%2Fss@127.0.0.1:{smtp.port}"
    for name, value in Env.email_url_config(url).items():
        setattr(settings, name, value)
    Club()
    deliver_batch()
    assert (logins, smtp.received) == ([], [])
    assert "CERTIFICATE_VERIFY_FAILED" in Letter.objects.earliest("pk").error

    monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    Letter.objects.update(due_at=Letter.objects.earliest("pk").created_at)
    deliver_batch()
    assert logins == [(b"club", b"p/ss")]
    assert len(smtp.received) == Letter.objects.count() > 0


@contextmanager
def tls_in_front_of(port, context):
    """The IMAP server knows only STARTTLS."""

    def relay(listener):
        while True:
            try:
                client = listener.accept()[0]
            except OSError:
                return
            with (
                suppress(OSError),
                context.wrap_socket(client, server_side=True) as near,
                socket.create_connection(("127.0.0.1", port)) as far,
            ):
                while data := (source := select.select([near, far], [], [])[0][0]).recv(2**16):
                    (far if source is near else near).sendall(data)

    with socket.create_server(("127.0.0.1", 0)) as listener:
        Thread(target=relay, args=[listener], daemon=True).start()
        yield listener.getsockname()[1]
        listener.shutdown(socket.SHUT_RDWR)


def test_replies_come_only_from_a_server_that_is_trusted(
    imap, settings, certificate, context, monkeypatch
):
    club, url = Club(), urlsplit(settings.IMAP_URL)
    host = url.netloc.rpartition(":")[0]
    with tls_in_front_of(url.port, context) as front:
        for address, order in (
            (f"imap+ssl://{host}:{front}", "scout isle"),
            (f"imap+tls://{host}:{url.port}", "scout bog"),
        ):
            settings.IMAP_URL = address
            imap.append("INBOX", None, None, reply(letter(club, "p1"), order))
            if "+tls" in address:  # after a failed STARTTLS, the server may drop its other clients
                imap.logout()
            monkeypatch.delenv("SSL_CERT_FILE", raising=False)
            mailbox.collect()
            assert "CERTIFICATE_VERIFY_FAILED" in Heartbeat.objects.get().mailbox_error
            assert order_of(club) != order
            monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
            mailbox.collect()
            assert (order_of(club), Heartbeat.objects.get().mailbox_error) == (order, "")
