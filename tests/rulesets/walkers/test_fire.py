import pytest

from rulesets.hexes.actions import Action
from rulesets.walkers.aim import aim, can_shoot, figures
from rulesets.walkers.game import GAME
from tests.rulesets.walkers.table import (
    ADVANCING,
    MELEE,
    PRE_EMPTIVE,
    Loaded,
    act,
    at,
    in_phase,
    options,
    table,
    unit,
    wreck,
)

HIT, MISS = (6, 6), (1, 1)
# It always has a shot, which keeps the phase open for the test to look at.
RESERVE = unit("a9", 3, row=0)
STACK = unit("b", 5), unit("b2", 5), unit("b3", 5)


def shot(*units, **details):
    state = table(*units, **details)
    pair = state.by_key["a"], state.by_key["b"]
    return aim(state, *pair) if can_shoot(state, *pair) else None


@pytest.mark.parametrize(
    ("kind", "potan", "ends"),
    [
        ("walker", False, (3, 6, 9)),
        ("hover", False, (3, 6, 9)),
        ("flyer", False, (3, 6, 9)),
        ("landship", False, (5, 10, 15)),
        ("iron_gear", False, (5, 10, 15)),
        ("iron_gear_walker", False, (4, 8, 12)),
        ("walker", True, (4, 8, 12)),
    ],
)
def test_range_bands(kind, potan, ends):
    firer = unit("a", 0, kind, potan=potan)
    shots = [shot(firer, unit("b", end + past)) for end in ends for past in (0, 1)]
    assert [each and each.number for each in shots] == [5, 7, 7, 9, 9, None]


def test_example_a_flyer_is_2_further():
    assert shot(unit("a", 0), unit("b", 2, "flyer"))[:3] == (4, 1, 7)


def test_example_uphill_is_1_further():
    assert shot(unit("a", 0), unit("b", 9), road=".........H") is None


def test_uphill_adds_nothing_from_a_hill_or_with_a_flyer():
    assert shot(unit("a", 0), unit("b", 2), road="H.H").distance == 2
    assert shot(unit("a", 0, "flyer"), unit("b", 2), road="..H").distance == 2
    assert shot(unit("a", 0), unit("b", 2, "flyer"), road="..H").distance == 4


def test_a_walker_stacked_with_a_landship_is_on_a_hill_for_range():
    ours, theirs = unit("a2", 0, "landship"), unit("b2", 3, "landship")
    assert shot(unit("a", 0), ours, unit("b", 3), road="...H").distance == 3
    assert shot(unit("a", 0, "hover"), ours, unit("b", 3), road="...H").distance == 4
    assert shot(unit("a", 0), unit("b", 3), theirs).distance == 4
    assert shot(unit("a", 0), ours, unit("b", 3), theirs).distance == 3


def test_example_pre_emptive_fire_at_a_stack():
    uncounted = unit("b4", 5, "flyer"), wreck("b5", 5)
    assert shot(unit("a", 0), *STACK, *uncounted, phase=PRE_EMPTIVE).number == 3


def test_the_other_modifiers():
    assert shot(unit("a", 5), *STACK).modifiers == {"same hex": -1}
    assert shot(unit("a", 0), unit("b", 1), wreck("b2", 1)).modifiers == {"stack": -1}
    assert shot(unit("a", 0, pilot=-2, arm=1), unit("b", 1)).modifiers == {"pilot": -2, "arm": 1}


def test_the_number_itself_hits():
    state = table(unit("a", 0), unit("b", 1), RESERVE)
    assert act(state, "fire", "a", 2, 3, 2, 1, target="b").by_key["b"].damage == 3
    assert act(state, "fire", "a", 2, 2, target="b").by_key["b"].damage == 0


