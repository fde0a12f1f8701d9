"""The bot. It plans its units' places together, and fires where a shot is worth most."""

from random import Random

from rulesets.hexes.actions import Action, other
from rulesets.walkers import cover, fire, movement, turns
from rulesets.walkers.aim import aim, mean_damage
from rulesets.walkers.answers import standing_answer, suppression_chance
from rulesets.walkers.plain_play import ANSWERS
from rulesets.walkers.plan import plan
from rulesets.walkers.stakes import Stakes
from rulesets.walkers.state import LAST_FIRE, WalkersState, WalkersUnit

A_SHOT = 0.35  # of a unit's points: what one phase of its fire is worth


def choose(state: WalkersState, rng: Random) -> Action:
    if state.choice:
        answer = standing_answer(state, ANSWERS)
        assert answer is not None
        return answer
    if state.to_place:
        return _place_cover(state, rng)
    action = _move(state, rng) if state.stage == "movement" else _attack(state, rng)
    return action or turns.legal_actions(state)[-1]


def _place_cover(state: WalkersState, rng: Random) -> Action:
    goals = [*state.ground.objectives] or [each.at for each in state.live(other(state.phasing))]
    site = min(cover.sites(state), key=lambda at: min(map(at.distance, goals)) + 2 * rng.random())
    return Action("place", to=site)


def _move(state: WalkersState, rng: Random) -> Action | None:
    movers = list(turns.movers(state))
    for key in movers:
        if change := _change(state, state.by_key[key]):
            return change
    # One plan serves the whole phase, unless a friend has since filled a hex.
    moment = (state.turn, state.rolls, *state.live(other(state.phasing)))
    moves = state.ground.plans.setdefault(moment, {})
    for key in movers:
        move = moves.get(key)
        if key not in moves or (move and move not in turns.legal_actions(state, key)):
            moves |= plan(state, key, rng)
        if moves[key]:
            return moves[key]
    return None


def _attack(state: WalkersState, rng: Random) -> Action | None:
    stakes = Stakes(state, state.phasing)
    values = {
        action: _value(stakes, state.by_key[key], action) * (1 + rng.random() / 20)
        for key in turns.movers(state)
        for action in fire.attacks(state, state.by_key[key])
    }
    shots = sorted((each for each in values if values[each] > 0), key=lambda each: -values[each])
    if state.stage != "pre-emptive" or state.volley:
        return shots[0] if shots else None
    while shots:  # only a unit that would not move gives up its move to fire early
        moves = plan(state, shots[0].unit, rng)
        if shot := next((s for s in shots if s.unit in moves and not moves[s.unit]), None):
            return shot
        shots = [each for each in shots if each.unit not in moves]
    return None


def _value(stakes: Stakes, unit: WalkersUnit, action: Action) -> float:
    """In points."""
    state = stakes.state
    if action.to is None:
        target = state.by_key[action.target]
        if target.status == "wreck":
            is_in_the_way = state.role(unit) == "runner" and state.profile(target).is_ship
            return 0.1 if is_in_the_way and state.stage != "pre-emptive" else 0
        chance = aim(state, unit, target).chance
        return chance * _share(state, target, mean_damage(state, unit, target), stakes)
    exposed = fire.exposed(state, unit, action.to)
    chance = min(suppression_chance(state, unit, each) for each in exposed)
    ready = [each for each in state.live_at(action.to) if not each.is_spent]
    if not ready or state.phase == LAST_FIRE:  # the markers come off before they cost anything
        return 0
    phases = _phases_lost(state)
    pinned = sum(A_SHOT * phases * state.profile(each).points for each in ready)
    if not state.is_stack(action.to) and state.durability(ready[0]) > 1:
        pinned = min(pinned, _share(state, ready[0], 1, stakes))
    return chance * pinned


def _phases_lost(state: WalkersState) -> int:
    """The chances to fire that an enemy loses if it is spent now."""
    return 2 if state.stage == "pre-emptive" and state.phasing == state.first else 1


def _share(state: WalkersState, target: WalkersUnit, damage: float, stakes: Stakes) -> float:
    return damage / state.durability(target) * stakes.worth[target.key]


def _change(state: WalkersState, unit: WalkersUnit) -> Action | None:
    """It takes its stronger form while no enemy is near enough to punish the pause."""
    profile = state.profile(unit)
    nearest = min(unit.at.distance(enemy.at) for enemy in state.live(other(unit.side)))
    for action in movement.changes(state, unit):
        if action.verb == "combine":
            return action
        form = state.ground.profiles[profile.transforms or unit.form]
        is_stronger = form.firepower * form.shots > profile.firepower * profile.shots
        if is_stronger and 5 <= nearest <= 8 and state.role(unit) != "runner":
            return action
    return None
