"""A quick opponent. It looks one order ahead, and counts everything in cohesion hits."""

from collections.abc import Iterator
from heapq import nlargest
from itertools import islice
from random import Random

from rulesets.ancients import answers, leaders, lines, missiles, movement, orders, shock, turns
from rulesets.ancients.facing import shape
from rulesets.ancients.odds import Fight, losses, odds
from rulesets.ancients.state import AncientsState, AncientsUnit
from rulesets.hexes.actions import Action, other
from rulesets.hexes.grid import Hex

Scored = tuple[float, Action]

WORTH_AN_ORDER = 0.15
ROUT = 3.0  # beyond the hits that cause it
STEP = 0.3  # a hex nearer to the enemy
ZEAL = 0.6  # an even fight is worth having
WEAR = 1.3  # a hit taken on the march
SHOULDER = 0.35  # a friend alongside
LOOKS_AT = 3  # units with something useful to do, nearest to the enemy first


def choose(state: AncientsState, rng: Random) -> Action:
    if state.agenda:
        return answers.standing_answer(state, {}) or rng.choice(turns.legal_actions(state))
    leader = leaders.active(state)
    movers = turns.movers(state)
    units = [state.unit(key) for key in movers if key != leader.key]
    may_ride = leader.key in movers
    if may_ride and leaders.is_engaged(state, leader) and (ride := _ride(state)):
        return ride
    units.sort(key=lambda unit: _distance(state, unit, unit.at))
    bests = (best for unit in units for best in nlargest(1, _orders(state, unit), key=_score))
    useful = islice((best for best in bests if best[0] > WORTH_AN_ORDER), LOOKS_AT)
    single = max(useful, key=lambda best: best[0] + rng.random() / 10, default=None)
    line = max(_lines(state, units), key=_score, default=None) if lines.may_command(state) else None
    if line and line[0] > (1.5 * single[0] if single else WORTH_AN_ORDER):
        return line[1]
    if single:
        return single[1]
    return (_ride(state) if may_ride else None) or orders.END


def _score(scored: Scored) -> float:
    return scored[0]


def _orders(state: AncientsState, unit: AncientsUnit) -> Iterator[Scored]:
    for action in orders.other_orders(state, unit):
        match action.verb:
            case "attack":
                yield _fight(state, unit), action
            case "rally":
                yield ROUT, action
            case "recover":
                yield min(2, unit.hits) * unit.hits / state.profile(unit).tq * 1.5, action
            case "fire" | "hit and run":
                target = state.unit(action.target)
                manner = missiles.manner_of(action)
                shot = missiles.aim(state, unit, target, manner)
                worth = shot.chance * _harm(state, target, shot.hits)
                if manner == "hit and run":
                    worth -= movement.fatigue(state, unit) + 0.4 * bool(
                        state.profile(target).missile
                    )
                yield worth + (10 if unit.doing.order else 0), action
            case _:
                break
    is_fighting = any(foe.status == "steady" for foe in shock.foes(state, unit))
    if orders.may_move(state, unit) and not is_fighting:
        here = _place(state, unit) + _support(state, unit)
        wanted = _wanted(state, unit)
        gap = abs(_distance(state, unit, unit.at) - wanted)
        for (at, facing), route in movement.routes(state, unit).items():
            far = _distance(state, unit, at)
            if far > 1 and abs(far - wanted) > gap:
                continue
            if all(_distance(state, unit, each) >= far for each in shape(at, facing, False).front):
                continue
            moved = AncientsUnit(unit.key, unit.side, at, facing, unit.hits + route.hits)
            worth = _arrival(state, moved) + _support(state, moved) - here
            worth -= WEAR * route.hits + route.cost / 100
            yield worth, Action("move", unit.key, at, facing)


