"""The places that a campaign is fought over, as the arbiter or the app has set them out."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from random import Random
from typing import NamedTuple

from rulesets.island.state import Geography
from rulesets.systems.hex_grid import hex_grid
from rulesets.systems.realm import PlaceKey
from rulesets.systems.system import BuildingRules, KindRules, PlaceRules, System, folded


class Place(NamedTuple):
    """What it leaves unsaid, its kind says."""

    kind: str = ""
    value: int | None = None
    yields: Mapping[str, int | str] | None = None
    boon: str = ""


class Land(NamedTuple):
    places: Mapping[PlaceKey, Place]
    geography: Geography  # cards have no borders, and no centre is needed
    starts: Sequence[PlaceKey]  # the likeliest homes
    terms: Mapping[PlaceKey, KindRules]  # each place's value, yields and boon
    buildings: Mapping[str, BuildingRules]

    def worth(self, place: PlaceKey, building: str = "") -> int:
        built = self.buildings[building].value if building in self.buildings else 0
        return self.terms[place].value + built if place in self.terms else 0

    def yields(self, place: PlaceKey, building: str = "") -> Mapping[str, int | str]:
        """The building's if one is named, and otherwise the place's own."""
        source = self.buildings.get(building) if building else self.terms.get(place)
        return source.yields if source else {}


def land_of(
    system: System,
    places: Mapping[PlaceKey, Place],
    borders: Iterable[tuple[PlaceKey, PlaceKey]] = (),
    starts: Sequence[PlaceKey] = (),
) -> Land:
    assert system.places is not None
    kinds = {folded(name): kind for name, kind in system.places.kinds.items()}
    terms = {key: _terms(kinds.get(folded(p.kind), _PLAIN), p) for key, p in places.items()}
    geography = Geography.from_borders(next(iter(places), ""), borders, places)
    return Land(places, geography, starts, terms, system.buildings)


def _terms(kind: KindRules, place: Place) -> KindRules:
    if place[1:] == Place()[1:]:
        return kind
    own = {"value": place.value, "yields": place.yields, "boon": place.boon or None}
    return kind.model_copy(update={key: said for key, said in own.items() if said is not None})


def make_land(system: System, players: int, seed: str) -> Land:
    """Cards, or a grid of hexes."""
    rules = system.places
    assert rules is not None
    count = rules.each * players
    if rules.layout == "map":
        grid = hex_grid(count, players, seed)
        keys, starts, borders = list(grid.cells), grid.starts, grid.borders
    else:
        keys = [f"place-{n}" for n in range(1, count + 1)]
        starts, borders = tuple(keys[:players]), ()
    kinds = deal_kinds(rules, keys, starts, seed)
    return land_of(system, {key: Place(kinds[key]) for key in keys}, borders, starts)


def deal_kinds(
    rules: PlaceRules, keys: Sequence[PlaceKey], starts: Sequence[PlaceKey], seed: str
) -> dict[PlaceKey, str]:
    """Each kind gets its share, as nearly as the number of places allows."""
    rng = Random(f"kinds / {seed}")
    found = dict.fromkeys(starts, rules.home_kind) if rules.home_kind else {}
    shares = [(name, kind.share) for name, kind in rules.kinds.items() if kind.share]
    rng.shuffle(shares)
    left = [key for key in keys if key not in found]
    rng.shuffle(left)
    used: Counter[str] = Counter()
    for key in left:
        name, _share = min(shares, key=lambda s: (used[s[0]] + 0.5) / s[1], default=("", 0))
        found[key] = name
        used[name] += 1
    return found


_PLAIN = KindRules()
