"""A list is never lost: not by going back, by an import, or by a change of hands."""

from random import Random

import pytest
from django.urls import reverse

from battles.models import ArmyList
from battles.results import preparations
from campaign.arbiter import undo
from campaign.armies import detachments
from campaign.models import Campaign, Member, Player, SupplyLine
from campaign.people import leaving, seats
from campaign.state import snapshots
from campaign.state.position import Position
from campaign.turns import deadlines, retreats
from supplyline.mail.models import Letter
from supplyline.mail.rendering import as_email
from supplyline.refusal import Refused
from tests.campaign.arbiter.going_back import at_war, go_back, here, live, play_at_random
from tests.campaign.archive.midgame import exported, imported
from tests.campaign.club import Club, new_user

pytestmark = pytest.mark.django_db


def models(club, key, garrison=False):
    return Position(club.campaign).force(key, garrison=garrison).models


def names(club, key, garrison=False):
    return [model.name for model in models(club, key, garrison)]


def library(user):
    return [[m.name for m in kept.roster.models] for kept in ArmyList.objects.filter(user=user)]


def preview(club, number):
    url = reverse("roll_back", args=[club.id, live(club, number).pk])
    return club.client(club.arbiter).get(url)


def at_stake(club, number):
    return [each.player for each in preview(club, number).context["preview"].lists]


def lose_the_core(club):
    """Blue's Cy is a casualty as turn 4 opens."""
    club.settle("core", "p1", p2=["1"])
    who = {"campaign_id": club.id, "player_key": "p2", "by": club.user("p2")}
    retreats.choose(turn_id=club.turn.pk, zone="fen", **who)
    club.work()


def besieged(*listed):
    """Gold takes Red's HQ in turn 2, while Red is away in bog."""
    club = Club(4)
    if listed:
        club.enlist("p1", *listed)
        club.enlist("p1", "Guard", garrison=True)
    club.play(p1="scout bog")
    club.play(p4="scout ash")
    club.settle("ash", "p4")
    return club


def test_restarting_turn_1_keeps_every_list_and_a_latecomers():
    club = Club()
    club.enlist("p1", "Ann", "Bob")
    club.enlist("p1", "Gus", garrison=True)
    club.users["p3"] = new_user()
    seats.seat(club.campaign, name="Late", faction="VASA", user=club.user("p3"))
    club.enlist("p3", "Zed")
    assert "Every list stays as it is written." in preview(club, 1).text
    for _ in range(2):
        go_back(club, 1)
        kept = [names(club, "p1"), names(club, "p1", True), names(club, "p3")]
        assert kept == [["Ann", "Bob"], ["Gus"], ["Zed"]]
    assert not ArmyList.objects.exists()


def test_a_list_written_in_supply_stays_and_later_wounds_go():
    club = at_war()
    club.enlist("p2", "Cy", "Eve")
    club.settle("core", "p1", p2=["1", "3"])
    go_back(club, 2)
    assert [(m.key, m.name, m.state) for m in models(club, "p2")] == [
        ("1", "Cy", "fit"),
        ("3", "Eve", "fit"),
    ]


def test_a_list_rewritten_after_a_battle_stays_with_the_wounds_of_that_time():
    club = at_war()
    lose_the_core(club)
    club.play()
    club.enlist("p2", "Cy", "Eve")
    go_back(club, 4)
    assert [(m.name, m.state) for m in models(club, "p2")] == [("Cy", "casualty"), ("Eve", "fit")]


def test_a_dropped_casualty_comes_back_and_the_later_list_goes_to_the_library():
    club = at_war()
    lose_the_core(club)
    assert at_stake(club, 4) == []
    club.play()
    unwritten = preview(club, 4).context["preview"]
    club.enlist("p2", "Di", "Eve")
    assert preview(club, 4).context["preview"] == unwritten
    assert at_stake(club, 4) == ["Blue"]
    go_back(club, 4)
    assert [(m.name, m.state) for m in models(club, "p2")] == [("Cy", "casualty"), ("Di", "fit")]
    assert library(club.user("p2")) == [["Di", "Eve"]]
    club.play()
    club.enlist("p2", "Gus")
    assert models(club, "p2")[0].key == "3"  # Eve's number, and so her dice


def test_lists_that_were_frozen_go_back():
    club = besieged("Ann")
    club.play(p1="scout ash", p4="fall_back isle")
    club.play()
    club.enlist("p1", "Eve")
    club.enlist("p1", "Watch", garrison=True)
    assert at_stake(club, 3) == ["Red"]
    assert "Had no supply then" in preview(club, 3).text
    go_back(club, 3)
    assert (names(club, "p1"), names(club, "p1", True)) == (["Ann"], ["Guard"])
    assert library(club.user("p1")) == [["Eve"], ["Watch"]]


