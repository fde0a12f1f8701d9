"""Collecting replies from an IMAP mailbox. Unread means not yet handled."""

import logging
import ssl
from imaplib import IMAP4
from urllib.parse import unquote, urlsplit

from celery import shared_task
from django.conf import settings
from django.db import InterfaceError, OperationalError
from django.utils import timezone
from imap_tools import BaseMailBox, ImapToolsError, MailBox, MailBoxStartTls, MailBoxUnencrypted

from campaign.mail_parsing.message import MAX_BYTES, MailError
from campaign.replies.receiving import receive
from campaign.turns import clock
from supplyline import copies

logger = logging.getLogger(__name__)

TIMEOUT = 15


@shared_task
def collect() -> None:
    # A reply that a copy had read would be lost to the real site.
    if not settings.IMAP_URL or not copies.is_real():
        return
    started = timezone.now()
    try:
        with _open(settings.IMAP_URL) as mailbox:
            for uid in mailbox.uids("UNSEEN", charset=None):
                if _handle(mailbox, uid):
                    mailbox.client.uid("STORE", uid, "+FLAGS", r"(\Seen)")
    except (OSError, UnicodeError, IMAP4.error, ImapToolsError) as error:
        logger.warning("The mailbox could not be read, and will be tried again: %s", error)
        clock.mailbox_failed(error=str(error) or type(error).__name__)
    else:
        clock.mailbox_was_read(at=started)


def _open(address: str) -> BaseMailBox:
    url = urlsplit(address)
    host = url.hostname or ""
    mailbox: BaseMailBox
    # imaplib checks no certificate unless it is given a context.
    if url.scheme == "imap":
        mailbox = MailBoxUnencrypted(host, url.port or 143, TIMEOUT)
    elif url.scheme == "imap+tls":
        mailbox = MailBoxStartTls(host, url.port or 143, TIMEOUT, ssl.create_default_context())
    else:
        mailbox = MailBox(host, url.port or 993, TIMEOUT, ssl_context=ssl.create_default_context())
    folder = unquote(url.path.strip("/")) or "INBOX"
    user, password = unquote(url.username or ""), unquote(url.password or "")
    # IMAP's LOGIN command carries only ASCII.
    login = mailbox.login if (user + password).isascii() else mailbox.login_utf8
    return login(user, password, folder)


def _handle(mailbox: BaseMailBox, uid: str) -> bool:
    """Whether the message is done with."""
    # The bytes as they came, and only enough of a huge message to know that it is one.
    _status, parts = mailbox.client.uid("FETCH", uid, f"(BODY.PEEK[]<0.{MAX_BYTES + 1}>)")
    raw = next((part[1] for part in parts if isinstance(part, tuple)), None)
    if raw is None:
        return False
    try:
        receive(raw)
    except MailError as error:
        logger.warning("Message %s of the mailbox is unreadable: %s", uid, error)
    except (OperationalError, InterfaceError):
        raise  # the database is at fault, not the message, so the mailbox has not been read
    except Exception:  # one message's trouble must not hold up the rest
        logger.exception("Message %s of the mailbox failed, and will be tried again.", uid)
        return False
    return True
