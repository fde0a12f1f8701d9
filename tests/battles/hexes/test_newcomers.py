"""What the board tells someone who has read no manual."""

from html import unescape
from random import Random

import pytest
from django.test import Client
from django.urls import reverse

from battles.hexes import bots
from battles.hexes.presence import matches
from rulesets.games import KEYS
from tests.battles.hexes.teaching import act, teaching
from tests.campaign.club import new_user


@pytest.fixture
def ann(db, client, monkeypatch):
    monkeypatch.setattr("battles.models.battles.secrets.token_hex", lambda size: "1" * 2 * size)
    client.force_login(user := new_user("Ann"))
    return user


@pytest.mark.parametrize("game", KEYS)
def test_every_blow_is_shown_first_and_each_hint_once(client, ann, game):
    match, rng, hints, shown = teaching(ann, game, "bot"), Random(1), [], []
    while True:
        while bots.waiting():
            bots.run(match.pk)
        match = matches().get()
        page = client.get(match.get_absolute_url())
        news = page.context["news"]
        assert [line.is_major for line in news] == sorted((n.is_major for n in news), reverse=True)
        assert page.text.count('class="blow"') == len(page.context["casualties"])
        shown += [line.text for line in news]
        hints += filter(None, [page.context["hint"]])
        if match.is_over:
            break
        match = act(match, match.rules.advance(match.position, rng))
    log = client.get(match.get_absolute_url(), {"log": "all"}).context["log"]
    assert sorted(shown) == sorted(line.text for _move, line in log)
    assert any("Shock:" in text or "is wrecked" in text for text in shown)
    assert len(hints) == len(set(hints)) >= 3


def test_the_news_can_be_stepped_through(client, ann):
    match = teaching(ann, "walkers", "bot")
    match = act(match, match.rules.legal_actions(match.position)[0])
    bots.run(match.pk)
    url = match.get_absolute_url()
    now = client.get(url).context
    move, stepped = now["first_news"], []
    while move is not None:
        step = client.get(url, {"since": now["first_news"], "move": move}).context
        stepped += step["news"]
        move = step["steps"].on
    assert len(stepped) > 2
    assert sorted(line.text for line in stepped) == sorted(line.text for line in now["news"])


@pytest.mark.parametrize(
    ("game", "score"), [("walkers", "0 points"), ("ancients", "lost 0, breaks at")]
)
def test_the_invitation_and_the_board_give_the_goal_the_score_and_the_rules(
    client, ann, game, score
):
    match = teaching(ann, game, "invited")
    link = reverse("match_join", args=[match.battle_id, match.battle.join_token])
    scenario = match.ground["scenarios"][0]
    for page in (Client().get(link), client.get(match.get_absolute_url())):
        goal = page.context["goal"]
        assert all(
            part in unescape(page.text) for part in (scenario["goal"], score, goal.rules_url)
        )
    assert page.text.count(scenario["a"]["name"]) == 1  # in "Ann plays …"


def test_a_tap_says_what_a_hex_or_a_number_is(client, ann):
    url = teaching(ann, "ancients").get_absolute_url()
    names = [term.name for term in client.get(url, {"at": "0613"}).context["terms_here"]]
    assert names == ["Open ground", "Zone of control (Velites no. 1)"]
    rows = client.get(url, {"unit": "b5"}).context["panels"][0].rows
    meanings = {row.label: row.meaning for row in rows}
    assert "size, troop quality and movement" in meanings["Numbers on the counter"]


@pytest.mark.parametrize("game", KEYS)
def test_ending_a_phase_in_which_nothing_has_acted_asks_first(client, ann, game):
    match = teaching(ann, game)
    while not (movers := match.rules.movers(match.position)):
        match = act(match, match.rules.legal_actions(match.position)[-1])
    assert "End it anyway" in client.get(match.get_absolute_url()).text
    act(match, match.rules.legal_actions(match.position, movers[-1])[-1])
    assert "End it anyway" not in client.get(match.get_absolute_url()).text
