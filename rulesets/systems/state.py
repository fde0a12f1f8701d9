"""A campaign as it stands between two steps, and what the players bring to the next."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Literal, NamedTuple

from rulesets.dice import Dice
from rulesets.facts import Fact
from rulesets.island.contests import ContestedZone
from rulesets.island.event_battles import EventCall
from rulesets.island.orders import Order
from rulesets.island.state import Island, PlayerKey, ZoneKey
from rulesets.phrases import Phrase
from rulesets.results import Result
from rulesets.systems.book import BOOKED, Book, GameKey
from rulesets.systems.land import Land
from rulesets.systems.realm import Holder, PlaceKey
from rulesets.systems.system import folded

Stage = Literal["new", "orders", "challenges", "battles", "retreats", "done"]


class NotAllowed(Exception):
    def __init__(self, why: Phrase) -> None:
        super().__init__(why.worded())
        self.why = why


class Entrant(NamedTuple):
    has_left: bool = False
    is_away: bool = False  # for this round
    is_automatic: bool = False  # a bot chooses for them, so nobody waits for their retreat
    team: Holder = ""  # a key of `teams.team_names`. In a system with teams, everyone has one
    start: PlaceKey = ""  # the home that the arbiter has assigned, if any


class Purchase(NamedTuple):
    place: PlaceKey
    building: str = ""  # empty to buy the place itself


class State(NamedTuple):
    seats: Mapping[PlayerKey, Entrant]
    book: Book
    round: int = 1
    stage: Stage = "new"
    winners: tuple[PlayerKey, ...] = ()  # once the campaign is over
    # The rest is for a system with orders.
    island: Island | None = None
    initiative: Sequence[PlayerKey] = ()
    contests: Mapping[GameKey, ContestedZone] = {}  # the terms of this round's battles
    land: Land | None = None  # for a system with places
    names: Mapping[tuple[PlayerKey, str], str] = {}  # of models, for a cut_off table's rolls

    def holder(self, player: PlayerKey) -> Holder:
        """Whose are the places that they win."""
        return self.seats[player].team or player

    def rivals(self, player: Holder | None, sides: Iterable[PlayerKey]) -> list[PlayerKey]:
        """Those of `sides` who are neither they nor their teammates. It may be asked of a team."""
        own = self.holder(player) if player and player in self.seats else player
        return [side for side in sides if self.holder(side) != own]

    def accounts(self, players: Sequence[PlayerKey]) -> list[Holder]:
        """Their own, and then each of their teams' once."""
        return list(dict.fromkeys([*players, *map(self.holder, players)]))

    def still_in(self) -> list[PlayerKey]:
        playing = [key for key, seat in self.seats.items() if not seat.has_left]
        if self.island is None:
            return playing
        landed = self.island.players
        return [key for key in playing if key in landed and landed[key].is_in]

    def present(self) -> list[PlayerKey]:
        return [key for key in self.still_in() if not self.seats[key].is_away]

    def after(self, facts: Iterable[Fact]) -> "State":
        entries = [(self.round, fact) for fact in facts if isinstance(fact, BOOKED)]
        if not entries:
            return self
        book = self.book.after(entries)
        return self._replace(book=book, island=self.island and with_earnings(self.island, book))


class Inputs(NamedTuple):
    time_is_up: bool = False  # the deadline has passed, or the arbiter has said so
    may_end_early: bool = True  # the stage may end once nobody is awaited
    results: Mapping[GameKey, Result] = {}  # of the settled games that this round looks after
    reported: Mapping[GameKey, float] = {}  # when each game was first reported, settled or not
    orders: Mapping[PlayerKey, Order | None] = {}  # None: their go has passed
    announced: Sequence[EventCall] = ()
    retreats: Mapping[PlayerKey, ZoneKey] = {}
    purchases: Mapping[PlayerKey, Sequence[Purchase]] = {}
    ready: Collection[PlayerKey] = ()  # they have finished their lists of purchases


class Awaiting(NamedTuple):
    players: Sequence[PlayerKey] = ()  # for an order, an answer, a retreat or purchases
    games: Sequence[GameKey] = ()


class RoundStep(NamedTuple):
    state: State
    events: list[Fact]
    awaiting: Awaiting | None = None  # None: the next step can follow at once


class DiceRolled(Fact, kind="rolled"):
    """The dice behind the fact that follows, so that anyone can check them."""

    what: str
    rolls: tuple[tuple[str, int, int], ...]  # label, sides and face


class Recorder:
    """Dice that remember their rolls."""

    def __init__(self, dice: Dice) -> None:
        self.dice = dice
        self.rolls: list[tuple[str, int, int]] = []

    def roll(self, sides: int, label: str) -> int:
        face = self.dice.roll(sides, label)
        self.rolls.append((label, sides, face))
        return face

    def told(self, what: str) -> list[Fact]:
        return [DiceRolled(what, tuple(self.rolls))] if self.rolls else []


def with_earnings(island: Island, book: Book) -> Island:
    """On the island, the counter called points adds to the points for land."""
    if not book.ledger:
        return island
    earned = {key: n for (key, name), n in book.totals().items() if folded(name) == "points"}
    players = {key: p._replace(earned=earned.get(key, 0)) for key, p in island.players.items()}
    teams = {team: earned.get(team, 0) for team in island.teams.values()}
    return island._replace(players=players, team_earned=teams)
