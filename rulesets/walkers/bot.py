"""A player that looks one action ahead: the best shot, or the hex with the best exchange."""

from collections.abc import Iterator, Sequence
from functools import cache
from random import Random

from rulesets.hexes.actions import Action, other
from rulesets.hexes.grid import Hex, neighbours, reach
from rulesets.walkers import cover, fire, movement, turns, victory
from rulesets.walkers.aim import aim, can_shoot, mean_damage
from rulesets.walkers.answers import standing_answer, suppression_chance
from rulesets.walkers.state import LAST_FIRE, WalkersState, WalkersUnit

ENEMIES_WEIGHED = 3
HEXES_WEIGHED = 24
FAR = 99


def choose(state: WalkersState, rng: Random) -> Action:
    if state.choice:
        is_sturdy = state.durability(state.by_key[state.choice.among[0]]) > 3
        refuse = "unless_fatal" if is_sturdy else "never"
        answer = standing_answer(state, {"pick": "toughest", "stray": "always", "refuse": refuse})
        assert answer is not None
        return answer
    if state.to_place:
        goals = _goals(state, state.live(state.phasing)[0])
        site = min(cover.sites(state), key=lambda at: _gap(at, goals) + 2 * rng.random())
        return Action("place", to=site)
    decide = _move if state.stage == "movement" else _attack
    for key in turns.movers(state):
        if action := decide(state, state.by_key[key], rng):
            return action
    return turns.legal_actions(state)[-1]


def _role(state: WalkersState, unit: WalkersUnit) -> str:
    return state.ground.placements[unit.key].role


def _gap(place: Hex, goals: Sequence[Hex]) -> int:
    return min(map(place.distance, goals))


def _shot_value(state: WalkersState, firer: WalkersUnit, target: WalkersUnit) -> float:
    """In points: the share of the target that one shot should take."""
    if target.status != "live" or not can_shoot(state, firer, target):
        return 0
    share = mean_damage(state, firer, target) / state.durability(target)
    worth = victory.worth(state, target.key) * (1 if _role(state, target) == "fighter" else 4)
    return aim(state, firer, target).chance * share * worth


def _attack(state: WalkersState, unit: WalkersUnit, rng: Random) -> Action | None:
    def value(action: Action) -> float:
        if action.to is None:
            target = state.by_key[action.target]
            if target.status == "wreck":
                return 0.1 if _role(state, unit) == "runner" and state.stage == "fire" else 0
            return _shot_value(state, unit, target)
        if state.phase == LAST_FIRE:  # the markers come off before they cost anything
            return 0
        odds = min(suppression_chance(state, unit, u) for u in fire.exposed(state, unit, action.to))
        ready = [each for each in state.live_at(action.to) if not each.is_spent]
        if len(state.live_at(action.to)) == 1:
            return 0.1 * odds * len(ready)
        return 0.15 * odds * sum(victory.worth(state, each.key) for each in ready)

    values = {action: value(action) for action in fire.attacks(state, unit)}
    best = max(values, key=lambda action: values[action] * (1 + rng.random() / 10))
    if not values[best]:
        return None
    if state.stage == "pre-emptive" and not state.volley:
        is_sure = not best.target or aim(state, unit, state.by_key[best.target]).chance > 0.7
        if movement.can_move(state, unit) and (_is_hurried(state, unit) or not is_sure):
            return None
    return best


def _is_hurried(state: WalkersState, unit: WalkersUnit) -> bool:
    if _role(state, unit) == "runner":
        return True
    goals = _goals(state, unit)
    is_late = state.ground.scenario.turns - state.turn < 2
    return is_late and goals[0] in state.ground.objectives and unit.at not in goals


def _goals(state: WalkersState, unit: WalkersUnit) -> Sequence[Hex]:
    if _role(state, unit) == "runner":
        return state.ground.exits
    if not state.profile(unit).flies:
        held = {each.at for each in state.live(unit.side) if each.key != unit.key}
        free = [
            place
            for place in state.ground.objectives
            if place not in held and movement.entry_cost(state, state.profile(unit), place)
        ]
        if free:
            return free
    enemies = state.live(other(unit.side))
    prizes = [enemy for enemy in enemies if _role(state, enemy) != "fighter"]
    return [enemy.at for enemy in prizes or enemies]


def _march(state: WalkersState, unit: WalkersUnit, goals: Sequence[Hex]) -> dict[Hex | None, int]:
    """The MP from each hex to the nearest goal, round whatever is closed."""
    profile = state.profile(unit)

    def steps(place: Hex | None, _spent: int) -> Iterator[tuple[Hex | None, int]]:
        if place is None:
            yield from ((goal, 0) for goal in goals)
            return
        cost = movement.entry_cost(state, profile, place) or 1
        for onward in neighbours(place):
            if movement.entry_cost(state, profile, onward):
                yield onward, cost

    return {place: cost for place, (cost, _before) in reach(None, FAR, steps).items()}


def _move(state: WalkersState, unit: WalkersUnit, rng: Random) -> Action | None:
    enemies = sorted(state.live(other(unit.side)), key=lambda enemy: unit.at.distance(enemy.at))
    if change := _change(state, unit, unit.at.distance(enemies[0].at)):
        return change
    goals, profile = _goals(state, unit), state.profile(unit)
    march = _march(state, unit, goals)
    pull = 30 if _is_hurried(state, unit) else 1.5

    def progress(place: Hex, facing: int | None) -> float:
        far = march.get(place, FAR)
        is_astray = facing is not None and far > 0 and march.get(place.step(facing), FAR) >= far
        return -pull * (far + 0.7 * is_astray)

    @cache
    def exchange(place: Hex) -> float:
        there = unit._replace(at=place)
        near = enemies[:ENEMIES_WEIGHED]
        gain = profile.shots * max(_shot_value(state, there, enemy) for enemy in near)
        risk = sum(state.profile(e).shots * _shot_value(state, e, there) for e in near)
        friends = sum(
            each.side == unit.side and each.key != unit.key for each in state.live_at(place)
        )
        return gain - (0.1 if _role(state, unit) != "fighter" else 0.4) * risk - 3 * friends

    def value(action: Action) -> float:
        place = action.to or unit.at
        charge = 4 if action.option else 0
        return progress(place, action.facing) + exchange(place) - charge + 2 * rng.random()

    moves = list(movement.destinations(state, unit))
    moves.sort(key=lambda action: -progress(action.to or unit.at, action.facing))
    rest = moves[HEXES_WEIGHED // 2 :]
    stay = Action("stay", facing=unit.facing if profile.has_facing else None)
    weighed = moves[: HEXES_WEIGHED // 2] + rng.sample(rest, min(len(rest), HEXES_WEIGHED // 2))
    best = max([stay, *weighed], key=value)
    return None if best is stay else best


def _change(state: WalkersState, unit: WalkersUnit, nearest: int) -> Action | None:
    """Combines when it can, and takes its harder-hitting form as the enemy draws near."""
    profile = state.profile(unit)
    for action in movement.changes(state, unit):
        if action.verb == "combine":
            return action
        form = state.ground.profiles[profile.transforms or unit.form]
        is_stronger = form.firepower * form.shots > profile.firepower * profile.shots
        if is_stronger and nearest <= 5 and not _is_hurried(state, unit):
            return action
    return None
