"""A table that is scored, on its way to becoming the battle's result."""

import pytest
from django.urls import reverse

from battles.core.engagement import Engagement
from battles.models import Side
from battles.outcome import Outcome
from battles.results import preparations, reporting
from battles.urban_war.ending import unsent_results
from supplyline.refusal import Refused
from tests.battles.table import won
from tests.battles.urban_war.companion import KEYS, Evening


@pytest.fixture
def scored(table):
    evening = Evening(table(*KEYS), "open").open()
    evening.press("p2", "wound", model="d2", harm=1)
    evening.press("p1", "score")
    evening.press("p1", "winner", winner="p1")
    return evening.t


def unsent(t):
    battle = t.battle
    return unsent_results([Engagement(battle, list(battle.sides.all()))]).get(battle.pk)


def test_the_loser_cannot_concede_to_be_rid_of_its_casualties(scored):
    with pytest.raises(Refused, match="has been scored"):
        scored.do(preparations.concede, "p2")
    assert unsent(scored) == won("p1", p2=["2"])


def test_a_winner_who_has_left_the_campaign_claims_nothing(scored):
    Side.objects.filter(key="p1").update(has_conceded=True)
    assert unsent(scored) is None


def test_nor_call_for_dice(scored):
    with pytest.raises(Refused, match="has been scored"):
        scored.do(preparations.offer_dice, "p2")


def test_the_battle_page_shows_the_result_and_its_form_starts_from_it(scored):
    page = scored.page("p2")
    assert "Red won." in page and "Blue lost 1 model" in page
    assert "Enter the result" not in page and "Concede the battle" not in page
    for who, route, more in (("p2", "battle_report", ["p2"]), ("arbiter", "battle_ruling", [])):
        form = scored.client(who).get(reverse(route, args=[scored.id, *more])).context["form"]
        assert [form[name].value() for name in ("winner", "fallen_p2")] == ["p1", ["2"]]


@pytest.fixture
def agreed(table):
    """Every side has a casualty, and Red has agreed before the others could tick theirs."""
    e = Evening(table(*KEYS), "open").open()
    for key in KEYS:
        e.press(key, "wound", model="d2", harm=1)
    e.press("p1", "score")
    version = e.t.battle.version
    e.press("p1", "winner", winner="p1")
    assert e.t.battle.version > version
    e.agree("p1")
    return e


def tick(e, who, status=302, **data):
    e.press(who, "tick", status, model="d2", **{"how-d2": 0}, **data)


def test_the_others_tick_after_the_first_agrees_who_is_then_asked_again(agreed):
    e = agreed
    assert e.get("p2").context["sight"].tickable == ["p2", "p3"]
    first = e.t.battle.reports.get().pk
    tick(e, "p2", 422, side="p1")
    tick(e, "p2")
    tick(e, "p3")
    e.agree("p2")
    with pytest.raises(Refused, match="has been changed"):
        e.t.do(reporting.confirm, "p3", report_id=first)
    e.agree("p3")
    assert (e.t.battle.state, e.t.log.count("amended")) == ("reported", 1)
    assert e.t.subjects("p1") == ["Confirm the result at Bog"]
    e.agree("p1")
    assert e.t.battle.is_settled
    assert e.t.battle.outcome.casualties == {"p1": {"2": ()}, "p2": {"2": (0,)}, "p3": {"2": (0,)}}
    tick(e, "p2", 422, side="p1")


def test_whoever_rejects_an_amendment_disputes_it_and_it_cannot_be_pressed_again(agreed):
    e = agreed
    plain = e.t.battle.outcome
    tick(e, "p2")
    e.agree("p2")
    amended = e.t.battle.outcome
    e.t.report("p1", plain)
    assert e.t.battle.state == "disputed"
    e.t.report("p2", amended, note="The medic was near")
    assert e.t.battle.state == "disputed"


def test_changing_the_reporters_own_circumstances_is_a_dispute(agreed):
    plain = agreed.t.battle.outcome
    agreed.t.report("p2", Outcome(winner="p1", casualties=plain.casualties | {"p1": {"2": (0,)}}))
    assert agreed.t.battle.state == "disputed"