@pytest.mark.parametrize(
    ("firepower", "column", "kind", "armour", "faces", "damage"),
    [
        pytest.param(1, 0, "walker", 0, (3, 3, 1), 2, id="example: 6, capped at 2"),
        pytest.param(3, 1, "landship", 1, (3, 1), 3, id="example: 4, capped at 3"),
        (1, 1, "hover", 0, (3, 1), 2),
        (1, 1, "flyer", 0, (3, 1), 2),
        (1, 1, "iron_gear", 0, (3, 1), 1),
        (1, 1, "iron_gear_walker", 0, (3, 1), 1),
        (4, 0, "walker", 1, (2, 3, 6), 2),
        (1, 1, "walker", 3, (1, 3), 0),
    ],
)
def test_damage(firepower, column, kind, armour, faces, damage):
    target = unit("b", column, kind, armour=armour)
    state = table(unit("a", 0, firepower=firepower), target, RESERVE)
    dice = Loaded(*HIT, *faces)
    after = GAME.apply(state, Action("fire", "a", target="b"), dice).state
    assert after.by_key["b"].damage == damage
    assert dice.sides == [6, 6, *([3, 3] if column else [3, 3, 6])]


def test_the_odds_of_damage():
    state = table(unit("a", 0), unit("b", 1, "landship"))
    assert figures(state, *state.units) == pytest.approx({0: 1 / 9, 1: 2 / 9, 2: 3 / 9, 3: 3 / 9})


def test_melee_is_a_same_hex_shot_with_no_reply():
    state = table(unit("a", 0), unit("b", 0), unit("b2", 1), phase=MELEE)
    assert GAME.legal_actions(state, "a") == [Action("melee", "a", target="b")]
    state = act(state, "melee", "a", 2, 2, 1, 1, 1, target="b")
    assert [(u.damage, u.is_spent) for u in state.units[:2]] == [(0, True), (3, False)]


def test_a_wreck_stays_until_either_side_attacks_it():
    units = unit("a", 0, "landship", shots=3), unit("b", 2, durability=1), unit("b2", 4)
    state = act(table(*units, wreck("a2", 1), RESERVE), "fire", "a", *HIT, 3, 1, target="b")
    assert state.stacks[at(2)][0].status == "wreck"
    state = act(act(state, "fire", "a", target="b"), "fire", "a", target="a2")
    assert [each.key for each in state.on_map] == ["a", "a9", "b2"]
    assert GAME.losses(state) == {"a": ["a2"], "b": ["b"]}
    assert GAME.movers(state) == ["a9"]


def test_strays_try_each_other_enemy_on_the_ground_until_one_is_hit():
    spared = unit("b4", 5, "flyer"), unit("a2", 5), wreck("b5", 5)
    state = act(table(unit("a", 0), *STACK, *spared), "fire", "a", *MISS, target="b")
    assert (GAME.to_act(state), options(state, "", "stray")) == ("a", {"b2", "b3"})
    assert act(state, "stray", "", *HIT, 1, 1, target="b2").choice is None
    assert act(state, "forgo").choice is None
    state = act(state, "stray", "", *MISS, target="b2")
    assert options(state, "", "stray") == {"b3"}
    assert act(state, "stray", "", *MISS, target="b3").choice is None


@pytest.mark.parametrize(("column", "kind"), [(5, "walker"), (0, "flyer")])
def test_no_strays_in_the_same_hex_or_off_a_flyer(column, kind):
    state = table(unit("a", column), unit("b", 5, kind), unit("b2", 5), RESERVE)
    assert act(state, "fire", "a", *MISS, target="b").choice is None


def test_no_unit_is_strayed_at_twice_in_a_phase_by_anyone():
    state = table(unit("a", 0), unit("a2", 1), *STACK, phase=PRE_EMPTIVE)
    state = act(act(state, "fire", "a", *MISS, target="b"), "stray", "", *MISS, target="b2")
    state = act(state, "forgo")
    assert options(act(state, "fire", "a2", *MISS, target="b"), "", "stray") == {"b3"}
    later = in_phase(act(state, "end"), ADVANCING)
    assert options(act(later, "fire", "a2", *MISS, target="b"), "", "stray") == {"b2", "b3"}


