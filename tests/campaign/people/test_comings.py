import pytest
from django.urls import reverse

from campaign.models import Member, Order, Player
from campaign.people import cover, invitations, leaving, members, seats
from campaign.people.latecomers import land_latecomers
from campaign.state.position import Position
from campaign.turns import deadlines
from supplyline.refusal import Refused
from tests.campaign.club import Club, new_user

pytestmark = pytest.mark.django_db


def add(club, name, **more):
    with club.consent():
        seats.add_seat(campaign_id=club.id, name=name, faction="VASA", by=club.arbiter, **more)
    return club.campaign.players.latest("pk")


def remove(club, key, fate, keep_order=True):
    leaving.remove(
        campaign_id=club.id, player_key=key, fate=fate, keep_order=keep_order, by=club.arbiter
    )


def set_cover(club, key, is_covered=True):
    cover.set_cover(campaign_id=club.id, player_key=key, is_covered=is_covered, by=club.user(key))
    club.work()


def call_time(club):
    turn = club.turn
    with club.consent():
        deadlines.resolve_now(
            campaign_id=club.id, turn_id=turn.pk, phase=turn.phase, by=club.arbiter
        )
    club.work()


def meet_in_the_core(club):
    club.play(p1="scout bog", p2="scout elm")
    club.play(p1="scout core", p2="scout core")


def page(club, who, name, *args):
    return club.client(who).get(reverse(name, args=[club.id, *args]))


def subjects(user):
    return " | ".join(user.letters.values_list("subject", flat=True))


@pytest.mark.parametrize("open_orders", [False, True])
def test_an_invited_latecomer_lands_at_once_far_from_the_others(open_orders):
    club, ann = Club(open_orders=open_orders), new_user("Ann")
    club.order(club.turn.initiative[0])
    link = invitations.make_link(campaign_id=club.id, role="player", by=club.arbiter)
    club.client(ann).post(invitations.path_of(link), {"name": "Ann", "faction": "VASA"})
    club.users["p3"], turn = ann, club.turn
    assert club.island.zones_of("p3") == ["holt"]
    assert (turn.initiative[-1], turn.opening["layout"]["players"]["p3"]["hq"]) == ("p3", "holt")
    assert "you have landed" in subjects(ann)
    club.play(p3="scout glen")
    assert club.island.zones_of("p3") == ["glen", "holt"]


def test_during_battles_a_latecomer_waits_for_the_next_turn():
    club = Club()
    meet_in_the_core(club)
    for zone in ("core", "ash", "bog", "nowhere"):
        with pytest.raises(Refused, match="only in an empty zone"):
            add(club, "Late", zone=zone)
    add(club, "Late", zone="isle", is_own=True)
    add(club, "Robot", is_bot=True)
    club.enlist("p3", "Scout")
    assert "You land when the next turn opens" in page(club, "p3", "campaign").text
    for name in ("dashboard", "people", "history", "my_place"):
        assert page(club, "p3", name).status_code == 200
    fought = club.turn
    club.settle("core", "p1")
    call_time(club)
    fought.refresh_from_db()
    assert set(club.turn.initiative) == set(club.turn.opening["lists"]) == {"p1", "p2", "p3", "p4"}
    assert set(fought.closing["lists"]) == {"p1", "p2"}
    assert club.island.players["p3"].hq == "isle"
    assert club.turn.orders.get().player.key == "p4"


def test_a_full_island_refuses_and_a_restored_one_lands_its_latecomers_again():
    club = Club()
    before = club.island
    for n in range(6):
        add(club, f"Late {n}")
    with pytest.raises(Refused, match="No zone is free"):
        add(club, "One too many")
    landed = club.island
    remove(club, "p8", "withdrawn")
    position = Position(club.campaign)
    island, events = land_latecomers(position, before)
    position.save()
    assert len(events) == 5
    assert club.island == island
    assert island.players == {key: p for key, p in landed.players.items() if key != "p8"}


@pytest.mark.parametrize("keep", [True, False])
def test_an_arbiter_who_plays_replaces_a_rival_and_sees_nothing_of_theirs(keep):
    club = Club(3, arbiter_plays=True)
    club.enlist("p2", "Secret Sniper")
    club.order("p2", "scout elm")
    url = reverse("seat", args=[club.id, "p2"])
    form = {"do": "remove", "fate": "kept"}
    assert club.client("p3").post(url, form).status_code == 403
    assert club.client("p1").post(url, form).status_code == 422  # the order needs a choice
    club.client("p1").post(url, {**form, "order": "keep" if keep else "clear"})
    club.agree()
    assert Order.objects.exists() == keep
    for who in ("p1", "p2"):
        assert page(club, who, "detachment", "p2").status_code == 403
    with pytest.raises(Refused):
        club.enlist("p2", "Nobody")
    token = club.campaign.invitations.get().token
    leaving.leave(campaign_id=club.id, fate="bot", by=club.arbiter)
    with pytest.raises(Refused, match="played another seat"):
        invitations.accept(token=token, by=club.arbiter)
    heir = new_user()
    invitations.accept(token=token, by=heir)
    assert "Secret Sniper" in page(club, heir, "detachment", "p2").text
    assert bool(club.sight(heir).my_order) == keep
    assert "no longer have a seat" in subjects(club.user("p2"))


