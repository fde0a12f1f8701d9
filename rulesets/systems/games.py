"""A game's life: it is made, and then counted, made void or called off. Any can be undone."""

from collections.abc import Mapping, Sequence
from math import inf

from rulesets.dice import Dice
from rulesets.facts import Fact
from rulesets.island.state import PlayerKey
from rulesets.phrases import phrase
from rulesets.results import Result
from rulesets.systems.book import Book, Change, Entry, Game, GameKey, GameSource, Posting, Verdict
from rulesets.systems.counters import Payer
from rulesets.systems.realm import PlaceKey
from rulesets.systems.stakes import NO_SUCH_STAKE, has_stakes, legal_stakes, stake_games
from rulesets.systems.state import Inputs, NotAllowed, Recorder, State
from rulesets.systems.system import System

MOST_SIDES = 9
MOST_LOGGED = 20  # games of one player in one round


class GameEntry(Entry):
    game: GameKey
    sides: tuple[PlayerKey, ...]


class Paired(GameEntry, kind="paired"):
    source: GameSource
    limit: int | None = None
    scenario: str = ""

    def enter(self, book: Book, number: int) -> None:
        book.serial += 1
        book.games[self.game] = Game(
            self.game, number, self.source, self.sides, self.limit, self.scenario
        )


class Counted(GameEntry, kind="counted"):
    """A later one for the same game takes its place."""

    winners: tuple[PlayerKey, ...]
    reported: float
    margin: str = ""
    tallies: dict[PlayerKey, dict[str, int]] | None = None
    friendly_for: tuple[PlayerKey, ...] = ()
    zone: str = ""  # of a battle on the island
    lines: tuple[Change, ...] = ()

    def enter(self, book: Book, number: int) -> None:
        verdict = Verdict(self.winners, self.margin, self.tallies or {}, self.friendly_for)
        # An event battle that was called after the orders has no fact that opened it.
        game = book.games.get(self.game) or Game(
            self.game, number, "event", self.sides, zone=self.zone
        )
        book.games[self.game] = game._replace(
            status="played", verdict=verdict, reported=self.reported
        )
        book.ledger[self.game] = Posting(game.round, self, self.lines)
        book.undone.pop(self.game, None)
        beaten = [side for side in self.sides if side not in self.winners]
        climbers = [side for side in self.winners if side not in self.friendly_for]
        book.climbs[self.game] = [(winner, loser) for winner in climbers for loser in beaten]
        book.follow_result(self.game)


class Voided(GameEntry, kind="voided"):
    def enter(self, book: Book, number: int) -> None:
        book.games[self.game] = book.games[self.game]._replace(status="void")


class Uncounted(GameEntry, kind="uncounted"):
    def enter(self, book: Book, number: int) -> None:
        book.games[self.game] = book.games[self.game]._replace(status="open", verdict=Verdict())
        if (posting := book.ledger.get(self.game)) and isinstance(posting.cause, Counted):
            book.undone[self.game] = posting.cause
        # Emptied and not removed, so that the right result comes in the same place.
        book.ledger[self.game] = Posting(number, self, ())
        book.climbs[self.game] = []
        book.follow_result(self.game)


class CalledOff(GameEntry, kind="called_off"):
    def enter(self, book: Book, number: int) -> None:
        book.games.pop(self.game, None)


def pair(
    system: System,
    state: State,
    source: GameSource,
    groups: Sequence[Sequence[PlayerKey]],
    dice: Dice,
    stake: PlaceKey = "",
) -> list[Fact]:
    """Makes a game for each group. One that is logged has been played, so is dealt no scenario."""
    scenarios = () if source == "log" else system.in_round(state.round).games.scenarios
    limit, rolls = system.limit(state.round), Recorder(dice)
    if any(len(set(map(state.holder, sides))) < 2 for sides in groups):
        raise NotAllowed(phrase("Teammates cannot play against each other."))
    paired: list[Paired] = []
    for serial, sides in enumerate(groups, state.book.serial + 1):
        key = f"g{serial}"
        dealt = scenarios[rolls.roll(len(scenarios), f"scenario / {key}") - 1] if scenarios else ""
        paired.append(Paired(key, tuple(sides), source, limit, dealt))
    facts = [*rolls.told("scenario"), *paired]
    if has_stakes(system, state.round):
        facts += stake_games(system, state.after(paired), [p.game for p in paired], dice, stake)
    return facts


def log_game(
    system: System, state: State, sides: Sequence[PlayerKey], dice: Dice, stake: PlaceKey = ""
) -> list[Fact]:
    """The first side logs it, and may say what it was fought for."""
    if "log" not in system.in_round(state.round).sources:
        raise NotAllowed(phrase("Games cannot be logged in this round."))
    require_open_round(state)
    require_sides(state, sides)
    if stake and stake not in legal_stakes(system, state, sides[0], sides):
        raise NotAllowed(NO_SUCH_STAKE)
    return pair(system, state, "log", [sides], dice, stake)


