"""Cover pieces, which their owner places before turn 1 and which then count as forest."""

from dataclasses import replace

from rulesets.hexes.actions import Action, other
from rulesets.hexes.cup import Cup
from rulesets.hexes.grid import Hex, within
from rulesets.walkers.state import WalkersState

REACH = 4


def sites(state: WalkersState) -> list[Hex]:
    """Open, empty hexes near the owner's units, and nearer to them than to the enemy."""
    own = {unit.at for unit in state.live(state.phasing)}
    enemy = {unit.at for unit in state.live(other(state.phasing))}
    taken = {*state.stacks, *state.ground.objectives, *state.ground.exits}
    return [
        place
        for place in sorted({place for at in own for place in within(at, REACH)} - taken)
        if state.terrain.get(place) in ("plain", "snow")
        and min(map(place.distance, own)) < min(map(place.distance, enemy))
    ]


def place(state: WalkersState, action: Action, cup: Cup) -> WalkersState:
    assert action.to is not None
    cup.tell("placed", side=state.phasing, at=action.to.name)
    return replace(state, cover=(*state.cover, action.to), to_place=state.to_place[1:])
