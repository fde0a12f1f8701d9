"""A player names an opponent, who accepts or declines."""

from collections.abc import Mapping

from rulesets.dice import Dice
from rulesets.facts import Fact
from rulesets.island.state import PlayerKey
from rulesets.phrases import Phrase, phrase
from rulesets.systems.book import Book, Challenge, Entry, Game, Verdict
from rulesets.systems.games import GameEntry, pair
from rulesets.systems.realm import PlaceKey, Stake
from rulesets.systems.stakes import NO_SUCH_STAKE, at_stake, legal_stakes, terms
from rulesets.systems.standings import ranks
from rulesets.systems.state import NotAllowed, State
from rulesets.systems.system import System


class ChallengeEntry(Entry):
    player: PlayerKey  # the challenger
    target: PlayerKey


class Challenged(ChallengeEntry, kind="challenged"):
    stake: PlaceKey = ""

    def enter(self, book: Book, number: int) -> None:
        key = (number, self.player, self.target)
        book.challenges[key] = Challenge(*key, stake=self.stake)


class ChallengeAccepted(ChallengeEntry, kind="challenge_accepted"):
    def enter(self, book: Book, number: int) -> None:
        key = (number, self.player, self.target)
        book.challenges[key] = book.challenges[key]._replace(status="accepted")


class ChallengeDeclined(ChallengeEntry, kind="challenge_declined"):
    is_silent: bool = False  # no answer was given

    def enter(self, book: Book, number: int) -> None:
        key = (number, self.player, self.target)
        book.challenges[key] = book.challenges[key]._replace(status="declined")


class ChallengeWithdrawn(ChallengeEntry, kind="challenge_withdrawn"):
    def enter(self, book: Book, number: int) -> None:
        book.challenges.pop((number, self.player, self.target), None)


class ChallengeForfeited(GameEntry, kind="challenge_forfeited"):
    """The challenger, who is the first side, gets the rung or the stake, and nobody gains."""

    stake: Stake | None = None

    def enter(self, book: Book, number: int) -> None:
        winner, loser = self.sides
        book.serial += 1
        book.games[self.game] = Game(
            self.game, number, "challenge", self.sides, status="forfeit", verdict=Verdict((winner,))
        )._replace(stake=self.stake)
        book.follow_result(self.game)
        book.climbs[self.game] = [(winner, loser)]


def challenges_now(state: State) -> list[Challenge]:
    """This round's, in the order that they were made, between players who are still in."""
    made = [each for each in state.book.challenges.values() if each.round == state.round]
    still_in = set(state.still_in()) if made else set()
    return [each for each in made if {each.challenger, each.target} <= still_in]


def takes_challenges(system: System, state: State) -> bool:
    """Until the draw, or until the close if there is none."""
    sources = system.in_round(state.round).sources
    stages = ("orders", "challenges", *(() if "draw" in sources else ("battles",)))
    is_late = state.round in state.book.overdue | state.book.overtime
    return "challenge" in sources and state.stage in stages and not is_late


def legal_targets(system: System, state: State, player: PlayerKey) -> list[PlayerKey]:
    """The list that the page offers and the bots choose from, best placed first."""
    ranked = ranks(system, state)
    return [key for key in ranked if not _why_not(system, state, ranked, player, key)]


def challenge(
    system: System, state: State, player: PlayerKey, target: PlayerKey, stake: PlaceKey = ""
) -> list[Fact]:
    if why := _why_not(system, state, ranks(system, state), player, target):
        raise NotAllowed(why)
    stakes = legal_stakes(system, state, player, (player, target))
    if stakes and not stake:
        raise NotAllowed(phrase("Name the place that you challenge for."))
    if stake and stake not in stakes:
        raise NotAllowed(NO_SUCH_STAKE)
    return [Challenged(player, target, stake)]


