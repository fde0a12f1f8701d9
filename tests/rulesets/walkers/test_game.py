import json
from random import Random
from statistics import mean

import pytest
from django.core.management import CommandError, call_command

from rulesets.dice import SeededDice
from rulesets.hexes.playing import at_random, play
from rulesets.hexes.views import Focus
from rulesets.walkers.game import GAME
from tests.rulesets.sampling import QuickDice, english
from tests.rulesets.walkers.table import PRE_EMPTIVE, at, table, unit

pytestmark = pytest.mark.once

PACK = GAME.house_pack()
SCENARIOS = [listing.key for listing in GAME.scenarios(PACK)]


def lines(facts):
    return {english(fact.label): english(fact.value) for fact in facts}


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_a_random_game_is_saved_shown_and_told_at_every_step(scenario):
    ground, dice, rng = GAME.ground(PACK, scenario), SeededDice(scenario), Random(1)
    state, labels = GAME.setup(ground, dice).state, []
    first_size = len(json.dumps(GAME.dump(state)))
    while side := GAME.to_act(state):
        assert state.choice or state.to_place or GAME.movers(state)
        action = at_random(GAME)(state, rng)
        view = GAME.view(state, side, Focus(action.unit, action.to or rng.choice(state.units).at))
        assert action in [offer.action for offer in view.offers]
        assert all(english(offer.words) for offer in view.offers)
        assert all(lines(panel.facts) for panel in view.panels)
        assert english(view.prompt) and english(view.track[view.now])
        state, events = GAME.apply(state, action, dice)
        for event in events:
            data = event.data
            assert json.loads(json.dumps(data)) == data
            told = GAME.tell(state, event, {"a": "Ann", "b": "Bo"})
            assert english(told.words).endswith(".")
            rolled = map(dice.roll, data.get("sides", []), data.get("labels", []))
            assert list(told.dice) == list(rolled)
            labels += data.get("labels", [])
        saved = json.dumps(GAME.dump(state))
        assert len(saved) < first_size + 200
        loaded = GAME.load(ground, json.loads(saved))
        assert {**vars(loaded), "ground": state.ground}.items() <= vars(state).items()
        assert GAME.faults(loaded) == []
    assert len(set(labels)) == len(labels) == state.rolls
    assert GAME.view(state, "a", Focus()).prompt == GAME.ending(state).why


@pytest.mark.parametrize("scenario", SCENARIOS)
@pytest.mark.parametrize("side", ["a", "b"])
def test_the_bot_beats_a_random_player(scenario, side):
    players = {"a": at_random(GAME), "b": at_random(GAME), side: GAME.bot}
    assert play(GAME, GAME.ground(PACK, scenario), players, "1").winner == side


def test_a_shot_shows_its_chance_and_each_modifier():
    state = table(unit("a", 0, pilot=1), unit("b", 3), road="...H", phase=PRE_EMPTIVE)
    shot = GAME.view(state, "a", Focus("a", at(3))).offers[0]
    assert (english(shot.words), english(shot.note)) == ("Fire at b", "58% to hit")
    assert lines(shot.facts).items() >= {
        ("Added for firing uphill", "+1"),
        ("Medium range", "7+"),
        ("Pre-emptive fire", "−1"),
        ("Pilot’s hit value", "+1"),
        ("Damage from a hit", "0–4"),
    }
    assert GAME.view(state, "b", Focus("a")).offers == GAME.view(state, None, Focus()).offers == []


@pytest.mark.parametrize("seed", range(10))
def test_a_forecast_agrees_with_what_then_happens(seed):
    rng, dice = Random(seed), QuickDice(seed)
    ratings = {"armour": rng.randint(0, 2), "damage": rng.choice([0, 5, 6, 7])}
    target = unit("b", rng.choice([0, 2, 5]), rng.choice(["walker", "landship"]), **ratings)
    state = table(unit("a", 0, firepower=rng.randint(2, 5)), target, unit("a9", 3, row=0))
    shot = GAME.view(state, "a", Focus("a", target["at"])).offers[0]
    steps = [GAME.apply(state, shot.action, dice) for _ in range(600)]
    hits = [end.by_key["b"] for end, events in steps if events[-1].kind != "shot"]
    losses = [each.damage - ratings["damage"] for each in hits]
    shown = lines(shot.facts)
    span = [int(each) for each in shown["Damage from a hit"].split("–")]
    assert span[0] <= min(losses) <= max(losses) <= span[-1]
    assert span[0] <= float(shown["Average damage from a hit"]) <= span[-1]
    assert float(shown["Average damage from a hit"]) == pytest.approx(mean(losses), abs=0.3)
    wrecks = sum(each.status == "wreck" for each in hits)
    for label, times in (("Chance to hit", len(hits)), ("Chance to wreck it", wrecks)):
        assert int(shown[label].rstrip("%")) == pytest.approx(times / 6, abs=7)


def test_a_state_saved_by_the_first_release_in_the_middle_of_a_volley_opens():
    ground = GAME.ground(PACK, "duel")
    saved = GAME.dump(GAME.setup(ground, SeededDice("1")).state)
    del saved["strayed"]
    state = GAME.load(ground, saved | {"version": 1, "volley": ["a1", "fire", 1, ["b2"]]})
    assert (state.volley, state.strayed) == (("a1", "fire", 1), ("b2",))


def test_a_renamed_type_renames_its_units():
    pack = json.loads(json.dumps(PACK).replace('"name": "Ace Strider"', '"name": "Tin Ox"', 1))
    state = GAME.setup(GAME.ground(GAME.check_pack(pack), "duel"), SeededDice("1")).state
    assert "Tin Ox no. 1" in [
        english(each.name) for each in GAME.view(state, None, Focus()).counters
    ]


def test_a_blocked_shot_shows_what_blocks_it():
    view = GAME.view(table(unit("a", 0), unit("b", 3), road=".F"), None, Focus("a", at(3)))
    assert list(lines(view.panels[0].facts)) == ["The forest in 0205 blocks the view."]
    assert (view.washes["block"], view.ray) == ([at(1)], (at(0), at(3)))
    assert at(3) not in view.washes["sight"]


def test_the_simulate_command(capsys):
    call_command("simulate", "walkers", "--games", "3", "--seed", "7")
    figures = json.loads(capsys.readouterr().out)
    assert list(figures) == ["games", "finished", "actions", "actions_per_second", "wins"]
    assert figures["finished"] == sum(figures["wins"].values()) == 3
    with pytest.raises(CommandError, match="duel, convoy"):
        call_command("simulate", "walkers", "--scenario", "nowhere")


@pytest.mark.parametrize("against", ["still", "advance"])
@pytest.mark.parametrize(("game", "scenario"), [("walkers", "duel"), ("ancients", "skirmish")])
def test_the_bot_beats_a_plain_player(capsys, game, scenario, against):
    options = f"--games 1 --bots a --scenario {scenario} --against {against} --timed"
    call_command("simulate", game, *options.split())
    figures = json.loads(capsys.readouterr().out)
    assert figures["wins"]["a"] == 1
    assert figures["slowest_answer"]["a"] > 0
