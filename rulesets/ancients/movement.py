"""Movement: where a unit can go, its march step by step, and orderly withdrawal.

Rulings: a turn on the spot is a move, and is allowed in an enemy ZOC, though not after stopping in
one. No unit is ordered to make a move whose own hits would rout it. A move ends where it was
ordered to, even if the enemy has withdrawn from there.
"""

from collections.abc import Iterator
from typing import NamedTuple

from rulesets.ancients import cohesion, leaders, missiles
from rulesets.ancients.facing import Pose, shape
from rulesets.ancients.state import AncientsState, AncientsUnit, Task
from rulesets.hexes.cup import Cup
from rulesets.hexes.grid import Hex


class Route(NamedTuple):
    way: tuple[Pose, ...]  # without the start
    cost: int
    hits: int


def fatigue(state: AncientsState, unit: AncientsUnit) -> int:
    """The hit for a move after its first in the turn."""
    is_again = unit.moves > 0 and not unit.doing.has_moved
    return int(is_again and state.profile(unit).kind not in state.ground.tables.tireless)


def is_disordered(state: AncientsState, unit: AncientsUnit) -> bool:
    return state.profile(unit).kind in state.ground.tables.disordered


def is_pinned(state: AncientsState, unit: AncientsUnit) -> bool:
    return any(state.allowance(enemy) >= state.allowance(unit) for enemy in state.pinners(unit))


def routes(state: AncientsState, unit: AncientsUnit) -> dict[Pose, Route]:
    """To each place and facing, the way with the fewest hits, and then the shortest."""
    if ("routes", unit) not in state.memo:
        state.memo["routes", unit] = {route.way[-1]: route for route in explore(state, unit)}
    found: dict[Pose, Route] = state.memo["routes", unit]
    return found


def explore(state: AncientsState, unit: AncientsUnit) -> Iterator[Route]:
    """Cheapest first. A place comes again if a longer way to it has fewer hits."""
    budget, most_hits = state.allowance(unit) - unit.doing.mp, state.cohesion(unit) - 1
    strides, is_wide = state.land.strides, state.is_wide(unit)
    holders, threats, key = state.holders, state.threats(unit.side), unit.key
    suffers, is_held = is_disordered(state, unit), is_pinned(state, unit)
    fewest: dict[Pose, int] = {}
    by_cost: list[list[tuple[Pose, int, tuple[Pose, ...], bool]]] = [[] for _ in range(budget + 1)]
    if budget > 0:
        by_cost[0].append((unit.pose, fatigue(state, unit), (), False))
    for cost, arrivals in enumerate(by_cost):
        for pose, hits, before, is_stopped in arrivals:
            if hits >= fewest.get(pose, most_hits + 1):
                continue
            fewest[pose] = hits
            way = (*before, pose) if cost else ()
            if way:
                yield Route(way, cost, hits)
            if is_stopped or cost == budget:
                continue
            for onward, price, is_hard, entered in strides(pose, is_wide):
                if cost + price > budget or (is_held and entered):
                    continue
                stops = False
                for at in entered:
                    if holders.get(at, key) != key:
                        break
                    stops = stops or at in threats
                else:
                    by_cost[cost + price].append((onward, hits + (is_hard and suffers), way, stops))


def follow(state: AncientsState, unit: AncientsUnit, directions: list[int]) -> Route:
    """As far as it can go by these steps forward."""
    threats, is_wide = state.threats(unit.side), state.is_wide(unit)
    route = Route((), 0, fatigue(state, unit))
    pose = unit.pose
    for direction in [] if is_pinned(state, unit) else directions:
        onward = (pose[0].step(direction), unit.facing)
        stride = next((s for s in state.land.strides(pose, is_wide) if s.pose == onward), None)
        if not stride or not state.is_free(stride.entered, unit):
            break
        hits = route.hits + (stride.is_hard and is_disordered(state, unit))
        if route.cost + stride.cost > state.allowance(unit) or hits >= state.cohesion(unit):
            break
        route, pose = Route((*route.way, onward), route.cost + stride.cost, hits), onward
        if any(at in threats for at in stride.entered):
            break
    return route


