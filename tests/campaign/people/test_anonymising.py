import pytest
from django.apps import apps
from django.urls import reverse

from battles.lobby import games
from battles.lobby import seats as lobby
from battles.meetings import arranging
from battles.models import ArmyList, LogEntry, Table
from battles.outcome import Outcome
from battles.results import reporting
from battles.urban_war import moves
from campaign.consent import requests
from campaign.models import Campaign, ChatPost, Event, Member
from campaign.notifications.chat import outbox as chat
from campaign.people import invitations, leaving, members, seat_names, seats
from campaign.setup import options
from campaign.state.own_case import NeedsConsent
from supplyline.accounts.models import User
from supplyline.mail.enclosures import discard_loose
from supplyline.mail.mentions import plain
from supplyline.mail.messages import Message
from supplyline.mail.models import Letter, OptOut
from tests.campaign.club import Club, new_user, roster, small_chart
from tests.site_map import Names, Site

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
    reporting.report(battle_id=battle.pk, side_key="p2", outcome=won, by=zoe, note="A close one")

    game = games.host_game(
        by=zoe, name="Club night", scenario=Table.Scenario.SPRAWL, points_limit=300
    )
    for user, name in ((zoe, "Quaxie"), (club.arbiter, "Other")):
        force = roster("A", "B")
        lobby.join(battle_id=game.pk, token=game.join_token, by=user, name=name, roster=force)
    games.start(battle_id=game.pk, by=zoe)
    moves.name_markers(battle_id=game.pk, names=["Well"], by=zoe)
    ArmyList.objects.create(user=zoe, name="Quax's own", data={})
    OptOut.objects.create(address=zoe.email, kind="notice")
    assert {"battles.Side", "campaign.Event", "mail.Letter"} <= tables_holding("Quax")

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
    seat_names.rename(campaign_id=running.id, player_key="p3", name="Quax II", by=zoe)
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


def two_wills():
    """Will (p1) and Will Turner (p2) meet in battle."""
    club = Club()
    for key, name in (("p1", "Will"), ("p2", "Will Turner")):
        club.client(key).post(
            reverse("profile"), {"name": name, "language": "en", "time_zone": "UTC"}
        )
        club.users[key].refresh_from_db()
    club.play(p1="scout bog", p2="scout elm")
    club.play(p1="scout core", p2="scout core")
    return club, club.battle("core")


def test_nobody_elses_name_or_words_change():
    club, battle = two_wills()
    words = "Will you all bring terrain"
    options.change(campaign_id=club.id, values={"description": words}, by=club.arbiter)
    arranging.write(battle_id=battle.pk, text=words, by=club.users["p1"])
    Campaign.objects.update(chat_language="fr")
    will, turner = club.campaign.players.order_by("pk")
    chat.post(club.campaign, "post", lambda: Message(f"{will.name}, {turner.name}", [words]))

    delete(club, club.users["p1"])
    assert club.campaign.description == battle.remarks.get().text == words
    assert [side.name for side in battle.sides.all()] == ["Former player 1", "Will Turner"]
    remark = Letter.objects.get(kind="meeting", user=club.users["p2"]).message
    assert words in remark.paragraphs
    assert "Former player 1" in remark.subject
    report = Letter.objects.filter(user=club.arbiter)
    assert "Former player 1 and Will Turner meet in battle" in str([n.message for n in report])
    post = ChatPost.objects.get(key="post").message
    assert (post.subject, post.paragraphs) == ("Ancien joueur 1, Will Turner", [words])


def test_a_leaver_is_named_in_each_readers_language():
    club, battle = two_wills()
    User.objects.filter(pk=club.users["p1"].pk).update(language="ja")
    delete(club, club.users["p1"])
    for language, name in (("en", "Former player 1"), ("fr", "Ancien joueur 1")):
        User.objects.filter(pk=club.arbiter.pk).update(language=language)
        for path in (battle.get_absolute_url(), club.campaign.get_absolute_url()):
            page = club.client(club.arbiter).get(path).text
            assert name in page
            assert "@former" not in page


def test_what_the_first_release_stored_reads_whole_and_then_loses_the_name():
    club = Club()
    seat_names.rename(campaign_id=club.id, player_key="p1", name="Quax", by=club.arbiter)
    club.play(p1="scout bog", p2="scout elm")
    club.play(p1="scout core", p2="scout core")
    battle, client = club.battle("core"), club.client(club.arbiter)
    Event.objects.create(campaign_id=club.id, kind="unseated", data={"name": "Quax"})
    LogEntry.objects.create(battle=battle, kind="seat_taken", data={"name": "Quax"})
    LogEntry.objects.create(battle=battle, kind="ruled", data={"actor_name": "Quax"})
    for letter in Letter.objects.all():
        letter.body, letter.enclosure = plain(letter.whole_body), None
        del letter.body["is_marked"]
        letter.save()
    discard_loose()
    assert "removed the seat of Quax" in client.get(reverse("history", args=[club.id])).text
    assert "Quax, as referee" in client.get(battle.get_absolute_url()).text

    delete(club, club.users["p1"])
    assert tables_holding("Quax") == set()
    assert "The seat of Former player 1 moved" in client.get(battle.get_absolute_url()).text
    assert Letter.objects.filter(user=club.users["p2"]).exists()


def test_a_name_that_a_later_holder_chose_stays():
    club, heir = Club(), new_user("Heir")
    leaving.leave(campaign_id=club.id, fate="kept", by=club.users["p1"])
    invitations.accept(token=club.campaign.invitations.get().token, by=heir)
    seat_names.rename(campaign_id=club.id, player_key="p1", name="Crimson", by=heir)
    delete(club, club.users["p1"])
    assert heir.seats.get().name == "Crimson"
    assert (
        "Former player 1 is now Crimson"
        in club.client(heir).get(reverse("history", args=[club.id])).text
    )


def test_an_open_request_that_names_the_leaver_goes():
    club, zoe = Club(arbiter_plays=True), new_user("Zoë Quax")
    member = Member.objects.create(campaign_id=club.id, user=zoe, is_arbiter=True)
    with pytest.raises(NeedsConsent) as needed:
        members.demote(campaign_id=club.id, member_id=member.pk, by=club.arbiter)
    requests.ask(campaign_id=club.id, case=needed.value.case, by=club.arbiter)
    assert "campaign.ConsentRequest" in tables_holding("Quax")
    delete(club, zoe)
    assert tables_holding("Quax") == set()


def test_no_page_shows_a_leavers_name_or_the_key_in_its_place():
    site = Site(Names(players=("Maud", "Quax", "Inès", "Tom")))
    paths = site.paths() | site.other_states()
    for user in User.objects.filter(name="Quax"):
        delete(site.club, user)
    assert tables_holding("Quax") == set()
    telling, worded = set(), set()
    for name, path in paths.items():
        page = site.club.client(site.owner).get(path, follow=True).getvalue()
        if any(text.encode() in page for text in ("Quax", "@former", "\ufdd0")):
            telling.add(name)
        if b"Former player 2" in page:
            worded.add(name)
    assert telling == set()
    assert {"campaign", "history", "battle, settled"} <= worded
