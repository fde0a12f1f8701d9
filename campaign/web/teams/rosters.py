"""Each team with its players, for the pages that list them."""

from collections.abc import Iterable
from typing import NamedTuple

from campaign.models import Campaign, Player
from campaign.reports.teams import TeamLook, team_looks
from campaign.reports.wording import order_words
from campaign.visibility.sight import CampaignSight, SeenSeat


class TeamRoster(NamedTuple):
    team: TeamLook
    seats: list[Player | SeenSeat]
    points: int = 0  # on the island


def rosters_of(campaign: Campaign, seats: Iterable[Player | SeenSeat]) -> list[TeamRoster]:
    playing = [seat for seat in seats if not seat.has_left]
    return [
        TeamRoster(team, [seat for seat in playing if seat.team == key])
        for key, team in team_looks(campaign).items()
    ]


def team_sections(campaign: Campaign, sight: CampaignSight) -> dict[str, object]:
    """For the campaign page and the Team tab."""
    rosters = [
        roster._replace(points=sight.team_points.get(roster.team.key, 0))
        for roster in rosters_of(campaign, sight.seats.values())
    ]
    is_ordering = sight.turn is not None and sight.turn.phase == "orders"
    orders = {key: order_words(order, sight.zone_names) for key, order in sight.team_orders.items()}
    return {
        "rosters": sorted(rosters, key=lambda roster: -roster.points),
        "my_team": next(
            (r.team for r in rosters if sight.me and r.team.key == sight.me.team), None
        ),
        "team_orders": [
            (seat, orders.get(seat.key))
            for seat in sight.teammates
            if is_ordering and not seat.is_out
        ],
        "may_choose_team": campaign.players_choose_teams and sight.me and not sight.turn,
    }
