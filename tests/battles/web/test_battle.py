import re
from datetime import UTC, datetime

import pytest
from django.test import Client

from battles.models import Side
from battles.outcome import Outcome
from battles.web.battle.forms import OutcomeForm
from rulesets.dice import commitment
from tests.battles.table import force, won

READS = ("", "poll/", "report/p1/", "report/p2/", "ruling/")


def test_strangers_find_nothing_and_the_anonymous_sign_in(table):
    t = table()
    t.users["stranger"].is_superuser = t.users["stranger"].is_staff = True
    t.users["stranger"].save()
    stranger = t.client("stranger")
    for route in READS:
        assert stranger.get(t.path + route).status_code == 404
        assert "/login/" in Client().get(t.path + route).url
    assert t.press("stranger", "lock", side="p1").status_code == 404
    assert t.press("watcher", "played").status_code == 403
    assert t.client("p1").get(t.path + "do/concede/").status_code == 405
    assert t.client("p1").get(t.path + "ruling/").status_code == 403
    t.arrange(is_public=True)
    assert Client().get(t.path).status_code == 200
    assert "/login/" in Client().post(t.path + "do/played/").url


@pytest.mark.parametrize("arbiter", ["arbiter", "p1"])
def test_responses_are_the_same_whatever_a_rivals_secret_list(table, arbiter):
    t = table(arbiter=arbiter)
    t.press("p1", "lock")
    t.users["watcher"].is_superuser = True
    t.users["watcher"].save()
    clients = [t.client(who) for who in {"p1", "watcher", arbiter}]

    def responses():
        got = [client.get(t.path + route) for client in clients for route in READS]
        guess = {"winner": "p1", "fallen_p2": "2"}
        got += [client.post(t.path + "report/p1/", guess) for client in clients]
        form = OutcomeForm(t.battle, t.battle.sides.all())
        texts = [(r.status_code, re.sub(r'"[A-Za-z0-9]{64}"', "", r.text)) for r in got]
        return texts, str(form)

    before = responses()
    Side.objects.filter(key="p2").update(detachment=force("Sniper", points=250))
    assert responses() == before
    assert t.battle.state == "open"
    t.press("p2", "lock")
    assert "Sniper" in t.page("p1")
    assert "86%" in t.page("p1")


@pytest.mark.parametrize(("arbiter", "is_shown"), [("arbiter", True), ("p1", False)])
def test_an_arbiter_sees_a_list_that_they_keep_unless_they_fight_it(table, arbiter, is_shown):
    t = table("p1", proxies=["p2"], arbiter=arbiter)
    assert ("Blue leader" in t.page(arbiter)) == is_shown


def test_opening_the_result_form_locks_every_list_in_plain_view(table):
    t = table()
    form = t.client("p1").get(t.press("p1", "played").url).text
    assert "Blue leader" in form
    assert "Ghost" not in form
    assert all(side.is_locked for side in t.battle.sides.all())
    assert "Red opened the result form" in t.page("p2")


def test_one_form_takes_winner_allies_and_casualties(table):
    t = table("p1", "p2", "p3")
    t.press("p1", "ally", other="p3")
    t.press("p3", "ally", other="p1")
    assert "Green (allied with Red)" in t.client("p1").get(t.press("p1", "played").url).text
    data = {"allies": "p3", "fallen_p2": ["1"], "how_p2": ["1:0", "2:0"], "note": "<b>Close</b>"}
    refused = t.client("p1").post(t.path + "report/p1/", {**data, "winner": "draw"})
    assert refused.status_code == 422
    assert "A draw has no allies" in refused.text
    assert "&lt;b&gt;Close" in refused.text
    t.client("p1").post(t.path + "report/p1/", {**data, "winner": "p1"})
    assert t.battle.outcome == Outcome(winner="p1", allies=["p3"], casualties={"p2": {"1": [0]}})
    page = t.page("p2")
    assert "Blue leader (Medic near +2)" in page
    assert "<b>Close" not in page
    assert t.client("p2").get(t.path + "report/p2/").text.count(" checked") == 4


