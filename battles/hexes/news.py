"""Stretches of a match's log: what a side has not yet seen, or any run of moves."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from django.db.models import Subquery
from django.db.models.functions import Coalesce

from battles.hexes.sight import MatchSeen, MoveLine, line_of
from battles.models import Move
from rulesets.hexes.grid import Hex
from rulesets.hexes.views import Blow


class Harm(NamedTuple):
    """All the blows that one unit took."""

    blow: Blow
    move: int  # of the first
    at: Hex | None  # where it met its fate


def since_last_decision(seen: MatchSeen) -> list[MoveLine]:
    """With that decision's own results. A watcher follows the side that must decide."""
    own = Move.objects.filter(match=seen.match_id, is_standing=False)
    if side := seen.side or seen.to_act:
        own = own.filter(side=side)
    last = Subquery(own.order_by("-number").values("number")[:1])
    return between(seen, Coalesce(last, 0), seen.moves)


def between(seen: MatchSeen, first: Any, last: int) -> list[MoveLine]:
    moves = Move.objects.filter(match=seen.match_id, number__gte=first, number__lte=last)
    return [
        line_of(seen.game, seen.state, seen.names, *line)
        for move in moves.order_by("number").only("number", "events")
        for line in move.lines
    ]


def harm_done(lines: Iterable[MoveLine]) -> list[Harm]:
    """Routs and wrecks first, and then the hardest hit."""
    found: dict[str, Harm] = {}
    for line in lines:
        for blow in line.blows:
            before, move, at = found.get(blow.unit, Harm(blow._replace(hits=0), line.move, None))
            total = blow._replace(hits=before.hits + blow.hits, fate=blow.fate or before.fate)
            found[blow.unit] = Harm(total, move, line.hexes[-1] if blow.fate and line.hexes else at)
    return sorted(found.values(), key=lambda harm: (not harm.blow.fate, -harm.blow.hits))