def test_an_undone_result_brings_back_only_the_detachments_that_fought():
    club = at_war(players=3)
    battle = club.battle("core")
    lose_the_core(club)
    club.play()
    club.enlist("p2", "Eve")
    club.enlist("p2", "Gus", garrison=True)
    club.enlist("p3", "Zed")
    page = club.client(club.arbiter).get(reverse("undo", args=[club.id, battle.pk]))
    assert [each.player for each in page.context["preview"].lists] == ["Red", "Blue"]
    undo.undo_result(battle_id=battle.pk, reason="Mistyped", by=club.arbiter, **here(club))
    assert (names(club, "p2"), library(club.user("p2"))) == (["Cy", "Di"], [["Eve"]])
    assert (names(club, "p2", True), names(club, "p3")) == (["Gus"], ["Zed"])
    assert not library(club.user("p1"))


def hurts(force):
    return {
        m.key: (m.state, m.arm, m.leg) for m in force if (m.state, m.arm, m.leg) != ("fit", 0, 0)
    }


@pytest.mark.parametrize("seed", range(2))
def test_no_rollback_or_restart_loses_a_list_or_a_wound(seed):
    club, rng = Club(4, points_to_win=30), Random(seed)
    lists = [(key, garrison) for key in club.users for garrison in (False, True)]
    rewinds = 0
    for step in range(14):
        for key, garrison in rng.sample(lists, 4):
            player = club.campaign.players.get(key=key)
            if not detachments.why_frozen(club.campaign, player, garrison=garrison):
                club.enlist(key, *rng.sample("ABCDEF", rng.randint(2, 4)), garrison=garrison)
        if step % 4 != 3 and club.campaign.status == "running":
            play_at_random(club, f"{seed} / {step}")
            continue
        rewinds += 1
        number = rng.randint(max(1, club.turn.number - 2), club.turn.number)
        then, named = snapshots.read(club.id, live(club, number).opening), at_stake(club, number)
        written = {each: names(club, *each) for each in lists}
        go_back(club, number)
        for (key, garrison), before in written.items():
            if names(club, key, garrison) != before:
                assert before in library(club.user(key))
                assert club.user(key).name in named
        for key in club.users:
            assert hurts(models(club, key)) == hurts(then.lists[key].detachment.models)
    assert rewinds >= 3


@pytest.mark.parametrize("seed", range(2))
def test_no_mix_of_imports_takeovers_and_rollbacks_loses_a_list_or_leaves_a_bot_without(seed):
    club, rng = Club(4, points_to_win=30), Random(seed)
    lists = [(key, garrison) for key in club.users for garrison in (False, True)]
    steps = ["import", "takeover", "takeover", "restart", "back", "back", *["play"] * 4]
    rng.shuffle(steps)
    for n, step in enumerate(steps):
        for key, garrison in rng.sample(lists, 3):
            player = club.campaign.players.get(key=key)
            if player.user and not detachments.why_frozen(club.campaign, player, garrison=garrison):
                club.enlist(key, *rng.sample("ABCDEF", rng.randint(2, 4)), garrison=garrison)
        written, source = {each: names(club, *each) for each in lists}, club
        if step == "play":
            play_at_random(club, f"{seed} / {n}")
        elif step == "takeover":
            leaving.leave(campaign_id=club.id, fate="bot", by=club.user(rng.choice(humans(club))))
        elif step == "import":
            club = reseated(imported(exported(source)), humans(source))
        else:
            go_back(club, club.turn.number if step == "restart" else 1 + n % club.turn.number)
        for (key, garrison), before in written.items():
            if key not in humans(club):
                assert names(club, key, garrison), (steps[: n + 1], key)
            elif step == "import":  # an unseen list stays behind, and may be entered again
                assert names(source, key, garrison) == before
                player = club.campaign.players.get(key=key)
                if not names(club, key, garrison):
                    assert not detachments.why_frozen(club.campaign, player, garrison=garrison)
            elif before and names(club, key, garrison) != before:
                assert before in library(club.user(key)), (steps[: n + 1], key)


def humans(club):
    return sorted(club.campaign.players.exclude(state="bot").values_list("key", flat=True))


def reseated(copy, keys):
    for key in keys:
        copy.users[key] = new_user()
        copy.campaign.players.filter(key=key).update(user=copy.user(key))
        Member.objects.create(campaign_id=copy.id, user=copy.user(key))
    deadlines.resume(campaign_id=copy.id, by=copy.arbiter)
    return copy


def bot_lists(club, key):
    return bool(names(club, key)), bool(names(club, key, True))


