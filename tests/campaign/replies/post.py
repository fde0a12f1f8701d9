"""Letters as a player gets them, and replies as a mail program writes them."""

import re
from email.message import EmailMessage
from email.policy import SMTP
from email.utils import make_msgid

from django.utils import timezone

from battles.outcome import Outcome
from battles.results import reporting
from campaign.models import Order
from supplyline.mail.models import Letter
from supplyline.mail.rendering import as_email


def letter(club, key, kind="turn_open"):
    return as_email(Letter.objects.filter(user=club.user(key), kind=kind).latest("pk"))


def reply(to, text, **headers):
    """`to` is a letter. A header given as None is left out."""
    sent = getattr(to, "extra_headers", to)
    original = to.body if hasattr(to, "body") else to.get_body(["plain"]).get_content()
    usual = {
        "From": "someone@elsewhere.example",
        "To": sent["Reply-To"],
        "Date": timezone.now(),
        "Message_ID": make_msgid(domain="elsewhere.example"),
    }
    mail = EmailMessage(SMTP)
    for name, value in (usual | headers).items():
        if value is not None:
            mail[name.replace("_", "-")] = value
    quoted = "\n".join(f"> {line}" for line in original.splitlines())
    mail.set_content(f"{text}\n\nOn Monday, Supplyline wrote:\n{quoted}\n")
    return mail.as_bytes()


def link(email, line):
    return re.search(rf"^  - {line}\n +https?://[^/]+(\S+)$", email.body, re.MULTILINE)[1]


def order_of(club, key="p1"):
    order = Order.objects.filter(turn=club.turn, player__key=key).first()
    return order and f"{order.verb} {order.zone}".strip()


def receipts():
    return Letter.objects.filter(kind="receipt").count()


def report(club, winner="p1"):
    outcome = Outcome(winner=winner)
    reporting.report(
        battle_id=club.battle("core").pk, side_key="p1", outcome=outcome, by=club.user("p1")
    )


def to_a_report(club):
    club.play(p1="scout bog", p2="scout elm")
    club.play(p1="scout core", p2="scout core")
    report(club)
