"""The book: a campaign's games, challenges and ledger. It is the sum of the facts so far.

Nothing else stores them, so abandoning a turn's facts takes back all that they did.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, Self

from rulesets.facts import KINDS, Fact
from rulesets.island import facts as island
from rulesets.island.contests import ContestedZone
from rulesets.island.state import PlayerKey, ZoneKey
from rulesets.systems.careers import Happening, take_back
from rulesets.systems.realm import Deed, Fight, Holder, PlaceKey, Realm, Stake, Track, realm_of

GameKey = str
GameSource = Literal["orders", "event", "draw", "challenge", "log", "ruling"]


class Change(NamedTuple):
    player: Holder  # a team has an account too
    counter: str
    amount: int


class Posting(NamedTuple):
    """The lines of the ledger that have one cause."""

    round: int
    cause: "Entry"
    lines: tuple[Change, ...]


class Verdict(NamedTuple):
    winners: tuple[PlayerKey, ...] = ()  # none in a draw
    margin: str = ""
    tallies: dict[PlayerKey, dict[str, int]] = {}
    friendly_for: tuple[PlayerKey, ...] = ()


class Game(NamedTuple):
    key: GameKey
    round: int
    source: GameSource
    sides: tuple[PlayerKey, ...]
    limit: int | None = None
    scenario: str = ""
    zone: ZoneKey = ""
    status: Literal["open", "played", "forfeit", "void"] = "open"
    verdict: Verdict = Verdict()
    reported: float | None = None  # it keeps this place among the round's games, if corrected
    stake: Stake | None = None

    @property
    def victors(self) -> tuple[PlayerKey, ...]:
        return self.verdict.winners if self.status in ("played", "forfeit") else ()

    @property
    def is_friendly(self) -> bool:
        """For any of its players. Then it has no stake."""
        return bool(self.verdict.friendly_for)

    def counts_for(self, player: PlayerKey) -> bool:
        is_theirs = player in self.sides and player not in self.verdict.friendly_for
        return self.status == "played" and is_theirs

    @property
    def is_meeting(self) -> bool:
        return self.status in ("open", "played")


class Challenge(NamedTuple):
    round: int
    challenger: PlayerKey
    target: PlayerKey
    status: Literal["open", "accepted", "declined"] = "open"
    stake: PlaceKey = ""


class Entry(Fact):
    """A fact that changes the book."""

    def enter(self, book: "Book", number: int) -> None:
        """Writes it into a copy of the book, in round `number`."""
        raise NotImplementedError


@dataclass
class Book:
    """Read it freely, and change it only through `after`."""

    entrants: list[PlayerKey] = field(default_factory=list)  # a ladder's first order
    games: dict[GameKey, Game] = field(default_factory=dict)
    serial: int = 0  # games made so far, those called off included
    byes: set[tuple[int, PlayerKey]] = field(default_factory=set)
    absences: set[tuple[int, PlayerKey]] = field(default_factory=set)
    challenges: dict[tuple[int, PlayerKey, PlayerKey], Challenge] = field(default_factory=dict)
    # These two are keyed by cause, so that a corrected result takes the old one's place.
    ledger: dict[str, Posting] = field(default_factory=dict)
    climbs: dict[str, list[tuple[PlayerKey, PlayerKey]]] = field(default_factory=dict)
    overdue: set[int] = field(default_factory=set)  # rounds that wait past their deadline
    overtime: set[int] = field(default_factory=set)  # last rounds that got one interval more
    finals: set[int] = field(default_factory=set)  # a round that an arbiter has made the last
    scoring: dict[int, int] = field(default_factory=dict)  # of rounds under earlier rules
    undone: dict[GameKey, Entry] = field(default_factory=dict)  # until each has a result again
    dealt: set[PlayerKey] = field(default_factory=set)  # those who have had their first places
    deeds: dict[str, Deed] = field(default_factory=dict)  # by cause too
    realm: Realm = field(default_factory=Realm)
    announced: dict[PlaceKey, tuple[Holder, Track | None]] = field(default_factory=dict)
    happenings: dict[str, Happening] = field(default_factory=dict)  # to units, by cause
    asked: dict[str, tuple[int, Entry]] = field(default_factory=dict)  # rolls, with their rounds
    excused: set[str] = field(default_factory=set)  # rolls that earlier rules did not ask for
    unit_rulings: int = 0

    def after(self, facts: Iterable[tuple[int, Fact]]) -> Self:
        """Each fact comes with the number of the round in which it happened."""
        facts, book = list(facts), object.__new__(type(self))
        if not facts or any(isinstance(fact, Entry) for _number, fact in facts):
            parts = {name: p if isinstance(p, int) else p.copy() for name, p in vars(self).items()}
        else:  # the island's battles change nothing else
            parts = {**vars(self), "games": self.games.copy()}
        book.__dict__ = parts
        for number, fact in facts:
            if isinstance(fact, Entry):
                fact.enter(book, number)
            else:
                book._enter_battle(fact, number)
        return book

    def record(self, cause: str, deed: Deed) -> None:
        is_correction, self.deeds[cause] = cause in self.deeds, deed
        if is_correction:
            self.retell()
        else:
            deed.apply(self.realm, cause, self.games)

    def retell(self) -> None:
        self.realm = realm_of(self.deeds, self.games)

    def follow_result(self, game: GameKey) -> None:
        """Places and units follow a game's result, and any change to it."""
        if self.dealt:
            self.record(game, Fight())
        if self.happenings:
            counts_for = self.games[game].counts_for
            self.take_back(lambda _cause, each: each.game == game and not counts_for(each.player))

    def take_back(self, goes: Callable[[str, Happening], bool]) -> None:
        for cause in take_back(self.happenings, goes):
            if cause in self.ledger:
                self.ledger[cause] = self.ledger[cause]._replace(lines=())

    def with_battles(self, number: int, battles: Mapping[GameKey, ContestedZone]) -> Self:
        """An arbiter may have called some of the round's battles, or called them off, since."""
        book = self.after(())
        for game in self.open_games():
            if game.zone and game.key not in battles:
                del book.games[game.key]
        for key, contest in battles.items():
            source: GameSource = "orders" if key == battle_key(number, contest.zone) else "event"
            book.games.setdefault(key, Game(key, number, source, contest.sides, zone=contest.zone))
        return book

    def games_in(self, number: int) -> list[Game]:
        return [game for game in self.games.values() if game.round == number]

    def open_games(self) -> list[Game]:
        return [game for game in self.games.values() if game.status == "open"]

    def totals(self, *, without: str = "") -> Counter[tuple[PlayerKey, str]]:
        """By player and counter."""
        totals: Counter[tuple[PlayerKey, str]] = Counter()
        for cause, posting in self.ledger.items():
            if cause != without:
                for player, counter, amount in posting.lines:
                    totals[player, counter] += amount
        return totals

    def _enter_battle(self, fact: Fact, number: int) -> None:
        """The island tells of its battles in its own facts."""
        if isinstance(fact, island.Contested):
            is_event = isinstance(fact, island.EventOpened)
            key = battle_key(number, fact.zone, is_event=is_event)
            source: GameSource = "event" if is_event else "orders"
            self.games[key] = Game(key, number, source, fact.sides, zone=fact.zone)
        elif isinstance(fact, island.BattleWon | island.BattleDrawn):
            key = battle_key(number, fact.zone, is_event=fact.is_event)
            if isinstance(fact, island.BattleWon):
                winners = (fact.player, *fact.allies)
                sides = tuple(sorted((*winners, *fact.beaten, *fact.conceded)))
            else:
                winners, sides = (), (*fact.sides, *fact.conceded)
            source = "event" if fact.is_event else "orders"
            game = self.games.get(key) or Game(key, number, source, sides, zone=fact.zone)
            verdict = game.verdict._replace(winners=winners)
            self.games[key] = game._replace(status="played", verdict=verdict)


BOOKED = (Entry, island.Contested, island.BattleWon, island.BattleDrawn)


def booked_kinds() -> list[str]:
    return [kind for kind, fact in KINDS.items() if issubclass(fact, BOOKED)]


def battle_key(number: int, zone: ZoneKey, *, is_event: bool = False) -> GameKey:
    return f"{number}.{zone}.event" if is_event else f"{number}.{zone}"
