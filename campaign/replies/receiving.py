"""One mail, from its bytes to its receipt. Every way in ends here."""

import logging
from collections.abc import Sequence
from datetime import datetime, timedelta
from hashlib import sha256

from django.db import transaction
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from campaign.post.message import Incoming, read_message
from campaign.post.understanding import Misread, Understood, understand
from campaign.replies.matters import Matter, matter_of
from supplyline.mail import outbox, tokens
from supplyline.mail.messages import Kind, Message
from supplyline.mail.models import Letter, Reply
from supplyline.refusal import Refused

logger = logging.getLogger(__name__)

# Taken and refused replies are counted apart, so that a loop does not silence a real order.
RECEIPTS_A_DAY = 20


def receive(raw: bytes, recipients: Sequence[str] = ()) -> str:
    """Says what became of it. `recipients` are the envelope's. Raises MailError if unreadable."""
    mail = read_message(raw)
    if mail.is_automatic:
        fate = "automatic"
    elif letter := tokens.letter_replied_to([*recipients, *mail.recipients]):
        assert letter.user is not None
        with translation.override(letter.user.language), timezone.override(letter.user.time_zone):
            fate = _answer(letter, mail)
    else:
        fate = "no valid token"
    logger.info("A mail came in: %s", fate)
    return fate


@transaction.atomic
def _answer(letter: Letter, mail: Incoming) -> str:
    matter = matter_of(letter, lock=True)
    if matter is None:
        return "no valid token"
    now = timezone.now()
    reply, is_new = Reply.objects.get_or_create(
        digest=_digest(letter, mail),
        defaults={"letter": letter, "written_at": min(mail.date or now, now)},
    )
    if not is_new:
        return "duplicate"
    paragraphs = []
    try:
        matter.require_open()
        answer = _read(mail, matter)
        paragraphs.append(
            _("Your reply was read as: %(answer)s") % {"answer": matter.words(answer)}
        )
        _require_newest(reply, matter)
        headline = matter.give(answer)
    except Refused as refusal:
        headline = _("Your reply changed nothing.")
        paragraphs.append(str(refusal))
    else:
        reply.stored_at = matter.answered_at()
        reply.save(update_fields=["stored_at"])
    _send_receipt(reply, mail, matter, headline, paragraphs)
    return "taken" if reply.stored_at else "refused"


def _digest(letter: Letter, mail: Incoming) -> str:
    """Not of the bytes, since each delivery adds headers of its own."""
    identity = mail.message_id or (mail.date, mail.subject, mail.text.split())
    return sha256(ascii((letter.pk, identity)).encode()).hexdigest()


def _read(mail: Incoming, matter: Matter) -> Understood:
    writer = f"{mail.sender_name} {matter.user.name}"
    answer = understand(mail.text, matter.zones, matter.expecting, writer)
    if isinstance(answer, Misread):
        raise Refused(answer.worded(_))
    return answer


def _require_newest(reply: Reply, matter: Matter) -> None:
    stored_at = matter.answered_at()
    if stored_at is None:
        return
    # An answer that came by mail is as old as that mail, however long it took to arrive.
    mailed = Reply.objects.filter(letter__user=matter.user, stored_at=stored_at)
    if standing := [_age(each) for each in mailed.select_related("letter")]:
        is_older = _age(reply) < max(standing)
    else:
        is_older = _age(reply)[0] < stored_at.replace(microsecond=0)
    if is_older:
        raise Refused(_("It was written before your latest choice, which still stands."))


def _age(reply: Reply) -> tuple[datetime, datetime]:
    """In whole seconds, as a Date is. However slow its clock, no reply precedes its letter."""
    written = reply.written_at.replace(microsecond=0)
    return max(written, reply.letter.created_at.replace(microsecond=0)), written


def _send_receipt(
    reply: Reply, mail: Incoming, matter: Matter, headline: str, paragraphs: list[str]
) -> None:
    alike = Reply.objects.filter(
        letter__user=matter.user,
        stored_at__isnull=reply.stored_at is None,
        received_at__gt=reply.received_at - timedelta(days=1),
    )
    if alike.count() > RECEIPTS_A_DAY:
        return
    asking = matter.asking()
    subject = _("%(campaign)s: %(subject)s") % {"campaign": matter.title, "subject": headline}
    message = Message(
        subject.rstrip(".。"),
        [headline, *paragraphs, *asking.paragraphs],
        asking.sections,
        matter.link,
        question=asking.question,
        in_reply_to=mail.message_id,
    )
    outbox.post(
        [outbox.Draft(f"receipt/{reply.digest}", Kind.RECEIPT, lambda: message, matter.user)]
    )
