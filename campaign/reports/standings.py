"""The standings as they are read: one table for the pages, the CSV, the picture and the API."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from campaign.models import Player
from campaign.reports.game_words import heading
from campaign.visibility.sight import SeenSeat
from rulesets.systems.standings import awards, shown_measures, standings
from rulesets.systems.state import State
from rulesets.systems.system import System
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
    scores: list[Score]  # those that rank come first
    is_mine: bool = False
    has_won: bool = False
    has_left: bool = False
    is_away: bool = False
    is_bot: bool = False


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


def standings_table(
    system: System,
    state: State,
    seats: Mapping[str, Player | SeenSeat],
    mine: str | None = None,
) -> StandingsTable:
    """No query. `campaign/standings/_table.html` shows it."""
    has_started = state.stage != "new"
    placings = standings(system, state)
    if state.winners:  # the island gives a tie to whoever holds the centre
        second = len(state.winners) + 1
        placings = [
            each._replace(rank=second)
            if each.rank == 1 and each.player not in state.winners
            else each
            for each in sorted(placings, key=lambda each: each.player not in state.winners)
        ]
    sharing = Counter(placing.rank for placing in placings)
    rows = []
    for placing in placings:
        seat, rank = seats[placing.player], placing.rank if has_started else None
        rows.append(
            StandingsRow(
                key=seat.key,
                name=seat.name,
                colour=seat.colour,
                about=seat.faction,
                rank=rank,
                is_tied=rank is not None and sharing[rank] > 1,
                played=placing.played,
                won=placing.won,
                drawn=placing.drawn,
                lost=placing.lost,
                byes=placing.byes,
                scores=[Score(name, heading(name), n) for name, n in placing.values.items()],
                is_mine=seat.key == mine,
                has_won=seat.key in state.winners,
                has_left=state.seats[seat.key].has_left,
                is_away=state.seats[seat.key].is_away and state.stage != "done",
                is_bot=seat.is_bot,
            )
        )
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
        has_started=has_started,
        is_ladder=is_ladder,
        target=target_of(system),
    )


def target_of(system: System) -> int | None:
    return system.options(1).points_to_win if system.orders else system.standings.target
