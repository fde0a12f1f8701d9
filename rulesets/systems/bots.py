"""What a bot does about challenges and places. `rulesets.island.bots` gives its orders."""

from collections.abc import Collection, Sequence
from random import Random

from rulesets.dice import Dice
from rulesets.facts import Fact
from rulesets.island.state import PlayerKey
from rulesets.systems import challenges, purchases, stakes
from rulesets.systems.book import Game
from rulesets.systems.realm import PlaceKey
from rulesets.systems.state import Purchase, State
from rulesets.systems.system import System

# What a bot cares about, in the value of places.
RAID = 0.25  # of a place's value: it is also a rival's loss
INCOME = 0.25  # a yield, for each round that is left
GUARD = 0.3
WHIM = 0.4


def bot_challenges(
    system: System,
    state: State,
    bots: Sequence[PlayerKey],
    rng: Random,
    dice: Dice,
    declines: float = 0,
    rather: Collection[PlayerKey] = (),
) -> list[Fact]:
    """Each answers what it has received, and makes one challenge if it has no game in view.

    It picks one of `rather` if it may, so that people get games before other bots do.
    """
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
            target = rng.choice([each for each in targets if each in rather] or targets)
            stake = _best(state, key, stakes.legal_stakes(system, state, key, (key, target)), rng)
            facts = challenges.challenge(system, state, key, target, stake)
            state, told = state.after(facts), told + facts
    return told


def bot_stakes(
    system: System, state: State, games: Sequence[Game], bots: Collection[PlayerKey], rng: Random
) -> list[Fact]:
    """Each that attacks in a drawn game names a better stake than it was dealt, if there is one."""
    told: list[Fact] = []
    for game in games:
        if game.stake and game.stake.attacker in bots:
            dealt, attacker = game.stake.place, game.stake.attacker
            best = _best(state, attacker, stakes.stakes_for(system, state, game), rng)
            if best and (
                not dealt or _appeal(state, attacker, best) > _appeal(state, attacker, dealt)
            ):
                facts = stakes.name_stake(system, state, game.key, attacker, best)
                state, told = state.after(facts), told + facts
    return told


def bot_purchases(system: System, state: State, key: PlayerKey, rng: Random) -> list[Purchase]:
    """What gives most for its price first, with others to fall back on. It sees no rival's list."""
    land, realm = state.land, state.book.realm
    if not (land and system.has_purchases):
        return []
    own = realm.places_of(state.holder(key))
    bare = [place for place in own if place not in realm.buildings]
    wishes = [Purchase(place, name) for place in bare for name in system.buildings]
    wishes += [Purchase(place) for place in land.places if place not in own]
    left = (system.last_round or state.round + 4) - state.round
    bargains = {}
    for wish in wishes:
        price, why, _win = purchases.terms_for(system, state, state.holder(key), wish)
        if not why:
            built = land.worth(wish.place, wish.building) - land.worth(wish.place)
            worth = built if wish.building else _appeal(state, key, wish.place)
            income = len(land.yields(*wish)) * left * INCOME
            if gain := worth + income + GUARD * _guards(system, state, wish):
                bargains[wish] = gain * (1 + WHIM * rng.random()) / max(1, price)
    best = sorted(bargains, key=bargains.__getitem__, reverse=True)
    return best[: purchases.MOST_LISTED // 2]


def _guards(system: System, state: State, wish: Purchase) -> bool:
    """Whether it defends a place that a rival could buy."""
    realm, near = state.book.realm, stakes.near(system, state, wish.place, state.round)
    if not (wish.building and system.buildings[wish.building].defence):
        return False
    own = (None, realm.owners[wish.place])
    is_exposed = near is None or any(realm.owners.get(place) not in own for place in near)
    return is_exposed and wish.place not in realm.protected


def _best(state: State, key: PlayerKey, choices: Sequence[PlaceKey], rng: Random) -> PlaceKey:
    return max(choices, key=lambda p: _appeal(state, key, p) + WHIM * rng.random(), default="")


def _appeal(state: State, key: PlayerKey, place: PlaceKey) -> float:
    assert state.land is not None
    realm = state.book.realm
    worth = state.land.worth(place, realm.buildings.get(place, ""))
    claimant, steps = realm.tracks.get(place, ("", 0))
    return worth * (1 + RAID * (place in realm.owners) + steps * (claimant == state.holder(key)))


def _free_targets(system: System, state: State, key: PlayerKey) -> list[PlayerKey]:
    made = challenges.challenges_now(state)
    busy = {s for each in made if each.status != "declined" for s in (each.challenger, each.target)}
    if key in busy or any(each.challenger == key for each in made):
        return []
    return [other for other in challenges.legal_targets(system, state, key) if other not in busy]