def test_a_bot_has_both_lists_after_an_import_and_after_a_rollback():
    club = Club(1, bots=1)
    Player.objects.filter(campaign=club.id, key="p2").update(state="played")  # the test steers it
    club.campaign.turns.get().orders.all().delete()
    club.play(p1="scout bog", p2="scout elm")
    club.play(p1="scout core", p2="scout core")
    club.settle("core", "p1")
    Player.objects.filter(campaign=club.id, key="p2").update(state="bot")
    copy = imported(exported(club))
    assert bot_lists(copy, "p2") == (True, True)
    go_back(copy, 1)
    assert bot_lists(copy, "p2") == (True, True)


def test_a_bot_of_a_finished_import_has_its_lists_when_play_goes_on():
    club = Club(1, bots=1, turn_limit=1)
    club.play()
    assert club.campaign.status == Campaign.Status.OVER
    copy = imported(exported(club))
    go_back(copy, 1)
    assert bot_lists(copy, "p2") == (True, True)


def test_a_bot_that_takes_over_gets_each_list_that_is_missing_and_keeps_it():
    club = Club(3)
    club.enlist("p3", "Zed")
    club.play(p1="scout bog", p2="scout elm")
    club.play(p1="scout core", p2="scout core")
    for key in ("p2", "p3"):
        leaving.leave(campaign_id=club.id, fate="bot", by=club.user(key))
    assert club.battle("core").sides.get(key="p2").detachment_force.models
    go_back(club, 1)
    assert [bot_lists(club, key) for key in ("p2", "p3")] == [(True, True)] * 2
    assert names(club, "p3") == ["Zed"]


def test_a_first_list_may_be_entered_while_cut_off_and_is_then_frozen():
    club = besieged()
    club.play()
    page = club.client("p1").get(reverse("rebuild", args=[club.id, "p1", "detachment"]))
    assert page.status_code == 200
    club.enlist("p1", "Ann")
    with pytest.raises(Refused, match="frozen"):
        club.enlist("p1", "Bob")
    go_back(club, 3)
    assert names(club, "p1") == ["Ann"]


def test_a_withheld_list_may_be_entered_again_while_cut_off():
    club = Club()
    club.enlist("p1", "Ann")
    SupplyLine.objects.update(is_supplied=False)
    copy = reseated(imported(exported(club)), ["p1"])
    assert names(copy, "p1") == []
    copy.enlist("p1", "Ann")
    assert names(copy, "p1") == ["Ann"]


def test_the_battle_asks_for_a_first_list_and_takes_it_even_once_locked():
    club = Club()
    club.enlist("p2", "Cy")
    club.play(p1="scout bog", p2="scout elm")
    club.play(p1="scout core", p2="scout core")
    battle = club.battle("core")

    def is_asked(key):
        return "Enter your list" in club.client(key).get(battle.get_absolute_url()).text

    assert (is_asked("p1"), is_asked("p2")) == (True, False)
    preparations.declare_played(battle_id=battle.pk, by=club.user("p2"))
    assert is_asked("p1")
    club.enlist("p1", "Ann")
    assert not is_asked("p1")
    club.settle("core", "p2", p1=["1"])
    assert models(club, "p1")[0].state == "casualty"


def test_lists_are_frozen_from_the_moment_the_hq_falls():
    club = besieged("Ann")
    for garrison in (False, True):
        with pytest.raises(Refused, match="HQ has fallen"):
            club.enlist("p1", "Eve", garrison=garrison)
    for url in (reverse("detachment", args=[club.id, "p1"]), club.campaign.get_absolute_url()):
        page = club.client("p1").get(url).text
        assert "Cut off" in page
        assert "In supply</span>" not in page


def test_the_letter_says_what_the_fall_of_the_hq_costs():
    club = besieged("Ann")
    cost = "Your HQ in Ash has fallen. Until you retake it, you lose 3 points"
    told = [letter.user for letter in Letter.objects.all() if cost in as_email(letter).body]
    assert told == [club.user("p1")]


def test_a_player_with_no_list_is_asked_at_home_and_in_the_letter_of_their_battle():
    club = Club(start=False)
    club.enlist("p2", "Cy")

    def asked(url):
        return [key for key in club.users if "no list yet" in club.client(key).get(url).text]

    assert asked("/") == asked(club.campaign.get_absolute_url()) == ["p1"]
    club.start()
    club.play(p1="scout bog", p2="scout elm")
    club.play(p1="scout core", p2="scout core")
    calls = Letter.objects.filter(subject__contains="a battle to fight")
    assert [c.user for c in calls if "no list yet" in as_email(c).body] == [club.user("p1")]
    club.enlist("p1", "Ann")
    assert asked("/") == []
