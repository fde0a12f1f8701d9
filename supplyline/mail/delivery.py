"""Sending the letters that are due. Nothing here holds a transaction open."""

import logging
import smtplib
import sys
from contextlib import suppress
from typing import Any

from django.conf import settings
from django.core import mail
from django.core.exceptions import ValidationError
from django.core.mail.backends.base import BaseEmailBackend
from django.core.validators import validate_email
from django.db.models import Case, When
from django.utils import timezone

from supplyline.mail import pictures, preferences
from supplyline.mail.leases import claim, finish, put_off
from supplyline.mail.messages import Kind
from supplyline.mail.models import Letter, State
from supplyline.mail.rendering import as_email

logger = logging.getLogger(__name__)

BATCH = 50


def deliver_batch() -> bool:
    """Send a batch over one connection. Return whether another should follow at once."""
    # Someone is waiting at a sign-in form, so codes go ahead of a backlog.
    codes_first = Case(When(kind=Kind.ACCOUNT, then=0), default=1)
    letters = list(Letter.objects.due().order_by(codes_first, "due_at", "pk")[:BATCH])
    connection = mail.get_connection()
    outage: Exception | None = None
    has_claimed = False
    try:
        for letter in letters:
            # A picture costs more than all its letters, so they are left to whoever draws it.
            if pictures.is_in_hand(letter) or not claim(letter):
                continue
            has_claimed = True
            try:
                if not _is_for_email(letter):
                    _finish(letter, State.INBOX_ONLY)
                elif outage:
                    _delay(letter, outage)
                else:
                    _send(letter, connection)
            except Exception as error:  # one letter's trouble must not hold up the rest
                _delay(letter, error)
                if _is_outage(error):
                    outage = error
    finally:
        with suppress(OSError):  # a server that hangs up rudely has still taken the letters
            connection.close()
    return has_claimed and len(letters) == BATCH


def _is_for_email(letter: Letter) -> bool:
    return not letter.address.endswith(".invalid") and preferences.is_wanted(letter)


def _send(letter: Letter, connection: BaseEmailBackend) -> None:
    try:
        validate_email(letter.address)
    except ValidationError:
        _finish(letter, State.REFUSED, error="This is not an email address.")
        return
    if not settings.MAIL_IS_SENT:
        _print(as_email(letter))
        _finish(letter, State.PRINTED, sent_at=timezone.now())
        return
    email = as_email(letter, pictures.png_of(letter))
    try:
        connection.open()  # does nothing when it is open already
        connection.send_messages([email])
    except smtplib.SMTPRecipientsRefused as refusal:
        [(code, reply)] = refusal.recipients.values()
        if not _is_final(code, reply):
            raise
        _finish(letter, State.REFUSED, error=_describe(refusal))
    else:
        _finish(letter, State.SENT, sent_at=timezone.now())


def _is_final(code: int, reply: bytes) -> bool:
    """Servers also answer a recipient with 5xx for our own faults and for limits that pass.

    Those are 530 (sign in first), 552 (too many, or full), and the enhanced codes of RFC 3463 for
    a full mailbox, the mail system, routing and quotas, protocol, and policy such as relaying.
    """
    passing = (b"5.2.2", b"5.3.", b"5.4.5", b"5.5.", b"5.7.")
    return code in (501, 550, 551, 553, 554, 556) and not reply.startswith(passing)


def _is_outage(error: Exception) -> bool:
    """Whether the next letter would fare no better. smtplib's errors are all OSErrors."""
    if isinstance(error, smtplib.SMTPRecipientsRefused):
        return any(code == 421 for code, _ in error.recipients.values())
    if isinstance(error, smtplib.SMTPDataError):
        return error.smtp_code == 421
    return isinstance(error, OSError)


def _print(email: mail.EmailMessage) -> None:
    # One write, so that two threads' letters do not interleave.
    text = f"To: {email.to[0]}\nSubject: {email.subject}\n\n{email.body}"
    # A player's name must not send escape codes to the terminal.
    text = "".join(c for c in text if c.isprintable() or c in "\n\u00a0\u202f\u3000")
    sys.stdout.write(f"\n{' Email (no mail server is set) ':=^72}\n{text}{' End of email ':=^72}\n")
    sys.stdout.flush()


def _finish(letter: Letter, state: State, error: str = "", **fields: Any) -> None:
    if letter.kind == Kind.ACCOUNT:
        fields["body"] = {}  # a code or a reset link is a way into the account
    finish(letter, state=state, error=error, **fields)


def _delay(letter: Letter, error: Exception) -> None:
    reason = _describe(error)
    bug = None if isinstance(error, OSError) else error
    logger.warning("Letter %s is delayed: %s", letter.pk, reason, exc_info=bug)
    put_off(letter, error=reason)


def _describe(error: Exception) -> str:
    """The site admin reads this, so it must not quote the letter, as a spam filter may."""
    if isinstance(error, smtplib.SMTPRecipientsRefused):
        [(code, reply)] = error.recipients.values()
        return f"{code} {reply.decode(errors='replace')}"
    if isinstance(error, smtplib.SMTPDataError):
        return f"{error.smtp_code} The server did not accept the message."
    name = type(error).__name__
    return f"{name}: {error}" if isinstance(error, OSError) else name
