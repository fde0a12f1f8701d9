"""The bot. It weighs each order by what it gains now, less what the enemy could do in return."""

from collections.abc import Iterator, Sequence
from heapq import nlargest
from random import Random

from rulesets.ancients import (
    answers,
    cohesion,
    command,
    leaders,
    lines,
    missiles,
    movement,
    orders,
    shock,
    turns,
)
from rulesets.ancients.facing import shape
from rulesets.ancients.judgement import attack, danger, harm, place, wanted
from rulesets.ancients.plain_play import gap
from rulesets.ancients.state import AncientsState, AncientsUnit, Leader
from rulesets.hexes.actions import Action
from rulesets.hexes.grid import Hex

Scored = tuple[float, Action]

WORTH_AN_ORDER = 0.15
LOOKS_AT = 4  # units with a useful move, nearest to the enemy first
SHORTLIST = 6  # of a unit's moves, for which the enemy's answer is weighed
WEAR = 0.4  # more, for a hit on the march, since it takes an order to shed
AFTERMATH = 0.5  # of the danger to a unit that has just attacked
CRISIS = 25.0  # so much danger to its units makes going first worth much more
RALLYING = 4.0  # a routed unit in a leader's range, against one that stands


def choose(state: AncientsState, rng: Random) -> Action:
    if state.agenda:
        return _answer(state, rng)
    leader, movers = leaders.active(state), turns.movers(state)
    units = [state.unit(key) for key in movers if key != leader.key]
    may_ride = leader.key in movers
    if may_ride and (ride := _urgent_ride(state)):
        return ride
    units.sort(key=lambda unit: gap(state, unit.at))
    bests, moving = [], 0
    for unit in units:
        moves = _best_move(state, unit) if moving < LOOKS_AT else []
        moving += len(moves)
        bests += nlargest(1, [*_orders(state, unit), *moves], key=_score)
    bests = [best for best in bests if best[0] > WORTH_AN_ORDER]
    bests.sort(key=lambda best: -best[0] - rng.random() / 10)
    singly = sum(map(_score, bests[: orders.orders_left(state)]))
    line = max(_lines(state, units), key=_score, default=None) if lines.may_command(state) else None
    if line and line[0] > max(singly, WORTH_AN_ORDER):
        return line[1]
    if bests:
        return bests[0][1]
    return (_ride(state) if may_ride else None) or orders.END


def _score(scored: Scored) -> float:
    return scored[0]


def _answer(state: AncientsState, rng: Random) -> Action:
    task, legal = state.agenda[0], turns.legal_actions(state)
    if "trump" in task.kind:
        return legal[-2] if _is_worth_a_trump(state, legal[-2].target) else turns.DECLINE
    if task.kind == "withdraw":
        unit = state.unit(task.unit)
        is_beaten = attack(state, state.unit(task.other), has_moved=False, target=unit.key) > 0.5
        return legal[-2] if is_beaten or state.profile(unit).kind in ("SK", "LI") else turns.DECLINE
    return answers.standing_answer(state, {}) or rng.choice(legal)


def _is_worth_a_trump(state: AncientsState, key: str) -> bool:
    """In orders: those that it takes from the enemy, against his own if it fails."""
    task, leader = state.agenda[0], state.leader(key)
    rating = state.ratings(leader).initiative
    waiting = [x for x in command.waiting(state) if state.ratings(x).initiative < rating]
    # The leaders who wait lose their momentum, on both sides.
    gain = sum(
        (_orders_of(state, x) - state.ratings(x).initiative) * (-1 if x.side == task.side else 1)
        for x in waiting
        if state.ratings(x).initiative >= state.trumped_at
    )
    if task.kind != "own trump":
        gain += _orders_of(state, state.leader(task.unit))
    near = [u for u in state.army(leader.side) if leaders.in_range(state, leader, u)]
    crisis = sum(danger(state, unit) for unit in near if unit.status == "steady") / CRISIS
    chance = min(1, (rating + 1) / 10)
    return chance * gain * (0.5 + crisis) > (1 - chance) * _orders_of(state, leader)


