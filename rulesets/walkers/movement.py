"""Moving, charging, transforming and combining."""

from collections.abc import Iterator
from typing import NamedTuple

from rulesets.hexes.actions import Action
from rulesets.hexes.cup import Cup
from rulesets.hexes.grid import Hex, neighbours, reach, turns_between, way_to
from rulesets.walkers.content import WalkersProfile
from rulesets.walkers.ground import CLOSE_TERRAIN, room_for
from rulesets.walkers.state import WalkersState, WalkersUnit

CLOSE_COST = 3
GIANT_COST = 2

Stance = tuple[Hex, int | None]


class WalkersRoute(NamedTuple):
    cost: int
    way: list[Hex]


def is_immobilised(state: WalkersState, unit: WalkersUnit) -> bool:
    profile = state.profile(unit)
    limit = profile.durability * state.ground.tables.immobilised_percent
    return profile.kind.startswith("iron_gear") and state.durability(unit) * 100 <= limit


def allowance(state: WalkersState, unit: WalkersUnit) -> int:
    if is_immobilised(state, unit):
        return 0
    return max(0, state.profile(unit).mp - state.ground.placements[unit.key].leg)


def charge_bonus(state: WalkersState, unit: WalkersUnit) -> int:
    return 0 if is_immobilised(state, unit) else max(0, -state.pilot(unit))


def entry_cost(state: WalkersState, profile: WalkersProfile, place: Hex) -> int | None:
    """None where the terrain is closed to it."""
    terrain, kind = state.terrain.get(place), profile.kind
    if terrain is None:
        return None
    if terrain in CLOSE_TERRAIN:
        if profile.is_ship:
            return None
        return 1 if kind == "flyer" or (kind == "hover" and terrain == "hill") else CLOSE_COST
    if kind == "iron_gear_walker":
        return GIANT_COST
    if terrain == "snow":
        is_easy = profile.skis or kind in ("hover", "flyer")
        return state.ground.tables.easy_snow_cost if is_easy else state.ground.tables.snow_cost
    return 1


def has_room(state: WalkersState, unit: WalkersUnit, place: Hex) -> bool:
    if place not in state.stacks:
        return True
    is_ship = state.profile(unit).is_ship
    alike = sum(
        each.key != unit.key and state.profile(each).is_ship == is_ship
        for each in state.stacks[place]
    )
    return alike < room_for(state.ground.tables, is_ship)


def can_move(state: WalkersState, unit: WalkersUnit) -> bool:
    start, mp = _stance(state, unit), allowance(state, unit)
    return any(
        cost <= budget
        for budget in (mp, mp + charge_bonus(state, unit))
        for _onward, cost in _steps(state, unit, start, budget)
    )


def destinations(state: WalkersState, unit: WalkersUnit) -> dict[Action, int]:
    """Each move with its cost. A charge is offered only where it is needed."""
    found: dict[Stance, tuple[str, int]] = {}
    for option in ("", "charge") if charge_bonus(state, unit) else ("",):
        for stance, (cost, _before) in _reached(state, unit, option).items():
            found.setdefault(stance, (option, cost))
    del found[_stance(state, unit)]
    return {
        Action("move", unit.key, place, facing, option=option): cost
        for (place, facing), (option, cost) in found.items()
    }


def route(state: WalkersState, action: Action) -> WalkersRoute:
    assert action.to is not None
    reached = _reached(state, state.by_key[action.unit], action.option)
    goal = (action.to, action.facing)
    hexes = [place for place, _facing in way_to(goal, reached)]
    way = [place for n, place in enumerate(hexes) if n == 0 or place != hexes[n - 1]]
    return WalkersRoute(reached[goal][0], way)


