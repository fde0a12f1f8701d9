"""A campaign's games and standings so far, in a fixed number of queries. All may see them."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import Any, Literal, NamedTuple

from django.db.models import F
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from battles.models import Battle
from campaign.models import Campaign, Contest, Turn
from campaign.reports.game_words import heading, named, round_name
from campaign.reports.place_cards import PlaceCards, cards_at
from campaign.reports.place_words import place_name
from campaign.reports.standings import StandingsTable, standings_table
from campaign.state.locking import latest_turn
from campaign.state.position import Position
from campaign.visibility.access import Viewer
from rulesets.systems.book import Game
from rulesets.systems.state import State
from supplyline.phrases import listed

GameStatus = Literal["open", "reported", "disputed", "played", "forfeit", "void"]
SideResult = Literal["won", "drawn", "lost", ""]
# The usual ways of settling a game need no remark.
_REMARKED = ("ruling", "conceded", "forfeit", "dice", "unplayed", "lapsed")


class GameSide(NamedTuple):
    key: str
    name: str
    colour: int
    result: SideResult
    tallies: Mapping[str, int]
    is_friendly: bool  # it counts for nothing to them
    team: str = ""

    @property
    def holder(self) -> str:
        return self.team or self.key

    @property
    def result_words(self) -> str:
        words = {
            "won": pgettext("a game", "Won"),
            "drawn": pgettext("a game", "Drawn"),
            "lost": pgettext("a game", "Lost"),
        }
        return words.get(self.result, "")


@dataclass(frozen=True)
class GameRow:
    key: str
    round: int
    source: str
    status: GameStatus
    sides: list[GameSide]
    tallies: tuple[str, ...]  # the names of those that were reported
    margin: str
    limit: int | None
    scenario: str
    zone: str | None
    stake: str | None
    place: str  # the name of either
    is_carried: bool  # past its round's close
    battle_id: int | None  # a forfeited challenge has none
    settled_by: str
    settled_at: datetime | None

    @property
    def names(self) -> str:
        return listed(side.name for side in self.sides)

    @property
    def status_words(self) -> str:
        return {
            "open": _("To be played"),
            "reported": _("Result to confirm"),
            "disputed": _("Disputed"),
            "played": pgettext("a game", "Played"),
            "forfeit": _("Forfeited"),
            "void": _("Void"),
        }[self.status]

    @property
    def source_words(self) -> str:
        words = {
            "orders": _("Orders"),
            "event": _("Event battle"),
            "draw": _("The draw"),
            "challenge": pgettext("where a game came from", "Challenge"),
            "log": _("Logged"),
        }
        return words.get(self.source) or _("Added by an arbiter")

    @property
    def is_over(self) -> bool:
        return self.status in ("played", "forfeit", "void")

    @property
    def details(self) -> list[str]:
        parties = {side.holder: side.tallies for side in self.sides}.values()
        scores = [
            f"{heading(name)} {'–'.join(str(theirs.get(name, 0)) for theirs in parties)}"
            for name in self.tallies
        ]
        source = "" if self.source in ("draw", "orders") else self.source_words
        limit = _("Limit %(points)d") % {"points": self.limit} if self.limit else ""
        how = Battle.SettledBy(self.settled_by).label if self.settled_by in _REMARKED else ""
        details = (self.place, *scores, named(self.margin), source, self.scenario, limit, how)
        return [str(detail) for detail in details if detail]


class RoundGames(NamedTuple):
    number: int
    name: str
    games: list[GameRow]
    byes: str
    away: str


class Results:
    def __init__(self, campaign: Campaign, viewer: Viewer) -> None:
        self.campaign, self.viewer, self.system = campaign, viewer, campaign.system
        self.mine = viewer.player.key if viewer.player else None
        self._position = Position(campaign)
        self.seats = self._position.players
        self.zone_names = self._position.atlas.names
        self.turn = latest_turn(campaign)

    @cached_property
    def state(self) -> State:
        """The island books a turn's battles together at its end, but each counts once confirmed."""
        if not (self.system.orders and self.turn and self.turn.phase == Turn.Phase.BATTLES):
            return self._position.state(self.turn)
        fought = [c for c in self._contests.values() if c.turn_id == self.turn.pk and c.zone_id]
        state = self._position.state(self.turn, fought)
        for contest in fought:
            game, outcome = state.book.games[contest.game], contest.battle.outcome
            if game.status == "open" and contest.battle.is_settled and outcome:
                is_void = contest.battle.settled_by == Battle.SettledBy.VOID
                winners = (outcome.winner, *outcome.allies) if outcome.winner else ()
                state.book.games[game.key] = game._replace(
                    status="void" if is_void else "played",
                    verdict=game.verdict._replace(winners=winners),
                )
        return state

    @cached_property
    def places(self) -> PlaceCards | None:
        return cards_at(self._position, self.state)

    def table(self, state: State | None = None) -> StandingsTable:
        state = state or self.state
        return standings_table(self.system, state, self.seats, self.mine)

    @cached_property
    def games(self) -> list[GameRow]:
        """Oldest first."""
        return [self._row(game) for game in self.state.book.games.values()]

    def by_round(self, player: str | None = None) -> list[RoundGames]:
        """Newest first, without the rounds that have nothing to show. `player` may be a team."""
        state = self.state
        games: dict[int, list[GameRow]] = defaultdict(list)
        for game in self.games:
            if player is None or any(player in (s.key, s.team) for s in game.sides):
                games[game.round].append(game)
        away_now = {(state.round, key) for key in state.still_in() if state.seats[key].is_away}
        byes = self._names(state.book.byes, player)
        away = self._names(state.book.absences | away_now, player)
        return [
            RoundGames(n, round_name(self.system, n), games[n], listed(byes[n]), listed(away[n]))
            for n in sorted({*games, *byes, *away}, reverse=True)
        ]

    def in_round(self, number: int, *, off_the_map: bool = False) -> RoundGames | None:
        found = next((each for each in self.by_round() if each.number == number), None)
        if found and off_the_map:
            return found._replace(games=[game for game in found.games if not game.zone])
        return found

    @cached_property
    def _contests(self) -> dict[str, Contest]:
        """By game. One whose result was undone has several, and the last counts."""
        return {contest.game: contest for contest in self._rows}

    @cached_property
    def _first_settled_in(self) -> dict[str, int]:
        """Or still open in. A game that an undo reopens in a later round was not carried there."""
        return {contest.game: contest.number for contest in reversed(self._rows)}

    @cached_property
    def _rows(self) -> list[Any]:
        rows = Contest.objects.filter(turn__campaign=self.campaign, turn__is_live=True)
        return list(rows.select_related("battle").annotate(number=F("turn__number")).order_by("pk"))

    def _row(self, game: Game) -> GameRow:
        contest, verdict = self._contests.get(game.key), game.verdict
        battle = contest.battle if contest else None
        status: GameStatus = game.status
        if status == "open" and battle and battle.state != Battle.State.OPEN:
            status = "disputed" if battle.state == Battle.State.DISPUTED else "reported"
        is_in_overtime = game.status == "open" and game.round in self.state.book.overtime
        is_settled = game.status != "open"
        stake = (game.stake.place or None) if game.stake else None
        return GameRow(
            key=game.key,
            round=game.round,
            source=game.source,
            status=status,
            sides=[self._side(game, key) for key in game.sides],
            tallies=tuple(dict.fromkeys(n for each in verdict.tallies.values() for n in each)),
            margin=verdict.margin,
            limit=game.limit,
            scenario=game.scenario,
            zone=game.zone or None,
            stake=stake,
            place=place_name(self.zone_names[stake])
            if stake
            else self.zone_names.get(game.zone, ""),
            is_carried=is_in_overtime or self._first_settled_in.get(game.key, 0) > game.round,
            battle_id=battle.pk if battle else None,
            settled_by=battle.settled_by if battle and is_settled else "",
            settled_at=battle.settled_at if battle and is_settled else None,
        )

    def _side(self, game: Game, key: str) -> GameSide:
        seat, verdict = self.seats[key], game.verdict
        result: SideResult = ""
        if game.status in ("played", "forfeit"):
            result = "won" if key in verdict.winners else "lost" if verdict.winners else "drawn"
        tallies, is_friendly = verdict.tallies.get(key, {}), key in verdict.friendly_for
        return GameSide(key, seat.name, seat.colour, result, tallies, is_friendly, seat.team)

    def _names(self, marks: set[tuple[int, str]], player: str | None) -> dict[int, list[str]]:
        names: dict[int, list[str]] = defaultdict(list)
        for number, key in sorted(marks):
            if player in (None, key, self.seats[key].team):
                names[number].append(self.seats[key].name)
        return names
