"""Line commands.

Rulings: the classes are heavy foot, light foot, cavalry and elephants. A line is the whole row, of
two units or more, and is in range if any of them is. It moves forward only: all take the same
steps, and each goes as far as it can. A leader who fails his strategy roll keeps the command, and
may give individual orders in that phase.
"""

from collections.abc import Iterator, Mapping

from rulesets.ancients import leaders, missiles, movement
from rulesets.ancients.content import Kind
from rulesets.ancients.state import AncientsState, AncientsUnit, Task, die
from rulesets.hexes.actions import Action
from rulesets.hexes.cup import Cup
from rulesets.hexes.grid import Hex

CLASSES: Mapping[Kind, str] = {
    "PH": "heavy", "HI": "heavy", "LG": "heavy", "MI": "heavy", "LI": "light", "SK": "light",
    "HC": "horse", "RC": "horse", "LN": "horse", "LC": "horse", "EL": "elephants",
}  # fmt: skip


def line_of(state: AncientsState, unit: AncientsUnit) -> list[AncientsUnit]:
    """From left to right; the unit alone if it is in no line."""

    def mark(each: AncientsUnit) -> object:
        return each.side, each.facing, each.status, CLASSES[state.profile(each).kind]

    def beyond(end: int) -> Iterator[AncientsUnit]:
        last = unit
        while key := state.holders.get(state.shape(last).flanks[end]):
            if mark(last := state.unit(key)) != mark(unit):
                return
            yield last

    return [*reversed(list(beyond(0))), unit, *beyond(1)] if unit.status == "steady" else [unit]


def may_command(state: AncientsState) -> bool:
    leader, phase = leaders.active(state), state.phase
    assert phase
    return not phase.orders and not phase.line and leader.lines < state.ratings(leader).lines


def commands(state: AncientsState, unit: AncientsUnit) -> Iterator[Action]:
    """A move names the hex that the picked unit comes to."""
    leader = leaders.active(state)
    line = line_of(state, unit)
    if len(line) < 2 or not any(leaders.in_range(state, leader, each) for each in line):
        return
    if not leaders.is_engaged(state, leader):
        for steps in range(1, state.allowance(unit) + 1):
            for right in range(steps + 1):
                to = unit.at.step(unit.facing, steps - right).step(unit.facing + 1, right)
                if len(movement.follow(state, unit, _steps(unit, to)).way) == steps:
                    yield Action("line move", unit.key, to)
    if any(missiles.targets(state, each) for each in line):
        yield Action("line fire", unit.key)


def plan(
    state: AncientsState, unit: AncientsUnit, to: Hex
) -> list[tuple[AncientsUnit, movement.Route]]:
    steps = _steps(unit, to)
    routes = ((each, movement.follow(state, each, steps)) for each in line_of(state, unit))
    return [(each, route) for each, route in routes if route.way]


def strategy_needs(state: AncientsState) -> int | None:
    """The highest die that lets the active leader give a line command, if he must roll."""
    leader = leaders.active(state)
    commander = state.ground.ratings[state.ground.commanders[leader.side]]
    return commander.strategy if leaders.is_detached(state, leader) else None


def give(state: AncientsState, action: Action, cup: Cup) -> AncientsState:
    leader, unit, phase = leaders.active(state), state.unit(action.unit), state.phase
    assert phase
    if (needs := strategy_needs(state)) is not None:
        obeys = die(cup, "strategy") <= needs
        cup.tell("strategy", unit=leader.key, needs=needs, success=obeys)
        if not obeys:
            return state.but(phase=phase._replace(line="failed"))
    line = line_of(state, unit)
    cup.tell("line", unit=leader.key, units=len(line))
    if action.to:
        routes = plan(state, unit, action.to)
        tasks = [Task("march", each.side, each.key, way=route.way) for each, route in routes]
        for each, _route in routes:
            state = state.with_unit(each.did(order="move", mp=state.allowance(each)))
    else:
        tasks = [Task("volley", each.side, each.key) for each in line]
        for each in line:
            state = state.with_unit(each.did(order="other"))
    state = state.with_leader(leader._replace(lines=leader.lines + 1))
    return state.but(phase=phase._replace(line="given")).first(*tasks)


def _steps(unit: AncientsUnit, to: Hex) -> list[int]:
    """Left and right steps, spread evenly."""
    total = unit.at.distance(to)
    right = unit.at.step(unit.facing, total).distance(to)
    return [unit.facing + (n + 1) * right // total - n * right // total for n in range(total)]
