"""Editing a system's data, one group of keys at a time. A draft may have conflicts."""

from collections.abc import Iterator, Mapping, Sequence
from copy import deepcopy
from typing import Any, NamedTuple

from rulesets.phrases import phrase
from rulesets.systems.conflicts import BadSystem
from rulesets.systems.outline import Key, outline
from rulesets.systems.standings import OPPONENTS
from rulesets.systems.system import folded

Data = dict[str, Any]
NEW = "new"


class Spot(NamedTuple):
    """Where a group is in a system's data, or would be if it were added."""

    key: Key
    steps: tuple[str | int, ...] = ()  # keys, names and places in lists
    address: tuple[str, ...] = ()  # keys, and numbers from 1: fit for a URL
    value: Any = None  # none if it is not there yet
    parent: "Spot | None" = None

    @property
    def is_named(self) -> bool:
        return self.parent is not None and self.parent.key.shape == "named"

    @property
    def is_entry(self) -> bool:
        return self.parent is not None and self.parent.key.has_entries

    @property
    def dotted(self) -> str:
        """As a fault names it."""
        return ".".join(str(step + 1) if isinstance(step, int) else step for step in self.steps)

    @property
    def own_name(self) -> str:
        """What the arbiter has called it."""
        return str(self.steps[-1] if self.is_named else (self.value or {}).get("name", ""))

    def children(self) -> list["Spot"]:
        return [each for n in self._parts() if (each := self.child(n))]

    def child(self, part: str) -> "Spot | None":
        key, held = self.key.under(part), self.value
        if key is None or held is None or not key.keys:
            return None
        step: str | int = part
        if not self.key.has_entries:
            value = held.get(part)
        elif part == NEW:
            step, value = "" if self.key.shape == "named" else len(held), None
        elif part in self._parts():
            step = list(held)[int(part) - 1] if self.key.shape == "named" else int(part) - 1
            value = held[step]
        else:
            return None
        return Spot(key, (*self.steps, step), (*self.address, part), value, self)

    def _parts(self) -> list[str]:
        if self.key.has_entries:
            return [str(n) for n in range(1, len(self.value) + 1)]
        return [key.name for key in self.key.keys]


def spot_at(data: Data, address: Sequence[str]) -> Spot | None:
    spot: Spot | None = Spot(outline(), value=data)
    for part in address:
        spot = spot and spot.child(part)
    return spot


def put(data: Data, spot: Spot, values: Mapping[str, Any], name: str = "") -> Data:
    """Adds the group or changes its keys. A new name is followed wherever the old one is used."""
    data = deepcopy(data)
    group = {**(spot.value or {}), **deepcopy(values)}
    if not spot.steps:
        return _settled(group)
    holder, step = _holder(data, spot), spot.steps[-1]
    if spot.is_named:
        if any(folded(other) == folded(name) for other in holder if other != step):
            used = phrase("the name %(name)s is already in use", name=name)
            raise BadSystem([(spot.dotted, used)])
        holder[step] = group
        _rename_key(holder, str(step), name)
        if step and step != name:
            _follow(data, spot.key.path[:-1], str(step), name)
    elif isinstance(step, int):
        holder[step : step + 1] = [group]
    else:
        holder[step] = group
    return _settled(data)


def without(data: Data, spot: Spot) -> Data:
    data = deepcopy(data)
    del _holder(data, spot)[spot.steps[-1]]
    if spot.steps == ("places",):
        data["buildings"] = {}
    return _settled(data)


def differences(old: Any, new: Any, path: tuple[str, ...] = ()) -> Iterator[tuple[Any, ...]]:
    """The path of each value that differs, with the old and the new. What is absent is None."""
    old, new = _keyed(old), _keyed(new)
    if isinstance(old, dict) and isinstance(new, dict):
        for key in {**old, **new}:
            yield from differences(old.get(key), new.get(key), (*path, key))
    elif old != new:
        yield path, old, new


def _keyed(value: Any) -> Any:
    is_entries = isinstance(value, list) and value and isinstance(value[0], dict)
    return {str(n): entry for n, entry in enumerate(value, 1)} if is_entries else value


def _holder(data: Data, spot: Spot) -> Any:
    holder: Any = data
    for step in spot.steps[:-1]:
        holder = holder[step]
    return holder


def _settled(data: Data) -> Data:
    """With what follows from the rest, and so is not asked."""
    if data["phases"]:
        data["rounds"] = {**data["rounds"], "count": sum(p["rounds"] for p in data["phases"])}
    changed = [phase["set"]["games"] for phase in data["phases"] if "games" in phase.get("set", {})]
    for games in (data["games"], *changed):
        if isinstance(games, dict) and isinstance(games.get("from"), list):
            others = [source for source in games["from"] if source != "orders"]
            games["from"] = ["orders", *others] if data.get("orders") is not None else others
    for counter in (data.get("units") or {}).get("counters", {}).values():
        counter.get("ranks", []).sort(key=lambda rank: rank["at"])
    return data


def _follow(data: Data, collection: tuple[str, ...], old: str, new: str) -> None:
    def renamed(name: str | None) -> str | None:
        spellings = {folded(old): new, OPPONENTS + folded(old): OPPONENTS + new}
        return name and spellings.get(folded(name), name)

    places, standings = data.get("places") or {}, data["standings"]
    amounts = [row["gains"] for table in data["tables"].values() for row in table["rows"]]
    if collection == ("places", "kinds"):
        places["home_kind"] = renamed(places.get("home_kind"))
    elif collection == ("counters",):
        standings["by"] = list(map(renamed, standings["by"]))
        for award in standings["awards"]:
            award["most"] = renamed(award["most"])
        places["currency"] = renamed(places.get("currency"))
        payers = (*places.get("kinds", {}).values(), *data["buildings"].values())
        amounts += [payer["yields"] for payer in payers]
    if collection[-1] == "counters":
        for each in amounts:
            _rename_key(each, old, new)


def _rename_key(table: Data, old: str, new: str) -> None:
    """It keeps its place."""
    items = [(new if folded(key) == folded(old) else key, value) for key, value in table.items()]
    table.clear()
    table.update(items)
