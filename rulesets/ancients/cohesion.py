"""Cohesion: hits, rout, rampage, rally, and an army breaking."""

from fractions import Fraction

from rulesets.ancients import leaders
from rulesets.ancients.facing import FORWARD, Pose, shape
from rulesets.ancients.land import Stride
from rulesets.ancients.state import AncientsResult, AncientsState, AncientsUnit, Leader, die
from rulesets.hexes.actions import SIDES, SideKey
from rulesets.hexes.cup import Cup


def hurt(state: AncientsState, hits: dict[str, int], cup: Cup) -> AncientsState:
    """All the hits land before anyone runs."""
    breaking = []
    for key, number in hits.items():
        unit = state.unit(key)
        if number and unit.status == "routed":
            state = _lose(state, unit, "cut down", cup)
        elif number and unit.status == "steady":
            tq = state.profile(unit).tq
            unit = unit._replace(hits=min(tq, unit.hits + number))
            if unit.hits == tq:
                unit = unit._replace(status="routed")
                breaking.append(key)
            state = state.with_unit(unit)
    for key in breaking:
        if (unit := state.unit(key)).status == "lost":
            continue
        if state.profile(unit).kind == "EL":
            state = _rampage(state, unit, cup)
        else:
            cup.tell("routed", unit=key, at=unit.at.name)
            state = run(state, unit, cup)
    return state


def homeward(state: AncientsState, side: SideKey) -> tuple[int, int]:
    """The two directions that lead to its retreat edge."""
    back = FORWARD[state.ground.scenario.force(side).edge] + 3
    return back % 6, (back + 1) % 6


def run(state: AncientsState, unit: AncientsUnit, cup: Cup) -> AncientsState:
    """Rulings: only enemies and their ZOCs block it. It keeps its facing, takes no hits from the
    ground, draws no fire, and runs through friends, going on until it is clear of them. It
    keeps out of a dead end if it can.
    """
    is_wide = state.is_wide(unit)
    left, way = state.allowance(unit), [unit.at]
    while True:
        here = (way[-1], unit.facing)
        strides = _strides_home(state, unit, here)[:: 1 if len(way) % 2 else -1]
        open_ = [each for each in strides if _is_open(state, unit, each)]
        is_clear = len(way) > 1 and state.is_free(shape(*here, is_wide).hexes, unit)
        if is_clear and left < min((each.cost for each in open_), default=1):
            break
        if not open_:
            why = "blocked" if len(strides) == 2 else "fled"
            return _lose(state, unit, why, cup)
        open_ = [each for each in open_ if not _is_dead_end(state, unit, each, left)] or open_
        best = min(open_, key=lambda s: (s.cost > left, not state.is_free(s.entered, unit)))
        left -= best.cost
        way.append(best.pose[0])
    cup.tell("ran", unit=unit.key, way=[at.name for at in way])
    return leaders.put(state, unit._replace(at=way[-1]))


def rally_needs(state: AncientsState, leader: Leader) -> int:
    return state.ratings(leader).initiative + state.ratings(leader).charisma


def rally(state: AncientsState, unit: AncientsUnit, cup: Cup) -> AncientsState:
    needs = rally_needs(state, leaders.active(state))
    stands = die(cup, "rally") <= needs
    cup.tell("rally", unit=unit.key, needs=needs, success=stands, at=unit.at.name)
    if not stands:
        return state
    return state.with_unit(unit._replace(status="steady", hits=state.profile(unit).tq // 2))


def can_recover(state: AncientsState, unit: AncientsUnit) -> bool:
    return unit.hits > 0 and not state.enemies_in(state.shape(unit).around, unit.side)


def recover(state: AncientsState, unit: AncientsUnit, cup: Cup) -> AncientsState:
    hits = min(unit.hits, state.ground.tables.recovery)
    cup.tell("recovered", unit=unit.key, hits=hits, at=unit.at.name)
    return state.with_unit(unit._replace(hits=unit.hits - hits))


def toll(state: AncientsState, side: SideKey) -> tuple[int, int]:
    """The TQ of its lost units, and of all its units."""
    units = [(state.profile(u).tq, u.status) for u in state.units if u.side == side]
    return sum(tq for tq, status in units if status == "lost"), sum(tq for tq, _status in units)


def breaking_point(state: AncientsState, side: SideKey) -> int:
    return -(-toll(state, side)[1] * state.ground.tables.break_percent // 100)


def verdict(state: AncientsState) -> AncientsResult | None:
    """At a turn's end. Ruling: equal shares are a draw."""
    broken = sum(toll(state, side)[0] >= breaking_point(state, side) for side in SIDES)
    if not broken and state.turn < state.ground.scenario.turns:
        return None
    a, b = (Fraction(*toll(state, side)) for side in SIDES)
    winner: SideKey | None = None if a == b else "a" if a < b else "b"
    return AncientsResult(
        winner, "both broken" if broken == 2 else "broken" if broken else "nightfall"
    )


def _strides_home(state: AncientsState, unit: AncientsUnit, pose: Pose) -> list[Stride]:
    """Those of the two that stay on the map."""
    onward = [(pose[0].step(direction), unit.facing) for direction in homeward(state, unit.side)]
    return [each for end in onward if (each := state.land.stride(pose, end, state.is_wide(unit)))]


def _is_open(state: AncientsState, unit: AncientsUnit, stride: Stride) -> bool:
    threats = state.threats(unit.side)
    is_threatened = any(at in threats for at in stride.entered)
    return not is_threatened and not state.enemies_in(stride.entered, unit.side)


def _is_dead_end(state: AncientsState, unit: AncientsUnit, stride: Stride, left: int) -> bool:
    """Whether every way on from this stride is blocked before the run is spent."""
    left -= stride.cost
    onward = _strides_home(state, unit, stride.pose) if left > 0 else []
    return bool(onward) and all(
        not _is_open(state, unit, each) or _is_dead_end(state, unit, each, left) for each in onward
    )


def _lose(state: AncientsState, unit: AncientsUnit, why: str, cup: Cup) -> AncientsState:
    cup.tell("lost", unit=unit.key, why=why, at=unit.at.name)
    return state.with_unit(unit._replace(status="lost"))


def _rampage(state: AncientsState, unit: AncientsUnit, cup: Cup) -> AncientsState:
    """Rulings: the rolls follow at once. 0–5 are the six directions, clockwise from east, and 6–9
    the two toward the elephants' own edge. They stop short of the unit that they trample.
    """
    tables, at = state.ground.tables, unit.at
    state = state.with_unit(unit._replace(status="lost"))
    for _ in range(tables.rampage_rolls):
        roll = die(cup, "rampage")
        direction = roll if roll < 6 else homeward(state, unit.side)[roll % 2]
        way, victim, ahead = [at.name], "", at
        for _ in range(tables.rampage_hexes):
            ahead = at.step(direction)
            if ahead not in state.land.tiles or (victim := state.holders.get(ahead, "")):
                break
            at = ahead
            way.append(at.name)
        cup.tell("rampage", unit=unit.key, way=way, target=victim, hits=tables.rampage_hits)
        if victim:
            state = hurt(state, {victim: tables.rampage_hits}, cup)
        elif ahead not in state.land.tiles:
            break
    cup.tell("lost", unit=unit.key, why="rampage", at=at.name)
    return state