def test_in_a_long_list_only_the_fallen_have_boxes_for_circumstances(table, monkeypatch):
    monkeypatch.setattr("battles.web.battle.forms.MOST_BOXES", 1)
    t = table()
    client, url = t.client("p1"), t.press("p1", "played").url
    assert 'value="1:0"' not in client.get(url).text
    data = {"winner": "p1", "fallen_p2": ["1"]}
    asked = client.post(url, {**data, "more_boxes": "on"})
    assert re.findall(r'name="(how_p.)" value="(\d):0"', asked.text) == [("how_p2", "1")]
    assert not t.battle.reports.exists()
    client.post(url, {**data, "how_p2": ["1:0"]})
    assert t.battle.outcome.casualties == {"p2": {"1": (0,)}}


def test_forms_with_prefixes_share_a_page(table):
    t = table()
    t.press("p1", "played")
    data = {"a-winner": "p2", "a-fallen_p1": ["2"]}
    filled, empty = (OutcomeForm(t.battle, t.battle.sides.all(), data, prefix=p) for p in "ab")
    assert filled.is_valid()
    assert filled.outcome() == won("p2", p1=["2"])
    assert not empty.has_changed()


def test_a_refused_note_is_not_lost(table):
    t = table()
    first = t.report("p1", won("p1"))
    t.report("p1", won(None))
    response = t.press("p2", "dispute", report=first, text="My sniper lived")
    assert response.status_code == 422
    assert "My sniper lived" in response.text
    for report in ("", "x", "9" * 30):
        assert "no such report" in t.press("p2", "confirm", report=report).text


def test_the_seed_is_shown_only_once_settled(table):
    t = table()
    seed = t.battle.seed
    assert commitment(seed) in t.page("arbiter")
    assert seed not in t.page("arbiter")
    t.press("p2", "concede")
    assert seed in t.page("watcher")


def test_a_report_stands_at_the_deadline_if_sooner_in_my_time_zone(table, time_machine):
    time_machine.move_to(datetime(2030, 7, 1, 9, tzinfo=UTC))
    t = table(deadline=datetime(2030, 7, 2, 18, tzinfo=UTC))
    t.users["p2"].time_zone = "Europe/Paris"
    t.users["p2"].save()
    t.report("p1", won("p1"))
    assert "it stands on <strong>Tuesday 2 July 2030, 20:00 CEST" in t.page("p2")


def test_the_poll_is_empty_until_something_changes(table):
    t = table()
    client = t.client("p1")
    assert client.get(t.path + "poll/?version=0").status_code == 204
    t.press("p2", "lock")
    assert "Blue locked their list." in client.get(t.path + "poll/?version=0").text


@pytest.mark.parametrize(
    ("is_stand_in", "words"),
    [(False, "This is the HQ of Blue"), (True, "a copy of their garrison")],
)
def test_the_page_tells_of_cover_garrison_and_zone_rules(table, is_stand_in, words):
    t = table(cover_die=7, zone_rules="Deep <mud>")
    Side.objects.filter(key="p2").update(cover=4, garrison=force("Guard"), is_stand_in=is_stand_in)
    page = t.page("p1")
    assert 'Blue rolled <span class="die">7</span> and places 4 pieces of cover' in page
    assert "Deep &lt;mud&gt;" in page
    assert words in page
    assert ("Guard" in page, "Guard" in t.page("p2")) == (False, True)


def test_the_buttons_of_a_referee_and_of_the_sides(table):
    t = table()
    t.press("p1", "propose", text="Hold the ridge")
    seen = re.search(r'name="seen" value="(\w+)"', t.page("p2"))[1]
    t.press("p2", "agree", seen=seen)
    t.press("p1", "dice")
    t.press("p1", "dice", withdraw="")
    assert t.press("p1", "roll").status_code == 422
    ruling = t.press("arbiter", "played").url
    t.client("arbiter").post(ruling, {"winner": "p2", "fallen_p1": "1", "note": "I watched"})
    assert t.log[:4] == ["terms_proposed", "terms_agreed", "dice_offered", "dice_withdrawn"]
    assert (t.battle.settled_by, t.battle.outcome) == ("ruling", won("p2", p1=["1"]))
    assert "I watched" in t.page("p1")
