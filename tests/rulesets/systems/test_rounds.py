import pytest

from rulesets.systems import challenges, counters, draws, games
from rulesets.systems.files import preset
from rulesets.systems.standings import awards, ladder, standings
from rulesets.systems.state import NotAllowed
from tests.rulesets.systems.club import Club, system_like

LOGGED = {"games__from": ["log"]}


def logged(club, *sides):
    club.do(games.log_game, sides, rolls=True)
    return club.now()[-1]


def test_a_result_counts_at_once_and_a_bye_at_the_close():
    club = Club(preset("league"), "abc")
    [game], [bye] = club.now(), club.byes()
    winner, loser = game.sides
    club.play(game, winner, tallies={winner: {"victory points": 7}, loser: {"victory points": 2}})
    assert (club.total(winner), club.total(loser), club.total(bye)) == (3, 0, 0)
    club.close()
    table = standings(club.system, club.state)
    assert [(p.player, p.rank, p.played, p.won) for p in table] == [
        *((winner, 1, 1, 1), (bye, 2, 0, 0), (loser, 3, 1, 0))
    ]
    assert table[2].values == {"points": 0, "opponents' points": 3, "victory points": 2}
    assert awards(club.system, club.state)[0].holders == (winner,)
    assert club.now()[0].limit == 750


def test_a_carried_game_keeps_its_round_and_is_void_after_one_more():
    club = Club(preset("league"), "abcd")
    late, never = club.now()
    club.close()
    club.play(late, late.sides[0])
    assert club.state.book.ledger[late.key].round == 1
    assert never in club.open()
    club.close()
    assert club.state.book.games[never.key].status == "void"


def test_the_last_rounds_games_get_one_interval_more_and_end_it_when_played():
    club = Club(system_like("league", rounds__count=1), "ab")
    [game] = club.now()
    club.close()
    assert (club.state.stage, club.state.winners) == ("battles", ())
    club.play(game, "b")
    assert club.state.winners == ("b",)


@pytest.mark.parametrize(("policy", "points"), [("void", 0), ("draw", 2), ("dice", 3)])
def test_the_other_policies(policy, points):
    club = Club(system_like("league", rounds__unplayed=policy), "ab")
    club.close()
    assert (club.state.round, club.total("a") + club.total("b")) == (2, points)


def test_a_round_that_waits_closes_once_its_game_is_played():
    club = Club(system_like("league", rounds__unplayed="wait"), "ab")
    club.close()
    assert club.state.stage == "battles"
    club.play(club.now()[0], "a")
    assert club.state.stage == "done"


def test_the_earliest_reported_counts_though_it_is_confirmed_last():
    club = Club(system_like("league", **LOGGED), "abc")
    first, second = logged(club, "a", "b"), logged(club, "a", "c")
    club.report(first)
    club.play(second, "a")
    assert club.total("a") == 0
    assert club.state.book.games[second.key].verdict.friendly_for == ("a",)
    club.play(first, is_void=True)
    assert club.total("a") == 3


def test_undoing_a_result_leaves_a_debt_and_bounds_stop_changes():
    gold = {"gains": {"win": 10, "round": -1}, "min": 0, "max": 8, "spend": True}
    club = Club(system_like("league", counters__gold=gold), "ab")
    [game] = club.now()
    club.play(game, "a")
    assert club.total("a", "gold") == 8
    with pytest.raises(NotAllowed, match="only 8"):
        club.do(counters.spend, "a", "gold", 9, "")
    club.do(counters.spend, "a", "gold", 5, "A sword")
    club.undo(game)
    club.close()
    assert (club.total("a", "gold"), club.total("b", "gold")) == (-5, 0)


def test_a_margin_pays_in_place_of_the_win_and_each_of_several_winners_gains():
    system = system_like(
        "league", results__margins=["Crushing"], counters__points__gains__crushing=5, **LOGGED
    )
    club = Club(system, "abc")
    club.play(logged(club, "a", "b", "c"), "a", allies=("b",), margin="Crushing")
    assert [club.total(key) for key in "abc"] == [5, 5, 0]


def test_a_target_ends_it_and_a_tie_shares_the_win():
    club = Club(system_like("league", standings__target=1), "ab")
    club.play(club.now()[0])
    club.close()
    assert club.state.winners == ("a", "b")


def test_who_is_away_has_no_game_and_no_bye_and_on_coming_back_meets_the_bye():
    club = Club(preset("league"), "abcd", away="d")
    [bye] = club.byes()
    assert bye != "d"
    club.seat("d")
    assert (club.byes(), set(club.now()[-1].sides)) == ([], {bye, "d"})
    club.seat("e")
    assert (club.byes(), len(club.now())) == ([], 2)


def test_a_swap_can_pass_the_bye_on_until_the_game_is_played():
    club = Club(preset("league"), "abc")
    (one, other), [bye] = club.now()[0].sides, club.byes()
    club.do(draws.swap, one, bye, rolls=True)
    assert ([game.sides for game in club.now()], club.byes()) == ([(bye, other)], [one])
    club.play(club.now()[0])
    with pytest.raises(NotAllowed, match="has been played"):
        club.do(draws.swap, one, bye, rolls=True)


def test_a_ladder_is_climbed_by_a_win_or_a_forfeit_and_an_undo_puts_it_back():
    club = Club(preset("ladder"), "abcde")
    first = a, b, c, d, e = ladder(club.state.book)
    assert challenges.legal_targets(club.system, club.state, d) == [b, c]
    club.do(challenges.challenge, d, b)
    club.do(challenges.accept, d, b, rolls=True)
    [game] = club.now()
    club.play(game, d)
    assert ladder(club.state.book) == [a, d, b, c, e]
    club.undo(game)
    assert ladder(club.state.book) == first
    club.do(challenges.challenge, e, c)
    club.close()
    assert ladder(club.state.book) == [a, b, e, c, d]
    assert sum(placing.played for placing in standings(club.system, club.state)) == 0


def test_only_one_challenge_is_accepted_and_the_other_is_no_forfeit():
    club = Club(preset("ladder"), "abc")
    a, b, c = ladder(club.state.book)
    club.do(challenges.challenge, b, a)
    club.do(challenges.challenge, c, a)
    club.do(challenges.accept, c, a, rolls=True)
    with pytest.raises(NotAllowed, match="no longer open"):
        club.do(challenges.accept, b, a, rolls=True)
    club.close()
    assert ladder(club.state.book) == [a, b, c]


def test_a_declined_challenger_cannot_collect_a_second_forfeit():
    club = Club(preset("ladder"), "abc")
    a, _, c = ladder(club.state.book)
    club.do(challenges.challenge, c, a)
    club.do(challenges.decline, c, a)
    assert challenges.legal_targets(club.system, club.state, c) == []


def test_each_absence_in_a_row_after_the_first_costs_a_rung():
    club = Club(preset("ladder"), "abcd")
    a, b, c, d = ladder(club.state.book)
    club.close(away=[a, b])
    club.close(away=[a, b])
    assert ladder(club.state.book) == [a, b, c, d]
    club.close()
    assert ladder(club.state.book) == [c, a, b, d]


def test_after_a_forfeit_both_can_still_be_drawn():
    club = Club(system_like("ladder", games__from=["challenge", "draw"]), "ab")
    a, b = ladder(club.state.book)
    club.do(challenges.challenge, b, a)
    club.run(time_is_up=True)
    assert [game.status for game in club.now()] == ["forfeit", "open"]
