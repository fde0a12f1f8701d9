"""A campaign's battle played at the table, from the detachments to the next injury rolls."""

import re
from contextlib import nullcontext
from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone
from pytest_django.asserts import assertContains, assertNotContains, assertRedirects

from battles.core.table_seating import game_of, outcome_at
from battles.meetings import arranging
from battles.models import Battle, Table
from battles.outcome import Outcome
from battles.results import preparations, reporting
from battles.urban_war import ending, moves, opening
from campaign.arbiter import event_battles
from campaign.models import Fighter, Injury
from rulesets.island.state import Condition, wounds
from rulesets.urban_war.game import Answers
from supplyline.mail.models import Letter
from supplyline.refusal import Refused
from tests.campaign.club import Club
from tests.campaign.steps import call, now

pytestmark = pytest.mark.django_db

SIDES = ("p1", "p2", "p3", "p4")


def red_is_cut_off_and_hurt():
    """In turn 3, with a Sprawl Splash for Glen. Red's Ann limps and Cy is dead."""
    # Any plain injury roll is a leg wound, and any with the circumstance is death.
    table = {"dead_up_to": 0, "arm_up_to": 0, "leg_up_to": 10}
    club = Club(4, circumstances=[{"name": "Burnt", "modifier": -10}], **table)
    club.enlist("p1", "Ann", "Bo", "Cy", "Di")
    club.enlist("p2", "Eve", "Fay")
    club.play(p1="scout bog", p4="scout dune")
    club.play(p1="scout core")
    fighters = Fighter.objects.filter(player__key="p1")
    fighters.filter(name="Ann").update(state="casualty", profile={"move": 4})
    fighters.filter(name="Cy").update(state="casualty", modifier=-10)
    call(club, "glen", " ".join(SIDES))
    club.play(p4="scout bog")
    return club


@pytest.mark.parametrize(
    ("holders", "claimant", "owner", "allies"),
    [
        pytest.param(["p2"], None, "p2", (), id="sole winner"),
        pytest.param(["p2", "p3"], "p3", "p3", ("p2",), id="claimant"),
        pytest.param(["p2", "p3"], "", None, (), id="draw"),
    ],
)
def test_the_result_reaches_the_map_and_the_injury_rolls(holders, claimant, owner, allies):
    club = red_is_cut_off_and_hurt()
    battle = club.battle("glen")
    host = {"battle_id": battle.pk, "by": club.user("p1")}
    seat = {key: {**host, "side_key": key, "by": club.user(key)} for key in SIDES}
    table = opening.open_table(scenario="sprawl", **host)
    sides = list(battle.sides.all())
    assert [f.name for f in game_of(table, sides).team("p1").figures] == ["Ann", "Bo", "Di"]
    assert sides[0].detachment_force.living[0].move == 3

    answers = Answers(count=4, commander="d1", command=5)
    for key, starters in zip(SIDES, (["d2"], [], [], []), strict=True):
        moves.muster(answers=answers, starters=starters, **seat[key])
    moves.end_turn(turn=0, **host)
    assertContains(club.client("p1").get(reverse("table", args=[battle.pk])), "−1 Move")
    for model in ("d1", "d2"):
        moves.wound(model=model, harm=1, **seat["p1"])
    ending.score_now(**host)
    for key in SIDES[1:]:
        counts = [int(key in holders and marker == table.cards[key]) for marker in (1, 2, 3, 4)]
        ending.count(counts=counts, **seat[key])
    ending.reveal(**host)
    ending.tick(ticks={"d2": [0]}, **seat["p1"])
    table.refresh_from_db()
    if claimant is not None:
        assert outcome_at(game_of(table, sides), battle, sides) is None
        ending.name_winner(winner=claimant, **host)
        table.refresh_from_db()
    seen = ending.seal_of(outcome_at(game_of(table, sides), battle, sides))
    for key in SIDES:
        assert club.sight(key).turn.number == 3
        ending.send_result(battle_id=battle.pk, seen=seen, by=club.user(key))
        club.work()

    assert (club.turn.number, club.island.owners.get("glen")) == (4, owner)
    assert club.battle("glen").outcome.allies == allies
    club.play()
    rolls = Injury.objects.filter(turn__number=4).order_by("name")
    assert list(rolls.values_list("name", "modifier")) == [("Ann", 0), ("Bo", -10)]
    assert list(club.island.players["p1"].models.values()) == [
        *(Condition(marks=wounds(leg=2)), Condition("dead"), Condition("dead"), Condition())
    ]


def test_the_sides_open_the_table_from_the_battle_and_reach_it_from_the_map():
    club = Club(3)
    call(club, "core", "p1 p2")
    club.play()
    battle, red = club.battle("core"), club.client("p1")
    act, table = (
        reverse("battle_act", args=[battle.pk, "table"]),
        reverse("table", args=[battle.pk]),
    )
    page = red.get(battle.get_absolute_url())
    assertContains(page, "Play Sprawl Splash")
    assertNotContains(page, "Track casualties")
    assert red.post(act, {"scenario": "open"}).status_code == 422
    assert club.client("p3").post(act, {"scenario": "sprawl"}).status_code == 403
    assertRedirects(red.post(act, {"scenario": "sprawl"}), table)
    for path in (battle.get_absolute_url(), club.campaign.get_absolute_url()):
        assertContains(club.client("p2").get(path), f'href="{table}"')

    event_battles.call_off(zone="core", **now(club))
    assert not (Battle.objects.exists() or Table.objects.exists())


