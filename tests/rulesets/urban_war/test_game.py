from contextlib import nullcontext, suppress
from functools import partial
from random import Random

import pytest

from rulesets.dice import SeededDice
from rulesets.urban_war import scoring, turns
from rulesets.urban_war.game import Answers, Figure, Foul, TableGame
from rulesets.urban_war.muster import deal, enlist, muster

DICE = SeededDice("tests")


def begun(*sizes, turn=1):
    keys = "abcdefghi"[: len(sizes)]
    game = TableGame(
        scenario="sprawl",
        teams=[enlist(key, [], "sprawl", is_unlisted=True) for key in keys],
        markers=[(20 * n, 0) for n in range(len(sizes))],
    )
    for key, size in zip(keys, sizes, strict=True):
        game = muster(game, key, Answers(count=size, command=5, morale=1, others=3), ())
    return turns.end_turn(game, 0).but(turn=turn)


def felled(game, *numbers):
    for number in numbers:
        game = turns.wound(game, "a", f"n{number}", 1)
    return game


def due(game):
    return turns.duty(game, game.team("a"))


@pytest.mark.parametrize(("models", "start"), [(9, 5), (8, 4), (1, 1)])
def test_half_start_rounded_up(models, start):
    team = begun(models, 1).team("a")
    assert (len(team.on_table(1)), len(team.reserve)) == (start, models - start)


@pytest.mark.parametrize(
    ("models", "fallen", "tests"), [(9, 4, False), (9, 5, True), (8, 4, False), (8, 5, True)]
)
def test_withdrawal_tests_begin_the_turn_after_more_than_half_fall(models, fallen, tests):
    game = turns.choose_entry(begun(models, 1, turn=5), "a", "area")
    game = felled(game, *range(1, fallen + 1))
    assert due(game) is None
    assert due(turns.end_turn(game, 5)) == ("withdrawal" if tests else None)


def test_fourteen_stays_out_in_turn_2_and_arrives_in_turn_3():
    game = turns.enter_die(begun(9, 1, turn=2), "a", "reserve", 2, 8)
    assert (game.team("a").rolls[0].total, due(game)) == (14, None)
    game = turns.enter_die(turns.end_turn(game, 2), "a", "reserve", 3, 8)
    assert due(game) == "entry"
    for entry, turn in [("area", 3), ("edge", 4)]:
        assert turns.orders_from(turns.choose_entry(game, "a", entry).team("a"), 3) == turn


def test_the_test_comes_before_the_reserve_and_a_fallen_commander_is_replaced():
    game = turns.end_turn(felled(begun(9, 1), 1, 2, 3, 4, 5), 1)
    assert turns.leader(game.team("a"))[1:] == (3, 0)
    with pytest.raises(Foul, match="not_due"):
        turns.roll(game, "a", "reserve", 2, DICE)
    assert due(turns.enter_die(game, "a", "withdrawal", 2, 8)) == "reserve"
    gone = turns.enter_die(game, "a", "withdrawal", 2, 7)
    assert (due(gone), len(gone.team("a").standing)) == (None, 4)
    assert gone.team("a").has_withdrawn
    assert due(turns.enter_test(gone, "a", 2, stays=True)) == "reserve"


def test_a_roll_of_the_apps_is_never_undone():
    game = turns.roll(begun(9, 1, turn=2), "a", "reserve", 2, DICE)
    assert turns.roll(game, "a", "reserve", 2, SeededDice("another")) == game
    with pytest.raises(Foul, match="rolled"):
        turns.enter_die(game, "a", "reserve", 2, 10)
    with pytest.raises(Foul, match="rolled"):
        turns.go_back(game, 2)
    game = turns.end_turn(turns.enter_die(begun(9, 1, turn=2), "a", "reserve", 2, 1), 2)
    with pytest.raises(Foul, match="rolled"):
        turns.enter_die(turns.roll(game, "a", "reserve", 3, DICE), "a", "reserve", 2, 10)


def test_a_list_is_asked_only_what_it_lacks_and_picks_its_half():
    figures = [Figure(key=key, name=key, command=4, morale=1) for key in "wxyz"]
    assert enlist("a", figures, "sprawl", commander="w").questions == ()
    team = enlist("a", figures, "sprawl")
    assert team.questions == ("commander",)
    game = TableGame(scenario="sprawl", teams=[team])
    with pytest.raises(Foul, match="wrong_half"):
        muster(game, "a", Answers(commander="z"), ["w", "x", "z"])
    with pytest.raises(Foul, match="commander_left_out") as foul:
        muster(game, "a", Answers(commander="z"), ["w", "x"])
    assert foul.value.data == {"wanted": 2, "chosen": 2}
    team = muster(game, "a", Answers(commander="z"), ["x"]).team("a")
    assert [figure.key for figure in team.on_table(1)] == ["x", "z"]


def test_holding_and_scoring():
    assert scoring.holder({"a": 2, "b": 2, "c": 1}) is None
    assert scoring.holder({"a": 0}) is None
    scores = scoring.tally(["c", "a", "b", "b"], {"a": 2, "b": 1, "c": 3})
    assert [score.points for score in scores] == [3, 2, 1]


def test_a_model_counts_twice_only_between_close_markers():
    game = turns.score_now(begun(4, 4))
    with pytest.raises(Foul, match="too_many"):
        scoring.count(game, "a", [2, 1])
    assert scoring.count(game.but(markers=[(0, 0), (9, 0)]), "a", [2, 2]).team("a").counts == (2, 2)


@pytest.mark.parametrize(("apart", "is_shared"), [(13.01, True), (14.3, True), (15, False)])
def test_a_base_reaches_two_markers_whose_circles_do_not_touch(apart, is_shared):
    game = turns.score_now(begun(1, 1)).but(markers=[(0, 0), (apart, 0)])
    with nullcontext() if is_shared else pytest.raises(Foul, match="too_many"):
        assert scoring.count(game, "a", [1, 1]).team("a").counts == (1, 1)


