import pytest

from rulesets.ancients.game import GAME
from rulesets.ancients.lines import line_of
from tests.rulesets.ancients.field import (
    act,
    asked,
    at,
    end,
    field,
    finish,
    hits,
    leader,
    move,
    opening,
    options,
    unit,
    verbs,
)

ROW = [unit("a1", 0, 0), unit("a2", 1, 0, "LG"), unit("a3", 2, 0, "PH")]


def again(state):
    return act(end(state), "momentum", "", 0)


def test_the_lowest_initiative_goes_first_and_the_turn_ends_when_all_are_finished():
    state = opening(leader("a5", 5), leader("b3", 3))
    assert (state.phase.leader, GAME.to_act(state)) == ("b3", "b")
    state = finish(state)
    assert (state.turn, state.phase.leader) == (1, "a5")
    state = finish(state)
    assert (state.turn, state.phase.leader) == (2, "b3")


@pytest.mark.parametrize(("die", "order"), [(4, "a1 b1 a2 b2"), (5, "b1 a1 b2 a2")])
def test_a_tie_is_rolled_once_and_then_the_sides_alternate(die, order):
    state = opening(*map(leader, ("a1", "a2", "b1", "b2")), dice=[die])
    seen = [state.phase.leader]
    for _ in range(3):
        state = finish(state)
        seen.append(state.phase.leader)
    assert seen == order.split()


@pytest.mark.parametrize(("die", "order"), [(4, "a6 a3 b3"), (5, "b3 a6 a3")])
def test_a_leader_passed_over_by_his_own_side_keeps_the_tie_that_he_won(die, order):
    state, seen = opening(leader("a3", 3), leader("b3", 3), leader("a6", 6), dice=[die]), []
    for _ in range(3):
        if asked(state) == "own trump":
            assert GAME.standing_answer(state, {}) is None
            state = act(state, "trump", "", 0, target="a6")
        seen.append(state.phase.leader)
        if len(seen) < 3 and asked(state := end(state)) == "momentum":
            state = act(state, "decline")
    assert seen == order.split()


def test_individual_orders_are_limited_by_initiative_and_range():
    state = field(leader("ax", 2, range=4), *ROW, unit("a4", 0, -1))
    assert not verbs(state, "a4")
    state = move(state, "a1", 0, 0, facing=3)
    assert not verbs(state, "a1")
    state = move(state, "a2", 1, -1)
    assert not verbs(state, "a3")


def test_a_phase_has_individual_orders_or_one_line_command():
    state = field(leader("ax", lines=2), *ROW, unit("a4", 0, 2), unit("a5", 1, 2))
    assert "line move" in verbs(state, "a4")
    assert verbs(move(state, "a1", 0, -1), "a4") == {"move"}
    assert not verbs(act(state, "line move", "a1", to=at(0, -1)), "a4")


def test_a_unit_does_not_attack_without_an_order():
    assert hits(end(field(unit("a1", 0, 0), unit("b1", 0, -1))), "a1", "b1") == (0, 0)


def test_a_leader_in_an_enemy_zoc_gives_no_move_orders_and_gets_no_momentum():
    raider = unit("a4", 3, -1, "LI", missile="javelin")
    state = field(leader("ax", r=0), *ROW, raider, unit("b1", 0, -1), unit("b2", 3, -3))
    assert [verbs(state, key) for key in ("a1", "a3", "a4")] == [{"attack"}, set(), set()]
    assert end(state).phase.leader == "b-chief"


def test_a_leader_moves_once_in_his_phase():
    state = field(leader("ax"))
    assert max(at(0, 4).distance(to) for to in options(state, "ax", "ride")) == 6
    state = act(state, "ride", "ax", to=at(1, 4))
    assert state.leader("ax").at == at(1, 4)
    assert not verbs(state, "ax")


def test_an_order_removes_two_hits_unless_an_enemy_is_adjacent():
    tired = unit("a1", 0, 0, hits=3)
    assert hits(act(field(tired), "recover", "a1"), "a1") == (1,)
    assert "recover" not in verbs(field(tired, unit("b1", 0, 1)), "a1")


