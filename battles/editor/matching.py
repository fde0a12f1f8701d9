"""Which unit of a list's last version each unit of its new one is. No Django here."""

from collections import Counter
from collections.abc import Mapping, Sequence
from difflib import get_close_matches
from typing import NamedTuple

from battles.forces import Model
from battles.rosters.headings import fold

ALIKE = 0.75  # difflib's ratio, for a name whose spelling has changed
MOST_DOUBTFUL = 60  # each has a menu of the new units


class OldUnit(NamedTuple):
    key: str
    name: str
    type: str
    is_dead: bool = False
    has_left: bool = False  # it was taken out of the list, and its record waits


class UnitMatch(NamedTuple):
    old: OldUnit
    label: str
    value: str  # the choice that stands for its new self, if it has one


class ChosenTwice(ValueError):
    """Its argument is the new unit's name."""


class Matches:
    """Same name and type is beyond doubt. Anything less is a guess, which the player may change.

    `chosen` has their choices by the old unit's key. One for a list that has since changed is
    ignored.
    """

    def __init__(
        self, old: Sequence[OldUnit], new: Sequence[Model], chosen: Mapping[str, str] | None = None
    ) -> None:
        self.old, self.new = old, new
        self.found: dict[int, OldUnit] = {}  # by place in the new list
        serving = [unit for unit in old if not (unit.is_dead or unit.has_left)]
        for unit in serving:
            self._take(unit, [n for n in self._free() if (new[n].name, new[n].type) == unit[1:3]])
        self._sure = dict(self.found)
        values = {self._value(place): place for place in self._free()} | {"": -1}
        choices = {key: values[value] for key, value in (chosen or {}).items() if value in values}
        for unit in self._unmatched(old):
            if (place := choices.get(unit.key, -1)) in self.found:
                raise ChosenTwice(new[place].name)
            self._take(unit, [place] if place >= 0 else [])
        self._declined = {key for key, place in choices.items() if place < 0}
        self._guess([unit for unit in self._unmatched(old) if unit.key not in choices])

    @property
    def same(self) -> list[str]:
        return _counted([unit.name for unit in self._sure.values()])

    @property
    def recruits(self) -> list[str]:
        return _counted([self.new[place].name for place in self._free()])

    @property
    def choices(self) -> list[tuple[str, str]]:
        places = (place for place in range(len(self.new)) if place not in self._sure)
        return [(self._value(place), _label(self.new[place])) for place in places]

    @property
    def doubtful(self) -> list[UnitMatch]:
        values = {unit.key: self._value(place) for place, unit in self.found.items()}
        sure, shown = set(self._sure.values()), values.keys() | self._declined
        return [
            UnitMatch(unit, _label(unit), values.get(unit.key, ""))
            for unit in self.old
            if unit not in sure and (unit.key in shown or not (unit.is_dead or unit.has_left))
        ][:MOST_DOUBTFUL]

    def _guess(self, left: Sequence[OldUnit]) -> None:
        names = [fold(model.name) for model in self.new]
        for unit in sorted(left, key=lambda unit: (unit.is_dead, unit.has_left)):
            name = fold(unit.name)
            # One of several troopers is no particular trooper, once they have gone.
            is_someone = names.count(name) == 1 and name != fold(unit.type)
            if is_someone or not (unit.is_dead or unit.has_left):
                self._take(unit, [place for place in self._free() if names[place] == name])
        serving = [unit for unit in self._unmatched(left) if not (unit.is_dead or unit.has_left)]
        for unit in serving[:MOST_DOUBTFUL]:
            free = {names[place]: place for place in reversed(self._free())}
            name = fold(unit.name)
            close = get_close_matches(name, free, 1, ALIKE)
            longer = [other for other in free if len(name) > 2 and other.startswith(name)]
            self._take(unit, [free[other] for other in close or longer])

    def _take(self, unit: OldUnit, places: Sequence[int]) -> None:
        if places:
            self.found[places[0]] = unit

    def _free(self) -> list[int]:
        return [place for place in range(len(self.new)) if place not in self.found]

    def _unmatched(self, units: Sequence[OldUnit]) -> list[OldUnit]:
        matched = set(self.found.values())
        return [unit for unit in units if unit not in matched]

    def _value(self, place: int) -> str:
        return f"{place}:{self.new[place].name}"


def _label(unit: OldUnit | Model) -> str:
    return f"{unit.name} ({unit.type})" if unit.type not in ("", unit.name) else unit.name


def _counted(names: Sequence[str]) -> list[str]:
    return [name if n == 1 else f"{n} × {name}" for name, n in Counter(names).items()]
