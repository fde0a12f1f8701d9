from datetime import timedelta

import pytest
from django.urls import reverse
from pytest_django.asserts import assertContains, assertNotContains

from battles.models import Battle
from battles.outcome import Outcome
from battles.results import preparations, reporting
from campaign.arbiter import event_battles
from campaign.reports import history
from campaign.setup import options
from campaign.turns import deadlines
from supplyline.mail.models import Letter
from supplyline.refusal import Refused
from tests.campaign.club import Club
from tests.campaign.steps import call, now

pytestmark = pytest.mark.django_db


def told(club):
    return [line.text for line in history.lines_of(club.campaign, club.campaign.events.all())]


def subjects(club, key):
    return list(Letter.objects.filter(user=club.user(key)).values_list("subject", flat=True))


def contested_core(**settings):
    club = Club(3, **settings)
    club.enlist("p2", "Ann", "Bo", "Cy")
    club.play(p1="scout bog", p2="scout elm")
    club.play(p1="scout core", p2="scout core")
    return club


def test_one_called_during_the_orders_opens_with_the_battles_and_the_lists_of_that_moment():
    club = Club(3, is_metropolis=True)
    call(club, "glen")
    call(club, "glen")
    assert subjects(club, "p2").count("Test isle: an event battle for Glen") == 1
    assert not Battle.objects.exists()
    page = club.client("p2").get(reverse("campaign", args=[club.id]))
    assertContains(page, "Sprawl Splash for Glen")
    club.enlist("p1", "Late")
    club.play(p3="scout glen")
    battle = club.battle("glen")
    assert (battle.deadline, battle.is_metropolis) == (club.turn.deadline, True)
    assert battle.sides.get(key="p1").detachment_force.models[0].name == "Late"
    options.change(campaign_id=club.id, values={"is_metropolis": False}, by=club.arbiter)
    assert not club.battle("glen").is_metropolis

    club.settle("glen", "p1")
    island = club.island
    assert (island.owners["glen"], club.turn.number) == ("p1", 2)
    assert [player.at for player in island.players.values()] == ["ash", "fen", "holt"]
    assert {
        "Arbiter called Red, Blue and Green to a Sprawl Splash, with Glen as the prize.",
        "Red beat Blue and Green in the event battle for Glen.",
        "Red took Glen from Green.",
        "Green retreated from Glen to Holt.",
    } <= set(told(club))


def test_a_zone_can_be_both_contested_and_a_prize():
    club = contested_core()
    ordinary = club.battle("core")
    preparations.lock_list(battle_id=ordinary.pk, side_key="p2", by=club.user("p2"))
    call(club, "core", "p2 p3")
    event = club.battle("core")
    with pytest.raises(Refused, match="locked"):
        club.enlist("p2", "Other")
    assert len({str(b.sides.get(key="p2").detachment) for b in (ordinary, event)}) == 1
    assert event.seed != ordinary.seed

    pages = [reverse(name, args=[club.id]) for name in ("campaign", "dashboard", "sheet")]
    for path in (*pages, club.turn.get_absolute_url()):
        page = club.client(club.arbiter).get(path)
        assertContains(page, "Event battle<", count=1)
        for battle in (ordinary, event):
            assertContains(page, f'href="{battle.get_absolute_url()}"')

    zones = club.client("p1").get(pages[0]).context["map"]
    assert (zones.count('class="prize"'), zones.count('class="battle"')) == (1, 1)

    club.settle("core", "p3", p2=["2"])
    assert "core" not in club.island.owners
    outcome = Outcome(winner="p1", casualties={"p2": {"1": ()}})
    reporting.rule(battle_id=ordinary.pk, outcome=outcome, by=club.arbiter)
    club.work()
    assert club.island.owners["core"] == "p3"
    assert [m.state for m in club.island.players["p2"].models.values()] == [
        *("casualty", "casualty", "fit")
    ]
    assert club.sight("p1").awaited == ["p1", "p2"]


def test_a_late_call_moves_the_deadline_and_then_the_policy_applies(time_machine):
    time_machine.move_to("2030-01-01 12:00Z", tick=False)
    club = contested_core()
    first = club.turn.deadline
    time_machine.shift(timedelta(days=13))
    deadlines.resolve_now(**now(club))
    call(club, "dune")
    club.work()
    assert club.battle("dune").deadline == club.turn.deadline == first + timedelta(days=13)
    time_machine.shift(timedelta(days=14))
    club.work()
    battle = club.battle("dune")
    assert (battle.settled_by, battle.outcome.winner) == ("dice", club.island.owners["dune"])


def test_it_can_be_called_off_until_it_has_a_report():
    club = Club(3)
    for zone in ("core", "dune", "elm"):
        call(club, zone)
    event_battles.call_off(zone="elm", **now(club))
    club.play()
    assert [battle.zone for battle in club.sight("p1").battles] == ["core", "dune"]
    outcome = Outcome(winner="p1")
    battle = club.battle("core")
    reporting.report(battle_id=battle.pk, side_key="p1", outcome=outcome, by=club.user("p1"))
    with pytest.raises(Refused, match="too late"):
        event_battles.call_off(zone="core", **now(club))
    club.settle("core")
    club.client(club.arbiter).post(
        reverse("call_off", args=[club.id, "dune"]), {"turn": club.turn.pk, "phase": "battles"}
    )
    club.work()
    assert (club.turn.number, Battle.objects.count()) == (2, 1)
    assert "Test isle: the event battle for Dune is off" in subjects(club, "p3")
    assert "Arbiter called off the event battle for Dune." in told(club)


def test_it_lapses_if_the_founder_walks_back_into_the_prize():
    club = Club(4)
    club.play(p4="scout dune")
    club.play(p1="scout isle")
    club.settle("isle", "p1")
    call(club, "isle", "p2 p3")
    club.play(p1="fall_back ash", p4="scout isle")
    assert (club.turn.number, club.island.owners["isle"]) == (4, "p4")
    assert "The event battle for Isle is off: its prize or its players have gone." in told(club)


def test_a_bad_call_is_refused_with_its_cause():
    club = Club(3)
    call(club, "core")
    for zone, players, more, cause in (
        ("ash", "p1 p2", {}, "founder"),
        ("atlantis", "p1 p2", {}, "no such zone"),
        ("core", "p1 p2", {}, "already the prize"),
        ("bog", "p1 p1", {}, "2 to 9 players, and you chose 1"),
        ("bog", "p1 p9", {}, "still in"),
        ("bog", "p1 p2", {"scenario": "chess"}, "scenarios"),
        ("bog", "p1 p2", {"by": club.user("p1")}, "Only an arbiter"),
        ("bog", "p1 p2", {"phase": "battles"}, "Too late"),
    ):
        with pytest.raises(Refused, match=cause):
            call(club, zone, players, **more)


def test_the_form_is_the_arbiters_keeps_what_was_chosen_and_warns_of_an_unusual_number():
    club = Club(3)
    url, client = reverse("call_event", args=[club.id]), club.client(club.arbiter)
    sent = {"turn": club.turn.pk, "phase": "orders", "scenario": "sprawl", "zone": "core"}
    for path in (url, reverse("call_off", args=[club.id, "core"])):
        assert club.client("p1").post(path, sent).status_code == 403
    assertNotContains(client.get(url), 'value="ash"')
    page = client.post(url, {**sent, "players": ["p1"]})
    assertContains(page, 'value="core" selected', status_code=422)
    page = client.post(url, {**sent, "players": ["p1", "p2"]}, follow=True)
    assertContains(page, "made for 4 to 7 players, and this one has 2.")
    assertContains(page, "Call off the event battle for Core")
