"""What the bot thinks a fight or a place is worth. It counts everything in cohesion hits."""

from collections import Counter
from fractions import Fraction
from typing import NamedTuple

from rulesets.ancients import cohesion, missiles, shock
from rulesets.ancients.odds import Fight, Odds, losses, odds
from rulesets.ancients.plain_play import gap
from rulesets.ancients.state import AncientsState, AncientsUnit
from rulesets.hexes.actions import SideKey, other
from rulesets.hexes.grid import Hex

ROUT = 0.9  # for each point of TQ, beyond the hits that cause it
LOST = 1.0  # for each point of TQ, when a routed unit is cut down or rallied
STEP = 0.25  # a hex nearer to the enemy
SHOULDER = 0.3  # a friend alongside
FEAR = 0.9  # the share of the enemy's best attack that it expects
PINNED_FEAR = 0.9


class Threat(NamedTuple):
    unit: AncientsUnit
    q: int
    r: int
    speed: int
    fires: int  # so far
    pinners: set[str]


def harm(state: AncientsState, unit: AncientsUnit, hits: float) -> float:
    """Each hit matters more than the last, and the rout most."""
    tq = state.profile(unit).tq
    if unit.status == "routed":
        return LOST * tq if hits else 0

    def wear(taken: float) -> float:
        return 0.5 * taken + 0.5 * taken * taken / tq

    after = unit.hits + hits
    worn = wear(min(after, tq)) - wear(unit.hits)
    return worn + ROUT * tq * min(1, after - tq + 1) if after > tq - 1 else worn


def attack(state: AncientsState, unit: AncientsUnit, *, has_moved: bool, target: str = "") -> float:
    """What its attack adds to those that are already ordered."""
    foes = [foe for foe in shock.foes(state, unit) if target in ("", foe.key)]
    steady = [foe for foe in foes if foe.status == "steady"]
    worth = sum(harm(state, foe, 1) for foe in foes if foe not in steady)
    if not steady:
        return worth
    if "fights" not in state.memo:
        state.memo["fights"] = {d.key: f for f in shock.fights(state) for d in f.defenders}
    joined = [state.memo["fights"].get(foe.key) for foe in steady]
    if free := [foe for foe, fight in zip(steady, joined, strict=True) if not fight]:
        mine = _fight(state, Fight([unit], free), has_moved=has_moved)
        if has_moved and (lead := state.allowance(free[0]) - state.allowance(unit)) >= 0:
            is_shy = state.profile(free[0]).kind in (("SK", "LI", "LC") if lead else ("SK",))
            mine = min(mine, mine / 4) if is_shy and not state.pinners(free[0]) else mine
        return worth + mine
    fight = joined[0]
    before = any(each.doing.has_moved for each in fight.attackers)
    together = Fight([*fight.attackers, unit], fight.defenders)
    now = _fight(state, together, has_moved=has_moved or before)
    return worth + now - _fight(state, fight, has_moved=before)


def place(state: AncientsState, unit: AncientsUnit) -> float:
    """At the distance that suits it, facing the enemy, beside friends and not far ahead."""
    sides, far = state.shape(unit), gap(state, unit.at)
    ahead = gap(state, sides.front[0]) + gap(state, sides.front[-1])
    worth = -STEP * abs(far - wanted(state, unit)) + 0.12 * (2 * far - ahead)
    worth -= 2 * STEP * max(0, _main_body(state, unit) - far - 2)
    for at in sides.flanks:
        if (key := state.holders.get(at, unit.key)) != unit.key:
            friend = state.unit(key)
            worth += SHOULDER * (friend.side == unit.side and friend.facing == unit.facing)
    return worth


def wanted(state: AncientsState, unit: AncientsUnit) -> int:
    if unit.hits and state.cohesion(unit) <= 2:
        return 5
    profile = state.profile(unit)
    return max(2, len(missiles.to_hit(state, unit))) if profile.kind in ("SK", "LI") else 1


def danger(state: AncientsState, unit: AncientsUnit) -> float:
    """The worst that one enemy could do to it next, by shock or by missiles."""
    if ("danger", unit) not in state.memo:
        state.memo["danger", unit] = _danger(state, unit)
    found: float = state.memo["danger", unit]
    return found


