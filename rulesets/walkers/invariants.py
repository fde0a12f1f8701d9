"""What must hold in every state."""

from collections.abc import Iterator

from rulesets.walkers import movement
from rulesets.walkers.state import WalkersState


def faults(state: WalkersState) -> Iterator[str]:
    if [unit.key for unit in state.units] != list(state.ground.placements):
        yield "the units are not those of the scenario"
    if not 1 <= state.turn <= state.ground.scenario.turns:
        yield "the turn is outside the scenario"
    for unit in state.on_map:
        left = state.durability(unit)
        if unit.damage < 0 or left < 0 or (left == 0) != (unit.status == "wreck"):
            yield f"{unit.key} is {unit.status} with durability {left}"
        if movement.entry_cost(state, state.profile(unit), unit.at) is None:
            yield f"{unit.key} is in a hex that is closed to it"
        if not movement.has_room(state, unit, unit.at):
            yield f"hex {unit.at.name} is overstacked"
    if state.choice:
        if not state.volley or not state.choice.among:
            yield "a choice has no shot or no options"
        if any(state.by_key[key].status != "live" for key in state.choice.among):
            yield "a choice names a unit that is not in play"
