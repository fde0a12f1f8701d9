"""Campaigns in teams."""

from django.urls import reverse

from campaign.people import teams
from campaign.setup import line_up
from campaign.setup.line_up import TeamPlan
from rulesets.systems.files import preset
from tests.campaign.club import Club

NORTH, SOUTH = "team:1", "team:2"


def in_teams(system, sides, *, start=True, **options):
    """As in in_teams("league", "NNS"): a letter for each seat's team."""
    system = preset(system) if isinstance(system, str) else system
    players = len(sides) - options.get("bots", 0) - options.get("proxies", 0)
    club = Club(players, system=system, start=False, **options)
    by = {"campaign_id": club.id, "by": club.arbiter}
    plans = [TeamPlan("", "North", 3), TeamPlan("", "South", 5)]
    line_up.set_teams(teams=plans, players_choose=True, **by)
    wanted = {f"p{n}": NORTH if side == "N" else SOUTH for n, side in enumerate(sides, 1)}
    teams.assign(teams=wanted, **by)
    if start:
        club.start()
    return club


def text_of(club, who, route, *arguments):
    answer = club.client(who).get(reverse(route, args=[club.id, *arguments]))
    assert answer.status_code == 200
    return answer.text