def _lines(state: AncientsState, units: list[AncientsUnit]) -> Iterator[Scored]:
    seen: set[AncientsUnit] = set()
    for unit in units:
        if unit in seen:
            continue
        seen.update(line := lines.line_of(state, unit))
        for action in lines.commands(state, line[len(line) // 2]):
            if not action.to:
                yield 0.4 * sum(bool(missiles.targets(state, each)) for each in line), action
                continue
            worth = 0.0
            for each, route in lines.plan(state, state.unit(action.unit), action.to):
                moved = each._replace(at=route.way[-1][0], hits=each.hits + route.hits)
                worth += _arrival(state, moved) - _place(state, each) - WEAR * route.hits
            yield worth, action


def _arrival(state: AncientsState, unit: AncientsUnit) -> float:
    """The worth of ending a move so."""
    worth = _place(state, unit)
    holders = state.holders
    if any(at in holders for at in state.shape(unit).front) and shock.foes(state, unit):
        fight = _fight(state, unit)
        is_free = state.profile(unit).kind in ("LI", "LC")
        worth += max(fight, -0.5) if is_free else fight
    return worth


def _place(state: AncientsState, unit: AncientsUnit) -> float:
    """Near the enemy and facing it, and with no enemy on a flank."""
    sides = state.shape(unit)
    far = _distance(state, unit, unit.at)
    ahead = _distance(state, unit, sides.front[0]) + _distance(state, unit, sides.front[-1])
    worth = -STEP * abs(far - _wanted(state, unit)) + 0.12 * (2 * far - ahead)
    if far <= 2:
        for enemy in state.pinners(unit):
            if not any(at in sides.front for at in state.shape(enemy).hexes):
                worth -= 1.5
    return worth


def _wanted(state: AncientsState, unit: AncientsUnit) -> int:
    """The distance from the enemy that suits it."""
    if unit.hits and state.cohesion(unit) <= 2:
        return 4
    return 2 if state.profile(unit).kind in ("SK", "LI") else 1


def _support(state: AncientsState, unit: AncientsUnit) -> float:
    """Beside friends, and not far ahead of the main body."""
    worth = -2 * STEP * max(0, _main_body(state, unit) - _distance(state, unit, unit.at) - 2)
    for at in state.shape(unit).flanks:
        if (key := state.holders.get(at, unit.key)) != unit.key:
            friend = state.unit(key)
            worth += SHOULDER * (friend.side == unit.side and friend.facing == unit.facing)
    return worth


def _main_body(state: AncientsState, unit: AncientsUnit) -> int:
    """How far the leading third of its army is from the enemy."""
    if "main body" not in state.memo:
        spans = sorted(_distance(state, unit, each.at) for each in state.army(unit.side))
        state.memo["main body"] = spans[len(spans) // 3]
    far: int = state.memo["main body"]
    return far


def _distance(state: AncientsState, unit: AncientsUnit, at: Hex) -> int:
    """To the nearest enemy that still stands."""
    if "bot" not in state.memo:
        army = state.army(other(unit.side))
        steady = [each for each in army if each.status == "steady"] or army
        state.memo["bot"] = ([at for each in steady for at in state.shape(each).hexes], {})
    enemies, known = state.memo["bot"]
    if at not in known:
        q, r = at
        spans = (abs(q - x) + abs(r - y) + abs(q + r - x - y) for x, y in enemies)
        known[at] = min(spans, default=0) // 2
    far: int = known[at]
    return far


def _fight(state: AncientsState, unit: AncientsUnit) -> float:
    """Against each enemy in front in turn, on average."""
    foes = shock.foes(state, unit)
    steady = [foe for foe in foes if foe.status == "steady"]
    worth = ROUT * (len(foes) - len(steady))
    for foe in steady:
        chances = odds(state, Fight([unit], [foe]))
        spread = [losses(state, chances, roll) for roll in (1, 3, 5, 6, 8)]
        net = sum(_harm(state, foe, dealt) - _harm(state, unit, taken) for taken, dealt in spread)
        worth += (net / len(spread) + ZEAL) / len(steady)
    return worth


def _harm(state: AncientsState, unit: AncientsUnit, hits: int) -> float:
    left = state.cohesion(unit)
    return left + ROUT if hits >= left else hits


def _ride(state: AncientsState) -> Action | None:
    """To where he commands most, and most of all those near the enemy, but out of ZOCs."""
    leader = leaders.active(state)
    threats, reach = state.threats(leader.side), state.ratings(leader).range
    peers = [x for x in state.leaders if x.side == leader.side and x != leader]
    weights = [
        (unit.at, 0.5 ** sum(leaders.in_range(state, x, unit) for x in peers))
        for unit in state.army(leader.side)
    ]
    if not weights:
        return None
    anyone = state.army(leader.side)[0]

    def worth(at: Hex) -> float:
        spans = ((at.distance(place), weight) for place, weight in weights)
        near = sum(weight * ((far <= reach) - far / 40) for far, weight in spans)
        return near - 20 * (at in threats) - 0.2 * abs(_distance(state, anyone, at) - 3)

    best = max([leader.at, *leaders.rides(state, leader)], key=worth)
    return None if best == leader.at else Action("ride", leader.key, best)
