import json
from random import Random

import pytest

from rulesets.ancients.game import GAME
from rulesets.dice import SeededDice
from rulesets.hexes.contract import BattleSetting, Recruit
from rulesets.hexes.playing import at_random, play
from rulesets.hexes.views import Focus
from rulesets.phrases import Phrase

PACK = GAME.house_pack()
NAMES = {"a": "Ann", "b": "Bob"}


def campaign():
    kinds = ("phalanx", "elephants", "slingers", "lancers", "javelinmen")
    sides = {s: [Recruit(f"{s}{k}", k, k, arm=1, leg=1) for k in kinds] for s in "ab"}
    return GAME.campaign_ground(PACK, BattleSetting("Ford", sides, {"a": 2}))


def filled(thing):
    """Fails if any sentence in it has a place with no word."""
    if isinstance(thing, Phrase):
        return thing.text % {key: filled(word) for key, word in thing.words.items()}
    return [filled(each) for each in thing] if isinstance(thing, list | tuple) else thing


@pytest.mark.parametrize("scenario", ["skirmish", "cynoscephalae", "zama"])
def test_a_random_game_ends_with_every_invariant_kept(scenario):
    players = dict.fromkeys("ab", at_random(GAME))
    assert play(GAME, GAME.ground(PACK, scenario), players, scenario).is_finished


@pytest.mark.parametrize("side", "ab")
def test_the_bot_beats_a_random_player(side):
    players = dict.fromkeys("ab", at_random(GAME)) | {side: GAME.bot}
    assert play(GAME, GAME.ground(PACK, "skirmish"), players, "1").winner == side


@pytest.mark.parametrize("ground", [GAME.ground(PACK, "skirmish"), campaign()])
def test_a_game_is_saved_shown_and_told_at_every_step(ground):
    dice, rng = SeededDice("shown"), Random(1)
    state, events = GAME.setup(ground, dice)
    labels = [label for event in events for label in event.data.get("labels", [])]
    first_size = len(json.dumps(GAME.dump(state)))
    while side := GAME.to_act(state):
        saved = json.dumps(GAME.dump(state))
        assert len(saved) < 2 * first_size
        loaded = GAME.load(ground, json.loads(saved))
        assert (loaded.units, loaded.agenda) == (state.units, state.agenda)
        action = (GAME.bot if side == "a" else at_random(GAME))(loaded, rng)
        shown = GAME.view(loaded, side, Focus(action.unit, action.to))
        legal = {*GAME.legal_actions(loaded), *GAME.legal_actions(loaded, action.unit)}
        assert action in legal
        assert {offer.action for offer in shown.offers} == legal
        filled(shown)
        expected = GAME.apply(state, action, dice).events
        state, events = GAME.apply(loaded, action, dice)
        assert events == expected
        for event in events:
            told = GAME.tell(state, event, NAMES)
            assert filled(told.words)
            rolled = event.data.get("labels", [])
            assert list(told.dice) == [dice.roll(10, label) - 1 for label in rolled]
            labels += rolled
    assert len(set(labels)) == len(labels) == state.rolls
    assert not GAME.view(state, "a", Focus()).offers


def test_a_state_saved_by_the_first_release_opens():
    ground = GAME.ground(PACK, "skirmish")
    saved = GAME.dump(GAME.setup(ground, SeededDice("1")).state)
    saved["units"][0][-1] = ["other", 0, False, False, False, True]
    doing = GAME.load(ground, saved).units[0].doing
    assert (doing.attacks, doing.target) == (True, "")


def test_a_side_that_is_not_to_act_is_offered_nothing():
    state = GAME.setup(GAME.ground(PACK, "skirmish"), SeededDice("1")).state
    waiting = "b" if GAME.to_act(state) == "a" else "a"
    assert not GAME.view(state, waiting, Focus("a1")).offers
    assert not GAME.view(state, None, Focus("a1")).offers