def test_a_contested_zones_sides_choose_their_scenario():
    club = Club(4)
    club.play(p1="scout isle")
    battle, red = club.battle("isle"), club.client("p1")
    page = red.get(battle.get_absolute_url())
    assertContains(page, "Play Sprawl Splash")
    assertContains(page, "Track casualties at the table")
    for scenario in ("sprawl", "open"):
        red.post(reverse("battle_act", args=[battle.pk, "table"]), {"scenario": scenario})
        assert Table.objects.get().scenario == scenario


def test_a_game_that_was_scored_but_never_sent_stands_at_the_deadline():
    club = red_is_cut_off_and_hurt()
    host = {"battle_id": club.battle("glen").pk, "by": club.user("p1")}
    table = opening.open_table(scenario="sprawl", **host)
    seat = {key: {**host, "side_key": key, "by": club.user(key)} for key in SIDES}
    for key, starters in zip(SIDES, (["d2"], [], [], []), strict=True):
        moves.muster(
            answers=Answers(count=4, commander="d1", command=5), starters=starters, **seat[key]
        )
    moves.end_turn(turn=0, **host)
    ending.score_now(**host)
    ending.count(counts=[int(n == table.cards["p3"]) for n in (1, 2, 3, 4)], **seat["p3"])
    for key in ("p1", "p2", "p4"):
        ending.count(counts=[0] * 4, **seat[key])
    ending.reveal(**host)
    club.campaign.turns.update(deadline=timezone.now())
    club.work()
    assert (club.battle("glen").settled_by, club.island.owners["glen"]) == ("undisputed", "p3")


def blooded(**options):
    """Red and Blue are at the table for Core, and Red's Ann is out."""
    club = Club(3, **options)
    club.enlist("p1", "Ann", "Bo")
    club.enlist("p2", "Eve", "Fay")
    call(club, "core", "p1 p2", scenario="open")
    club.play()
    red = {"battle_id": club.battle("core").pk, "by": club.user("p1")}
    opening.open_table(scenario="open", **red)
    moves.wound(side_key="p1", model="d1", harm=1, **red)
    return club, red


@pytest.mark.parametrize("how", ["conceded", "unplayed"])
def test_a_casualty_of_an_unfinished_game_reaches_the_detachment(how):
    club, red = blooded(unplayed="draw")
    if how == "conceded":
        preparations.concede(side_key="p1", **red)
    else:
        club.campaign.turns.update(deadline=timezone.now())
    club.work()
    assert club.battle("core").settled_by == how
    assert [fighter.name for fighter in Fighter.objects.filter(state="casualty")] == ["Ann"]


def test_the_arbiters_sheet_ticks_the_fallen_and_waits_for_a_winner():
    club, red = blooded()
    arbiter, sheet, b = (
        club.client(club.arbiter),
        reverse("sheet", args=[club.id]),
        red["battle_id"],
    )
    assert re.search(rf'name="b{b}-fallen_p1" value="1"[^>]* checked', arbiter.get(sheet).text)
    drawn = {"turn": club.turn.pk, "phase": "battles", f"b{b}-reports": 0, f"b{b}-fallen_p1": "1"}
    moves.wound(side_key="p1", model="d2", harm=1, **red)
    assert "Nothing was chosen" in arbiter.post(sheet, drawn).text


@pytest.mark.parametrize(
    ("blues_account", "reds_account", "casualties"),
    [
        pytest.param(["1"], None, ["Ann"], id="Red only objects"),
        pytest.param(["1"], [], ["Ann"], id="Red leaves her out"),
        pytest.param(["2"], [], [], id="both leave her out"),
    ],
)
def test_a_dispute_that_runs_out_does_not_raise_the_fallen(
    time_machine, blues_account, reds_account, casualties
):
    club, red = blooded(unplayed="draw")

    def report(key, fallen):
        lost = {"p1": dict.fromkeys(fallen, ())} if fallen else {}
        outcome = Outcome(winner="p2", casualties=lost)
        reporting.report(**red | {"by": club.user(key)}, side_key=key, outcome=outcome)

    report("p2", blues_account)
    if reds_account is None:
        told = club.battle("core").reports.get()
        reporting.dispute(side_key="p1", report_id=told.pk, note="No.", **red)
    else:
        report("p1", reds_account)
    time_machine.move_to(timezone.now() + timedelta(days=15))
    club.work()
    assert club.battle("core").settled_by == "lapsed"
    assert [fighter.name for fighter in Fighter.objects.filter(state="casualty")] == casualties


@pytest.mark.parametrize("is_scored", [False, True])
def test_once_the_table_is_scored_nobody_is_asked_to_play_or_for_a_date(time_machine, is_scored):
    club, red = blooded()
    if is_scored:
        ending.score_now(**red)
        ending.name_winner(winner="p2", **red)
    time_machine.move_to(timezone.now() + timedelta(days=11))
    club.work()
    assert Letter.objects.filter(key__startswith="chase:").exists() != is_scored
    blue = club.client("p2")
    assert ("Agree to the result in Core" in blue.get(reverse("home")).text) == is_scored
    page = blue.get(club.battle("core").get_absolute_url()).text
    for words in ("Propose a time and place", "No date is set yet"):
        assert (words in page) != is_scored
    dashboard = club.client(club.arbiter).get(reverse("dashboard", args=[club.id])).text
    for words in ("To be fought", "No date is set yet"):
        assert (words in dashboard) != is_scored
    with pytest.raises(Refused, match="needs no date") if is_scored else nullcontext():
        arranging.propose(at=timezone.now() + timedelta(days=1), venue="The club", **red)
