"""Naming teams, and who is in which."""

import pytest
from django.urls import reverse

from campaign.models import Campaign, ConsentRequest
from campaign.people import invitations, seats, teams
from campaign.setup import line_up
from campaign.setup.line_up import TeamPlan
from campaign.state.own_case import NeedsConsent, bench_for
from supplyline.refusal import Refused
from tests.campaign.club import Club, new_user
from tests.campaign.teams.clubs import NORTH, SOUTH, in_teams, text_of

pytestmark = pytest.mark.django_db


def seated(club):
    return list(club.campaign.players.seated().order_by("pk").values_list("team", "colour"))


def test_members_wear_their_teams_colour_and_follow_it_when_another_team_goes():
    club = in_teams("league", "NSS", start=False)
    by = {"campaign_id": club.id, "by": club.arbiter, "players_choose": True}
    assert [(team, colour % 12) for team, colour in seated(club)] == [
        (NORTH, 3),
        (SOUTH, 5),
        (SOUTH, 5),
    ]

    line_up.set_teams(teams=[TeamPlan(SOUTH, "South", 1), TeamPlan("", "East", 2)], **by)
    assert seated(club) == [("team:2", 2), ("team:1", 1), ("team:1", 13)]

    line_up.set_teams(teams=[], **by)
    assert club.campaign.system.teams is None
    assert {team for team, _colour in seated(club)} == {""}


def test_teams_are_named_at_creation_and_chosen_on_joining(client):
    client.force_login(new_user())
    sent = {"name": "War", "is_public": False, "pace": "none", "time_zone": "UTC", "round_count": 4}
    sent |= {"team_0": "Order", "hue_0": 1, "team_1": "Chaos", "hue_1": 8, "players_choose": True}
    assert client.post(reverse("new_campaign") + "?system=league", sent).status_code == 302
    campaign = Campaign.objects.get()
    assert campaign.system.teams.names == ("Order", "Chaos")

    client.force_login(new_user())
    client.post(invitations.path_of(campaign.invitations.get()), {"name": "Ann", "team": SOUTH})
    assert list(campaign.players.values_list("team", "colour")) == [(SOUTH, 8)]


def test_players_choose_only_while_they_may_and_one_team_cannot_start():
    club = in_teams("league", "NS", start=False)
    teams.choose(campaign_id=club.id, team=NORTH, by=club.user("p2"))
    with pytest.raises(Refused, match="one team"):
        club.start()
    with pytest.raises(Refused, match="no such team"):
        teams.choose(campaign_id=club.id, team="team:3", by=club.user("p2"))
    teams.choose(campaign_id=club.id, team=SOUTH, by=club.user("p2"))
    club.start()
    with pytest.raises(Refused, match="Only an arbiter"):
        teams.choose(campaign_id=club.id, team=NORTH, by=club.user("p2"))


def test_a_playing_arbiter_moves_only_a_newcomer_and_a_teammate_cannot_consent_alone():
    club = in_teams("ladder", "NNSS", arbiter_plays=True)
    by = {"campaign_id": club.id, "by": club.arbiter}
    with pytest.raises(NeedsConsent) as needed:
        seats.add_seat(name="Late", faction="", team=NORTH, **by)
    judges = bench_for(club.campaign, club.arbiter, needed.value.case).judges
    assert judges == [club.user("p3"), club.user("p4")]

    with club.consent():
        teams.assign(teams={"p4": NORTH}, **by)
    assert not ConsentRequest.objects.exists()
    assert "put Gold in North" in text_of(club, "p3", "history")
    with pytest.raises(Refused, match="emptied"):
        teams.assign(teams={"p3": NORTH}, **by)

    drawn = in_teams("league", "NNSS")
    with pytest.raises(Refused, match="must stay"):
        teams.assign(campaign_id=drawn.id, teams={"p1": SOUTH}, by=drawn.arbiter)


def test_an_arbiter_gives_colours_and_starts_and_the_draw_still_checks():
    club = Club(3, start=False)
    by = {"campaign_id": club.id, "by": club.arbiter}
    line_up.assign_colours(hues={"p1": 1}, **by)
    assert [colour for _team, colour in seated(club)] == [1, 0, 2]
    with pytest.raises(Refused, match="both start"):
        line_up.assign_starts(starts={"p1": "holt", "p2": "holt"}, **by)
    line_up.assign_starts(starts={"p1": "holt"}, **by)
    club.start()

    assert club.island.players["p1"].hq == "holt"
    assert {player.hq for player in club.island.players.values()} == {"ash", "fen", "holt"}
    assert "chose the start of Red" in text_of(club, "p2", "landing_dice")
