"""What never changes in a battle, and the checks that make a pack safe to play."""

from collections import Counter
from collections.abc import Mapping

from rulesets.hexes.actions import SIDES, Action
from rulesets.hexes.grid import Hex
from rulesets.hexes.packs import checked, read_rows, require, require_unique
from rulesets.hexes.views import Terrain
from rulesets.phrases import phrase
from rulesets.walkers.content import WalkersPack, WalkersProfile, WalkersScenario, WalkersTables

LEGEND: Mapping[str, Terrain] = {".": "plain", "*": "snow", "F": "forest", "H": "hill"}
CLOSE_TERRAIN = frozenset({"forest", "hill"})


class WalkersGround:
    def __init__(self, ground: object) -> None:
        pack = checked(WalkersPack, ground)
        self.tables = pack.tables
        self.profiles = {profile.key: profile for profile in pack.units}
        self.scenario = scenario = pack.scenarios[0]
        self.terrain = read_rows(scenario.map, LEGEND, "map")
        self.placements = {unit.key: unit for side in SIDES for unit in scenario.force(side).units}
        self.names = {
            key: unit.name or self.profiles[unit.type].name for key, unit in self.placements.items()
        }
        self.objectives = {Hex.named(each.at): each.points for each in scenario.objectives}
        self.exits = tuple(map(Hex.named, scenario.escape.hexes)) if scenario.escape else ()
        self.marches: dict[object, Mapping[Hex | None, int]] = {}  # kept by `marching`
        self.plans: dict[object, dict[str, Action | None]] = {}  # and by the bot


def read_pack(data: object) -> WalkersPack:
    pack = checked(WalkersPack, data)
    require_unique((profile.key for profile in pack.units), "units")
    require_unique((scenario.key for scenario in pack.scenarios), "scenarios")
    profiles = {profile.key: profile for profile in pack.units}
    for n, profile in enumerate(pack.units):
        _check_profile(profile, profiles, f"units[{n}]")
    for n, scenario in enumerate(pack.scenarios):
        _check_scenario(scenario, profiles, pack.tables, f"scenarios[{n}]")
    return pack


def room_for(tables: WalkersTables, is_ship: bool) -> int:
    return tables.stack_landships if is_ship else tables.stack_others


def _profile(key: str, profiles: Mapping[str, WalkersProfile], place: str) -> WalkersProfile:
    require(key in profiles, place, phrase("there is no unit type “%(key)s”", key=key))
    return profiles[key]


def _check_profile(
    profile: WalkersProfile, profiles: Mapping[str, WalkersProfile], place: str
) -> None:
    require(
        profile.is_ship or profile.shots == 1,
        f"{place}.shots",
        phrase("only landships have several"),
    )
    if profile.transforms:
        here = f"{place}.transforms"
        form = _profile(profile.transforms, profiles, here)
        kinds = {profile.kind, form.kind}
        is_walker = "walker" in kinds and not profile.is_ship and not form.is_ship
        require(
            is_walker or kinds == {"iron_gear", "iron_gear_walker"},
            here,
            phrase(
                "a walker turns into a walker, hover or flyer, "
                "and the Iron Gear into its other form"
            ),
        )
        require(form.key != profile.key, here, phrase("a unit cannot turn into itself"))
        require(
            form.durability == profile.durability, here, phrase("both forms need one durability")
        )
    if profile.combines:
        here = f"{place}.combines"
        partner = _profile(profile.combines.partner, profiles, here)
        whole = _profile(profile.combines.into, profiles, here)
        require(
            {profile.kind, partner.kind, whole.kind} == {"walker"}, here, phrase("only walkers do")
        )
        require(
            whole.durability >= profile.durability + partner.durability,
            here,
            phrase("the whole needs at least the durability of both parts"),
        )


def _check_scenario(
    scenario: WalkersScenario,
    profiles: Mapping[str, WalkersProfile],
    tables: WalkersTables,
    place: str,
) -> None:
    terrain = read_rows(scenario.map, LEGEND, f"{place}.map")

    def terrain_at(name: str, here: str) -> Terrain:
        require(Hex.named(name) in terrain, here, phrase("hex %(hex)s is not on the map", hex=name))
        return terrain[Hex.named(name)]

    require_unique((unit.key for side in SIDES for unit in scenario.force(side).units), place)
    escape = scenario.escape
    stacked: Counter[tuple[str, bool]] = Counter()
    for side in SIDES:
        for n, unit in enumerate(scenario.force(side).units):
            here = f"{place}.{side}.units[{n}]"
            is_ship = _profile(unit.type, profiles, f"{here}.type").is_ship
            is_close = terrain_at(unit.at, f"{here}.at") in CLOSE_TERRAIN
            require(
                not (is_ship and is_close),
                f"{here}.at",
                phrase("no landship enters forest or hill"),
            )
            stacked[unit.at, is_ship] += 1
            has_room = stacked[unit.at, is_ship] <= room_for(tables, is_ship)
            require(has_room, f"{here}.at", phrase("hex %(hex)s holds too many units", hex=unit.at))
            has_exit = escape and escape.side == side
            require(
                unit.role != "runner" or has_exit, f"{here}.role", phrase("its side has no escape")
            )
    require_unique((objective.at for objective in scenario.objectives), f"{place}.objectives")
    for n, objective in enumerate(scenario.objectives):
        terrain_at(objective.at, f"{place}.objectives[{n}].at")
    if escape:
        for n, name in enumerate(escape.hexes):
            terrain_at(name, f"{place}.escape.hexes[{n}]")
        runners = sum(unit.role == "runner" for unit in scenario.force(escape.side).units)
        require(
            escape.needed <= runners,
            f"{place}.escape.needed",
            phrase("the side has too few runners"),
        )
