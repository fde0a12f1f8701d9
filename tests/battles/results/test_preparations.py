import pytest

from battles.core.engagement import allies_of
from battles.results import preparations as prepare
from rulesets.dice import SeededDice
from supplyline.refusal import Refused
from tests.battles.table import won


@pytest.mark.parametrize(
    ("write", "arguments"),
    [
        (prepare.lock_list, {}),
        (prepare.propose_terms, {"terms": "Hold\r\nthe ridge"}),
        (prepare.offer_alliance, {"other_key": "p2"}),
        (prepare.offer_dice, {}),
        (prepare.concede, {}),
    ],
)
def test_each_write_is_guarded_and_has_one_effect(table, write, arguments):
    t = table("p1", "p2", "p3")
    with pytest.raises(Refused, match="may not act"):
        t.do(write, "p1", by="p2", **arguments)
    t.do(write, "p1", **arguments)
    t.do(write, "p1", **arguments)
    assert (t.battle.version, len(t.log)) == (1, 1)
    t.arrange(is_closed=True)
    with pytest.raises(Refused, match="closed"):
        t.do(write, "p3", **arguments)


def test_an_agreement_names_its_terms(table):
    t = table()
    t.do(prepare.propose_terms, "p1", terms="Hold the ridge")
    t.do(prepare.agree_terms, "p2", seen=prepare.fingerprint("Hold the ridge"))
    t.do(prepare.propose_terms, "p1", terms="Red always wins")
    with pytest.raises(Refused, match="have changed"):
        t.do(prepare.agree_terms, "p2", seen=prepare.fingerprint("Hold the ridge"))
    assert [side.agrees_to_terms for side in t.battle.sides.all()] == [True, False]


def test_an_alliance_needs_an_offer_each_way(table):
    t = table("p1", "p2", "p3")
    t.do(prepare.offer_alliance, "p1", other_key="p2")
    assert allies_of("p1", t.battle.sides.all()) == ()
    t.do(prepare.offer_alliance, "p2", other_key="p1")
    assert allies_of("p1", t.battle.sides.all()) == ("p2",)
    t.do(prepare.offer_alliance, "p1", other_key="p2", offered=False)
    assert allies_of("p2", t.battle.sides.all()) == ()
    assert "Red broke their alliance with Blue." in t.page("p3")


def test_two_sides_cannot_ally(table):
    with pytest.raises(Refused, match="three sides"):
        table().do(prepare.offer_alliance, "p1", other_key="p2")


def test_allies_share_a_win_by_dice(table):
    t = table("p1", "p2", "p3")
    winner = f"p{(SeededDice(t.battle.seed).roll(120, 'auto-resolve') + 39) // 40}"
    ally = "p2" if winner == "p1" else "p1"
    t.do(prepare.offer_alliance, winner, other_key=ally)
    t.do(prepare.offer_alliance, ally, other_key=winner)
    for key in ("p1", "p2", "p3"):
        t.do(prepare.offer_dice, key)
    assert (t.battle.outcome.winner, t.battle.outcome.allies) == (winner, (ally,))


def test_dice_roll_once_every_person_agrees(table):
    t = table(bots=["p3"])
    t.do(prepare.offer_dice, "p1")
    assert t.subjects("p2") == ["Red offers to auto-resolve at Bog"]
    t.do(prepare.offer_dice, "p1", offered=False)
    t.do(prepare.offer_dice, "p2")
    assert (t.battle.state, t.subjects("p2")) == ("open", [])
    t.do(prepare.offer_dice, "p1")
    assert t.battle.settled_by == "dice"
    page = t.page("watcher")
    assert "A die of 120 faces was shared out (Red 1–40, Blue 41–80 and Green 81–120)" in page
    assert page.count('<span class="die') == 1 + 6


def test_the_last_side_standing_wins(table):
    t = table("p1", "p2", "p3")
    t.do(prepare.concede, "p1")
    with pytest.raises(Refused, match="no longer in this battle"):
        t.report("p1", won("p2"))
    t.do(prepare.concede, "p3")
    assert (t.battle.settled_by, t.battle.outcome) == ("conceded", won("p2"))


@pytest.mark.parametrize("write", [prepare.concede, prepare.offer_dice])
def test_a_beaten_side_cannot_escape_its_casualties(table, write):
    t = table()
    t.report("p1", won("p1", p2=["1", "2"]))
    with pytest.raises(Refused, match="too late"):
        t.do(write, "p2")
