"""Setting up matches, for battles and sides that are already saved."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import timedelta
from typing import Any, NamedTuple

from django.db import transaction

from battles.hexes.play import Play
from battles.models import Battle, Match, Move, Side
from rulesets.hexes.actions import SideKey
from rulesets.hexes.contract import Json


class Opening(NamedTuple):
    battle: Battle
    game: str  # a key of rulesets.games
    ground: Json
    sides: Mapping[SideKey, Side]
    round: int = 1
    time_limit: timedelta | None = None
    invited: str = ""
    pack_name: str = ""


def open_match(
    battle: Battle,
    *,
    game: str,
    ground: Json,
    sides: Mapping[SideKey, Side],
    round: int = 1,
    time_limit: timedelta | None = None,
) -> Match:
    return open_matches([Opening(battle, game, ground, sides, round, time_limit)])[0]


@transaction.atomic(savepoint=False)
def open_matches(openings: Sequence[Opening]) -> list[Match]:
    """In two queries, however many there are."""
    plays = [_set_up(opening) for opening in openings]
    opened = Match.objects.bulk_create(play.match for play in plays)
    Move.objects.bulk_create(move for play in plays for move in play.made)
    for play in plays:
        play.carry_on()
    return opened


def take_up(imported: Iterable[Match]) -> None:
    """A match that came with no moves goes on from its position, where its replay now begins."""
    moves = []
    for match in imported:
        events: Any = [[kind, data] for _move, kind, data in match.recent]
        moves.append(
            Move(match=match, number=0, action=Move.IMPORTED, events=events, state=match.state)
        )
        match.recent = moves[-1].lines
    Move.objects.bulk_create(moves, batch_size=500)
    Match.objects.bulk_update([move.match for move in moves], ["recent"], batch_size=100)


def _set_up(opening: Opening) -> Play:
    fields = opening._asdict()
    sides = fields.pop("sides")
    play = Play(Match(side_a=sides["a"], side_b=sides["b"], **fields))
    play.set_up()
    play.wind(is_news=True)
    return play
