from copy import deepcopy
from random import Random

import pytest

from rulesets.ancients.game import GAME
from rulesets.dice import SeededDice
from rulesets.hexes.contract import BattleSetting, ContentError, Recruit
from rulesets.hexes.playing import at_random, play

PACK = GAME.house_pack()
RANDOM = dict.fromkeys("ab", at_random(GAME))


def changed(path, value):
    pack = place = deepcopy(PACK)
    *steps, last = [int(step) if step.isdigit() else step for step in path.split(".")]
    for step in steps:
        place = place[step]
    place[last] = value
    return pack


def engagement(a, b, cover=None):
    sides = {
        side: [Recruit(f"{side}{n}", kind, f"Model {n}") for n, kind in enumerate(kinds)]
        for side, kinds in (("a", a), ("b", b))
    }
    return GAME.campaign_ground(PACK, BattleSetting("Ford", sides, cover or {}))


def test_the_house_pack_passes_and_is_stored_unchanged():
    assert GAME.check_pack(PACK) == PACK
    assert [each.key for each in GAME.scenarios(PACK)] == ["skirmish", "cynoscephalae", "zama"]


@pytest.mark.parametrize(
    ("path", "value", "message"),
    [
        ("units.0.tq", 0, r"units\[0\].tq"),
        ("units.0.kind", "XX", r"units\[0\].kind"),
        ("leaders.0.key", "phalanx", "used more than once"),
        ("tables.shock_from", [3, 0, 7, 10], "above the last"),
        ("tables.shock_from", [0, 3], "one column more"),
        ("tables.to_hit.bow", [], "to_hit.bow"),
        ("scenarios.0.b.edge", "south", "its own edge"),
        ("scenarios.0.a.leaders", [], "a.leaders"),
        ("scenarios.0.a.leaders.0.type", "hastati", "no leader “hastati”"),
        ("scenarios.0.a.leaders.0.at", PACK["scenarios"][0]["b"]["units"][0]["at"], "an enemy"),
        ("scenarios.0.a.units.0.type", "general", "no unit type “general”"),
        ("scenarios.0.a.units.0.at", "9999", "not on the map"),
        ("scenarios.0.a.units.0.type", "phalanx", "already holds a unit"),
        ("scenarios.0.a.units.0.key", "b1", "used more than once"),
    ],
)
def test_a_faulty_pack_is_refused_with_the_place_and_cause(path, value, message):
    with pytest.raises(ContentError, match=message):
        GAME.check_pack(changed(path, value))


@pytest.mark.parametrize("seed", range(6))
def test_a_pack_with_any_ratings_that_pass_can_be_played_out(seed):
    rng, pack = Random(seed), changed("scenarios.0.turns", 3)
    for unit in pack["units"]:
        unit |= {"tq": rng.choice([1, 2, 9]), "move": rng.choice([1, 4, 12])}
        unit["missile"] = rng.choice(["javelin", "sling", "bow"])
        if unit["kind"] != "PH":
            unit["kind"] = rng.choice(["EL", "SK", "LI", "LC", "HI"])
    for leader in pack["leaders"]:
        leader |= {"initiative": rng.choice([1, 5, 9]), "range": rng.choice([1, 20]), "lines": 3}
    pack["tables"] |= {
        key: rng.choice([1, 6]) for key in ("hard_cost", "turn_cost", "rampage_hits")
    }
    ground = GAME.ground(GAME.check_pack(pack), "skirmish")
    assert play(GAME, ground, RANDOM | {"a": GAME.bot}, str(seed)).is_finished


def test_300_points_buy_a_leader_and_five_to_eight_units():
    types = GAME.unit_types(PACK)
    troops = [each.points for each in types if not each.is_leader]
    for leader in (each for each in types if each.is_leader):
        assert 5 <= (300 - leader.points) // (sum(troops) / len(troops)) <= 8
    assert {each.is_leader for each in types if each.is_basic} == {True, False}


@pytest.mark.parametrize("kinds", [["phalanx"] * 40, ["general"] * 40, ["slingers"], ["captain"]])
def test_any_detachment_takes_the_field_with_a_leader_and_a_unit(kinds):
    state = GAME.setup(engagement(kinds, kinds), SeededDice("1")).state
    assert not GAME.faults(state)
    assert len(state.units) + len(state.leaders) == 2 * (len(kinds) + 1)


@pytest.mark.parametrize("kinds", [[], ["hoplites"] * 41, ["dragon"]])
def test_a_detachment_that_cannot_be_fielded_is_refused(kinds):
    with pytest.raises(ContentError, match="side a"):
        engagement(kinds, ["hoplites"])


def test_lost_units_are_casualties_unless_they_were_lent():
    state = GAME.setup(engagement(["hoplites", "warband"], ["captain"]), SeededDice("1")).state
    for unit in (state.unit("a1"), *state.army("b")):
        state = state.with_unit(unit._replace(status="lost"))
    assert GAME.losses(state) == {"a": ["a1"], "b": []}


def test_cover_is_rough_ground_that_its_owner_places():
    dice = SeededDice("1")
    state = GAME.setup(engagement(["hoplites"], ["hoplites"], {"b": 1}), dice).state
    action = GAME.legal_actions(state)[0]
    assert (GAME.to_act(state), action.verb) == ("b", "cover")
    assert GAME.tiles(state)[action.to].terrain != "rough"
    assert GAME.tiles(GAME.apply(state, action, dice).state)[action.to].terrain == "rough"
