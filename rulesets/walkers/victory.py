"""How a battle ends."""

from rulesets.hexes.actions import SIDES, SideKey, other
from rulesets.walkers.state import WalkersResult, WalkersState, WalkersUnit


def fate(state: WalkersState, unit: WalkersUnit) -> str:
    """A unit that has combined shares the fate of the whole."""
    while unit.status == "joined":
        unit = state.by_key[unit.host]
    return unit.status


def lost(state: WalkersState, side: SideKey) -> list[str]:
    return [
        unit.key
        for unit in state.units
        if unit.side == side and fate(state, unit) in ("wreck", "removed")
    ]


def worth(state: WalkersState, key: str) -> int:
    return state.ground.profiles[state.ground.placements[key].type].points


def score(state: WalkersState, side: SideKey) -> int:
    """Enemy units wrecked, and the objectives where only this side has units on the ground."""
    held = sum(
        points
        for place, points in state.ground.objectives.items()
        if {unit.side for unit in state.live_at(place) if not state.profile(unit).flies} == {side}
    )
    return held + sum(worth(state, key) for key in lost(state, other(side)))


def runners(state: WalkersState) -> list[str]:
    """The fate of each."""
    placements = state.ground.placements
    return [fate(state, unit) for unit in state.units if placements[unit.key].role == "runner"]


def sudden_result(state: WalkersState) -> WalkersResult | None:
    if escape := state.ground.scenario.escape:
        fates = runners(state)
        if fates.count("escaped") >= escape.needed:
            return WalkersResult(escape.side, "escaped")
        if fates.count("escaped") + fates.count("live") < escape.needed:
            return WalkersResult(other(escape.side), "stopped")
    for side in SIDES:
        if not state.live(side):
            return WalkersResult(other(side), "wiped out")
        if any(state.ground.placements[key].role == "flagship" for key in lost(state, side)):
            return WalkersResult(other(side), "flagship")
    return None


def final_result(state: WalkersState) -> WalkersResult:
    if escape := state.ground.scenario.escape:
        return WalkersResult(other(escape.side), "stopped")
    lead = score(state, "a") - score(state, "b")
    return WalkersResult("a" if lead > 0 else "b" if lead < 0 else None, "points")