def accept(
    system: System, state: State, challenger: PlayerKey, target: PlayerKey, dice: Dice
) -> list[Fact]:
    """A player accepts one in a round, so this declines any others."""
    _require_open(system, state, challenger, target)
    others = [
        ChallengeDeclined(each.challenger, target, is_silent=True)
        for each in challenges_now(state)
        if each.target == target and each.status == "open" and each.challenger != challenger
    ]
    facts: list[Fact] = [ChallengeAccepted(challenger, target), *others]
    stake = state.book.challenges[state.round, challenger, target].stake
    return facts + pair(
        system, state.after(facts), "challenge", [(challenger, target)], dice, stake
    )


def decline(system: System, state: State, challenger: PlayerKey, target: PlayerKey) -> list[Fact]:
    _require_open(system, state, challenger, target)
    return [ChallengeDeclined(challenger, target)]


def withdraw(system: System, state: State, challenger: PlayerKey, target: PlayerKey) -> list[Fact]:
    _require_open(system, state, challenger, target)
    return [ChallengeWithdrawn(challenger, target)]


def answers_due(system: System, state: State) -> list[Fact]:
    """Silence declines, and then the forfeits fall."""
    facts: list[Fact] = [
        ChallengeDeclined(each.challenger, each.target, is_silent=True)
        for each in challenges_now(state)
        if each.status == "open"
    ]
    paid = {game.sides for game in state.book.games_in(state.round) if game.source == "challenge"}
    due = [each for each in would_forfeit(system, state) if each[1:3] not in paid]
    for serial, (number, challenger, target, _status, place) in enumerate(
        due, state.book.serial + 1
    ):
        game = Game(f"g{serial}", number, "challenge", (challenger, target))
        busy = at_stake(system, state).keys() - {place}
        is_legal = place in legal_stakes(system, state, challenger, game.sides, busy=busy)
        stake = terms(system, state, game, challenger, place) if is_legal else None
        facts.append(ChallengeForfeited(game.key, game.sides, stake))
    return facts


def would_forfeit(system: System, state: State) -> list[Challenge]:
    """Someone who has accepted none forfeits the first that they received."""
    if system.in_round(state.round).games.decline != "forfeit":
        return []
    made = challenges_now(state)
    accepted = {each.target for each in made if each.status == "accepted"}
    first: dict[PlayerKey, Challenge] = {}
    for each in made:
        first.setdefault(each.target, each)
    return [each for target, each in first.items() if target not in accepted]


def _why_not(
    system: System,
    state: State,
    ranked: Mapping[PlayerKey, int],
    player: PlayerKey,
    target: PlayerKey,
) -> Phrase | None:
    if not takes_challenges(system, state):
        return phrase("Challenges cannot be made now.")
    if player == target or not {player, target} <= ranked.keys():
        return phrase("There is no such player in this campaign.")
    if state.holder(player) == state.holder(target):
        return phrase("Teammates cannot play against each other.")
    if state.seats[player].is_away or state.seats[target].is_away:
        return phrase("A player who is away can neither challenge nor be challenged.")
    made, forfeits = challenges_now(state), would_forfeit(system, state)
    for each in made:
        is_live = each.status != "declined"
        if each.challenger == player and (is_live or each in forfeits):
            return phrase("You already have a challenge out in this round.")
        if (each.challenger, each.target) == (player, target):
            return phrase("They have already declined your challenge in this round.")
        if (each.challenger, each.target) == (target, player) and (is_live or each in forfeits):
            return phrase("They have already challenged you in this round.")
        if each.target == target and each.status == "accepted":
            return phrase("They have already accepted a challenge in this round.")
    if within := system.in_round(state.round).games.within:
        rivals = state.rivals(player, ranked)  # or teammates just above would bar the way
        between = sum(ranked[target] < ranked[key] < ranked[player] for key in rivals)
        if ranked[target] > ranked[player] or between >= within:
            return phrase("A challenge goes up the standings, by %(most)s at most.", most=within)
    return None


def _require_open(system: System, state: State, challenger: PlayerKey, target: PlayerKey) -> None:
    is_open = any(each[1:4] == (challenger, target, "open") for each in challenges_now(state))
    if not (is_open and takes_challenges(system, state)):
        raise NotAllowed(phrase("That challenge is no longer open."))
