"""The standings as they are read: one table for the pages, the CSV, the picture and the API."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from campaign.models import Player
from campaign.reports.game_words import heading
from campaign.reports.place_words import holder_names
from campaign.state.colours import HUES
from campaign.visibility.sight import SeenSeat
from rulesets.systems.standings import Placing, awards, shown_measures, standings, team_standings
from rulesets.systems.state import State
from rulesets.systems.system import System
from rulesets.systems.teams import team_number
from supplyline.phrases import listed


class Score(NamedTuple):
    measure: str
    label: str
    value: int


@dataclass(frozen=True)
class StandingsRow:
    """A player's or a team's."""

    key: str
    name: str
    colour: int
    about: str  # a faction, or a team's members
    rank: int | None  # None before the start, and for those who have left or are out
    is_tied: bool
    played: int
    won: int
    drawn: int
    lost: int
    byes: int
    scores: tuple[Score, ...]  # those that rank come first
    is_mine: bool = False
    has_won: bool = False
    has_left: bool = False
    is_away: bool = False
    is_bot: bool = False
    team: str = ""  # a player's team's key, and its name
    team_name: str = ""
    members: tuple[str, ...] = ()  # a team's

    @property
    def number(self) -> int:
        return team_number(self.key)


class AwardRow(NamedTuple):
    name: str
    label: str  # of what it is for
    keys: tuple[str, ...]
    holders: str
    value: int


@dataclass(frozen=True)
class StandingsTable:
    rows: list[StandingsRow]
    labels: list[str]  # of each row's scores
    ranked_by: list[str]  # labels again; none on a ladder
    awards: list[AwardRow]
    has_started: bool
    is_ladder: bool
    target: int | None
    teams: list[StandingsRow]  # where there are any, these decide the campaign

    @property
    def of_teams(self) -> "StandingsTable":
        """For the template that shows either."""
        return replace(self, rows=self.teams, teams=[], is_ladder=False)


def standings_table(
    system: System,
    state: State,
    seats: Mapping[str, Player | SeenSeat],
    mine: str | None = None,
) -> StandingsTable:
    """No query. `campaign/standings/_table.html` shows it."""
    names = holder_names(system, {})
    rows = [
        StandingsRow(
            name=seat.name,
            colour=seat.colour,
            about=seat.faction,
            is_mine=seat.key == mine,
            has_left=state.seats[seat.key].has_left,
            is_away=state.seats[seat.key].is_away and state.stage != "done",
            is_bot=seat.is_bot,
            team=seat.team,
            team_name=names.get(seat.team, ""),
            **record,
        )
        for record in _records(standings(system, state), state, () if names else state.winners)
        for seat in [seats[record["key"]]]
    ]
    won = set(map(state.holder, state.winners))
    teams = [
        StandingsRow(
            name=names[record["key"]],
            colour=members[0].colour % HUES,
            about=listed(row.name for row in members if not row.has_left),
            is_mine=any(row.is_mine for row in members),
            members=tuple(row.key for row in members),
            **record,
        )
        for record in _records(team_standings(system, state), state, won)
        if (members := [row for row in rows if row.team == record["key"]])
    ]
    is_ladder = system.standings.ladder
    return StandingsTable(
        rows=rows,
        labels=[heading(name) for name in shown_measures(system)],
        ranked_by=[] if is_ladder else [heading(name) for name in system.ranked_by],
        awards=[
            AwardRow(
                heading(award.name),
                heading(award.measure),
                award.holders,
                listed(seats[key].name for key in award.holders),
                award.value,
            )
            for award in awards(system, state)
        ],
        has_started=state.stage != "new",
        is_ladder=is_ladder,
        target=target_of(system),
        teams=teams,
    )


def _records(
    placings: list[Placing], state: State, winners: Collection[str]
) -> Iterator[dict[str, Any]]:
    """What a player's row and a team's have in common. `winners` come first."""
    if winners:  # the island gives a tie to whoever holds the centre
        second = len(winners) + 1
        placings = [
            each._replace(rank=second) if each.rank == 1 and each.player not in winners else each
            for each in sorted(placings, key=lambda each: each.player not in winners)
        ]
    sharing = Counter(placing.rank for placing in placings)
    for placing in placings:
        rank = placing.rank if state.stage != "new" else None
        yield {
            "key": placing.player,
            "rank": rank,
            "is_tied": rank is not None and sharing[rank] > 1,
            "played": placing.played,
            "won": placing.won,
            "drawn": placing.drawn,
            "lost": placing.lost,
            "byes": placing.byes,
            "scores": tuple(Score(name, heading(name), n) for name, n in placing.values.items()),
            "has_won": placing.player in (*winners, *state.winners),
        }


def target_of(system: System) -> int | None:
    return system.options(1).points_to_win if system.orders else system.standings.target
