"""Shots, melee, strays and suppression, each resolved through damage before the next."""

from collections.abc import Iterator
from dataclasses import replace

from rulesets.hexes.actions import Action
from rulesets.hexes.cup import Cup
from rulesets.hexes.grid import Hex
from rulesets.walkers.aim import aim, can_shoot, damage_cap, damage_dice
from rulesets.walkers.ground import CLOSE_TERRAIN
from rulesets.walkers.state import ShotDecision, Volley, WalkersState, WalkersUnit


def attacks(state: WalkersState, firer: WalkersUnit) -> Iterator[Action]:
    is_melee = state.stage == "melee"
    verb = state.volley.verb if state.volley else ""
    suppressible: list[Hex] = []
    for target in state.stacks[firer.at] if is_melee else state.on_map:
        is_live = target.status == "live"
        if (is_live and target.side == firer.side) or not can_shoot(state, firer, target):
            continue
        if verb != "suppress":
            yield Action("melee" if is_melee else "fire", firer.key, target=target.key)
        if is_live and target.at not in suppressible:
            suppressible.append(target.at)
    if not is_melee and verb != "fire":
        for place in suppressible:
            has_friend = any(unit.side == firer.side for unit in state.live_at(place))
            if not has_friend and state.terrain[place] not in CLOSE_TERRAIN:
                yield Action("suppress", firer.key, place)


def exposed(state: WalkersState, firer: WalkersUnit, place: Hex) -> list[WalkersUnit]:
    """The units that the defender may put forward against suppression."""
    return [unit for unit in state.live_at(place) if can_shoot(state, firer, unit)]


def firer_of(state: WalkersState) -> WalkersUnit:
    assert state.volley is not None
    return state.by_key[state.volley.firer]


def shoot(state: WalkersState, action: Action, cup: Cup) -> WalkersState:
    state = _use_shot(state, action)
    target = state.by_key[action.target]
    if target.status == "wreck":
        cup.tell("cleared", unit=action.unit, target=target.key, way=_ends(state, target))
        return state.with_units(target._replace(status="removed"))
    if _hits(state, target, action.verb, cup):
        return _damage(state, target, cup)
    if target.at == firer_of(state).at or state.profile(target).flies:
        return state
    others = tuple(
        unit.key
        for unit in state.live_at(target.at)
        if unit.side == target.side and unit.key != target.key
        if not state.profile(unit).flies and unit.key not in state.strayed
    )
    return replace(state, choice=ShotDecision("stray", others) if others else None)


def stray(state: WalkersState, action: Action, cup: Cup) -> WalkersState:
    assert state.choice is not None
    target = state.by_key[action.target]
    others = tuple(key for key in state.choice.among if key != target.key)
    state = replace(state, strayed=(*state.strayed, target.key), choice=None)
    if _hits(state, target, "stray", cup):
        return _damage(state, target, cup)
    return replace(state, choice=ShotDecision("stray", others) if others else None)


def suppress(state: WalkersState, action: Action, cup: Cup) -> WalkersState:
    assert action.to is not None
    state = _use_shot(state, action)
    units = exposed(state, firer_of(state), action.to)
    if len(units) == 1:
        return _suppress(state, units[0], cup)
    cup.tell("threatened", unit=action.unit, way=_ends(state, units[0]))
    return replace(state, choice=ShotDecision("pick", tuple(unit.key for unit in units)))


def pick(state: WalkersState, action: Action, cup: Cup) -> WalkersState:
    return _suppress(replace(state, choice=None), state.by_key[action.target], cup)


def accept(state: WalkersState, action: Action, cup: Cup) -> WalkersState:
    return _pin(replace(state, choice=None), state.by_key[action.target].at, cup)


def refuse(state: WalkersState, action: Action, cup: Cup) -> WalkersState:
    cup.tell("refused", unit=action.target)
    return _harm(replace(state, choice=None), state.by_key[action.target], 1, cup)


def _use_shot(state: WalkersState, action: Action) -> WalkersState:
    firer = state.by_key[action.unit]
    shots = 1 if action.verb == "melee" else state.profile(firer).shots
    volley = state.volley or Volley(firer.key, action.verb, shots)
    firer = firer._replace(has_acted=True, is_spent=state.stage in ("pre-emptive", "melee"))
    return replace(state.with_units(firer), volley=volley._replace(shots=volley.shots - 1))


def _ends(state: WalkersState, target: WalkersUnit) -> list[str]:
    return [firer_of(state).at.name, target.at.name]


def _hits(state: WalkersState, target: WalkersUnit, verb: str, cup: Cup) -> bool:
    firer = firer_of(state)
    number = aim(state, firer, target).number
    total = cup.roll(6, "to hit", 2)
    way = _ends(state, target)
    cup.tell(
        "shot", verb=verb, unit=firer.key, target=target.key, number=number, total=total, way=way
    )
    return total >= number


def _figure(state: WalkersState, target: WalkersUnit, kind: str, cup: Cup) -> int:
    firer = firer_of(state)
    gun, hull = state.profile(firer), state.profile(target)
    dice, sides = damage_dice(firer.at == target.at)
    attack = gun.firepower + cup.roll(3, "firepower", dice)
    defence = hull.armour + cup.roll(sides, "armour")
    figure = min(attack - defence, damage_cap(gun, hull))
    cup.tell(kind, unit=firer.key, target=target.key, attack=attack, defence=defence, figure=figure)
    return figure


def _damage(state: WalkersState, target: WalkersUnit, cup: Cup) -> WalkersState:
    figure = _figure(state, target, "damage", cup)
    return _harm(state, target, figure, cup) if figure > 0 else state


def _harm(state: WalkersState, target: WalkersUnit, amount: int, cup: Cup) -> WalkersState:
    if amount < state.durability(target):
        return state.with_units(target._replace(damage=target.damage + amount))
    cup.tell("wrecked", unit=target.key, at=target.at.name)
    damage = state.profile(target).durability
    return state.with_units(target._replace(damage=damage, status="wreck", is_spent=False))


def _suppress(state: WalkersState, target: WalkersUnit, cup: Cup) -> WalkersState:
    if not _hits(state, target, "suppress", cup) or _figure(state, target, "pressure", cup) < 0:
        return state
    if not (state.is_stack(target.at) or target.is_spent):
        return replace(state, choice=ShotDecision("refuse", (target.key,)))
    return _pin(state, target.at, cup)


def _pin(state: WalkersState, place: Hex, cup: Cup) -> WalkersState:
    units = state.live_at(place)
    cup.tell("suppressed", unit=units[0].key, at=place.name)
    return state.with_units(*(unit._replace(is_spent=True) for unit in units))
