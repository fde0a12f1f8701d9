"""What is wrong with a system's places and teams. Each fault names its key and its cause."""

from rulesets.phrases import phrase
from rulesets.systems.system import PlaceRules, System, folded
from rulesets.systems.unit_conflicts import Faults, one_of, repeats


def place_conflicts(system: System) -> Faults:
    if system.teams:
        yield from repeats("teams.names", system.teams.names)
    if system.places and system.orders:
        yield "places", phrase("it cannot be used with %(key)s", key="[orders]")
    elif system.places:
        yield from _places(system.places)
        yield from _yields(system, system.places)
        yield from _purchases(system, system.places)
    elif system.buildings:
        yield "buildings", phrase("it needs %(key)s", key="[places]")


def _places(places: PlaceRules) -> Faults:
    yield from repeats("places.kinds", places.kinds)
    if places.start > places.each:
        yield "places.start", phrase("it must be at most %(most)s", most=places.each)
    if places.reach == "adjacent" and places.layout != "map":
        yield "places.reach", phrase("it needs %(key)s", key='layout = "map"')
    if places.home_kind and folded(places.home_kind) not in map(folded, places.kinds):
        lack = phrase("it needs %(key)s", key="[places.kinds]")
        yield "places.home_kind", one_of(places.kinds) if places.kinds else lack


def _yields(system: System, places: PlaceRules) -> Faults:
    sources = {f"places.kinds.{name}": kind.yields for name, kind in places.kinds.items()}
    sources |= {f"buildings.{name}": each.yields for name, each in system.buildings.items()}
    for key, yields in sources.items():
        for name in yields:
            yield from _counter(system, f"{key}.yields.{name}", name)


def _purchases(system: System, places: PlaceRules) -> Faults:
    yield from repeats("buildings", system.buildings)
    is_priced = places.prices.free is not None or places.prices.beaten is not None
    if places.claim == "buy" and not is_priced:
        yield "places.claim", phrase("it needs %(key)s", key="places.prices")
    if places.currency:
        yield from _counter(system, "places.currency", places.currency)
    elif system.has_purchases and len(system.counters) != 1:
        yield from _counter(system, "places.currency", "")


def _counter(system: System, key: str, name: str) -> Faults:
    if not system.counter_called(name):
        lack = phrase("it needs %(key)s", key="[counters]")
        yield key, one_of(system.counters) if system.counters else lack