def changes(state: WalkersState, unit: WalkersUnit) -> list[Action]:
    """Transforming and combining, either of which takes the place of a move."""
    profile = state.profile(unit)
    actions = []
    if profile.transforms and not is_immobilised(state, unit):
        gains_facing = state.ground.profiles[profile.transforms].has_facing > profile.has_facing
        facings = range(6) if gains_facing else [None]
        actions += [Action("transform", unit.key, facing=facing) for facing in facings]
    if profile.combines:
        actions += [
            Action("combine", unit.key, target=each.key)
            for each in state.live_at(unit.at)
            if each.form == profile.combines.partner and each.side == unit.side
            if each.key != unit.key and not each.is_spent
        ]
    return actions


def move(state: WalkersState, action: Action, cup: Cup) -> WalkersState:
    cost, way = route(state, action)
    unit, is_charge = state.by_key[action.unit], action.option == "charge"
    cup.tell("moved", unit=unit.key, way=[at.name for at in way], cost=cost, charge=is_charge)
    unit = unit._replace(
        at=way[-1],
        facing=unit.facing if action.facing is None else action.facing,
        has_acted=True,
        has_charged=unit.has_charged or is_charge,
    )
    if unit.at in state.ground.exits and state.ground.placements[unit.key].role == "runner":
        cup.tell("escaped", unit=unit.key)
        unit = unit._replace(status="escaped")
    return state.with_units(unit)


def transform(state: WalkersState, action: Action, cup: Cup) -> WalkersState:
    unit = state.by_key[action.unit]
    form = state.profile(unit).transforms
    assert form is not None
    facing = unit.facing if action.facing is None else action.facing
    cup.tell("transformed", unit=unit.key, form=form)
    return state.with_units(unit._replace(form=form, facing=facing, is_spent=True, has_acted=True))


def combine(state: WalkersState, action: Action, cup: Cup) -> WalkersState:
    unit, partner = state.by_key[action.unit], state.by_key[action.target]
    combination = state.profile(unit).combines
    assert combination is not None
    cup.tell("combined", unit=unit.key, target=partner.key, form=combination.into)
    damage = unit.damage + partner.damage
    return state.with_units(
        unit._replace(form=combination.into, damage=damage, is_spent=True, has_acted=True),
        partner._replace(status="joined", host=unit.key),
    )


def _stance(state: WalkersState, unit: WalkersUnit) -> Stance:
    return unit.at, unit.facing if state.profile(unit).has_facing else None


def _reached(
    state: WalkersState, unit: WalkersUnit, option: str
) -> dict[Stance, tuple[int, Stance]]:
    budget = allowance(state, unit) + (charge_bonus(state, unit) if option == "charge" else 0)

    def steps(stance: Stance, spent: int) -> Iterator[tuple[Stance, int]]:
        return _steps(state, unit, stance, budget) if spent < budget else iter(())

    return reach(_stance(state, unit), budget, steps)


def _steps(
    state: WalkersState, unit: WalkersUnit, stance: Stance, budget: int
) -> Iterator[tuple[Stance, int]]:
    profile = state.profile(unit)
    at, facing = stance
    around = neighbours(at)
    # Each way to leave the hex: where to, with what facing, and what turning first costs.
    ways: list[tuple[Hex, int | None, int]]
    if facing is None:
        ways = [(place, None, 0) for place in around]
    elif profile.flies:  # its turns come only before a step, so no move ends with one
        each = state.ground.tables.flyer_turn_cost
        ways = [(around[to], to, each * turns_between(facing, to)) for to in range(6)]
    else:
        is_giant = profile.kind == "iron_gear_walker"
        for turn in (1, -1) if is_giant else (1, -1, 2, -2):
            yield (at, (facing + turn) % 6), 1
        ways = [(around[to % 6], facing, 0) for to in (facing, facing + 3)[: 1 + is_giant]]
    for place, onward, turning in ways:
        cost = entry_cost(state, profile, place)
        if cost is None or not has_room(state, unit, place):
            continue
        if 0 < budget < cost and state.terrain[place] in CLOSE_TERRAIN:
            cost = budget  # a slow unit enters by spending all that it has
        yield (place, onward), turning + cost
