"""What fell at the table stays fallen, however the battle then ends."""

import pytest
from django.urls import reverse

from battles.models import Side
from battles.results import preparations, reporting
from tests.battles.table import won
from tests.battles.urban_war.companion import KEYS, Evening


@pytest.fixture
def duel(table):
    e = Evening(table("p1", "p2"), "open").open()
    e.press("p1", "wound", model="d3", harm=1)
    e.press("p2", "wound", model="d1", harm=2)
    e.press("p2", "wound", model="d2", harm=1)
    return e


def weights(e):
    return [side.weight for side in e.get("p1", "battle").context["sight"].sides]


def test_a_concession_keeps_both_sides_casualties(duel):
    assert "How the casualties of Blue fell" in duel.get("p2").text
    duel.press("p2", "tick", model="d2", **{"how-d2": 0})
    duel.t.do(preparations.concede, "p2")
    outcome = duel.t.battle.outcome
    assert outcome.winner == "p1"
    assert outcome.casualties == {"p1": {"3": ()}, "p2": {"1": (), "2": (0,)}}


def test_a_side_that_concedes_while_others_fight_on_keeps_its_own(table):
    e = Evening(table(*KEYS), "open").open()
    for key in ("p2", "p3"):
        e.press(key, "wound", model="d2", harm=1)
    e.t.do(preparations.concede, "p3")
    reporting.rule(battle_id=e.t.id, outcome=won("p1", p2=["4"]), by=e.t.users["arbiter"])
    assert e.t.battle.outcome == won("p1", p2=["4"], p3=["2"])


def test_dice_in_mid_game_roll_for_what_is_left(duel):
    assert weights(duel) == [90, 40]
    for key in ("p1", "p2"):
        duel.t.do(preparations.offer_dice, key)
    battle = duel.t.battle
    assert battle.log.get(kind="auto_roll").data["faces"] == 130
    rolled = battle.log.filter(kind="auto_losses")
    assert [[key for key, _die in each.data["dice"]] for each in rolled] == [
        list("124"),
        list("34"),
    ]
    assert "3" in battle.outcome.casualties["p1"]
    assert {"1", "2"} <= set(battle.outcome.casualties["p2"])


def test_a_team_that_has_left_cannot_win_by_dice(duel):
    duel.press("p1", "leave")
    assert weights(duel) == [0, 40]
    reporting.roll_for_it(battle_id=duel.t.id, by=duel.t.users["arbiter"])
    outcome = duel.t.battle.outcome
    assert (outcome.winner, outcome.casualties["p1"]) == ("p2", {"3": ()})


def test_a_garrison_and_a_force_with_no_list_count_as_they_stand(table):
    e = Evening(table("p1", "p2"), "open")
    Side.objects.filter(key="p1").update(garrison=Side.objects.first().detachment)
    Side.objects.filter(key="p2").update(detachment={"models": []})
    e.open().press("p2", "muster", count=4)
    e.press("p1", "next", turn=0)
    e.press("p1", "wound", model="g2", harm=1)
    e.press("p2", "wound", model="n1", harm=1)
    assert weights(e) == [200, 225]


def test_the_result_form_starts_with_the_fallen_and_no_winner(duel):
    path = reverse("battle_report", args=[duel.t.id, "p1"])
    form = duel.client("p1").get(path).context["form"]
    assert [form[name].value() for name in ("winner", "fallen_p2")] == [None, ["1", "2"]]


def test_the_melee_aid_offers_only_models_on_the_table(table):
    e = Evening(table(*KEYS)).open().begin()
    e.press("p2", "wound", model="d2", harm=1)
    e.press("p3", "leave")

    def offered(**query):
        return list(e.get("p1", "melee_aid", **query).context["form"].large.models)

    assert offered() == ["p1.d.1", "p1.d.2", "p2.d.1"]
    assert "p2.d.2" in offered(size=6, **{"e1-model": "p2.d.2"})
