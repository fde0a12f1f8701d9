"""How far a unit has to go, for programs that play."""

from collections.abc import Iterator, Mapping, Sequence

from rulesets.hexes.grid import Hex, neighbours, reach
from rulesets.walkers import movement
from rulesets.walkers.state import WalkersState, WalkersUnit

FAR = 99

March = Mapping[Hex | None, int]


def march(state: WalkersState, unit: WalkersUnit, goals: Sequence[Hex]) -> March:
    """The MP from each hex to the nearest goal, round whatever is closed."""
    profile, known = state.profile(unit), state.ground.marches
    key = (unit.form, state.cover, *goals)
    if key in known:
        return known[key]
    costs = {place: movement.entry_cost(state, profile, place) for place in state.terrain}

    def steps(place: Hex | None, _spent: int) -> Iterator[tuple[Hex | None, int]]:
        if place is None:
            yield from ((goal, 0) for goal in goals)
            return
        cost = min(costs[place] or 1, max(1, profile.mp))
        yield from ((onward, cost) for onward in neighbours(place) if costs.get(onward))

    known[key] = {place: cost for place, (cost, _before) in reach(None, FAR, steps).items()}
    return known[key]


def left_to_go(way: March, place: Hex, facing: int | None) -> float:
    """With something for a turn, if it faces away."""
    far = way.get(place, FAR)
    is_astray = facing is not None and far > 0 and way.get(place.step(facing), FAR) >= far
    return far + 0.7 * is_astray
