"""What has befallen each unit, and the record that is derived from it.

The book keeps each happening under its cause, so taking a cause back takes back all that it did.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from rulesets.facts import Fact
from rulesets.island.state import ModelKey, PlayerKey, without_mark
from rulesets.systems.system import RankRules, UnitCounterRules

Unit = tuple[PlayerKey, ModelKey]


class UnitChange(NamedTuple):
    name: str
    starts: Mapping[str, int] | None = None  # the counters that it came with
    gains: Mapping[str, int] = {}
    is_dead: bool | None = None
    mark: str = ""
    cured: str = ""
    misses: int = 0  # so many more games, or fewer


class Happening(NamedTuple):
    round: int
    cause: Fact
    player: PlayerKey
    changes: Mapping[ModelKey, UnitChange] = {}
    game: str = ""  # it stands only while this game counts for the player
    rank: tuple[str, int] | None = None  # or while its unit has this much of this counter


@dataclass
class Career:
    name: str = ""
    starts: Mapping[str, int] | None = None  # unknown until its first game
    gains: Counter[str] = field(default_factory=Counter)
    marks: tuple[str, ...] = ()
    advances: tuple[str, ...] = ()  # the marks that its ranks gave
    misses: int = 0
    died_in: int | None = None
    history: list[Happening] = field(default_factory=list)

    @property
    def is_dead(self) -> bool:
        return self.died_in is not None

    @property
    def curable(self) -> list[str]:
        return [mark for mark in self.marks if mark not in self.advances]

    def total(self, counter: str) -> int:
        return (self.starts or {}).get(counter, 0) + self.gains[counter]

    def take(self, happening: Happening, change: UnitChange) -> None:
        self.name = change.name
        self.starts = change.starts if self.starts is None else self.starts
        self.gains.update(change.gains)
        self.marks = without_mark(self.marks, change.cured) + (change.mark,) * bool(change.mark)
        self.advances += (change.mark,) * bool(change.mark and happening.rank)
        self.misses = max(0, self.misses + change.misses)
        if change.is_dead is not None:
            self.died_in = happening.round if change.is_dead else None
        self.history.append(happening)


def careers_of(happenings: Mapping[str, Happening], player: PlayerKey = "") -> dict[Unit, Career]:
    """Everyone's, or one player's."""
    careers: dict[Unit, Career] = {}
    for happening in happenings.values():
        if player in ("", happening.player):
            for key, change in happening.changes.items():
                if (happening.player, key) not in careers:
                    careers[happening.player, key] = Career()
                careers[happening.player, key].take(happening, change)
    return careers


def rank_at(rules: UnitCounterRules, total: int) -> RankRules | None:
    return next((rank for rank in reversed(rules.ranks) if rank.at <= total), None)


def take_back(
    happenings: dict[str, Happening], goes: Callable[[str, Happening], bool]
) -> list[str]:
    """Removes these, then the rolls for any rank that they alone had earned. Gives their causes."""
    causes = [cause for cause, happening in happenings.items() if goes(cause, happening)]
    touched: set[Unit] = set()
    taken = []
    while causes:
        for cause in causes:
            gone = happenings.pop(cause)
            touched |= {(gone.player, key) for key in gone.changes}
        taken += causes
        causes = [
            cause
            for cause, each in happenings.items()
            if each.rank
            for key in each.changes
            if (each.player, key) in touched
            and not _has_earned(happenings.values(), (each.player, key), each.rank)
        ]
    return taken


def _has_earned(happenings: Iterable[Happening], unit: Unit, rank: tuple[str, int]) -> bool:
    """What was rolled for this rank, or for a higher one, does not count towards it."""
    (player, key), (counter, needed), career = unit, rank, Career()
    for each in happenings:
        follows = each.rank is not None and each.rank[0] == counter and each.rank[1] >= needed
        if each.player == player and key in each.changes and not follows:
            career.take(each, each.changes[key])
    return career.total(counter) >= needed
