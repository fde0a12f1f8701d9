"""Someone's matches, for their home page."""

from typing import NamedTuple

from django.db.models import Q

from battles.core.organisers import Setting
from battles.core.roles import Guest
from battles.hexes.presence import matches, present
from battles.hexes.wording import verdict
from battles.models import Match
from supplyline.accounts.models import User


class ListedMatch(NamedTuple):
    match: Match
    is_my_move: bool
    verdict: str


def matches_of(user: User | None, guest: Guest | None) -> list[ListedMatch]:
    """Those with no campaign, in one query: first where it is their move, last the finished."""
    mine = Q(pk__in=[])
    if user:
        mine |= Q(side_a__user=user) | Q(side_b__user=user)
    if guest:
        mine |= Q(side_a__guest_digest=guest.digest) | Q(side_b__guest_digest=guest.digest)
    found = matches().filter(mine, battle__organiser="").defer("ground", "state", "recent")
    rows = []
    for match in found.order_by("-pk"):
        setting = Setting(host_id=match.battle.host_id)
        is_mine = any(match.deciding in present(match, by, setting).plays for by in (user, guest))
        rows.append(ListedMatch(match, is_mine, verdict(match)))
    going = sorted((row for row in rows if not row.verdict), key=lambda row: not row.is_my_move)
    return going + [row for row in rows if row.verdict]