@pytest.mark.parametrize(
    ("next_one", "length"),
    [
        (unit("a4", 4, 0, "MI"), 4),
        (unit("a4", 5, 0), 3),
        (unit("a4", 4, 0, "HC"), 3),
        (unit("a4", 4, 0, facing=5), 3),
        (unit("b4", 4, 0, facing=4), 3),
    ],
)
def test_a_line_is_an_unbroken_row_of_one_class_and_facing(next_one, length):
    state = field(*ROW, next_one)
    assert len(line_of(state, state.unit("a2"))) == length


def test_a_line_in_range_moves_as_one():
    state = act(field(*ROW), "line move", "a2", to=at(2, -2))
    assert [each.at for each in state.army("a")] == [at(1, -2), at(2, -2), at(3, -2)]
    assert not verbs(field(leader("ax", range=3), *ROW), "a2")


def test_a_line_fires_as_one():
    bows = [unit(f"a{q}", q, 0, "SK", missile="bow") for q in (0, 1)]
    assert hits(act(field(*bows, unit("b1", 1, -2)), "line fire", "a0", 7, 7), "b1") == (2,)


@pytest.mark.parametrize("rating", [1, 2])
def test_the_line_rating_counts_commands_in_a_turn(rating):
    state = act(field(leader("ax", lines=rating), *ROW), "line move", "a1", to=at(0, -1))
    assert ("line move" in verbs(again(state), "a1")) == (rating == 2)


@pytest.mark.parametrize(("reach", "dice", "row"), [(3, [], -1), (2, [4], -1), (2, [5], 0)])
def test_a_subordinate_out_of_range_rolls_against_strategy(reach, dice, row):
    chief = leader("a-chief", r=7, range=reach, strategy=4)
    state = act(
        field(chief, leader("ax", strategy=9), *ROW), "line move", "a1", *dice, to=at(0, -1)
    )
    assert state.unit("a1").at == at(0, row)
    assert verbs(state, "a1") == (set() if row else {"move"})


def test_momentum_is_rolled_at_or_under_initiative_for_three_phases_at_most():
    state = end(field(leader("ax", 5)))
    assert act(state, "momentum", "", 6).phase.leader == "b-chief"
    state = again(act(state, "momentum", "", 5))
    assert state.phase[:2] == ("ax", 3)
    assert end(state).phase.leader == "b-chief"


def test_example_only_a_higher_initiative_may_trump_momentum():
    state = again(field(leader("a5", 5), leader("b5", 5), leader("b6", 6)))
    assert (GAME.to_act(state), options(state, "", "trump")) == ("b", {"b6"})
    won, lost = (act(state, "trump", "", die, target="b6") for die in (6, 7))
    assert (won.phase.leader, won.leader("a5").status) == ("b6", "finished")
    assert (lost.phase[:2], lost.leader("b6").status) == (("a5", 2), "finished")


def test_a_leader_who_has_activated_cannot_trump():
    state = field(leader("a5", 5), leader("b6", 6))
    state = state.with_leader(state.leader("b6")._replace(status="finished"))
    assert again(state).phase[:2] == ("a5", 2)


def test_a_player_may_trump_their_own_leader_and_the_opponent_may_trump_that():
    state = opening(leader("a2", 2), leader("a5", 5), leader("b4", 4), leader("b7", 7))
    assert act(state, "trump", "", 6, target="a5").phase.leader == "a2"
    state = act(state, "trump", "", 5, target="a5")
    assert (GAME.to_act(state), options(state, "", "trump")) == ("b", {"b7"})
    assert act(state, "decline").phase.leader == "a5"
    state = act(state, "trump", "", 7, target="b7")
    assert state.phase.leader == "b7"
    assert [state.leader(key).status for key in ("a2", "a5")] == ["waiting", "finished"]


def test_after_a_trump_lower_leaders_of_both_sides_get_no_momentum_that_turn():
    state = opening(leader("a2", 2), leader("a5", 5), leader("b4", 4))
    state = finish(act(state, "trump", "", 0, target="a5"))
    assert state.phase.leader == "a2"
    state = end(state)
    assert state.phase.leader == "b4"
    state = end(state)
    assert state.turn == 2
    assert asked(end(act(state, "decline"))) == "momentum"
