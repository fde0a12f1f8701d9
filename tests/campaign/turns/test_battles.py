"""Battles inside a campaign: who referees, what a result does, and what the clock does."""

from datetime import timedelta

import pytest
from django.utils import timezone

from battles.outcome import Outcome
from battles.results import preparations, reporting
from campaign.turns import retreats
from supplyline.refusal import Refused
from tests.battles.table import won
from tests.campaign.club import Club

pytestmark = pytest.mark.django_db


def at_war(players=2, **options):
    """Red and Blue meet in the centre in turn 2."""
    club = Club(players, **options)
    club.enlist("p1", "Ada", "Bo")
    club.enlist("p2", "Cy", "Di")
    club.play(p1="scout bog", p2="scout elm")
    club.play(p1="scout core", p2="scout core")
    return club, club.battle("core")


def report(club, battle, key, outcome):
    reporting.report(battle_id=battle.pk, side_key=key, outcome=outcome, by=club.user(key))


def pass_time(club, time_machine, to):
    """The server stays up meanwhile."""
    time_machine.move_to(to)
    club.work()


def test_a_confirmed_result_reaches_the_map():
    club, battle = at_war(circumstances=[{"name": "Medic near", "modifier": 2}])
    for key in ("p1", "p2"):
        report(club, battle, key, Outcome(winner="p1", casualties={"p2": {"1": (0,)}}))
    club.work()
    fallen = club.island.players["p2"].models["1"]
    assert (club.island.owners["core"], fallen.state, fallen.modifier) == ("p1", "casualty", 2)


def test_a_form_from_an_earlier_turn_is_refused():
    club, battle = at_war()
    club.settle("core", "p1")
    with pytest.raises(Refused):
        report(club, battle, "p2", won("p2"))
    assert club.battle("core").outcome.winner == "p1"


def test_a_battle_keeps_the_force_that_fought_it():
    club, battle = at_war()
    club.enlist("p1", "Ada", "Eve Late")
    preparations.lock_list(battle_id=battle.pk, side_key="p1", by=club.user("p1"))
    with pytest.raises(Refused, match="locked"):
        club.enlist("p1", "Zed Newman")
    club.settle("core", "p1")
    retreats.choose(
        campaign_id=club.id, player_key="p2", turn_id=club.turn.pk, zone="elm", by=club.user("p2")
    )
    club.work()
    club.play()
    club.enlist("p1", "Zed Newman")
    page = club.client("p2").get(battle.get_absolute_url()).text
    assert "Eve Late" in page
    assert "Zed Newman" not in page


@pytest.mark.parametrize("has_co_arbiter", [True, False])
def test_an_arbiters_own_dispute_goes_to_someone_else(has_co_arbiter):
    club, battle = at_war(3, arbiter_plays=True)
    referee = club.add_member(is_arbiter=True) if has_co_arbiter else club.user("p3")
    reporting.enter(battle_id=battle.pk, outcome=won("p1"), by=club.arbiter)
    report(club, battle, "p2", won("p2"))
    with pytest.raises(Refused, match="Only a referee"):
        reporting.rule(battle_id=battle.pk, outcome=won("p1"), by=club.arbiter)
    with pytest.raises(Refused, match="Only a referee"):
        reporting.roll_for_it(battle_id=battle.pk, by=club.arbiter)
    assert "Rule for this account" in club.client(referee).get(battle.get_absolute_url()).text
    reporting.rule(battle_id=battle.pk, outcome=won("p2"), by=referee)
    club.work()
    assert club.island.owners["core"] == "p2"


def test_a_report_that_nobody_answers_stands_after_72_hours(time_machine):
    club, battle = at_war()
    report(club, battle, "p1", won("p1"))
    now = timezone.now()
    pass_time(club, time_machine, now + timedelta(hours=71))
    assert club.battle("core").state == "reported"
    pass_time(club, time_machine, now + timedelta(hours=73))
    assert (club.battle("core").settled_by, club.island.owners["core"]) == ("undisputed", "p1")


@pytest.mark.parametrize(
    ("unplayed", "reports", "settled_by"),
    [
        ("dice", [], "dice"),
        ("draw", [], "unplayed"),
        ("wait", [], ""),
        ("wait", ["p1"], "undisputed"),
        ("dice", ["p1", "p2"], "dice"),
    ],
)
def test_the_deadline_applies_the_campaigns_policy(time_machine, unplayed, reports, settled_by):
    club, battle = at_war(unplayed=unplayed)
    for key in reports:
        report(club, battle, key, won(key))
    pass_time(club, time_machine, battle.deadline + timedelta(seconds=1))
    assert club.battle("core").settled_by == settled_by
    assert (club.turn.phase == "battles") == (not settled_by)
    assert club.client("p1").get(battle.get_absolute_url()).status_code == 200
