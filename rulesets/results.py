"""How a game came out, as a campaign's rules need to know it."""

from collections.abc import Mapping
from typing import NamedTuple


class Listed(NamedTuple):
    """A unit in the list that a side had for a game."""

    name: str
    starts: Mapping[str, int] = {}  # the counters that its list gives it
    is_resting: bool = False  # it had to miss the game


class Result(NamedTuple):
    winner: str | None = None  # None is a draw
    # Each side's fallen models, with the modifier to the injury roll that each may have to make.
    casualties: Mapping[str, Mapping[str, int]] = {}
    allies: tuple[str, ...] = ()  # they share the win, but take no zone
    margin: str = ""
    tallies: Mapping[str, Mapping[str, int]] = {}  # by side, then by name
    is_void: bool = False  # it was never played, and counts for nothing
    listed: Mapping[str, Mapping[str, Listed]] = {}  # for unit records: by side that played

    @property
    def winners(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys((self.winner, *self.allies))) if self.winner else ()


DRAW = Result()
VOID = Result(is_void=True)
