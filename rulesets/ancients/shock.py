"""Shock, at the end of an orders phase.

Rulings: where lines meet, the units are paired into as many fights as can be, and each one left
over joins the smallest fight that it touches.
A routed unit that is attacked is lost without a roll.
"""

from collections.abc import Sequence

from rulesets.ancients import cohesion, leaders
from rulesets.ancients.odds import Fight, losses, odds, shares
from rulesets.ancients.state import AncientsState, AncientsUnit, die
from rulesets.hexes.cup import Cup


def foes(state: AncientsState, unit: AncientsUnit) -> list[AncientsUnit]:
    """Those whom it would attack."""
    if state.profile(unit).kind == "SK":
        return []
    found = state.enemies_in(state.zoc(unit), unit.side)
    return [foe for foe in found if foe.key == unit.doing.target] if unit.doing.target else found


def is_committed(state: AncientsState, unit: AncientsUnit) -> bool:
    doing = unit.doing
    return doing.attacks or (doing.has_moved and state.profile(unit).kind not in ("LI", "LC"))


def attackers(state: AncientsState) -> list[AncientsUnit]:
    return [u for u in state.units if u.doing.order and is_committed(state, u) and foes(state, u)]


def fights(state: AncientsState) -> list[Fight]:
    facing = {
        unit: [foe for foe in foes(state, unit) if foe.status == "steady"]
        for unit in attackers(state)
    }
    paired: dict[AncientsUnit, AncientsUnit] = {}

    def pair(unit: AncientsUnit, tried: set[AncientsUnit]) -> bool:
        for foe in sorted(facing[unit], key=lambda foe: foe in paired):
            if foe not in tried:
                tried.add(foe)
                if foe not in paired or pair(paired[foe], tried):
                    paired[foe] = unit
                    return True
        return False

    spare = [unit for unit in facing if facing[unit] and not pair(unit, set())]
    groups = [([unit], [foe]) for foe, unit in paired.items()]
    for unit in spare:
        touched = (group for group in groups if group[1][0] in facing[unit])
        min(touched, key=lambda group: len(group[0]))[0].append(unit)
    for foe in dict.fromkeys(foe for each in facing.values() for foe in each if foe not in paired):
        touched = (group for group in groups if foe in facing[group[0][0]])
        min(touched, key=lambda group: len(group[1]))[1].append(foe)
    return [Fight(*group) for group in groups]


def resolve(state: AncientsState, cup: Cup) -> AncientsState:
    charging = {unit.key: foes(state, unit) for unit in attackers(state)}
    if not charging:
        return state
    planned = fights(state)
    fleeing = {foe.key: 1 for each in charging.values() for foe in each if foe.status == "routed"}
    state = cohesion.hurt(state, fleeing, cup)
    for fight in planned:
        state = _fight(state, fight, cup)
    # Ruling: advances come after every fight, and cost no hits and draw no fire.
    fought = {u.key: fight.defenders for fight in planned for u in fight.attackers}
    for key, met in charging.items():
        state = _advance(state, state.unit(key), fought.get(key, met), cup)
    return state


def standing(state: AncientsState, fight: Fight) -> Fight:
    """As they are now, less any who have lost their last opponent."""
    now = ([state.unit(unit.key) for unit in units] for units in fight)
    ours, theirs = ([unit for unit in units if unit.status == "steady"] for units in now)
    touching = [(a, d) for a in ours for d in foes(state, a) if d in theirs]
    return Fight(
        [a for a in ours if any(a == each for each, _d in touching)],
        [d for d in theirs if any(d == each for _a, each in touching)],
    )


def _fight(state: AncientsState, fight: Fight, cup: Cup) -> AncientsState:
    fight = standing(state, fight)
    if any(unit.doing.has_moved for unit in fight.attackers):
        shaken = {}
        for unit in (*fight.attackers, *fight.defenders):
            tq = state.profile(unit).tq
            shaken[unit.key] = max(0, die(cup, "TQ check") - tq)
            cup.tell("checked", unit=unit.key, needs=tq, hits=shaken[unit.key])
        state = cohesion.hurt(state, shaken, cup)
        fight = standing(state, fight)
    if not fight.attackers:
        return state
    chances, roll = odds(state, fight), die(cup, "shock")
    taken, dealt = losses(state, chances, roll)
    hits = shares(state, fight.defenders, dealt) | shares(state, fight.attackers, taken)
    cup.tell(
        "shock",
        unit=fight.attackers[0].key,
        attackers=[unit.key for unit in fight.attackers],
        defenders=[unit.key for unit in fight.defenders],
        edge=chances.edge,
        total=roll + sum(chances.modifiers.values()),
        taken=taken,
        dealt=dealt,
        shares=hits,
        way=[fight.attackers[0].at.name, fight.defenders[0].at.name],
    )
    return cohesion.hurt(state, hits, cup)


def _advance(
    state: AncientsState, unit: AncientsUnit, beaten: Sequence[AncientsUnit], cup: Cup
) -> AncientsState:
    """A phalanx advances only if both its halves have room."""
    cleared = {at for foe in beaten for at in state.shape(foe).hexes}
    for turn in (0, 1) if unit.status == "steady" else ():
        moved = unit._replace(at=unit.at.step(unit.facing + turn))
        hexes = state.shape(moved).hexes
        if cleared.intersection(hexes) and state.is_free(hexes, unit):
            cup.tell("advanced", unit=unit.key, way=[unit.at.name, moved.at.name])
            return leaders.put(state, moved)
    return state
