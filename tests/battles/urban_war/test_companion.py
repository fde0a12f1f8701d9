import re
from concurrent.futures import ThreadPoolExecutor
from math import dist
from threading import Barrier

import pytest
from django.db import connection
from django.urls import reverse

from battles.models import Battle, Side, Table
from battles.results import preparations, reporting
from battles.urban_war import moves
from battles.urban_war.opening import open_table
from supplyline.refusal import Refused
from tests.battles.table import won
from tests.battles.urban_war.companion import KEYS, Evening, squad
from tests.sending import drawn


@pytest.fixture
def evening(table):
    return Evening(table(*KEYS))


def test_a_campaign_game_flows_into_its_battle(evening):
    Side.objects.filter(key="p2").update(garrison=squad())
    e = evening.open()
    e.press("p2", "muster", 422, starters=["d1"])
    for key in KEYS:
        e.press(key, "muster", starters=["d1", "d2", "g1", "g2"] if key == "p2" else ["d2"])
    e.press("p1", "next", turn=0)
    e.press("p2", "wound", model="g2", harm=1)
    e.press("p2", "wound", model="d2", harm=1)
    e.press("p2", "wound", 422, side="p1", model="d2", harm=1)
    e.press("p1", "next", turn=1)
    assert "Waiting for Red, Blue and Green" in e.press("p1", "next", 422, turn=2).text
    e.press("p1", "reserve", turn=2, die=8)
    assert "Real die 8 + Command 5 + High Morale 1 = 14, needing 15." in e.get("p3").text
    Table.objects.update(cards={"p1": 1, "p2": 2, "p3": 3})
    e.score(p1={"m1": 2}, p2={"m2": 1})
    assert "Red and Blue share the win." in e.get("watcher").text
    e.press("p3", "winner", 422, winner="p3")
    e.press("p1", "winner", winner="p2")
    stale = e.get("p1").context["sight"].seal
    e.press("p2", "tick", model="d2", **{"how-d2": 0})
    e.press("p1", "send", 422, seen=stale)
    e.agree("p1")
    e.press("p3", "count", 422, m3=1)
    e.agree("p2")
    assert not e.t.battle.is_settled
    e.agree("p3")
    outcome = e.t.battle.outcome
    assert e.t.battle.is_settled
    assert (outcome.winner, outcome.allies) == ("p2", ("p1",))
    assert outcome.casualties == {"p2": {"2": (0,)}}


def test_a_game_on_its_own_settles_and_a_recount_is_logged(evening):
    Battle.objects.update(organiser="", host=evening.t.users["p1"])
    e = evening.open().begin()
    e.press("p2", "next", 422, turn=1)
    Table.objects.update(cards={"p1": 1, "p2": 2, "p3": 3})
    e.score(p1={"m2": 1})
    assert (e.t.battle.is_settled, e.t.battle.outcome.winner) == (True, "p1")
    e.press("p1", "resume", 422)
    assert 'value="3"' in e.press("p3", "count", 422, m3=3).text
    e.press("p3", "count", m3=1)
    assert e.t.battle.outcome.winner == "p3"
    assert "changed the counts of Green from 0 · 0 · 0 to 0 · 0 · 1" in e.get("p2").text


def test_an_open_battle_carries_its_casualties_into_the_report(evening):
    evening.scenario = "open"
    e = evening.open()
    e.press("p3", "wound", model="d4", harm=1)
    with pytest.raises(Refused, match="another scenario"):
        open_table(battle_id=e.t.id, scenario="sprawl", by=e.t.users["p1"])
    assert e.get("p1", "table_card").status_code == 404
    e.press("p1", "score")
    e.press("p1", "winner", winner="p1")
    e.agree("arbiter")
    assert e.t.battle.outcome == won("p1", p3=["4"])


def test_responses_are_the_same_whatever_cards_the_others_hold(evening):
    e = evening.open()

    def everything(who, cards):
        Table.objects.update(cards=dict(zip(KEYS, cards, strict=True)))
        answers = [e.get(who, route) for route in ("table", "table_screen", "table_card", "battle")]
        answers.append(e.client(who).post(reverse("table_pass", args=[e.t.id, "p2"])))
        return [(a.status_code, re.sub(r"\b[A-Za-z0-9]{64}\b", "", a.text)) for a in answers]

    for step in (e.begin, lambda: e.press("p1", "score"), list):
        assert everything("p1", (1, 2, 3)) == everything("p1", (1, 3, 2))
        step()
    assert everything("arbiter", (1, 2, 3)) == everything("arbiter", (2, 3, 1))
    one, other = everything("p1", (1, 2, 3)), everything("p1", (2, 1, 3))
    # The comparison can see a card: one's own shows, though never on the big screen.
    assert [a == b for a, b in zip(one, other, strict=True)] == [False, True, False, True, False]


