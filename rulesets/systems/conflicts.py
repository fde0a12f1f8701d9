"""Rules that cannot work together. Each fault names its key and its cause."""

import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import islice
from typing import Any

from pydantic import ValidationError

from rulesets.lettering import legible
from rulesets.phrases import Phrase, phrase
from rulesets.systems.place_conflicts import place_conflicts
from rulesets.systems.standings import OPPONENTS, measure_names
from rulesets.systems.system import System, folded
from rulesets.systems.unit_conflicts import one_of, unit_conflicts
from rulesets.validation import cause_of

KeyFault = tuple[str, Phrase]

MOST_FAULTS = 12
CAUSES = ("win", "draw", "loss", "bye", "round")
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
PHASES_MAY_SET = (
    ("rounds", "unplayed"),
    ("force",),
    ("games",),
    ("places", "stake"),
    ("places", "reach"),
    ("places", "prices"),
)


class BadSystem(ValueError):
    def __init__(self, faults: Iterable[KeyFault]) -> None:
        self.faults = [(legible(key)[:150], cause) for key, cause in islice(faults, MOST_FAULTS)]
        super().__init__("; ".join(f"{key}: {cause.worded()}" for key, cause in self.faults))


def typed(data: Mapping[str, Any]) -> System:
    """Each value is fit for its key, though they may not work together."""
    if faults := list(_unprintable(data)):
        raise BadSystem(faults)
    try:
        return System.model_validate(data)
    except ValidationError as error:
        raise BadSystem(_faults(error)) from None


def checked(data: Mapping[str, Any]) -> System:
    system = typed(data)
    # Each check relies on those before it.
    for check in (_unfit_changes, _conflicts, _in_phases):
        if faults := list(check(system)):
            raise BadSystem(faults)
    return system


def calendar_conflicts(system: System) -> list[KeyFault]:
    """What cannot be played on fixed dates."""
    waits = phrase("on a calendar, a round cannot wait for an unplayed game")
    keys = ["rounds.unplayed"] if system.rounds.unplayed == "wait" else []
    for n, phase in enumerate(system.phases, 1):
        if system.changed(phase.changes).rounds.unplayed == "wait" and not keys:
            keys.append(f"phases.{n}.set.rounds.unplayed")
    return [(key, waits) for key in keys]


def _unprintable(data: Mapping[str, Any]) -> Iterator[KeyFault]:
    """A database refuses some control characters, and the rest disturb a sentence."""
    left: list[tuple[str, Any]] = list(data.items())
    for key, value in left:
        if _CONTROL.search(key) or (isinstance(value, str) and _CONTROL.search(value)):
            yield key, phrase("it holds a character that cannot be printed")
        elif isinstance(value, Mapping | list | tuple) and key.count(".") < 20:
            inner = value.items() if isinstance(value, Mapping) else enumerate(value, 1)
            left += [(f"{key[:200]}.{name}", each) for name, each in inner]


def _faults(error: ValidationError) -> Iterator[KeyFault]:
    for fault in error.errors():
        path = (str(part + 1 if isinstance(part, int) else part) for part in fault["loc"])
        yield ".".join(path), cause_of(fault)


def _conflicts(system: System) -> Iterator[KeyFault]:
    yield from _games(system)
    yield from _names(system)
    yield from _counters(system)
    yield from _standings(system)
    yield from place_conflicts(system)
    yield from unit_conflicts(system)
    if system.force.step and system.limit(1) is None:
        yield "force.step", phrase("it needs %(key)s", key="force.limit")
    if system.orders and list(table := system.orders.injury_table) != sorted(table):
        yield "orders.injury_table", phrase("its numbers must rise")


def _games(system: System) -> Iterator[KeyFault]:
    sources = system.sources
    if not sources:
        yield "games.from", phrase("it must name a way to get a game")
    elif "orders" in sources and not system.orders:
        yield "games.from", phrase("orders need the section %(key)s", key="[orders]")
    elif system.orders and "orders" not in sources:
        yield "games.from", phrase("with the section [orders], it must include orders")


