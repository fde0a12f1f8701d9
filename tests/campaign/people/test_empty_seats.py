"""Seats that a person has left, or is away from."""

import pytest
from django.contrib import admin
from django.urls import reverse
from django.utils import timezone

from battles.outcome import Outcome
from battles.results import reporting
from battles.urban_war.opening import open_table
from campaign.arbiter import rulings
from campaign.models import Campaign
from campaign.people import cover, invitations, leaving, seats
from rulesets.island.rulings import AdjustPoints
from supplyline.refusal import Refused
from tests.campaign.archive.midgame import exported, imported
from tests.campaign.club import Club, new_user

pytestmark = pytest.mark.django_db


def page(club, who, name, *args):
    return club.client(who).get(reverse(name, args=[club.id, *args])).text


def remove(club, key, fate):
    leaving.remove(campaign_id=club.id, player_key=key, fate=fate, keep_order=True, by=club.arbiter)


def go_away(club, key):
    cover.set_cover(campaign_id=club.id, player_key=key, is_covered=True, by=club.user(key))


def give_points(club, key, amount):
    rulings.rule(
        campaign_id=club.id,
        turn_id=club.turn.pk,
        phase=club.turn.phase,
        ruling=AdjustPoints(key, amount),
        reason="Painted",
        by=club.arbiter,
    )


def red_meets_blue(players=2):
    club = Club(players)
    club.play(p1="scout bog", p2="scout elm")
    club.play(p1="scout dune", p2="scout dune")
    return club


@pytest.mark.parametrize("fate", ["bot", "withdrawn"])
def test_without_the_last_person_bots_play_one_turn_for_each_deadline(fate):
    club = Club(1, bots=2)
    remove(club, "p1", fate)
    club.work()
    assert (club.campaign.status, club.turn.number) == ("running", 1)
    assert "Only bots have ordered" in page(club, club.arbiter, "dashboard")
    club.campaign.turns.update(deadline=timezone.now())
    club.work()
    assert (club.campaign.status, club.turn.number) == ("running", 2)


def test_a_withdrawn_seat_is_given_no_points():
    club = Club(3)
    remove(club, "p3", "withdrawn")
    assert 'value="p3"' not in page(club, club.arbiter, "rulings")
    with pytest.raises(Refused, match="left the campaign for good"):
        give_points(club, "p3", 5)


@pytest.mark.parametrize("points_come", ["before the result", "in the retreats", "never"])
def test_a_win_does_not_wait_for_a_retreat(points_come):
    club = red_meets_blue()
    if points_come == "before the result":
        give_points(club, "p1", 100)
    club.settle("dune", "p1")
    if points_come == "in the retreats":
        give_points(club, "p1", 100)
        club.work()
    expected = ("running", "retreats") if points_come == "never" else ("over", "done")
    assert (club.campaign.status, club.turn.phase) == expected


def test_the_dashboard_marks_bots_and_cover():
    club = Club(2, bots=1)
    go_away(club, "p2")
    club.work()
    text = page(club, club.arbiter, "dashboard")
    assert (text.count(">bot</span>"), text.count(">a bot covers</span>")) == (1, 1)


def test_the_dashboard_leads_past_the_wait_for_an_absent_players_word():
    club = red_meets_blue()
    battle = club.battle("dune")
    reporting.report(
        battle_id=battle.pk, side_key="p1", outcome=Outcome(winner="p1"), by=club.user("p1")
    )
    go_away(club, "p2")
    assert "Settle it without waiting" in page(club, club.arbiter, "dashboard")


def test_the_cover_of_an_imported_seat_can_be_ended():
    club = Club()
    go_away(club, "p2")
    club = imported(exported(club))
    assert 'value="uncover"' in page(club, club.arbiter, "seat", "p2")
    club.client(club.arbiter).post(reverse("seat", args=[club.id, "p2"]), {"do": "uncover"})
    assert not club.campaign.players.get(key="p2").is_covered


def test_the_admin_counts_no_removed_seat(rf):
    club = Club(3, start=False)
    seats.remove_seat(campaign_id=club.id, player_key="p3", by=club.arbiter)
    listed = admin.site.get_model_admin(Campaign).get_queryset(rf.get("/"))
    assert listed.get(pk=club.id).seat_count == 2


def test_everyone_hears_when_a_seat_and_its_card_pass_to_another_account():
    club = red_meets_blue(3)
    battle = club.battle("dune")
    open_table(battle_id=battle.pk, scenario="sprawl", by=club.user("p1"))
    remove(club, "p2", "kept")
    invitations.accept(token=club.campaign.invitations.get().token, by=new_user("Second"))
    for key in ("p1", "p2", "p3"):
        letter = club.user(key).letters.get(subject__contains="changed hands")
        assert letter.message.paragraphs == ["Second took the seat of Blue."]
    assert 'id="moved"' in club.client("p1").get(reverse("table", args=[battle.pk])).text
