"""What a bot does about challenges. On the island, `rulesets.island.bots` gives its orders."""

from collections.abc import Sequence
from random import Random

from rulesets.dice import Dice
from rulesets.facts import Fact
from rulesets.island.state import PlayerKey
from rulesets.systems import challenges
from rulesets.systems.state import State
from rulesets.systems.system import System


def bot_challenges(
    system: System,
    state: State,
    bots: Sequence[PlayerKey],
    rng: Random,
    dice: Dice,
    declines: float = 0,
) -> list[Fact]:
    """Each answers what it has received, and makes one challenge if it has no game in view."""
    told: list[Fact] = []
    if not challenges.takes_challenges(system, state):
        return told
    for key in [*bots, None]:
        for each in challenges.challenges_now(state):
            # Accepting one declines the others, so the list can be stale.
            if each.target in bots and state.book.challenges[each[:3]].status == "open":
                if rng.random() < declines:
                    facts = challenges.decline(system, state, each.challenger, each.target)
                else:
                    facts = challenges.accept(system, state, each.challenger, each.target, dice)
                state, told = state.after(facts), told + facts
        if key and (targets := _free_targets(system, state, key)):
            facts = challenges.challenge(system, state, key, rng.choice(targets))
            state, told = state.after(facts), told + facts
    return told


def _free_targets(system: System, state: State, key: PlayerKey) -> list[PlayerKey]:
    made = challenges.challenges_now(state)
    busy = {s for each in made if each.status != "declined" for s in (each.challenger, each.target)}
    if key in busy or any(each.challenger == key for each in made):
        return []
    return [other for other in challenges.legal_targets(system, state, key) if other not in busy]
