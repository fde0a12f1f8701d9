import pytest
from django.apps import apps
from django.urls import reverse

from battles import results
from battles.lobby import games
from battles.lobby import seats as lobby
from battles.models import ArmyList, Table
from battles.outcome import Outcome
from battles.table import moves
from campaign import invitations, leaving, members, options, seats
from campaign.models import Campaign, Member
from supplyline.accounts.models import User
from supplyline.mail.models import OptOut
from tests.campaign.club import Club, new_user, roster, small_chart

pytestmark = pytest.mark.django_db


def tables_holding(text):
    return {
        model._meta.label
        for model in apps.get_models(include_auto_created=True)
        if text.lower() in str(list(model._base_manager.values_list())).lower()
    }


def delete(club, user, address=None):
    return club.client(user).post(reverse("delete_account"), {"address": address or user.email})


def test_no_table_keeps_the_name_or_the_address_and_the_history_still_reads():
    club, zoe = Club(1, start=False, chart=small_chart()), new_user("Zoë Quax")
    mine = {"campaign_id": club.id, "by": club.arbiter}
    [invited] = invitations.invite(addresses=[zoe.email], role="player", **mine)
    invitations.accept(token=invited.token, by=zoe, name="Warlord Quax", faction="VASA")
    club.users["p2"] = zoe
    member = Member.objects.get(user=zoe).pk
    members.make_arbiter(member_id=member, **mine)
    invitations.invite(campaign_id=club.id, addresses=["pal@example.org"], role="spectator", by=zoe)
    members.demote(member_id=member, **mine)
    club.start()
    first = "p1" if club.island.players["p1"].hq == "ash" else "p2"
    club.play(**{"p1": "scout elm", "p2": "scout elm", first: "scout bog"})
    club.play(p1="scout core", p2="scout core")
    battle = club.battle("core")
    won = Outcome(winner="p2")
    results.report(battle_id=battle.pk, side_key="p2", outcome=won, by=zoe, note="Zoë Quax wins")

    game = games.host_game(
        by=zoe, name="Zoë Quax's night", scenario=Table.Scenario.SPRAWL, points_limit=300
    )
    for user, name in ((zoe, "Quaxie"), (club.arbiter, "Other")):
        force = roster("A", "B")
        lobby.join(battle_id=game.pk, token=game.join_token, by=user, name=name, roster=force)
    games.start(battle_id=game.pk, by=zoe)
    moves.name_markers(battle_id=game.pk, names=["Well"], by=zoe)
    ArmyList.objects.create(user=zoe, name="Quax's own", data={})
    OptOut.objects.create(address=zoe.email, kind="notice")
    assert {"battles.Table", "campaign.Event", "mail.Letter"} <= tables_holding("Quax")

    assert delete(club, zoe, "other@example.org").status_code == 422
    assert delete(club, zoe).status_code == 302
    assert tables_holding("Quax") == tables_holding(zoe.email) == set()
    for path in (battle.get_absolute_url(), reverse("history", args=[club.id])):
        assert "Former player 2" in club.client("p1").get(path).text
    assert "Former player 1" in club.client(club.arbiter).get(reverse("table", args=[game.pk])).text
    club.settle("core", "p2")
    assert "core" in club.island.zones_of("p2")


def test_seats_given_up_earlier_lose_the_name_too():
    running, mustering, zoe = Club(), Club(start=False), new_user("Zoë Quax")
    for club in (running, mustering):
        seats.seat(club.campaign, name="Warlord Quax", faction="VASA", user=zoe)
    for text in ("Zoë Quax leads.", "A truce."):
        options.change(campaign_id=running.id, values={"description": text}, by=running.arbiter)
    leaving.leave(campaign_id=running.id, fate="kept", by=zoe)
    members.stop_watching(campaign_id=running.id, by=zoe)
    seats.remove_seat(campaign_id=mustering.id, player_key="p3", by=mustering.arbiter)
    delete(running, zoe)
    assert tables_holding("Quax") == set()


def test_a_sole_arbiter_must_first_hand_over_or_delete_the_campaign():
    club = Club(arbiter_plays=True)
    assert "only arbiter of Test isle" in delete(club, club.arbiter).text
    assert club.arbiter.seats.get().name == "Red"
    url = reverse("my_place", args=[club.id])
    for who, name in (("p2", "Test isle"), ("p1", "Another isle")):
        club.client(who).post(url, {"do": "delete", "name": name})
        assert Campaign.objects.exists()
    club.client("p1").post(url, {"do": "delete", "name": "test  isle"})
    club.agree()
    delete(club, club.arbiter)
    assert (Campaign.objects.count(), User.objects.get().name) == (0, "Blue")
