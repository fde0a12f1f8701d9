from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from threading import Barrier

import pytest
from django.db import connection
from django.utils import timezone

from battles.core.organisers import battle_changed
from battles.outcome import Outcome
from battles.results import reporting
from supplyline.refusal import Refused
from tests.battles.table import won


def test_a_report_waits_for_every_other_player(table):
    t = table("p1", "p2", "p3")
    outcome = won("p1", ["p3"], p2=["1"])
    report = t.report("p1", outcome)
    stands_at = t.battle.stands_at
    assert abs(stands_at - timezone.now() - timedelta(hours=72)) < timedelta(hours=1)
    assert [t.subjects(who) for who in ("p1", "p2")] == [[], ["Confirm the result at Bog"]]
    t.do(reporting.confirm, "p2", report_id=report)
    assert (t.battle.state, t.battle.stands_at) == ("reported", stands_at)
    t.do(reporting.confirm, "p3", report_id=report)
    assert (t.battle.settled_by, t.battle.outcome) == ("confirmed", outcome)
    assert t.subjects("p2") == ["The result at Bog is confirmed"]


def test_a_double_click_has_one_effect(table):
    t = table()
    report = t.report("p1", won("p1"), note="Close")
    for click in (
        lambda: t.report("p1", won("p1"), note="Close"),
        lambda: t.do(reporting.dispute, "p2", report_id=report, note="No"),
        lambda: t.do(reporting.confirm, "p2", report_id=report),
    ):
        click()
        once = (t.battle.version, t.log, t.battle.reports.count())
        click()
        assert (t.battle.version, t.log, t.battle.reports.count()) == once
    assert t.log == ["reported", "disputed", "confirmed", "settled"]


def test_nothing_lands_on_a_report_that_has_changed(table):
    t = table()
    first = t.report("p1", won("p1"))
    second = t.report("p1", won("p1", p2=["1", "2"]))
    with pytest.raises(Refused, match="changed since"):
        t.do(reporting.confirm, "p2", report_id=first)
    with pytest.raises(Refused, match="changed since"):
        t.do(reporting.dispute, "p2", report_id=first, note="No")
    with pytest.raises(Refused, match="changed since"):
        reporting.uphold(battle_id=t.id, report_id=first, by=t.users["arbiter"])
    assert t.subjects("p2") == ["Confirm the result at Bog"]
    t.do(reporting.confirm, "p2", report_id=second)
    assert t.battle.outcome == won("p1", p2=["1", "2"])
    with pytest.raises(Refused, match="already settled"):
        t.report("p1", won("p1"))


def test_accounts_that_mean_the_same_confirm_each_other(table):
    t = table()
    t.report("p1", won("p1", ["p1"], p1=[], p2=["2", "1"]))
    t.report("p2", won("p1", p2=["1", "2"]))
    assert t.battle.settled_by == "confirmed"


@pytest.mark.parametrize("ending", ["accepted", "upheld", "ruled", "rolled"])
def test_a_dispute_ends(table, ending):
    t = table()
    t.report("p1", won("p1"))
    blue = t.report("p2", won("p2"), note="We held the ridge")
    assert t.battle.state == "disputed"
    assert t.subjects("p1") == t.subjects("arbiter") == ["The result at Bog is disputed"]
    referee = {"battle_id": t.id, "by": t.users["arbiter"]}
    for _click in range(2):
        if ending == "accepted":
            t.do(reporting.confirm, "p1", report_id=blue)
        elif ending == "upheld":
            reporting.uphold(report_id=blue, **referee)
        elif ending == "ruled":
            reporting.rule(outcome=won("p2"), note="I saw it", **referee)
        else:
            reporting.roll_for_it(**referee)
    assert t.log.count("settled") == 1
    if ending != "rolled":
        assert t.battle.outcome == won("p2")
    assert t.subjects("p1") == ([] if ending == "accepted" else ["A ruling on the battle for Bog"])


def test_a_correction_does_not_shake_off_a_dispute(table):
    t = table()
    t.do(reporting.dispute, "p2", report_id=t.report("p1", won("p1")), note="It was a draw")
    ends = t.battle.stands_at
    t.report("p1", won("p1", p1=["1"]))
    assert (t.battle.state, t.battle.stands_at) == ("disputed", ends)