def _orders_of(state: AncientsState, leader: Leader) -> float:
    """In a turn, on average."""
    rating = state.ratings(leader).initiative
    return rating * sum(((rating + 1) / 10) ** n for n in range(state.ground.tables.most_phases))


def _orders(state: AncientsState, unit: AncientsUnit) -> Iterator[Scored]:
    """One that is free, since the unit has had its order, goes first."""
    free = 10 if unit.doing.order else 0
    for action in orders.other_orders(state, unit):
        match action.verb:
            case "attack":
                worth = attack(state, unit, has_moved=unit.doing.has_moved, target=action.target)
                yield worth + (free if worth > 0 else 0), action
            case "rally":
                chance = min(1, (cohesion.rally_needs(state, leaders.active(state)) + 1) / 10)
                yield chance * harm(state, unit, 1), action
            case "recover":
                rested = unit._replace(hits=max(0, unit.hits - state.ground.tables.recovery))
                yield harm(state, rested, unit.hits - rested.hits), action
            case "fire" | "hit and run":
                yield _shot(state, unit, action) + free, action
            case _:
                break


def _shot(state: AncientsState, unit: AncientsUnit, action: Action) -> float:
    target, manner = state.unit(action.target), missiles.manner_of(action)
    shot = missiles.aim(state, unit, target, manner)
    worth = shot.chance * harm(state, target, shot.hits)
    if manner == "hit and run":
        fired_on = 0.5 * bool(state.profile(target).missile and target.status == "steady")
        worth -= harm(state, unit, movement.fatigue(state, unit) + fired_on)
    return worth


def _best_move(state: AncientsState, unit: AncientsUnit) -> list[Scored]:
    is_far = gap(state, unit.at) > state.allowance(unit) + 1
    if not orders.may_move(state, unit) or (is_far and movement.fatigue(state, unit)):
        return []
    here, aim = _standing(state, unit), wanted(state, unit)
    slack = abs(gap(state, unit.at) - aim) + (3 if danger(state, unit) > 1 else 0)
    found: dict[bool, list[tuple[float, AncientsUnit]]] = {True: [], False: []}
    holders, is_wide = state.holders, state.is_wide(unit)
    for (at, facing), route in movement.routes(state, unit).items():
        front, far = shape(at, facing, is_wide).front, gap(state, at)
        is_contact = any(each in holders for each in front) and bool(
            state.enemies_in(front, unit.side)
        )
        if not is_contact and (abs(far - aim) > slack or all(gap(state, f) >= far for f in front)):
            continue
        moved = AncientsUnit(unit.key, unit.side, at, facing, unit.hits + route.hits)
        found[is_contact].append((_arrival(state, unit, moved) - route.cost / 100, moved))
    shortlist = [each for kind in found.values() for each in nlargest(SHORTLIST, kind)]
    shortlist += nlargest(2, found[False], key=lambda each: gap(state, each[1].at) + each[0] / 9)
    best: list[Scored] = []
    for hope, moved in sorted(shortlist, reverse=True):
        least = best[0][0] if best else WORTH_AN_ORDER
        if hope - here > least and (worth := hope - here - _exposure(state, moved)) > least:
            best = [(worth, Action("move", unit.key, *moved.pose))]
    return best


