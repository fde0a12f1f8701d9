"""Who can see whom. Wrecks hide nothing."""

from typing import Literal, NamedTuple

from rulesets.hexes.grid import Hex, line
from rulesets.walkers.content import Kind
from rulesets.walkers.ground import CLOSE_TERRAIN
from rulesets.walkers.state import WalkersState, WalkersUnit

FOREST_SIGHT = 4


class Block(NamedTuple):
    cause: Literal["forest", "hill", "landship", "crowd", "deep forest"]
    at: Hex


def hidden_by(state: WalkersState, firer: WalkersUnit, target: WalkersUnit) -> Block | None:
    kind = state.profile(target).kind
    has_crashed = kind == "flyer" and target.status == "wreck"
    return block(state, firer, target.at, "hover" if has_crashed else kind)


def block(state: WalkersState, firer: WalkersUnit, place: Hex, kind: Kind) -> Block | None:
    """The first thing that hides a target of that kind in that hex."""
    terrain, own = state.terrain, state.profile(firer).kind
    if firer.at.distance(place) > FOREST_SIGHT:
        for end, end_kind in ((firer.at, own), (place, kind)):
            if terrain[end] == "forest" and end_kind != "flyer":
                return Block("deep forest", end)
    if "flyer" in (own, kind):
        return None
    both_high = terrain[place] == "hill" and is_on_hill(state, firer)
    for between in line(firer.at, place).through:
        ground = terrain.get(between)
        if ground in CLOSE_TERRAIN and not both_high:
            return Block("forest" if ground == "forest" else "hill", between)
        if between not in state.stacks:
            continue
        has_ship = _has_ship(state, between)
        if has_ship and not both_high:
            return Block("landship", between)
        can_crowd = own == kind == "walker" and (not both_high or has_ship or ground == "hill")
        # An empty hex is judged as if one walker stood in it.
        if can_crowd and _walkers(state, between) > max(1, _walkers(state, place)):
            return Block("crowd", between)
    return None


def is_on_hill(state: WalkersState, unit: WalkersUnit) -> bool:
    """A landship is a hill to the walkers in its hex."""
    if state.terrain[unit.at] == "hill":
        return True
    return unit.at in state.stacks and (
        state.profile(unit).kind == "walker" and _has_ship(state, unit.at)
    )


def _has_ship(state: WalkersState, place: Hex) -> bool:
    return any(state.profile(unit).is_ship for unit in state.live_at(place))


def _walkers(state: WalkersState, place: Hex) -> int:
    return sum(state.profile(unit).kind == "walker" for unit in state.live_at(place))
