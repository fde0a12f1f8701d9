"""Whole campaigns between programs, with every battle auto-resolved."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from rulesets.dice import child_seed
from rulesets.island.bots import bot_order
from rulesets.island.state import Geography, Options, ZoneKey
from rulesets.systems.simulation import Strategy, at_start, play_rounds
from rulesets.systems.system import System

MAX_TURNS = 500  # a campaign that lasts longer is given up as unfinished


class Simulated(NamedTuple):
    winners: tuple[ZoneKey, ...]  # their start zones; none if the campaign was given up
    turns: int
    battles: int


def simulate(
    geography: Geography,
    options: Options,
    starts: Sequence[ZoneKey],
    seed: str,
    games: Iterable[int],
    strategy: Strategy = bot_order,
    max_turns: int = MAX_TURNS,
) -> Iterator[Simulated]:
    """Each game depends only on the seed and its number, so a run can be split into chunks."""
    seats = dict.fromkeys(starts, strategy)
    for number in games:
        yield play(geography, options, seats, child_seed(seed, f"game {number}"), max_turns)


def play(
    geography: Geography,
    options: Options,
    seats: Mapping[ZoneKey, Strategy],
    seed: str,
    max_turns: int = MAX_TURNS,
) -> Simulated:
    """One campaign, with a player on each of the start zones in `seats`, named after it."""
    system = _system(options)
    start = at_start(system, {zone: zone for zone in seats}, geography)
    *_earlier, last = play_rounds(system, start, seats, seed, max_turns)
    return Simulated(last.winners, last.round, len(last.book.games))


@lru_cache(maxsize=1)
def _system(options: Options) -> System:
    """It keeps what it has worked out, such as its injury table, for the next game."""
    return System(orders=options)
