"""One mail, from its bytes to its receipt. Every way in ends here."""

import logging
import re
from collections.abc import Sequence
from datetime import datetime, timedelta
from hashlib import sha256

from django.db import transaction
from django.utils import timezone, translation
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from campaign.mail_parsing.message import Incoming, read_message
from campaign.mail_parsing.understanding import Misread, Understood, understand
from campaign.replies.matters import Asking, Matter, matter_of
from supplyline.mail import outbox, tokens
from supplyline.mail.messages import Kind, Message
from supplyline.mail.models import Letter, Reply
from supplyline.refusal import Refused

logger = logging.getLogger(__name__)

# Taken and refused replies are counted apart, so that a loop does not silence a real order.
RECEIPTS_A_DAY = 20
RECENT_QUESTIONS = 10


def receive(raw: bytes, recipients: Sequence[str] = ()) -> str:
    """Says what became of it. `recipients` are the envelope's. Raises MailError if unreadable."""
    mail = read_message(raw)
    if mail.is_automatic:
        fate = "automatic"
    elif letter := tokens.letter_replied_to([*recipients, *mail.recipients]):
        user = letter.user
        language, time_zone = (user.language, user.time_zone) if user else (letter.language, None)
        with translation.override(language), timezone.override(time_zone):
            fate = (_answer if letter.message.question else _answer_unasked)(letter, mail)
    else:
        fate = "no valid token"
    logger.info("A mail came in: %s", fate)
    return fate


@transaction.atomic
def _answer(letter: Letter, mail: Incoming) -> str:
    matter = matter_of(letter, lock=True)
    if matter is None:
        return "no valid token"
    if not (reply := _record(letter, mail)):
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


@transaction.atomic
def _answer_unasked(letter: Letter, mail: Incoming) -> str:
    """It never acts, since such a letter does not warn against forwarding."""
    if not (reply := _record(letter, mail)):
        return "duplicate"
    why = _("The letter that you answered asks nothing, and no person reads replies to it.")
    _send_receipt(reply, mail, _open_matter(letter), _("Your reply changed nothing."), [why])
    return "unasked"


def _open_matter(letter: Letter) -> Matter | None:
    """What the reader is being asked in the campaign or battle that this letter is about."""
    if letter.user is None or (link := letter.message.link) is None:
        return None
    asked = Letter.objects.filter(user=letter.user, body__has_key="question").order_by("-pk")
    for matter in map(matter_of, asked[:RECENT_QUESTIONS]):
        if matter and link.path.startswith(matter.link.path) and matter.asking().question:
            return matter
    return None


def _record(letter: Letter, mail: Incoming) -> Reply | None:
    """None if it has been delivered before."""
    now = timezone.now()
    reply, is_new = Reply.objects.get_or_create(
        digest=_digest(letter, mail),
        defaults={"letter": letter, "written_at": min(mail.date or now, now)},
    )
    return reply if is_new else None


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
    reply: Reply, mail: Incoming, matter: Matter | None, headline: str, paragraphs: list[str]
) -> None:
    letter = reply.letter
    alike = Reply.objects.filter(
        letter__address=letter.address,
        stored_at__isnull=reply.stored_at is None,
        received_at__gt=reply.received_at - timedelta(days=1),
    )
    if alike.count() > RECEIPTS_A_DAY:
        return
    asking = matter.asking() if matter else Asking()
    subject = headline
    if matter:
        subject = _("%(campaign)s: %(subject)s") % {"campaign": matter.title, "subject": headline}
    message = Message(
        subject.rstrip(".。"),
        [headline, *paragraphs, *asking.paragraphs],
        asking.sections,
        matter.link if matter else letter.message.link,
        question=asking.question,
        in_reply_to=mail.message_id,
    )
    draft = outbox.Draft(
        f"receipt/{_receipt_key(reply, mail)}",
        Kind.RECEIPT,
        lambda: message,
        letter.user,
        address="" if letter.user else letter.address,
        language=letter.language,
    )
    outbox.post([draft])


def _receipt_key(reply: Reply, mail: Incoming) -> str:
    """A robot that does not say it is one answers each receipt alike, but for a ticket's number.

    A key is used once, so the same words get one receipt a day, and the exchange ends.
    """
    if reply.stored_at or reply.letter.kind != Kind.RECEIPT:
        return reply.digest
    words = re.sub(r"\d[\d:./-]+", "", mail.text[:2000]).split()
    said = ascii((reply.letter.address, reply.received_at.date(), words))
    return salted_hmac(__name__, said, algorithm="sha256").hexdigest()