def _lines(state: AncientsState, units: Sequence[AncientsUnit]) -> Iterator[Scored]:
    seen: set[AncientsUnit] = set()
    for unit in units:
        if unit in seen:
            continue
        seen.update(line := lines.line_of(state, unit))
        heres = {each.key: _standing(state, each) for each in line} if len(line) > 1 else {}
        needs = lines.strategy_needs(state)
        for action in lines.commands(state, line[len(line) // 2]):
            if not action.to:
                yield 0.3 * sum(bool(missiles.targets(state, each)) for each in line), action
                continue
            plan = lines.plan(state, state.unit(action.unit), action.to)
            moved = {u.key: u._replace(at=r.way[-1][0], hits=u.hits + r.hits) for u, r in plan}
            after = state.but(units=tuple(moved.get(each.key, each) for each in state.units))
            after.memo.update({k: state.memo[k] for k in ("gaps", "main body") if k in state.memo})
            worth = sum(
                _arrival(after, each, moved[each.key])
                - _exposure(after, moved[each.key])
                - heres[each.key]
                for each, _route in plan
            )
            yield worth * (1 if needs is None else 0.9), action


def _standing(state: AncientsState, unit: AncientsUnit) -> float:
    return place(state, unit) - danger(state, unit)


def _arrival(state: AncientsState, unit: AncientsUnit, moved: AncientsUnit) -> float:
    """The worth of ending a move so, before the enemy answers."""
    hits = moved.hits - unit.hits
    worth = place(state, moved) - WEAR * hits
    if gap(state, moved.at) <= 2:
        hits_on_the_way = hits + sum(0.5 for e in state.pinners(moved) if state.profile(e).missile)
    else:
        hits_on_the_way = hits
    worth -= harm(state, unit, hits_on_the_way)
    if foes := state.enemies_in(state.shape(moved).front, unit.side):
        fight = attack(state, moved, has_moved=True)
        worth += max(fight, 0) if state.profile(unit).kind in ("LI", "LC") else fight
        if state.profile(unit).missile and not unit.doing.has_fired:
            worth += 0.4 * harm(state, foes[0], 1)
    return worth


def _exposure(state: AncientsState, moved: AncientsUnit) -> float:
    """A unit that attacks will be worn when the enemy answers, but so will its foe."""
    if not shock.foes(state, moved) or state.profile(moved).kind in ("LI", "LC"):
        return danger(state, moved)
    worn = moved._replace(hits=min(moved.hits + 2, state.profile(moved).tq - 1))
    return AFTERMATH * danger(state, worn)


def _urgent_ride(state: AncientsState) -> Action | None:
    """Before any order: out of an enemy's ZOC, or after a unit that has routed."""
    leader = leaders.active(state)
    if leaders.is_engaged(state, leader):
        return _ride(state)
    routed = (unit for unit in state.army(leader.side) if unit.status == "routed")
    beyond = [unit.at for unit in routed if not leaders.in_range(state, leader, unit)]
    ride = _ride(state) if beyond and orders.orders_left(state) else None
    is_reached = (
        ride and ride.to and min(map(ride.to.distance, beyond)) <= state.ratings(leader).range
    )
    return ride if is_reached else None


def _ride(state: AncientsState) -> Action | None:
    """Into the fight that needs his charisma, or else to where he commands most."""
    leader = leaders.active(state)
    threats, ratings = state.threats(leader.side), state.ratings(leader)
    peers = [x for x in state.leaders if x.side == leader.side and x != leader]
    weights = [
        (
            unit.at,
            (RALLYING if unit.status == "routed" else 1)
            * 0.6 ** sum(leaders.in_range(state, x, unit) for x in peers),
        )
        for unit in state.army(leader.side)
    ]
    fights = {at for unit in shock.attackers(state) for at in state.shape(unit).hexes}
    front = min((gap(state, there) for there, _weight in weights), default=0)
    may_go_on = state.phase and state.phase.number < state.ground.tables.most_phases

    def worth(at: Hex) -> float:
        spans = ((at.distance(there), weight) for there, weight in weights)
        near = sum(weight * ((far <= ratings.range) - far / 40) for far, weight in spans)
        near += ratings.charisma if at in fights else -0.5 * (gap(state, at) <= front)
        return near - (20 if may_go_on else 3) * (at in threats) - 0.05 * gap(state, at)

    best = max([leader.at, *leaders.rides(state, leader)], key=worth)
    return None if best == leader.at else Action("ride", leader.key, best)