def scoreless(game):
    game = turns.score_now(game)
    for team in game.teams:
        game = scoring.count(game, team.key, [0] * len(game.markers))
    return scoring.reveal(game, {team.key: n for n, team in enumerate(game.teams, 1)})


@pytest.mark.parametrize(
    ("gone", "winners", "claimant"), [("a", ("b", "c"), None), ("ab", ("c",), "c"), ("abc", (), "")]
)
def test_a_team_that_left_has_no_share_of_a_scoreless_win(gone, winners, claimant):
    game = begun(2, 2, 2)
    for key in gone:
        game = turns.leave(game, key, has_left=True)
    game = scoreless(game)
    assert (game.winners, game.claimant) == (winners, claimant)
    with pytest.raises(Foul, match="not_a_winner"):
        scoring.name_winner(game, "a")


def test_nor_has_one_that_withdrew_or_was_wiped_out():
    broken = turns.end_turn(felled(begun(3, 1), 1, 2), 1)
    assert scoreless(turns.enter_test(broken, "a", 2, stays=False)).winners == ("b",)
    wiped = scoreless(felled(begun(1, 1), 1))
    assert wiped.winners == ("b",)
    mended = scoring.rescored(turns.wound(wiped, "a", "n1", 0))
    assert (mended.winners, mended.claimant) == (("a", "b"), None)


def test_a_team_that_left_an_open_battle_cannot_be_named_its_winner():
    game = turns.score_now(turns.leave(begun(1, 1).but(scenario="open"), "a", has_left=True))
    with pytest.raises(Foul, match="has_left"):
        scoring.name_winner(game, "a")


def test_a_casualty_marked_again_fell_when_it_first_did():
    game = turns.end_turn(felled(begun(3, 1), 1, 2), 1)
    undone = turns.wound(game, "a", "n2", 0)
    assert (due(game), due(undone), due(felled(undone, 2))) == (
        "withdrawal",
        "reserve",
        "withdrawal",
    )
    later = turns.end_turn(turns.enter_die(undone, "a", "reserve", 2, 1), 2)
    assert due(felled(later, 2)) == "reserve"


def test_a_reserve_that_turns_out_not_to_have_come_is_unhurt():
    game = turns.enter_die(begun(4, 1, turn=2), "a", "reserve", 2, 10)
    game = felled(turns.choose_entry(game, "a", "area"), 2, 4)
    for corrected in (turns.enter_die(game, "a", "reserve", 2, 1), turns.go_back(game, 2)):
        assert [figure.key for figure in corrected.team("a").standing] == ["n1", "n3", "n4"]
    assert len(turns.enter_die(game, "a", "reserve", 2, 9).team("a").standing) == 2
    # By turn 5 it has come anyway, but not in time to fall in turn 2.
    assert len(turns.enter_die(game.but(turn=5), "a", "reserve", 2, 1).team("a").standing) == 3


def test_the_reserve_of_a_team_that_withdrew_never_comes():
    game = turns.enter_test(turns.end_turn(felled(begun(3, 1), 1, 2), 1), "a", 2, stays=False)
    with pytest.raises(Foul, match="in_reserve"):
        felled(game.but(turn=5), 3)


def check_casualties(game):
    for team in game.teams:
        arrival = team.arrival(game.turn)
        for figure in team.figures:
            if figure.harm and not figure.starts:
                assert arrival and arrival <= (figure.fell_in or arrival)
            if figure.is_down:
                undone = turns.wound(game, team.key, figure.key, 0)
                assert turns.wound(undone, team.key, figure.key, figure.harm) == game


@pytest.mark.parametrize("seed", range(40))
def test_random_games_end_with_every_move_repeatable_and_every_roll_kept(seed):
    rng = Random(seed)
    game = begun(*(rng.randint(1, 9) for _ in range(rng.randint(2, 9))))
    cards = deal([team.key for team in game.teams], SeededDice(str(seed)))
    assert sorted(cards.values()) == list(range(1, len(game.teams) + 1))
    rolled = set()
    for _ in range(20_000):
        team, kind = rng.choice(game.teams), rng.choice(["withdrawal", "reserve"])
        key, turn = team.key, game.turn
        move, *arguments = rng.choice(
            [
                (turns.wound, key, rng.choice(team.figures).key, rng.choice([0, 1, 1])),
                (turns.roll, key, kind, turn, DICE),
                (turns.enter_die, key, kind, rng.randint(1, turn or 1), rng.randint(1, 10)),
                (turns.choose_entry, key, rng.choice(["area", "edge"])),
                (turns.go_back if rng.random() < 0.02 else turns.end_turn, turn),
                (partial(turns.leave, has_left=rng.random() < 0.03), key),
                (scoring.count, key, [int(rng.random() < 0.2) for _ in game.markers]),
                (scoring.reveal, cards),
            ]
        )
        before = game
        with suppress(Foul):
            game = move(game, *arguments)
        if game != before:
            assert move(game, *arguments) == game
            now = {(t.key, roll) for t in game.teams for roll in t.rolls if not roll.is_typed}
            assert rolled <= now
            rolled = now
            check_casualties(game)
        if game.phase == "scored":
            break
    assert (game.phase, game.turn) == ("scored", 6)
    held = [marker for score in game.scores for marker in score.held]
    assert len(held) == len(set(held))
    assert not any(score.held for score in game.scores if game.team(score.team).has_withdrawn)
    assert not any(game.team(key).has_withdrawn for key in game.winners)
    assert TableGame.model_validate(game.model_dump(mode="json")).scores == game.scores
