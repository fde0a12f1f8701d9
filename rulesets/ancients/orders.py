"""An orders phase: what each unit may be told to do, and doing it.

Rulings: a unit takes one order in a phase. A move order lets it fire once, before, during or after
the move, and lets LI and LC choose to attack. A hit and run is a move, and leads to no attack.
"""

from collections.abc import Iterator

from rulesets.ancients import cohesion, leaders, lines, missiles, movement, shock
from rulesets.ancients.state import AncientsState, AncientsUnit, Task
from rulesets.hexes.actions import Action
from rulesets.hexes.cup import Cup

END = Action("end")


def orders_left(state: AncientsState) -> int:
    phase = state.phase
    assert phase
    return (
        0 if phase.line == "given" else state.ground.ratings[phase.leader].initiative - phase.orders
    )


def can_order(state: AncientsState, unit: AncientsUnit) -> bool:
    if unit.doing.order or not orders_left(state):
        return False
    return leaders.in_range(state, leaders.active(state), unit)


def may_move(state: AncientsState, unit: AncientsUnit) -> bool:
    if unit.status != "steady":
        return False
    if unit.doing.order:
        return unit.doing.may_go_on
    return can_order(state, unit) and not leaders.is_engaged(state, leaders.active(state))


def can_move(state: AncientsState, unit: AncientsUnit) -> bool:
    return may_move(state, unit) and any(movement.explore(state, unit))


def movers(state: AncientsState) -> Iterator[str]:
    leader = leaders.active(state)
    assert state.phase
    if not state.phase.has_ridden and leaders.rides(state, leader, 1):
        yield leader.key
    for unit in state.army(leader.side):
        if can_move(state, unit) or any(other_orders(state, unit)):
            yield unit.key


def legal(state: AncientsState, key: str) -> list[Action]:
    leader = leaders.active(state)
    assert state.phase
    if key == leader.key and not state.phase.has_ridden:
        return [Action("ride", key, at) for at in leaders.rides(state, leader)]
    if key not in state.ground.profiles:
        return [] if key else [END]
    unit = state.unit(key)
    if unit.side != leader.side or unit.status == "lost":
        return []
    poses = movement.routes(state, unit) if may_move(state, unit) else {}
    return [*other_orders(state, unit), *(Action("move", key, *pose) for pose in poses)]


def other_orders(state: AncientsState, unit: AncientsUnit) -> Iterator[Action]:
    """All but its own moves."""
    key, doing = unit.key, unit.doing
    if doing.order == "move" and unit.status == "steady":
        if not shock.is_committed(state, unit):
            yield from _attacks(state, unit)
        for enemy in [] if doing.has_fired else missiles.targets(state, unit):
            yield Action("fire", key, target=enemy.key, option="moving")
    elif can_order(state, unit):
        yield from [Action("rally", key)] if unit.status == "routed" else _fresh(state, unit)
    if lines.may_command(state):
        yield from lines.commands(state, unit)


def give(state: AncientsState, action: Action, cup: Cup) -> AncientsState:
    phase = state.phase
    assert phase
    if action.verb == "ride":
        leader = leaders.active(state)
        assert action.to
        cup.tell("moved", unit=leader.key, way=[leader.at.name, action.to.name], hits=0)
        state = state.with_leader(leader._replace(at=action.to))
        return state.but(phase=phase._replace(has_ridden=True))
    if action.verb in ("line move", "line fire"):
        return lines.give(state, action, cup)
    before, unit = state, state.unit(action.unit)
    if not unit.doing.order:
        is_move = action.verb == "move" or action.option == "moving"
        unit = unit.did(order="move" if is_move else "other")
        state = state.with_unit(unit).but(phase=phase._replace(orders=phase.orders + 1))
    match action.verb:
        case "move":
            assert action.to and action.facing is not None
            way = movement.routes(before, before.unit(unit.key))[action.to, action.facing].way
            state = state.with_unit(unit.did(may_go_on=False))
            return state.first(Task("march", unit.side, unit.key, way=way))
        case "fire":
            is_moving = action.option == "moving"
            state = state.with_unit(unit.did(has_fired=True, may_go_on=is_moving))
            target = state.unit(action.target)
            return missiles.fire(state, unit, target, missiles.manner_of(action), cup)
        case "hit and run":
            state = movement.set_out(state, unit.key, cup)
            state = state.with_unit(state.unit(unit.key).did(has_moved=False))
            return missiles.raid(state, unit, action.target)
        case "attack":
            cup.tell("ordered", unit=unit.key, at=unit.at.name)
            return state.with_unit(unit.did(attacks=True, target=action.target, may_go_on=False))
        case "rally":
            return cohesion.rally(state, unit, cup)
    return cohesion.recover(state, unit, cup)


def _attacks(state: AncientsState, unit: AncientsUnit) -> list[Action]:
    """A unit that need not attack may take on all the enemies in its ZOC, or choose one."""
    foes = [foe.key for foe in shock.foes(state, unit)]
    targets = ["", *foes] if len(foes) > 1 else [""] * len(foes)
    return [Action("attack", unit.key, target=target) for target in targets]


def _fresh(state: AncientsState, unit: AncientsUnit) -> Iterator[Action]:
    key = unit.key
    yield from _attacks(state, unit)
    if cohesion.can_recover(state, unit):
        yield Action("recover", key)
    if not state.profile(unit).missile:
        return
    is_mobile = can_move(state, unit)
    for enemy in missiles.targets(state, unit):
        yield Action("fire", key, target=enemy.key)
        if is_mobile:
            yield Action("fire", key, target=enemy.key, option="moving")
    for target in missiles.raids(state, unit) if is_mobile else ():
        yield Action("hit and run", key, target=target)