def require_sides(state: State, sides: Sequence[PlayerKey]) -> None:
    if not 2 <= len(set(sides)) == len(sides) <= MOST_SIDES:
        raise NotAllowed(phrase("A game takes 2 to %(most)s players.", most=MOST_SIDES))
    if not set(sides) <= set(state.still_in()):
        raise NotAllowed(phrase("There is no such player in this campaign."))
    played = state.book.games_in(state.round)
    if any(sum(side in game.sides for game in played) >= MOST_LOGGED for side in sides):
        raise NotAllowed(phrase("A player has %(most)s games a round at most.", most=MOST_LOGGED))


def limit_for(state: State, game: Game, side: PlayerKey, limit: int) -> int:
    """Teammates in a drawn game split one force limit."""
    sharing = sum(state.holder(other) == state.holder(side) for other in game.sides)
    return limit // (1 if game.zone else sharing)


def require_open_round(state: State) -> None:
    is_late = state.round in state.book.overdue | state.book.overtime
    if is_late or state.stage not in ("orders", "challenges", "battles"):
        raise NotAllowed(phrase("This round’s time is up, so it can have no new game."))


def unplayed_policy(system: System, state: State, game: Game) -> str:
    """What becomes of an unplayed game as the round closes."""
    policy = system.in_round(game.round).rounds.unplayed
    if game.zone:  # the map cannot wait a round for it
        return "dice" if policy in ("void", "carry") else policy
    had_its_extra = game.round < state.round or state.round in state.book.overtime
    return "void" if policy == "carry" and had_its_extra else policy


def count_results(system: System, state: State, inputs: Inputs, dice: Dice) -> list[Fact]:
    """Enters each new result, and counts again any game whose place in its round has changed."""
    told: list[Fact] = []
    for key, result in inputs.results.items():
        game = state.book.games.get(key)
        if game and game.status == "open" and result.is_void:
            told.append(Voided(key, game.sides))
    book = state.after(told).book
    counted = [
        g for g in book.games.values() if g.is_meeting and (system.counts_battles or not g.zone)
    ]
    friendlies = _friendlies(system, book, counted, inputs)
    for game in sorted(counted, key=lambda game: _reported(game, inputs)):
        if game.status == "open" and game.key in inputs.results:
            verdict = _verdict(system, state, game, inputs.results[game.key])
        elif game.status == "played" and friendlies[game.key] != game.verdict.friendly_for:
            verdict = game.verdict
        else:
            continue
        verdict = verdict._replace(friendly_for=friendlies[game.key])
        facts = _count(
            system,
            state._replace(book=book),
            game,
            verdict,
            min(_reported(game, inputs), 1e12),
            dice,
        )
        book = book.after((state.round, fact) for fact in facts)
        told += facts
    return told


def _reported(game: Game, inputs: Inputs) -> float:
    return inputs.reported.get(game.key, inf) if game.reported is None else game.reported


def _friendlies(
    system: System, book: Book, games: Sequence[Game], inputs: Inputs
) -> Mapping[GameKey, tuple[PlayerKey, ...]]:
    """The earliest reported count, confirmed yet or not. A bye stands for a game."""
    used = dict.fromkeys(book.byes, 1)
    found = {}
    for game in sorted(games, key=lambda game: _reported(game, inputs)):
        scoring = book.scoring.get(game.round, system.in_round(game.round).games.scoring) or inf
        found[game.key] = tuple(s for s in game.sides if used.get((game.round, s), 0) >= scoring)
        if game.key in inputs.results or _reported(game, inputs) < inf:
            for side in game.sides:
                used[game.round, side] = used.get((game.round, side), 0) + 1
    return found


def _verdict(system: System, state: State, game: Game, result: Result) -> Verdict:
    winners = tuple(side for side in result.winners if side in game.sides)
    won = set(map(state.holder, winners))  # a team wins as one
    winners = tuple(dict.fromkeys((*winners, *(s for s in game.sides if state.holder(s) in won))))
    if len(winners) == len(game.sides):  # allies who beat nobody have drawn
        winners = ()
    margin = result.margin if winners and result.margin in system.results.margins else ""
    tallies = {side: dict(result.tallies[side]) for side in game.sides if result.tallies.get(side)}
    return Verdict(winners, margin, tallies)


def _count(
    system: System, state: State, game: Game, verdict: Verdict, reported: float, dice: Dice
) -> list[Fact]:
    rolls = Recorder(dice)
    payer = Payer(system, state.book, game.key, rolls)
    scoring = [side for side in game.sides if side not in verdict.friendly_for]
    won = state.accounts(verdict.winners)
    # Correcting a tally changes no gain, and undoing a result cannot fish for better rolls.
    if isinstance(old := state.book.undone.get(game.key), Counted) and (
        (old.winners, old.margin, old.friendly_for)
        == (verdict.winners, verdict.margin, verdict.friendly_for)
    ):
        scoring, payer.lines = [], list(old.lines)
    for account in state.accounts(scoring):
        if account in won:
            payer.pay_gains([account], verdict.margin, "win")
        else:
            payer.pay_gains([account], "loss" if won else "draw")
    counted = Counted(
        game=game.key,
        sides=game.sides,
        winners=verdict.winners,
        reported=reported,
        margin=verdict.margin,
        tallies=verdict.tallies or None,
        friendly_for=verdict.friendly_for,
        zone=game.zone,
        lines=tuple(payer.lines),
    )
    return [*rolls.told("gains"), counted]
