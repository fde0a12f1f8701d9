from collections import Counter

import pytest

from rulesets.systems import challenges, games
from rulesets.systems.standings import team_standings
from rulesets.systems.state import NotAllowed
from tests.rulesets.systems.club import Club, system_like

RED, BLUE = "team:1", "team:2"


def teams_of(reds, blues, key="league", seed="1", **changes):
    system = system_like(key, teams={"names": ["Red", "Blue"]}, **changes)
    players = [f"r{n}" for n in range(reds)] + [f"b{n}" for n in range(blues)]
    return Club(system, players, seed, teams=[RED] * reds + [BLUE] * blues)


@pytest.mark.parametrize("draw", ["swiss", "round_robin", "random"])
@pytest.mark.parametrize(("reds", "blues"), [(4, 4), (5, 3), (4, 3), (6, 3), (7, 2)])
def test_teammates_never_meet_and_the_larger_team_takes_turns_to_double_up(reds, blues, draw):
    club, doubled, byes = teams_of(reds, blues, games__draw=draw), Counter(), Counter()
    for _ in range(6):
        sides = [side for game in club.now() for side in game.sides]
        assert sorted(sides + club.byes()) == sorted(club.state.seats)
        assert len(club.byes()) == max(0, reds - 2 * blues)
        byes.update(club.byes())
        for game in club.now():
            ours = [side for side in game.sides if side[0] == "r"]
            assert len(game.sides) - len(ours) == 1 <= len(ours) <= 2
            doubled.update(ours if ours[1:] else ())
            club.play(game, game.sides[0])
        club.close()
    for turns in (doubled, byes):
        counts = [turns[f"r{n}"] for n in range(reds)]
        assert max(counts) - min(counts) <= 1


def test_on_a_ladder_teammates_bar_no_challenge_and_a_team_stands_at_its_mean_rung():
    club = teams_of(4, 1, "ladder")
    club.state.book.entrants[:] = ["b0", "r0", "r1", "r2", "r3"]
    assert challenges.legal_targets(club.system, club.state, "r3") == ["b0"]
    assert [each.player for each in team_standings(club.system, club.state)] == [BLUE, RED]


def test_a_game_counts_once_for_a_team_and_a_bye_earns_it_nothing():
    club = teams_of(3, 1)
    [game] = club.now()
    reds = [side for side in game.sides if side != "b0"]
    assert [games.limit_for(club.state, game, side, 500) for side in (*reds, "b0")] == [
        250,
        250,
        500,
    ]
    club.play(game, reds[1], tallies={side: {"victory points": 7} for side in reds})
    club.close()
    red, blue = team_standings(club.system, club.state)
    assert (red.player, red.played, red.won, blue.lost) == (RED, 1, 1, 1)
    assert (red.values["points"], red.values["victory points"]) == (3, 7)
    assert [club.total(f"r{n}") for n in range(3)] == [3, 3, 3]


def test_a_team_wins_as_one():
    club = teams_of(2, 2, rounds__count=1)
    first, second = club.now()
    club.play(first, min(first.sides))
    club.play(second, None)
    club.close()
    assert club.state.winners == ("b0", "b1")


def test_teammates_can_neither_challenge_each_other_nor_log_a_game():
    club = teams_of(2, 2, games__from=["challenge", "log"])
    assert challenges.legal_targets(club.system, club.state, "r0") == ["b0", "b1"]
    with pytest.raises(NotAllowed, match="Teammates"):
        club.do(games.log_game, ("r0", "r1"), rolls=True)


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize(("reds", "blues"), [(3, 3), (5, 3), (7, 5)])
def test_each_team_starts_level_and_in_one_piece_with_a_front(reds, blues, seed):
    club = teams_of(reds, blues, "two-fronts", str(seed))
    geography, owners = club.state.land.geography, club.realm.owners
    red, blue = (club.realm.places_of(team) for team in (RED, BLUE))
    assert len(red) == len(blue)
    assert abs(sum(map(club.state.land.worth, red)) - sum(map(club.state.land.worth, blue))) <= 2
    for own in (red, blue):
        assert all(geography.route(own[0], place, own.__contains__) for place in own)
    assert any(owners.get(near) == BLUE for place in red for near in geography.neighbours[place])
    assert all(owners[club.realm.homes[key]] == club.state.holder(key) for key in club.state.seats)