def test_a_correction_does_not_carry_a_confirmation_with_it(table):
    t = table("p1", "p2", "p3")
    t.do(reporting.confirm, "p2", report_id=t.report("p1", won("p1")))
    t.report("p1", won("p1", p2=["1"]))
    assert t.battle.state == "disputed"


@pytest.mark.parametrize("rival", ["bots", "proxies"])
@pytest.mark.parametrize(("arbiter", "state"), [("arbiter", "reported"), ("p1", "settled")])
def test_a_lone_report_settles_only_from_an_arbiter(table, rival, arbiter, state):
    t = table("p1", arbiter=arbiter, **{rival: ["p2"]})
    t.report("p1", won("p1"))
    assert t.battle.state == state
    assert t.subjects("arbiter") == (["Confirm the result at Bog"] if state == "reported" else [])


def test_an_arbiter_acts_only_for_a_side_with_no_account(table):
    t = table("p1", proxies=["p2"], bots=["p3"])
    for key, by in [("p1", "arbiter"), ("p3", "arbiter"), ("p2", "p1"), ("p2", "watcher")]:
        with pytest.raises(Refused, match="may not act"):
            t.report(key, won(key), by=by)
    t.report("p2", won("p2"), by="arbiter")
    assert t.battle.state == "reported"
    assert "entered by Arbiter" in t.page("p1")


@pytest.mark.parametrize(("arbiter", "state"), [("arbiter", "settled"), ("p1", "reported")])
def test_an_entry_for_the_table_is_a_ruling_unless_the_arbiter_plays(table, arbiter, state):
    t = table(arbiter=arbiter)
    with pytest.raises(Refused, match="Only an arbiter"):
        reporting.enter(battle_id=t.id, outcome=won("p2"), by=t.users["p2"])
    reporting.enter(battle_id=t.id, outcome=won("p1"), by=t.users[arbiter])
    assert t.battle.state == state


@pytest.mark.parametrize(
    ("outcome", "cause"),
    [
        (won("p7"), "winner must be"),
        (won(None, ["p1"]), "draw has no allies"),
        (won("p1", ["p2"]), "three sides"),
        (won("p1", p2=["9"]), "living model"),
        (won("p1", p7=["1"]), "living model"),
        (Outcome(casualties={"p1": {"1": (1,)}}), "circumstances"),
        (Outcome(casualties={"p1": {"1": (-1,)}}), "circumstances"),
    ],
)
def test_what_cannot_have_happened_is_refused(table, outcome, cause):
    t = table()
    with pytest.raises(Refused, match=cause):
        t.report("p1", outcome)
    with pytest.raises(Refused, match=cause):
        reporting.rule(battle_id=t.id, outcome=outcome, by=t.users["arbiter"])
    assert t.battle.version == 0


def test_a_closed_battle_takes_no_result(table):
    t = table()
    t.arrange(is_closed=True)
    with pytest.raises(Refused, match="closed"):
        t.report("p1", won("p1"))


def test_the_organiser_hears_after_the_commit(table, django_capture_on_commit_callbacks):
    t, heard = table("p1", bots=["p2"], arbiter="p1"), []

    def listen(battle_id, **signal):
        heard.append(battle_id)

    battle_changed.connect(listen)
    with django_capture_on_commit_callbacks(execute=True):
        t.report("p1", won("p1"))
        assert heard == []
    battle_changed.disconnect(listen)
    assert heard == [t.id]


@pytest.mark.postgres
@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize(("second", "state"), [("p1", "settled"), ("p2", "disputed")])
def test_two_reports_at_once_are_both_kept(table, second, state):
    t, start = table(), Barrier(2)

    def report(key, winner):
        try:
            connection.ensure_connection()
            start.wait(10)
            t.report(key, won(winner))
        finally:
            connection.close()

    with ThreadPoolExecutor(2) as pool:
        list(pool.map(report, ["p1", "p2"], ["p1", second]))
    assert (t.battle.state, t.battle.version) == (state, 2)
    kept = {each.side.key: each.result["winner"] for each in t.battle.reports.all()}
    assert kept == {"p1": "p1", "p2": second}