def _danger(state: AncientsState, unit: AncientsUnit) -> float:
    (q, r), worst, shot = unit.at, 0.0, 0.0
    near = [
        (threat, far)
        for threat in _threats(state, unit.side)
        if (far := max(abs(x := threat.q - q), abs(y := threat.r - r), abs(x + y)))
        <= threat.speed + 2
    ]
    if not near:
        return 0
    sides, holders, fear = state.shape(unit), state.holders, _fear(state, unit.side)
    front, flanks = (
        [at for at in hexes if holders.get(at, unit.key) == unit.key and at in state.land.tiles]
        for hexes in (sides.front, sides.flanks + sides.rear)
    )
    flees = state.allowance(unit) if state.profile(unit).kind in ("SK", "LI", "LC") else 0
    for (enemy, _q, _r, speed, fires, pinners), far in near:
        if far <= fires:
            shot = 0.5 * harm(state, unit, 1)
        if state.profile(enemy).kind == "SK":
            continue
        if far <= 3 and any(at in sides.hexes for at in state.shape(enemy).front):
            worst = max(worst, PINNED_FEAR * _fight(state, Fight([enemy], [unit]), has_moved=False))
        elif flees <= speed and pinners <= {unit.key}:
            for hexes, turning in ((flanks, 2), (front, 0)):
                reach = speed - turning
                found = (at for at in hexes if enemy.at.distance(at) <= reach)
                if far <= reach + 2 and (at := next(found, None)):
                    worst = max(worst, fear * _charge(state, enemy, at, unit, is_flank=turning > 0))
                    break
    return worst + shot


def _threats(state: AncientsState, side: SideKey) -> list[Threat]:
    if ("threats", side) not in state.memo:
        state.memo["threats", side] = [
            Threat(
                enemy,
                *enemy.at,
                state.allowance(enemy),
                max(2, len(missiles.to_hit(state, enemy))) if state.profile(enemy).missile else 0,
                {each.key for each in state.pinners(enemy)},
            )
            for enemy in state.army(other(side))
            if enemy.status == "steady"
        ]
    found: list[Threat] = state.memo["threats", side]
    return found


def _fear(state: AncientsState, side: SideKey) -> float:
    """Unless it is winning, it grows bolder as the day goes by."""
    if ("fear", side) not in state.memo:
        ours, theirs = (Fraction(*cohesion.toll(state, each)) for each in (side, other(side)))
        left = 1 - (state.turn - 1) / state.ground.scenario.turns
        state.memo["fear", side] = FEAR * (1 if ours < theirs else left * left)
    found: float = state.memo["fear", side]
    return found


def _charge(
    state: AncientsState, enemy: AncientsUnit, at: Hex, unit: AncientsUnit, *, is_flank: bool
) -> float:
    """For the enemy, from that hex. Leaders are left out, so that one answer serves often."""
    tiles, known = state.land.tiles, state.ground.judged
    slope = tiles[at].height - tiles[unit.at].height
    key = (enemy.key, enemy.hits, unit.key, unit.hits, is_flank, slope)
    if key not in known:
        hexes = state.shape(unit).hexes
        facing = next(each for each in range(6) if at.step(each) in hexes)
        fight = Fight([enemy._replace(at=at, facing=facing)], [unit])
        chances = odds(state.but(leaders=()), fight)
        edge = "flank" if is_flank else chances.edge
        known[key] = _balance(state, fight, chances._replace(edge=edge), has_moved=True)
    return known[key]


def _fight(state: AncientsState, fight: Fight, *, has_moved: bool) -> float:
    """For the attackers, on average."""
    chances, known = odds(state, fight), state.ground.judged
    sides = (tuple((u.key, u.hits) for u in side) for side in fight)
    key = (chances.edge, sum(chances.modifiers.values()), has_moved, *sides)
    if key not in known:
        known[key] = _balance(state, fight, chances, has_moved=has_moved)
    return known[key]


def _balance(state: AncientsState, fight: Fight, chances: Odds, *, has_moved: bool) -> float:
    worth = 0.0
    for (taken, dealt), faces in Counter(losses(state, chances, n) for n in range(10)).items():
        for sign, side, hits in ((-1, fight.attackers, taken), (1, fight.defenders, dealt)):
            for unit in side:
                over = 9 - state.profile(unit).tq
                checked = has_moved * over * (over + 1) / 20
                worth += sign * faces / 10 * harm(state, unit, hits / len(side) + checked)
    return worth


def _main_body(state: AncientsState, unit: AncientsUnit) -> int:
    """How far the leading third of its army is from the enemy."""
    if "main body" not in state.memo:
        spans = sorted(gap(state, each.at) for each in state.army(unit.side))
        state.memo["main body"] = spans[len(spans) // 3]
    far: int = state.memo["main body"]
    return far