def test_a_unit_that_shares_its_hex_with_a_wreck_cannot_refuse_suppression():
    state = table(unit("a", 0), unit("b", 1), wreck("a2", 1), RESERVE)
    state = act(state, "suppress", "a", *HIT, 3, 1, to=at(1))
    assert (state.choice, state.by_key["b"].is_spent) == (None, True)


def test_a_landships_strays_try_a_unit_once_a_phase():
    state = table(unit("a", 0, "landship", shots=2, pilot=3), *STACK)
    state = act(act(state, "fire", "a", *MISS, target="b"), "stray", "", *MISS, target="b2")
    state = act(act(state, "forgo"), "fire", "a", *MISS, target="b")
    assert options(state, "", "stray") == {"b3"}


def test_suppression_is_not_at_forest_hill_or_a_friend():
    enemies = [unit(f"b{column}", column) for column in (1, 2, 3, 4)]
    state = table(unit("a", 0, "flyer"), unit("a2", 3), *enemies, road=".FH.*")
    assert options(state, "a", "suppress") == {at(4)}


def test_a_landship_uses_all_its_shots_one_way():
    state = table(unit("a", 0, "landship", shots=2), unit("b", 1), unit("b2", 2), phase=PRE_EMPTIVE)
    assert not options(act(state, "fire", "a", *MISS, target="b"), "a", "suppress")
    state = act(state, "suppress", "a", *MISS, to=at(1))
    assert GAME.legal_actions(state, "a") == [Action("suppress", "a", at(n)) for n in (1, 2)]
    assert act(state, "cease").by_key["a"].is_spent


def test_the_defender_picks_and_a_stack_cannot_refuse():
    state = act(table(unit("a", 0), *STACK, RESERVE), "suppress", "a", to=at(5))
    assert (GAME.to_act(state), options(state, "", "pick")) == ("b", {"b", "b2", "b3"})
    assert act(state, "pick", "", *MISS, target="b2").choice is None
    state = act(state, "pick", "", *HIT, 3, 1, target="b2")
    assert [(u.is_spent, u.damage) for u in state.live("b")] == [(True, 0)] * 3
    assert state.choice is None


def test_example_a_figure_of_0_suppresses_and_a_lone_unit_may_refuse():
    state = table(unit("a", 0, firepower=2), unit("b", 1, armour=2), RESERVE)
    assert act(state, "suppress", "a", *HIT, 1, 2, to=at(1)).choice is None
    state = act(state, "suppress", "a", *HIT, 1, 1, to=at(1))
    assert GAME.to_act(state) == "b"
    ends = [act(state, verb, target="b").by_key["b"] for verb in ("accept", "refuse")]
    assert [(each.is_spent, each.damage) for each in ends] == [(True, 0), (False, 1)]


@pytest.mark.parametrize(
    ("durability", "answer", "verb"),
    [(2, "unless_fatal", "refuse"), (1, "unless_fatal", "accept"), (2, "never", "accept")],
)
def test_standing_answers_to_suppression(durability, answer, verb):
    state = table(unit("a", 0), unit("b", 1, durability=durability))
    state = act(state, "suppress", "a", *HIT, 1, 1, to=at(1))
    assert GAME.standing_answer(state, {"refuse": answer}) == Action(verb, target="b")
    assert GAME.standing_answer(state, {"refuse": "ask"}) is None


def test_standing_answers_on_stacks_and_wrecks():
    state = table(unit("a", 0), unit("b", 5), unit("b2", 5, armour=4))
    picking = act(state, "suppress", "a", to=at(5))
    assert GAME.standing_answer(picking, {"pick": "toughest"}) == Action("pick", target="b2")
    missed = act(state, "fire", "a", *MISS, target="b")
    assert GAME.standing_answer(missed, {"stray": "always"}) == Action("stray", target="b2")
    assert GAME.standing_answer(missed, {"stray": "never"}) == Action("forgo")
    assert GAME.standing_answer(state, {"wrecks": "pass"}) is None
    idle = table(unit("a", 0), wreck("b", 1), unit("b2", 19))
    assert GAME.standing_answer(idle, {"wrecks": "pass"}) == Action("end")