def test_an_emptied_side_passes_to_the_replacement_and_never_to_the_arbiter():
    club = Club()
    club.enlist("p2", "Secret Sniper")
    meet_in_the_core(club)
    remove(club, "p2", "kept")
    battle, heir = club.battle("core"), new_user()
    for who in (club.arbiter, "p2"):
        assert "Secret Sniper" not in club.client(who).get(battle.get_absolute_url()).text
    invitations.accept(token=club.campaign.invitations.get().token, by=heir)
    assert battle.sides.get(key="p2").must_confirm
    assert "Secret Sniper" in club.client(heir).get(battle.get_absolute_url()).text


def test_withdrawing_concedes_and_the_last_player_in_wins():
    club = Club()
    meet_in_the_core(club)
    remove(club, "p2", "withdrawn")
    with pytest.raises(Refused, match="last player"):
        remove(club, "p1", "withdrawn")
    club.work()
    assert club.battle("core").settled_by == "conceded"
    assert club.island.owners == dict.fromkeys(("ash", "bog", "core"), "p1")
    assert Player.objects.get(has_won=True).key == "p1"
    assert "Blue is withdrawn" in page(club, "p1", "history").text


def test_a_zone_won_just_before_withdrawing_is_nobodys():
    club = Club(3)
    meet_in_the_core(club)
    cover.set_cover(campaign_id=club.id, player_key="p1", is_covered=True, by=club.arbiter)
    deadlines.pause(campaign_id=club.id, by=club.arbiter)
    club.settle("core", "p2")
    remove(club, "p2", "withdrawn")
    deadlines.resume(campaign_id=club.id, by=club.arbiter)
    club.work()
    assert club.island.owners == {"ash": "p1", "bog": "p1", "holt": "p3"}
    assert sorted(club.turn.initiative) == ["p1", "p3"]


def test_a_players_own_order_overrides_the_bot_that_covers():
    club = Club()
    set_cover(club, "p1")
    assert Order.objects.get().by_bot
    club.order("p1", "fortify ash")
    club.play()
    assert club.island.fortified == {"ash"}
    set_cover(club, "p2")
    assert club.turn.number == 2  # with everyone away, the turn waits for its deadline
    set_cover(club, "p1", False)
    call_time(club)
    assert club.sight("p1").awaited == ["p1"]


def test_a_covered_player_agrees_to_auto_resolve():
    club = Club()
    meet_in_the_core(club)
    set_cover(club, "p1")
    assert not club.battle("core").is_settled
    set_cover(club, "p2")
    assert club.battle("core").settled_by == "dice"


def test_missed_turns_in_a_row_bring_a_warning_and_then_a_bot():
    club = Club(cover_after=2)
    for misses in (True, False, True, True):
        assert not Player.objects.filter(state="covered").exists()
        club.order("p1")
        call_time(club) if misses else club.play()
    assert Player.objects.get(state="covered").key == "p2"
    told = subjects(club.user("p2"))
    assert (told.count("you missed a turn"), told.count("a bot is covering")) == (2, 1)


def test_a_campaign_always_keeps_an_arbiter():
    club = Club()
    watcher, red = club.add_member(), club.user("p1")
    ids = dict(Member.objects.values_list("user", "pk"))
    first = {"campaign_id": club.id, "by": club.arbiter}
    spare = invitations.make_link(role="arbiter", **first)
    for write in (members.demote, members.hand_over):
        with pytest.raises(Refused, match="needs an arbiter"):
            write(member_id=ids[club.arbiter.pk], **first)
    with pytest.raises(Refused, match="not a spectator"):
        members.remove_spectator(member_id=ids[red.pk], **first)
    members.remove_spectator(member_id=ids[watcher.pk], **first)
    url = reverse("my_place", args=[club.id])
    club.client(club.arbiter).post(url, {"do": "hand_over", "heir": ids[red.pk]})
    with pytest.raises(Refused, match="withdrawn"):
        invitations.accept(token=spare.token, by=club.arbiter)
    for who in (club.arbiter, red):
        club.client(who).post(url, {"do": "stop_watching"})
    assert dict(Member.objects.values_list("user__name", "is_arbiter")) == {
        "Red": True,
        "Blue": False,
    }
