"""Lines of the log, battles and event battles, as the templates that list them take them."""

from collections.abc import Iterable, Mapping
from typing import Any

from battles.models import Battle
from campaign.models import Contest
from campaign.reports.wording import ToldEvent
from campaign.state.progress import BattleSeen
from campaign.visibility.sight import SeenSeat
from rulesets.island.event_battles import EventCall
from supplyline.phrases import listed


def with_seats(lines: Iterable[ToldEvent], seats: Mapping[str, object]) -> list[dict[str, Any]]:
    """Each line with the seat whose swatch stands beside it."""
    return [{"line": line, "seat": seats.get(line.data.get("player", ""))} for line in lines]


def battle_rows(
    battles: Iterable[BattleSeen], seats: Mapping[str, SeenSeat], zones: Mapping[str, str]
) -> list[dict[str, Any]]:
    return [
        {
            "battle": battle,
            "zone": zones.get(battle.zone, ""),
            "sides": listed(seats[key].name for key in battle.sides),
            "state": Battle.State(battle.state).label,
            "winner": seats.get(battle.winner or ""),
        }
        for battle in battles
    ]


def event_rows(
    events: Iterable[EventCall | BattleSeen],
    seats: Mapping[str, SeenSeat],
    zones: Mapping[str, str],
) -> list[dict[str, Any]]:
    return [
        {
            "key": called.zone,
            "zone": zones[called.zone],
            "scenario": Contest.Scenario(called.scenario).label,
            "sides": listed(seats[key].name for key in called.sides),
        }
        for called in events
    ]
