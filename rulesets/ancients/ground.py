"""What never changes in a battle, and the checks that make a pack safe to play."""

from collections import Counter
from collections.abc import Mapping

from rulesets.ancients.content import (
    AncientsForce,
    AncientsPack,
    AncientsPlacement,
    AncientsProfile,
    AncientsScenario,
    Ratings,
)
from rulesets.ancients.facing import FORWARD, shape
from rulesets.ancients.land import LEGEND, Costs, Land, land_of
from rulesets.hexes.actions import SIDES
from rulesets.hexes.grid import Hex
from rulesets.hexes.packs import checked, read_rows, require, require_unique
from rulesets.phrases import phrase


class AncientsGround:
    """`profiles`, `ratings` and `placements` go by the key of a piece, not of its type."""

    def __init__(self, ground: object) -> None:
        pack = checked(AncientsPack, ground)
        self.tables = pack.tables
        self.scenario = pack.scenarios[0]
        forces = [self.scenario.force(side) for side in SIDES]
        units = [unit for force in forces for unit in force.units]
        leaders = [leader for force in forces for leader in force.leaders]
        profiles = {profile.key: profile for profile in pack.units}
        ratings = {rating.key: rating for rating in pack.leaders}
        self.placements = {piece.key: piece for piece in (*units, *leaders)}
        self.profiles = {unit.key: profiles[unit.type] for unit in units}
        self.ratings = {leader.key: ratings[leader.type] for leader in leaders}
        types: dict[str, AncientsProfile | Ratings] = {**self.profiles, **self.ratings}
        self.names = {key: piece.name or types[key].name for key, piece in self.placements.items()}
        self.namesakes = Counter(self.names.values())
        self.index = {piece.key: n for pieces in (units, leaders) for n, piece in enumerate(pieces)}
        self.commanders = {side: self.scenario.force(side).leaders[0].key for side in SIDES}
        self.wide = {key for key, profile in self.profiles.items() if profile.kind == "PH"}
        # Ruling: wounds never take a unit's last point of movement.
        self.allowances = {u.key: max(1, profiles[u.type].move - u.leg) for u in units}
        self.judged: dict[object, float] = {}  # fights that the bot has weighed

    def land(self, cover: tuple[Hex, ...]) -> Land:
        costs = Costs(self.tables.clear_cost, self.tables.hard_cost, self.tables.turn_cost)
        return land_of(tuple(self.scenario.map), cover, costs)


def first_facing(force: AncientsForce, unit: AncientsPlacement) -> int:
    return FORWARD[force.edge] if unit.facing is None else unit.facing


def read_pack(data: object) -> AncientsPack:
    pack = checked(AncientsPack, data)
    require_unique([each.key for each in pack.units] + [each.key for each in pack.leaders], "units")
    require_unique((scenario.key for scenario in pack.scenarios), "scenarios")
    starts = pack.tables.shock_from
    require(
        starts == sorted(set(starts)),
        "tables.shock_from",
        phrase("each total must be above the last"),
    )
    is_matched = len(pack.tables.shock) == len(starts) + 1
    require(
        is_matched, "tables.shock", phrase("it needs one column more than shock_from has totals")
    )
    profiles = {profile.key: profile for profile in pack.units}
    leaders = {rating.key for rating in pack.leaders}
    for n, scenario in enumerate(pack.scenarios):
        _check_scenario(scenario, profiles, leaders, f"scenarios[{n}]")
    return pack


def _check_scenario(
    scenario: AncientsScenario,
    profiles: Mapping[str, AncientsProfile],
    leaders: set[str],
    place: str,
) -> None:
    tiles = read_rows(scenario.map, LEGEND, f"{place}.map")
    forces = {side: scenario.force(side) for side in SIDES}
    require(
        scenario.a.edge != scenario.b.edge,
        f"{place}.b.edge",
        phrase("each army needs its own edge"),
    )
    require_unique((p.key for force in forces.values() for p in force.units + force.leaders), place)
    held: dict[Hex, str] = {}
    for side, force in forces.items():
        for n, unit in enumerate(force.units):
            here = f"{place}.{side}.units[{n}]"
            require(
                unit.type in profiles,
                f"{here}.type",
                phrase("there is no unit type “%(key)s”", key=unit.type),
            )
            is_wide = profiles[unit.type].kind == "PH"
            for at in shape(Hex.named(unit.at), first_facing(force, unit), is_wide).hexes:
                require(
                    at in tiles, f"{here}.at", phrase("hex %(hex)s is not on the map", hex=at.name)
                )
                require(
                    at not in held,
                    f"{here}.at",
                    phrase("hex %(hex)s already holds a unit", hex=at.name),
                )
                held[at] = side
    for side, force in forces.items():
        for n, leader in enumerate(force.leaders):
            here, at = f"{place}.{side}.leaders[{n}]", Hex.named(leader.at)
            require(
                leader.type in leaders,
                f"{here}.type",
                phrase("there is no leader “%(key)s”", key=leader.type),
            )
            require(
                at in tiles, f"{here}.at", phrase("hex %(hex)s is not on the map", hex=leader.at)
            )
            require(
                held.get(at, side) == side,
                f"{here}.at",
                phrase("hex %(hex)s holds an enemy", hex=leader.at),
            )
