"""Two ways to play with no thought, against which the bot is measured."""

from random import Random

from rulesets.ancients import answers, leaders, lines, movement, orders, shock, turns
from rulesets.ancients.facing import shape
from rulesets.ancients.state import AncientsState, AncientsUnit
from rulesets.hexes.actions import Action, other
from rulesets.hexes.grid import Hex

ANSWERS = {"trump": "never", "own_trump": "never"}


def still(state: AncientsState, rng: Random) -> Action:
    """Nothing moves. Units fire, attack whatever stands in front of them, and rally."""
    if state.agenda:
        return answers.standing_answer(state, ANSWERS) or rng.choice(turns.legal_actions(state))
    return _fight(state) or orders.END


def advance(state: AncientsState, rng: Random) -> Action:
    """As `still`, but lines and units also make for the nearest enemy, and leaders follow."""
    if state.agenda:
        return still(state, rng)
    return _fight(state) or _march(state) or _follow(state) or orders.END


def gap(state: AncientsState, at: Hex) -> int:
    """To the nearest unit that still stands against the active leader."""
    if "gaps" not in state.memo:
        army = state.army(other(leaders.active(state).side))
        steady = [each for each in army if each.status == "steady"] or army
        state.memo["gaps"] = ([at for each in steady for at in state.shape(each).hexes], {})
    enemies, known = state.memo["gaps"]
    if at not in known:
        q, r = at
        spans = (abs(q - x) + abs(r - y) + abs(q + r - x - y) for x, y in enemies)
        known[at] = min(spans, default=0) // 2
    far: int = known[at]
    return far


def _units(state: AncientsState) -> list[AncientsUnit]:
    """Nearest to the enemy first."""
    found = (state.unit(key) for key in turns.movers(state) if key in state.ground.profiles)
    return sorted(found, key=lambda unit: gap(state, unit.at))


def _fight(state: AncientsState) -> Action | None:
    for unit in _units(state):
        for action in orders.other_orders(state, unit):
            if action.verb in ("attack", "fire", "rally"):
                return action
    return None


def _march(state: AncientsState) -> Action | None:
    """It spares a unit the hit for a second move."""
    units = [
        u for u in _units(state) if not movement.fatigue(state, u) and not shock.foes(state, u)
    ]
    for unit in units if lines.may_command(state) else ():
        if len(lines.line_of(state, unit)) > orders.orders_left(state):
            moves = {each: gap(state, each.to) for each in lines.commands(state, unit) if each.to}
            if moves and min(moves.values()) < gap(state, unit.at):
                return min(moves, key=moves.__getitem__)

    def nearness(pose: tuple[Hex, int]) -> int:
        return sum(gap(state, at) for at in shape(*pose, False).front)

    for unit in units:
        if orders.may_move(state, unit):
            best = min([unit.pose, *movement.routes(state, unit)], key=nearness)
            if best != unit.pose:
                return Action("move", unit.key, *best)
    return None


def _follow(state: AncientsState) -> Action | None:
    """To the middle of the units that are nearest to him."""
    leader = leaders.active(state)
    if leader.key not in turns.movers(state):
        return None
    near = sorted((unit.at for unit in state.army(leader.side)), key=leader.at.distance)[:8]
    safe = [at for at in leaders.rides(state, leader) if at not in state.threats(leader.side)]
    best = min([leader.at, *safe], key=lambda at: sum(at.distance(each) ** 2 for each in near))
    return None if best == leader.at else Action("ride", leader.key, best)
