import pytest

from rulesets.ancients.game import GAME
from rulesets.hexes.contract import BattleSetting, Recruit
from tests.rulesets.ancients.field import (
    Loaded,
    act,
    asked,
    at,
    end,
    field,
    hits,
    leader,
    move,
    opening,
    options,
    pack_of,
    unit,
)


@pytest.mark.parametrize(("die", "taken"), [(5, 0), (6, 1)])
def test_an_arm_wound_takes_one_from_the_missile_die(die, taken):
    state = field(unit("a1", 0, 0, missile="bow", arm=1), unit("b1", 0, -1))
    assert hits(act(state, "fire", "a1", die, target="b1"), "b1") == (taken,)


@pytest.mark.parametrize(("ours", "theirs", "die", "taken"), [(1, 0, 3, (3, 2)), (0, 1, 6, (2, 3))])
def test_an_arm_wound_counts_one_against_its_side_in_shock(ours, theirs, die, taken):
    state = field(unit("a1", 0, 0, arm=ours), unit("b1", 0, -1, arm=theirs))
    assert hits(end(act(state, "attack", "a1"), die), "a1", "b1") == taken


@pytest.mark.parametrize(("wounds", "reach"), [(1, 3), (9, 1)])
def test_a_leg_wound_takes_one_movement_point_but_never_the_last(wounds, reach):
    state = field(unit("a1", 0, 0, leg=wounds))
    assert max(at(0, 0).distance(to) for to in options(state, "a1", "move")) == reach


def test_cover_is_rough_ground():
    state = opening(leader("ax", 1), unit("a1", 0, 0), cover=1)
    assert asked(state) == "cover"
    state = act(state, "cover", to=at(0, -1))
    assert GAME.tiles(state)[at(0, -1)].terrain == "rough"
    assert hits(move(state, "a1", 0, -1), "a1") == (1,)


def test_recruits_keep_their_wounds_and_only_lost_ones_are_casualties():
    pack = pack_of([unit("a-foot", 0, 0)])
    sides = {
        "a": [Recruit("m1", "a-foot", "First", arm=1, leg=2), Recruit("m2", "a-foot", "Second")],
        "b": [Recruit("m3", "b-chief", "Alone")],
    }
    ground = GAME.campaign_ground(pack, BattleSetting("Ford", sides, {}))
    state = GAME.setup(ground, Loaded(0)).state
    assert (state.ground.placements["m1"].arm, state.allowance(state.unit("m1"))) == (1, 2)
    (lent,) = state.army("b")
    for each, status in ((state.unit("m1"), "lost"), (state.unit("m2"), "routed"), (lent, "lost")):
        state = state.with_unit(each._replace(status=status))
    assert GAME.losses(state) == {"a": ["m1"], "b": []}
