import socket
from email import message_from_bytes, policy

import pytest
from aiosmtpd.controller import Controller

from supplyline.accounts.models import User


class MailServer:
    """A real SMTP server on loopback, whose answers a test can change."""

    def __init__(self):
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            self.port = probe.getsockname()[1]
        self.controller = None
        self.received, self.envelopes, self.peers = [], [], set()
        self.recipient_replies, self.data_reply, self.sender_reply = {}, None, None

    def start(self, **options):
        self.controller = Controller(
            self, "127.0.0.1", self.port, server_hostname="mail.test", **options
        )
        self.controller.start()

    def stop(self):
        if self.controller:
            self.controller.stop()
            self.controller = None

    async def handle_MAIL(self, server, session, envelope, address, options):
        envelope.mail_from = address
        return self.sender_reply or "250 OK"

    async def handle_RCPT(self, server, session, envelope, address, options):
        envelope.rcpt_tos.append(address)
        return self.recipient_replies.get(address, "250 OK")

    async def handle_DATA(self, server, session, envelope):
        if self.data_reply:
            return self.data_reply
        self.received.append(message_from_bytes(envelope.content, policy=policy.default))
        self.envelopes.append(envelope.rcpt_tos)
        self.peers.add(session.peer)
        return "250 OK"


@pytest.fixture
def smtp(settings):
    server = MailServer()
    settings.MAIL_IS_SENT = True
    settings.SITE_URL = "https://club.example"
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", server.port
    server.start()
    yield server
    server.stop()


@pytest.fixture
def red(db):
    return User.objects.create_user("red@example.org", name="Red")


@pytest.fixture
def blue(db):
    return User.objects.create_user("blue@example.org", name="Blue")