def test_the_host_runs_bots_and_the_absent_but_sees_only_a_bots_card(table):
    e = Evening(table("p1", "p2", bots=["p3"])).open()
    e.press("p1", "muster", side="p3", starters=["d2"])
    e.press("p1", "muster", 422, side="p2", starters=["d2"])
    e.press("p1", "absent", side="p2")
    e.press("p1", "muster", side="p2", starters=["d2"])
    e.press("watcher", "next", 403, turn=0)
    assert e.get("stranger").status_code == 404
    absent, bot = (reverse("table_pass", args=[e.t.id, key]) for key in ("p2", "p3"))
    assert e.client("p1").post(absent).status_code == 422
    host = e.client("p1")
    form = drawn(host)
    shown = host.post(bot, form)
    assert shown.context["card"].number == Table.objects.get().cards["p3"]
    assert host.post(bot, form).text == shown.text
    assert e.log.count("card_shown") == 1
    host.post(bot, drawn(host))
    assert e.log.count("card_shown") == 2
    assert "The card of Green was shown on the phone of Red." in e.get("p2").text


def test_the_table_follows_its_battle(evening, django_assert_max_num_queries):
    e = evening.open().begin()
    version = e.get("p1").context["sight"].version
    with django_assert_max_num_queries(5):
        assert e.get("p1", version=version).status_code == 204
    e.t.do(preparations.concede, "p3")
    assert "Has left" in e.get("p1", version=version).text
    reporting.rule(battle_id=e.t.id, outcome=won("p2"), by=e.t.users["arbiter"])
    assert "has stopped" in e.press("p1", "wound", 422, model="d1", harm=1).text


@pytest.mark.django_db(transaction=True)
def test_phones_at_once_lose_and_double_nothing(evening):
    e = evening.open().begin()
    taps = [(moves.wound, key, {"side_key": key, "model": "d1", "harm": 1}) for key in KEYS] * 2
    taps += [(moves.end_turn, key, {"turn": 1}) for key in KEYS]
    start = Barrier(len(taps))

    def tap(write, who, arguments):
        start.wait()
        try:
            write(battle_id=e.t.id, by=e.t.users[who], **arguments)
        finally:
            connection.close()

    with ThreadPoolExecutor(len(taps)) as pool:
        list(pool.map(lambda each: tap(*each), taps))
    assert [team.figure("d1").harm for team in e.game.teams] == [1, 1, 1]
    assert (e.game.turn, e.log.count("turn"), e.log.count("wounded")) == (2, 2, 3)


@pytest.mark.parametrize("has_begun", [False, True])
def test_the_host_hands_a_team_back(evening, has_begun):
    e = evening.open().begin() if has_begun else evening.open()
    e.press("p1", "absent", side="p2")
    assert "hand this team back" in e.get("p1").text
    assert "I am back" in e.get("p2").text
    e.press("p1", "present", side="p2")
    assert "hand this team back" not in e.get("p1").text
    e.press("p1", "leave", 422, side="p2")


def test_starters_are_counted_as_they_were_picked(evening):
    refusal = evening.open().press("p1", "muster", 422, starters=["d2", "d3"]).context["refusal"]
    assert "You have picked 2, and the commander is not among them." in str(refusal)


def test_a_corrected_reserve_die_says_who_is_unhurt(evening):
    e = evening.open().begin()
    e.press("p1", "next", turn=1)
    e.press("p2", "reserve", turn=2, die=10)
    e.press("p2", "wound", model="d4", harm=1)
    e.press("p2", "reserve", turn=2, die=1)
    assert not e.game.team("p2").figure("d4").is_down
    assert "had not arrived after all, and so is unhurt." in e.get("p3").text


def test_a_campaigns_markers_can_be_scattered(evening):
    t, laid = evening.t, []
    assert 'name="scatter"' in t.page("p1")
    for option in ({}, {"scatter": "on"}):
        Table.objects.all().delete()
        t.press("p1", "table", scenario="sprawl", **option)
        laid.append(evening.game.markers)
    assert all(0.9 < dist(*pair) < 10.1 for pair in zip(*laid, strict=True))


@pytest.mark.parametrize("tag", ["Moral élevé 2", "高士気2", "高い士気2"])
def test_high_morale_is_read_in_any_of_our_languages(evening, tag):
    force = squad()
    force["models"][0]["rules"] = [tag]
    Side.objects.update(detachment=force)
    assert evening.open().game.team("p1").figure("d1").morale == 2