def _names(system: System) -> Iterator[KeyFault]:
    taken = {"wins", "places", *(["points"] if system.orders else [])}
    for name in system.counters:
        is_island_points = system.orders and folded(name) == "points"
        if (folded(name) in taken and not is_island_points) or folded(name).startswith(OPPONENTS):
            yield f"counters.{name}", phrase("the name %(name)s is already in use", name=name)
        taken.add(folded(name))
    for key, names, used in (
        ("results.tallies", system.results.tallies, taken),
        ("results.margins", system.results.margins, set(CAUSES)),
    ):
        for name in names:
            if folded(name) in used or folded(name).startswith(OPPONENTS):
                yield key, phrase("the name %(name)s is already in use", name=name)
            used.add(folded(name))


def _counters(system: System) -> Iterator[KeyFault]:
    causes = [*CAUSES, *map(folded, system.results.margins)]
    for name, counter in system.counters.items():
        for cause in counter.gains:
            if folded(cause) not in causes:
                yield f"counters.{name}.gains.{cause}", one_of(causes)
        if counter.min is not None and counter.max is not None and counter.min > counter.max:
            yield f"counters.{name}.min", phrase("it must be at most %(most)s", most=counter.max)
        elif (
            isinstance(counter.start, int)
            and counter.max is not None
            and counter.start > counter.max
        ):
            yield f"counters.{name}.start", phrase("it must be at most %(most)s", most=counter.max)


def _standings(system: System) -> Iterator[KeyFault]:
    standings, names = system.standings, measure_names(system)
    known = {*map(folded, names), *(OPPONENTS + folded(name) for name in names)}
    wanted = [("standings.by", name) for name in standings.by]
    wanted += [(f"standings.awards.{n}.most", a.most) for n, a in enumerate(standings.awards, 1)]
    for key, name in wanted:
        if folded(name) not in known:
            choices = ", ".join(names)
            yield key, phrase("%(name)s is not one of: %(choices)s", name=name, choices=choices)
    others = {"standings.by": standings.by, "standings.target": standings.target}
    for key, value in {**others, "[orders]": system.orders}.items():
        if standings.ladder and value:
            yield "standings.ladder", phrase("it cannot be used with %(key)s", key=key)
    if system.orders and folded(system.ranked_by[0]) != "points":
        yield "standings.by", phrase("with the section [orders], it must begin with points")


def _in_phases(system: System) -> Iterator[KeyFault]:
    total = sum(phase.rounds for phase in system.phases)
    if system.phases and total != system.rounds.count:
        yield "phases", phrase("their rounds add up to %(sum)s, and not to rounds.count", sum=total)
    for n, phase in enumerate(system.phases, 1):
        faults = _conflicts(system.changed({**phase.changes, ("phases",): []}))
        yield from ((f"phases.{n}.set.{key}", cause) for key, cause in faults)


def _unfit_changes(system: System) -> Iterator[KeyFault]:
    """The keys that a phase may not set, and the values that do not suit theirs."""
    for n, phase in enumerate(system.phases, 1):
        barred = [
            path
            for path in phase.changes
            if len(path) != 2 + (path[:2] == ("places", "prices"))
            or not any(path[: len(may)] == may for may in PHASES_MAY_SET)
        ]
        faults = [(".".join(path), phrase("a phase cannot change it")) for path in barred]
        if not system.places and any(path[0] == "places" for path in phase.changes):
            faults.append(("places", phrase("it needs %(key)s", key="[places]")))
        try:
            if not faults:
                system.changed({**phase.changes, ("phases",): []})
        except ValidationError as error:
            faults = list(_faults(error))
        yield from ((f"phases.{n}.set.{key}", cause) for key, cause in faults)
