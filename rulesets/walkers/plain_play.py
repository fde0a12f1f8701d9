"""Two ways to play with no thought, against which the bot is measured."""

from random import Random

from rulesets.hexes.actions import Action, other
from rulesets.walkers import fire, movement, turns
from rulesets.walkers.aim import aim
from rulesets.walkers.answers import standing_answer
from rulesets.walkers.marching import left_to_go, march
from rulesets.walkers.state import WalkersState, WalkersUnit

ANSWERS = {"pick": "toughest", "stray": "always", "refuse": "unless_fatal"}


def still(state: WalkersState, rng: Random) -> Action:
    """It never moves, and takes its easiest shot at every chance."""
    if answer := standing_answer(state, ANSWERS):
        return answer
    for key in turns.movers(state) if state.stage != "movement" else ():
        if shot := _easiest_shot(state, state.by_key[key]):
            return shot
    return turns.legal_actions(state)[-1]


def advance(state: WalkersState, rng: Random) -> Action:
    """Runners make for the exit and the rest for the nearest enemy, firing as they go."""
    if state.choice or state.stage not in ("pre-emptive", "movement"):
        return still(state, rng)
    for key in turns.movers(state) if state.stage == "movement" else ():
        if move := onward(state, state.by_key[key]):
            return move
    return turns.legal_actions(state)[-1]


def _easiest_shot(state: WalkersState, unit: WalkersUnit) -> Action | None:
    def difficulty(action: Action) -> tuple[int, int]:
        shot = aim(state, unit, state.by_key[action.target])
        return shot.number, shot.distance

    shots = (each for each in fire.attacks(state, unit) if each.target)
    live = (each for each in shots if state.by_key[each.target].status == "live")
    return min(live, key=difficulty, default=None)


def onward(state: WalkersState, unit: WalkersUnit) -> Action | None:
    nearest = min((enemy.at for enemy in state.live(other(unit.side))), key=unit.at.distance)
    way = march(state, unit, state.ground.exits if state.role(unit) == "runner" else [nearest])
    stay = Action("stay", facing=unit.facing if state.profile(unit).has_facing else None)
    moves = [each for each in movement.destinations(state, unit) if not each.option]
    best = min([stay, *moves], key=lambda each: left_to_go(way, each.to or unit.at, each.facing))
    return None if best is stay else best
