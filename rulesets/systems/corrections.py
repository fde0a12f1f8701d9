"""What an arbiter may do to the book, and what becomes of the games of a player who leaves."""

from collections.abc import Collection, Sequence

from rulesets.dice import Dice
from rulesets.facts import Fact
from rulesets.island.state import PlayerKey
from rulesets.phrases import phrase
from rulesets.systems import games
from rulesets.systems.book import Book, Entry, GameKey
from rulesets.systems.challenges import ChallengeWithdrawn, challenges_now
from rulesets.systems.draws import ByeGiven, ByeWithdrawn
from rulesets.systems.state import NotAllowed, State
from rulesets.systems.system import System


class Curtailed(Entry, kind="curtailed"):
    """This round is the campaign's last. It is a fact and no option, so going back undoes it."""

    at_once: bool = False  # it has no more games, and closes once those reported are settled

    def enter(self, book: Book, number: int) -> None:
        book.finals.add(number)
        if self.at_once:
            book.overtime.add(number)


class Revived(Entry, kind="revived"):
    """A round that had closed is open for an undone result alone, and closes once it has one."""

    def enter(self, book: Book, number: int) -> None:
        book.overtime.add(number)
        book.overdue.discard(number)


def uncount(book: Book, key: GameKey) -> list[Fact]:
    """Takes back all that has this game as its cause. A result may not have been counted yet."""
    game = book.games.get(key)
    return [games.Uncounted(key, game.sides)] if game and game.status != "open" else []


def void(state: State, key: GameKey) -> list[Fact]:
    """A forfeit has no result to undo, so this is how one is taken back."""
    game = state.book.games.get(key)
    if game is None or game.zone or game.status not in ("open", "forfeit"):
        raise NotAllowed(phrase("That game is no longer open. If it has a result, undo that."))
    return [*uncount(state.book, key), games.Voided(key, game.sides)]


def add_game(system: System, state: State, sides: Sequence[PlayerKey], dice: Dice) -> list[Fact]:
    games.require_open_round(state)
    games.require_sides(state, sides)
    return games.pair(system, state, "ruling", [sides], dice)


def curtail(state: State, unplayed: Collection[GameKey], *, at_once: bool) -> list[Fact]:
    """At once, the `unplayed` games are void, and a round that nobody played pays no bye."""
    book, number = state.book, state.round
    if number in book.finals and (number in book.overtime or not at_once):
        raise NotAllowed(phrase("This is already the last round."))
    if not at_once:
        return [Curtailed()]
    if state.island:
        raise NotAllowed(phrase("A turn’s orders must be carried out, so it cannot end at once."))
    unanswered = [each for each in challenges_now(state) if each.status != "accepted"]
    facts: list[Fact] = [ChallengeWithdrawn(each.challenger, each.target) for each in unanswered]
    facts += [games.Voided(g.key, g.sides) for g in book.open_games() if g.key in unplayed]
    if not any(game.is_meeting and game.key not in unplayed for game in book.games_in(number)):
        facts += [ByeWithdrawn(key) for key in state.seats if (number, key) in book.byes]
    return [*facts, Curtailed(at_once=True)]


def after_leaving(state: State, unplayed: Collection[GameKey]) -> list[Fact]:
    """Calls off what waits for those who have left. Whoever that strands in the draw has a bye.

    A game that two others can still play goes on.
    """
    book, number = state.book, state.round
    gone = {key for key, seat in state.seats.items() if seat.has_left}
    facts: list[Fact] = [
        ChallengeWithdrawn(each.challenger, each.target)
        for each in book.challenges.values()
        if each.round == number and each.status == "open" and gone & {each.challenger, each.target}
    ]
    facts += [ByeWithdrawn(key) for key in sorted(gone) if (number, key) in book.byes]
    stranded = []
    for game in book.open_games():
        others = [side for side in game.sides if side not in gone]
        if game.key in unplayed and not game.zone and len(others) < 2:
            facts.append(games.CalledOff(game.key, game.sides))
            stranded += others if (game.source, game.round) == ("draw", number) else []
    after = state.after(facts)
    busy = {side for g in after.book.games_in(number) if g.status != "forfeit" for side in g.sides}
    idle = [key for key in after.present() if key not in busy]
    # With anyone else idle, the next step pairs them.
    return [*facts, ByeGiven(idle[0])] if len(idle) == 1 and idle[0] in stranded else facts