def set_out(state: AncientsState, key: str, cup: Cup) -> AncientsState:
    """Counts a move, once in a phase, and takes the hit for it."""
    unit = state.unit(key)
    if unit.doing.has_moved:
        return state
    hits = fatigue(state, unit)
    if hits:
        cup.tell("tired", unit=key)
    state = state.with_unit(unit._replace(moves=unit.moves + 1).did(has_moved=True))
    return cohesion.hurt(state, {key: hits}, cup)


def march(state: AncientsState, task: Task, cup: Cup) -> AncientsState:
    """Goes on until the way ends, or the enemy has something to decide."""
    if state.unit(task.unit).status != "steady":
        return state
    state = set_out(state, task.unit, cup)
    start = unit = state.unit(task.unit)
    way, is_cleared, hits = task.way, task.is_cleared, 0
    threats = state.threats(unit.side)
    questions: list[Task] = []
    passed = [unit.at]
    while way and not questions and hits < state.cohesion(unit):
        strides = state.land.strides(unit.pose, state.is_wide(unit))
        stride = next(each for each in strides if each.pose == way[0])
        if not state.is_free(stride.entered, unit):
            way = ()
            break
        moved = unit._replace(at=way[0][0], facing=way[0][1])
        before, after = state.pinners(unit), state.pinners(moved)
        left = [enemy for enemy in before if enemy not in after]
        if not is_cleared and (questions := missiles.reactions(state, left, unit)):
            is_cleared = True
            break
        met = [enemy for enemy in after if enemy not in before]
        questions = [*_shy(state, unit, moved), *missiles.reactions(state, met, unit)]
        stops = any(at in threats for at in stride.entered)
        unit = moved.did(mp=state.allowance(unit) if stops else unit.doing.mp + stride.cost)
        hits += stride.is_hard and is_disordered(state, unit)
        way, is_cleared = () if stops else way[1:], False
        passed += [unit.at] if unit.at != passed[-1] else []
    if unit.pose != start.pose:
        cup.tell("moved", unit=unit.key, way=[at.name for at in passed], hits=hits)
    state = cohesion.hurt(leaders.put(state, unit), {unit.key: hits}, cup)
    return state.first(
        *questions, *([task._replace(way=way, is_cleared=is_cleared)] if way else [])
    )


def refuges(state: AncientsState, unit: AncientsUnit, enemy: AncientsUnit) -> list[Hex]:
    """Ruling: it keeps its facing, and each step back is away from that enemy and out of ZOCs."""
    threats, is_wide = state.threats(unit.side), state.is_wide(unit)
    beside = state.shape(enemy).around
    found: list[Hex] = []
    edge = [unit.at]
    for _ in range(2 if state.profile(unit).kind == "SK" else 1):
        behind = dict.fromkeys(at.step(unit.facing + turn) for at in edge for turn in (3, 4))
        edge = [
            at
            for at in behind
            if state.is_free(hexes := shape(at, unit.facing, is_wide).hexes, unit)
            and not any(each in threats or each in beside for each in hexes)
        ]
        found += edge
    return found


def withdraw(state: AncientsState, unit: AncientsUnit, to: Hex, cup: Cup) -> AncientsState:
    """Ruling: it is no move, so it costs no hits and draws no fire."""
    cup.tell("withdrew", unit=unit.key, way=[unit.at.name, to.name])
    return leaders.put(state, unit._replace(at=to))


def _shy(state: AncientsState, unit: AncientsUnit, moved: AncientsUnit) -> Iterator[Task]:
    """Those who may withdraw from this step. Ruling: ZOCs count as they were before it."""
    near = state.enemies_in(state.shape(moved).around, unit.side)
    known = state.enemies_in(state.shape(unit).around, unit.side) if near else []
    for enemy in near:
        lead = state.allowance(enemy) - state.allowance(unit)
        is_quick = lead > 0 or (lead == 0 and state.profile(enemy).kind == "SK")
        # The mover may be steps behind in `state`, but it was not adjacent a step ago.
        if is_quick and enemy not in known and all(p.key == unit.key for p in state.pinners(enemy)):
            yield Task("withdraw", enemy.side, enemy.key, unit.key)
