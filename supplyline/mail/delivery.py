"""Sending the letters that are due. Nothing here holds a transaction open."""

import logging
import sys
from contextlib import suppress
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.core import mail
from django.core.exceptions import ValidationError
from django.core.mail.backends.base import BaseEmailBackend
from django.core.validators import validate_email
from django.db.models import Case, When
from django.utils import timezone

from supplyline import copies
from supplyline.mail import pictures, preferences, refusals
from supplyline.mail.leases import claim, finish, put_off
from supplyline.mail.messages import Kind
from supplyline.mail.models import DeliveryState, Letter
from supplyline.mail.refusals import RefusalKind
from supplyline.mail.rendering import as_email
from supplyline.site import absolute

logger = logging.getLogger(__name__)

BATCH = 50
PATIENCE = timedelta(days=7)  # with a refusal that may pass


def deliver_batch() -> bool:
    """Send a batch over one connection. Return whether another should follow at once."""
    if settings.MAIL_IS_SENT and not copies.is_real():
        return False
    # Someone is waiting at a sign-in form, so codes go ahead of a backlog.
    codes_first = Case(When(kind=Kind.ACCOUNT, then=0), default=1)
    due = Letter.objects.due().prefetch_related("enclosure")
    letters = list(due.order_by(codes_first, "due_at", "pk")[:BATCH])
    connection = mail.get_connection()
    outage: Exception | None = None
    has_claimed = False
    easel, unwanted = pictures.Easel(), preferences.unwanted(letters)
    try:
        for letter in letters:
            # A picture costs more than all its letters, so they are left to whoever draws it.
            if easel.is_elsewhere(letter) or not claim(letter):
                continue
            has_claimed = True
            try:
                if letter in unwanted or not _is_for_email(letter):
                    _finish(letter, DeliveryState.INBOX_ONLY)
                elif outage:
                    _fail(letter, outage)
                else:
                    _send(letter, connection, easel)
            except Exception as error:  # one letter's trouble must not hold up the rest
                _fail(letter, error)
                if refusals.is_outage(error):
                    outage = error
    finally:
        with suppress(OSError):  # a server that hangs up rudely has still taken the letters
            connection.close()
    return has_claimed and len(letters) == BATCH


def _is_for_email(letter: Letter) -> bool:
    # The host reads the terminal, and may be a rival: so it gets only what no inbox shows.
    is_in_an_inbox = letter.user_id is not None and letter.kind != Kind.ACCOUNT
    if is_in_an_inbox and not settings.MAIL_IS_SENT:
        return False
    return not letter.address.endswith(".invalid")


def _send(letter: Letter, connection: BaseEmailBackend, easel: pictures.Easel) -> None:
    try:
        validate_email(letter.address)
    except ValidationError:
        _finish(letter, DeliveryState.REFUSED, error="This is not an email address.")
        return
    if not settings.MAIL_IS_SENT:
        _print(letter)
        _finish(letter, DeliveryState.PRINTED, sent_at=timezone.now())
        return
    email = as_email(letter, easel.png_of(letter))
    connection.open()  # does nothing when it is open already
    connection.send_messages([email])
    _finish(letter, DeliveryState.SENT, sent_at=timezone.now())


def _print(letter: Letter) -> None:
    """Its words and its one link. Links that answer for a player are in emails only."""
    message = letter.message
    parts = [f"To: {letter.address}\nSubject: {letter.subject}", *message.paragraphs]
    parts += ["\n".join([section.title, *section.lines]) for section in message.sections]
    if message.link:
        parts.append(f"{message.link.label}\n{absolute(message.link.path)}")
    text = "\n\n".join(parts) + "\n"
    # A player's name must not send escape codes to the terminal.
    text = "".join(c for c in text if c.isprintable() or c in "\n\u00a0\u202f\u3000")
    # One write, so that two threads' letters do not interleave.
    sys.stdout.write(f"\n{' Email (no mail server is set) ':=^72}\n{text}{' End of email ':=^72}\n")
    sys.stdout.flush()


def _finish(letter: Letter, state: DeliveryState, error: str = "", **fields: Any) -> None:
    if letter.kind == Kind.ACCOUNT:
        fields["body"] = {}  # a code or a reset link is a way into the account
    finish(letter, state=state, error=error, **fields)


def _fail(letter: Letter, error: Exception) -> None:
    reason, outlook = refusals.describe(error), refusals.outlook_of(error)
    is_old = timezone.now() - letter.created_at > PATIENCE
    if outlook is RefusalKind.FINAL or (outlook is RefusalKind.MAY_PASS and is_old):
        logger.warning("Letter %s is refused: %s", letter.pk, reason)
        _finish(letter, DeliveryState.REFUSED, error=reason)
    else:
        bug = None if isinstance(error, OSError) else error
        logger.warning("Letter %s is delayed: %s", letter.pk, reason, exc_info=bug)
        put_off(letter, error=reason)
