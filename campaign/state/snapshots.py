"""The stored form of a position. A turn keeps one as it opens, takes results and closes."""

from typing import Any, Literal

from battles.forces import Force, Value


class Standing(Value):
    """What everyone may know of one player."""

    hq: str
    at: str | None
    points: int
    is_supplied: bool
    has_fought: bool
    route: tuple[str, ...]
    broken_at: str | None
    bonus: int = 0  # the part of `points` that rulings gave


class Layout(Value):
    """What everyone may know of the island."""

    owners: dict[str, str]
    fortified: dict[str, int]  # the turn in which each zone's works were built
    players: dict[str, Standing]

    def is_supplied(self, key: str) -> bool:
        """The last check's verdict holds only while the HQ does."""
        standing = self.players[key]
        return standing.is_supplied and self.owners.get(standing.hq) == key


class Lists(Value):
    detachment: Force
    garrison: Force
    modifiers: dict[str, int]  # for the casualties that have yet to roll
    last_number: int | None = None  # of any model enlisted so far, the retired included


class Snapshot(Value):
    version: Literal[1] = 1
    layout: Layout
    lists: dict[str, Lists]  # secret
    rules: dict[str, Any] | None = None  # the system; release 0.1 kept none
