"""A battle's duels, as its page lists them. None of this is secret."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from django.db.models import Case, F, OuterRef, QuerySet, Subquery, When
from django.utils.translation import gettext as _

from battles.core.roles import Role
from battles.hexes.wording import verdict
from battles.models import Battle, Match, Side


class DuelSeen(NamedTuple):
    round: int
    names: tuple[str, str]
    state: str
    to_move: str  # a side's key, while it is in play
    is_mine: bool  # the viewer has the move


def see_duels(battle: Battle, sides: Sequence[Side], role: Role) -> list[DuelSeen]:
    by_id = {side.pk: side for side in sides}
    seen = []
    for duel in battle.matches.defer("ground", "state", "recent"):
        duel.side_a, duel.side_b = by_id[duel.side_a_id], by_id[duel.side_b_id]
        mover = duel.sides[duel.deciding] if duel.deciding else None
        is_mine = mover is not None and mover.key in role.acts_for
        if mover is None:
            state = verdict(duel)
        elif mover.key == role.own:
            state = _("It is your move.")
        else:
            state = _("It is %(player)s’s move.") % {"player": mover.name}
        names = duel.side_a.name, duel.side_b.name
        seen.append(DuelSeen(duel.round, names, state, mover.key if mover else "", is_mine))
    return seen


def side_to_move() -> Subquery:
    """For a query of sides: the key of the one that has the move in their battle, if any has."""
    return Subquery(_movers(battle=OuterRef("battle"))[:1])


def movers(**which: Any) -> str:
    """Who has the move in these duels. A page polls it, since a move raises no version."""
    return ".".join(_movers(**which))


def _movers(**which: Any) -> QuerySet[Match, str]:
    mover = Case(When(to_act="a", then=F("side_a__key")), default=F("side_b__key"))
    in_play = Match.objects.filter(**which).exclude(to_act="")
    return in_play.annotate(mover=mover).values_list("mover", flat=True)
