"""What a game is fought for. A place is at stake once a round at most."""

from collections.abc import Collection, Sequence

from rulesets.dice import Dice
from rulesets.facts import Fact
from rulesets.island.state import PlayerKey
from rulesets.phrases import phrase
from rulesets.systems.book import Book, Entry, Game, GameKey
from rulesets.systems.realm import PlaceKey, Stake, is_in_reach
from rulesets.systems.state import NotAllowed, Recorder, State
from rulesets.systems.system import System

NO_SUCH_STAKE = phrase("That place cannot be fought for in this game.")


class Staked(Entry, kind="staked"):
    """A later one for the same game takes its place."""

    game: GameKey
    sides: tuple[PlayerKey, ...]
    stake: Stake
    is_dealt: bool = False  # the dice chose it

    def enter(self, book: Book, number: int) -> None:
        book.games[self.game] = book.games[self.game]._replace(stake=self.stake)


def has_stakes(system: System, number: int) -> bool:
    rules = system.in_round(number).places
    return rules is not None and rules.claim != "buy" and rules.stake != "none"


def at_stake(system: System, state: State) -> dict[PlaceKey, tuple[PlayerKey, ...]]:
    """The places that are spoken for in this round, and between whom."""
    book = state.book
    found = {
        game.stake.place: game.sides
        for game in book.games.values()
        if game.stake
        and (game.round == state.round or game.status == "open" or game.key in book.realm.recent)
    }
    made = [each for each in book.challenges.values() if each.round == state.round]
    made = [
        c
        for c in made
        if not (state.seats[c.challenger].has_left or state.seats[c.target].has_left)
    ]
    # One that was declined may yet be forfeited, until its target accepts another.
    may_forfeit = system.in_round(state.round).games.decline == "forfeit"
    safe = {each.target for each in made if each.status == "accepted"}
    safe |= {g.sides[1] for g in book.games_in(state.round) if g.status == "forfeit"}
    for each in made:
        if each.status == "open" or (may_forfeit and each.target not in safe):
            found.setdefault(each.stake, (each.challenger, each.target))
    found.pop("", None)
    return found


def legal_stakes(
    system: System,
    state: State,
    attacker: PlayerKey,
    sides: Sequence[PlayerKey],
    *,
    number: int | None = None,
    busy: Collection[PlaceKey] | None = None,
) -> list[PlaceKey]:
    """The list that the page offers, the dice deal from and the bots choose from."""
    number = number or state.round
    rules, land, realm = system.in_round(number).places, state.land, state.book.realm
    if not (rules and land and has_stakes(system, number)):
        return []
    busy = at_stake(system, state) if busy is None else busy
    holder = state.holder(attacker)
    owners: set[str | None] = set() if rules.stake == "rival" else {None}
    if rules.stake != "free":
        owners |= {state.holder(side) for side in sides} - {holder}
    return [
        place
        for place in land.places
        if realm.owners.get(place) in owners
        and place not in busy
        and place not in realm.protected
        and is_in_reach(realm.footing, holder, near(system, state, place, number))
    ]


def near(system: System, state: State, place: PlaceKey, number: int) -> tuple[PlaceKey, ...] | None:
    """The places from which it can be reached, or None if it can be from anywhere."""
    rules = system.in_round(number).places
    assert rules is not None and state.land is not None
    return state.land.geography.neighbours.get(place, ()) if rules.reach == "adjacent" else None


def stake_games(
    system: System, state: State, games: Sequence[GameKey], dice: Dice, named: PlaceKey = ""
) -> list[Fact]:
    """For games just made. Each is dealt a stake at once, so that nobody is waited for."""
    rolls, busy = Recorder(dice), set(at_stake(system, state))
    facts: list[Fact] = []
    for game in (state.book.games[key] for key in games):
        attackers = game.sides if game.source == "draw" else game.sides[:1]
        choices = {
            side: legal_stakes(system, state, side, game.sides, busy=busy - {named})
            for side in attackers
        }
        attacker = _attacker(state, game, [side for side in attackers if choices[side]], rolls)
        place = named if named in choices[attacker] else ""
        is_dealt = bool(choices[attacker]) and not place and game.source != "log"
        if is_dealt:
            tracks, holder = state.book.realm.tracks, state.holder(attacker)
            begun = [p for p in choices[attacker] if p in tracks and tracks[p].claimant == holder]
            place = _pick(begun or choices[attacker], rolls, f"stake / {game.key}")
        busy.add(place)
        facts.append(
            Staked(game.key, game.sides, terms(system, state, game, attacker, place), is_dealt)
        )
    return rolls.told("stake") + facts


def stakes_for(system: System, state: State, game: Game) -> list[PlaceKey]:
    """What its attacker may name, the present stake included. A challenge's is as it was agreed."""
    if game.stake is None or game.status != "open" or game.source == "challenge":
        return []
    busy = at_stake(system, state).keys() - {game.stake.place}
    attacker = game.stake.attacker
    return legal_stakes(system, state, attacker, game.sides, number=game.round, busy=busy)


def name_stake(
    system: System, state: State, key: GameKey, player: PlayerKey, place: PlaceKey
) -> list[Fact]:
    """The caller sees to it that the lists are not locked, and that nothing is reported."""
    game = state.book.games.get(key)
    if not (game and game.stake and player in game.sides):
        raise NotAllowed(NO_SUCH_STAKE)
    if state.holder(player) != state.holder(game.stake.attacker):
        raise NotAllowed(phrase("Only the attacker names the stake."))
    if place not in stakes_for(system, state, game):
        raise NotAllowed(NO_SUCH_STAKE)
    return [Staked(key, game.sides, terms(system, state, game, game.stake.attacker, place))]


def terms(system: System, state: State, game: Game, attacker: PlayerKey, place: PlaceKey) -> Stake:
    rules = system.in_round(game.round).places
    assert rules is not None
    holders = {side: state.holder(side) for side in game.sides}
    needs = rules.needs if rules.claim == "influence" else 1
    return Stake(place, attacker, holders, needs, near(system, state, place, game.round))


def _attacker(state: State, game: Game, able: Sequence[PlayerKey], dice: Dice) -> PlayerKey:
    """Two who share a side have one chance between them."""
    firsts = list({state.holder(side): side for side in reversed(able)}.values())[::-1]
    return _pick(firsts, dice, f"attacker / {game.key}") if firsts else game.sides[0]


def _pick(choices: Sequence[str], dice: Dice, label: str) -> str:
    return choices[dice.roll(len(choices), label) - 1] if choices[1:] else choices[0]
