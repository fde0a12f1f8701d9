"""Posting letters. They are rows in the caller's transaction; a worker sends them later."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from email.utils import make_msgid
from typing import Any
from urllib.parse import urlsplit

from allauth.account.models import EmailAddress
from django.conf import settings
from django.db import transaction
from django.db.models import Case, Q, Value, When
from django.utils import timezone, translation

from supplyline.accounts.models import User
from supplyline.mail import mentions
from supplyline.mail.enclosures import enclose
from supplyline.mail.messages import Kind, Message
from supplyline.mail.models import UNSENT, DeliveryState, Letter, OptOut
from supplyline.names import marking
from supplyline.nudges import nudge


@dataclass(frozen=True)
class Draft:
    key: str  # names the letter for ever: a second draft with this key is ignored
    kind: Kind
    compose: Callable[[], Message]
    user: User | None = None
    address: str = ""  # the user's own unless given
    topic: str = ""  # what `withdraw` goes by
    language: str = ""  # these two are for a recipient with no account
    time_zone: str = ""


def post(drafts: Iterable[Draft]) -> None:
    """Write each draft in its recipient's language and time zone, and send it after commit."""
    drafts = list(drafts)
    if not drafts:
        return
    owners = _verified_owners({_address(draft) for draft in drafts if draft.user is None})
    letters = [_write(draft, draft.user or owners.get(_address(draft))) for draft in drafts]
    with transaction.atomic(savepoint=False):
        enclose(letters)
        Letter.objects.bulk_create(letters, ignore_conflicts=True)
    nudge("supplyline.mail.tasks.deliver")


def withdraw(topic: str) -> None:
    """This topic's letters ask for nothing any more."""
    if topic:
        retire(Q(topic=topic))


def retire(which: Q) -> None:
    """Those that have not gone are stopped, and leave the inbox. The others count as read."""
    Letter.objects.filter(which, UNSENT | Q(read_at=None)).exclude(
        state=DeliveryState.WITHDRAWN
    ).update(
        read_at=Case(When(UNSENT, then="read_at"), default=Value(timezone.now())),
        state=Case(When(UNSENT, then=Value(DeliveryState.WITHDRAWN.value)), default="state"),
    )


def mark_read(user: User, *paths: str) -> None:
    """Whoever acts on a page has no more need of the letters that lead to it, or below it.

    A notice may tell of something that the page does not, so it waits to be read.
    """
    leading = Q.create([("body__link__path__startswith", path) for path in paths], Q.OR)
    letters = Letter.objects.inbox(user).unread().filter(leading).exclude(kind=Kind.NOTICE)
    letters.update(read_at=timezone.now())


def hand_over(instance: EmailAddress, **signal: Any) -> None:
    """Once someone proves an address theirs, its letters and its opt-outs are theirs too."""
    if not instance.verified:
        return
    unclaimed = {"user": None, "address": instance.email.lower()}
    Letter.objects.filter(**unclaimed).update(user=instance.user_id)
    opt_outs = OptOut.objects.filter(**unclaimed)
    OptOut.objects.bulk_create(
        [OptOut(user_id=instance.user_id, kind=opt_out.kind) for opt_out in opt_outs],
        ignore_conflicts=True,
    )
    opt_outs.delete()


def on_reclaimed(*, user: User, **_signal: Any) -> None:
    """Letters to the account's earlier addresses stop answering: their tokens sign this id."""
    elsewhere = Letter.objects.filter(user=user).exclude(address=user.email)
    elsewhere.filter(UNSENT).update(state=DeliveryState.WITHDRAWN)
    elsewhere.update(message_id=make_msgid(domain=urlsplit(settings.SITE_URL).hostname))


def _address(draft: Draft) -> str:
    address = draft.address or (draft.user.email if draft.user else "")
    if not address:
        raise ValueError(f"The draft {draft.key!r} has neither a user nor an address.")
    return address.strip().lower()


def _verified_owners(addresses: set[str]) -> dict[str, User]:
    verified = EmailAddress.objects.filter(email__in=addresses, verified=True)
    return {row.email: row.user for row in verified.select_related("user")}


def _write(draft: Draft, user: User | None) -> Letter:
    language = user.language if user else draft.language or settings.LANGUAGE_CODE
    time_zone = user.time_zone if user else draft.time_zone or settings.TIME_ZONE
    # Lazy translations become strings here, while the recipient's language is active.
    with translation.override(language), timezone.override(time_zone), marking():
        message = draft.compose()
        link = message.link
        body: dict[str, Any] = {
            "language": language,
            "paragraphs": [str(paragraph) for paragraph in message.paragraphs],
            "sections": [
                {"title": str(section.title), "lines": [str(line) for line in section.lines]}
                | ({"answers": list(section.answers)} if section.answers else {})
                | ({"is_small_print": True} if section.is_small_print else {})
                for section in message.sections
                if section.lines
            ],
            "link": {"label": str(link.label), "path": str(link.path)} if link else None,
        }
        if question := message.question:
            body["question"] = {**vars(question), "invitation": str(question.invitation)}
        # A stranger's header: anything but a plain id is left out.
        if found := re.fullmatch(r"<?([!-;=?-~]{1,250})>?", message.in_reply_to):
            body["in_reply_to"] = f"<{found[1]}>"
        subject, body = mentions.filed(message.subject, body)
        if picture := message.picture:  # it names nobody
            body["picture"] = {**vars(picture), "description": str(picture.description)}
    return Letter(
        key=draft.key,
        kind=draft.kind,
        topic=draft.topic,
        user=user,
        address=_address(draft),
        subject=subject,
        body=body,
        read_at=timezone.now() if draft.kind == Kind.RECEIPT else None,  # it answers their own act
        message_id=make_msgid(domain=urlsplit(settings.SITE_URL).hostname),
    )
