"""Which keys apply to a system as it stands, and which names a key can take."""

from collections.abc import Callable, Mapping
from typing import Any

from rulesets.systems.conflicts import CAUSES
from rulesets.systems.outline import Key
from rulesets.systems.standings import OPPONENTS, measure_names
from rulesets.systems.system import PlaceRules, System
from rulesets.systems.unit_conflicts import UNIT_CAUSES


def _from(system: System, *sources: str) -> bool:
    """In any phase, since each falls back on the usual rules."""
    lists = [system.sources, *(p.changes.get(("games", "from"), ()) for p in system.phases)]
    return any(source in str(each) for each in lists for source in sources)


def _places(system: System) -> PlaceRules:
    return system.places or PlaceRules()


# A key that is not here always applies. One that is here takes its inner keys with it.
_APPLIES: Mapping[str, Callable[[System], Any]] = {
    "rounds.count": lambda s: not s.phases,
    "force.step": lambda s: s.force.limit or s.orders or s.force.step,
    "games.draw": lambda s: _from(s, "draw"),
    "games.odd": lambda s: _from(s, "draw"),
    "games.decline": lambda s: _from(s, "challenge"),
    "games.within": lambda s: _from(s, "challenge"),
    "games.scenarios": lambda s: _from(s, "challenge", "draw"),
    "standings.by": lambda s: not s.standings.ladder,
    "standings.target": lambda s: not s.standings.ladder,
    "standings.ladder": lambda s: not s.orders or s.standings.ladder,
    "orders": lambda s: s.orders or not (s.places or s.standings.ladder),
    "orders.turn_limit": lambda s: not s.rounds.count,
    "orders.points_to_win": lambda s: not s.standings.target,
    "orders.detachment": lambda s: not s.force.limit,
    "orders.injury_table": lambda s: not s.tables_for("cut_off"),
    "places": lambda s: s.places or not s.orders,
    "places.home": lambda s: _places(s).start,
    "places.home_kind": lambda s: _places(s).start and _places(s).kinds,
    "places.stake": lambda s: _places(s).claim != "buy",
    "places.reach": lambda s: _places(s).layout == "map",
    "places.needs": lambda s: _places(s).claim == "influence",
    "places.currency": lambda s: s.has_purchases,
    "places.prices": lambda s: _places(s).claim == "buy",
    "buildings": lambda s: s.places or s.buildings,
    "units.edit": lambda s: s.orders,
    "tables.*.rows.*.dead": lambda s: s.units or s.orders,
    "tables.*.rows.*.mark": lambda s: s.units or s.orders,
    "tables.*.rows.*.miss": lambda s: s.units,
    "tables.*.rows.*.cure": lambda s: s.units,
}


def applies(key: Key, system: System) -> bool:
    paths = (".".join(key.path[:n]) for n in range(1, len(key.path) + 1))
    return all(_APPLIES[path](system) for path in paths if path in _APPLIES)


def names_for(key: Key, system: System) -> list[str] | None:
    """None if it takes any text."""
    measures, counters = measure_names(system), list(system.counters)
    measures += [OPPONENTS + name for name in measures]
    causes = [cause for cause in CAUSES if cause != "bye" or _from(system, "draw")]
    return {
        "counters.*.gains": [*causes, *system.results.margins],
        "standings.by": measures,
        "standings.awards.*.most": measures,
        "places.home_kind": list(_places(system).kinds),
        "places.currency": counters,
        "places.kinds.*.yields": counters,
        "buildings.*.yields": counters,
        "units.counters.*.gains": [*UNIT_CAUSES, *system.results.margins],
        "tables.*.rows.*.gains": [*counters, *(system.units.counters if system.units else ())],
    }.get(key.dotted)
