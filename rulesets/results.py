"""How a game came out, as a campaign's rules need to know it."""

from collections.abc import Mapping
from typing import NamedTuple


class Result(NamedTuple):
    winner: str | None = None  # None is a draw
    # Each side's fallen models, with the modifier to the injury roll that each may have to make.
    casualties: Mapping[str, Mapping[str, int]] = {}
    allies: tuple[str, ...] = ()  # they share the win, but take no zone
    margin: str = ""
    tallies: Mapping[str, Mapping[str, int]] = {}  # by side, then by name
    is_void: bool = False  # it was never played, and counts for nothing

    @property
    def winners(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys((self.winner, *self.allies))) if self.winner else ()


DRAW = Result()
VOID = Result(is_void=True)
