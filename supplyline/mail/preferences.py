"""Which kinds of letter someone wants by email. The inbox gets them all regardless."""

from collections.abc import Collection
from typing import Any

from django.core import signing
from django.db import transaction
from django.db.models import Q
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from supplyline.accounts.models import User
from supplyline.mail.messages import Kind
from supplyline.mail.models import Letter, OptOut

OPTIONAL = {
    Kind.INVITATION: _("Someone invites you to a campaign."),
    Kind.TURN_OPEN: _("A turn or a round opens, or you get a game."),
    Kind.CHALLENGE: _("Someone challenges you, or declines your challenge."),
    Kind.REMINDER: _("A deadline is near, or the arbiter is waiting for you."),
    Kind.TURN_REPORT: _("What happened in a turn or a round."),
    Kind.RESULT: _("A battle’s result is reported, disputed or settled."),
    Kind.MEETING: _("Another side proposes a date for a battle, or writes to you."),
    Kind.MOVE: _("It is your move in an online game, or the game ends."),
    Kind.RETREAT: _("You must choose where to fall back."),
    Kind.CAMPAIGN_OVER: _("A campaign ends."),
    Kind.NOTICE: _("An announcement is made, a deadline moves, or a campaign needs attention."),
}

_SALT = "supplyline.mail.unsubscribe"


def wanted_kinds(user: User) -> set[Kind]:
    stopped = set(OptOut.objects.filter(user=user).values_list("kind", flat=True))
    return {kind for kind in OPTIONAL if kind not in stopped}


@transaction.atomic
def choose(user: User, wanted: Collection[str]) -> None:
    OptOut.objects.filter(user=user, kind__in=wanted).delete()
    stopped = [OptOut(user=user, kind=kind) for kind in OPTIONAL if kind not in wanted]
    OptOut.objects.bulk_create(stopped, ignore_conflicts=True)


def is_wanted(letter: Letter) -> bool:
    return not unwanted([letter])


def unwanted(letters: Collection[Letter]) -> set[Letter]:
    keys = {letter: _opt_out(letter) for letter in letters if letter.kind != Kind.ACCOUNT}
    users = {letter.user_id for letter in keys if letter.user_id}
    strangers = {letter.address for letter in keys if not letter.user_id}
    theirs = OptOut.objects.filter(Q(user__in=users) | Q(user=None, address__in=strangers))
    stopped = list(theirs.values("user_id", "address", "kind"))
    return {letter for letter, key in keys.items() if key in stopped}


def stop(letter: Letter) -> None:
    """Email no more letters of this kind to this letter's recipient."""
    OptOut.objects.get_or_create(**_opt_out(letter))


def resume(letter: Letter) -> None:
    OptOut.objects.filter(**_opt_out(letter)).delete()


def unsubscribe_path(letter: Letter) -> str:
    """The link names the letter, so that no address ends up in a server's log."""
    return reverse("unsubscribe", args=[signing.Signer(salt=_SALT).sign(str(letter.pk))])


def letter_of(token: str) -> Letter | None:
    try:
        pk = signing.Signer(salt=_SALT).unsign(token)
    except signing.BadSignature:
        return None
    return Letter.objects.filter(pk=pk, kind__in=OPTIONAL).first()


def _opt_out(letter: Letter) -> dict[str, Any]:
    address = "" if letter.user_id else letter.address
    return {"user_id": letter.user_id, "address": address, "kind": letter.kind}
