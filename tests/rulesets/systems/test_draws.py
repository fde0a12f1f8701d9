from collections import Counter
from itertools import combinations
from random import Random

import pytest

from rulesets.systems.standings import ranks
from tests.rulesets.systems.club import Club, system_like


def pairings(players):
    if not players:
        yield []
    for other in players[1:]:
        for rest in pairings([key for key in players[1:] if key != other]):
            yield [(players[0], other), *rest]


def play_all(club, rng):
    for game in club.open():
        club.play(game, rng.choice([None, *game.sides]))


@pytest.mark.parametrize("seed", range(12))
def test_a_swiss_draw_is_the_best_of_all_pairings(seed):
    rng = Random(seed)
    keys = "abcdefghi"[: rng.randint(3, 9)]
    club = Club(system_like("league", rounds__count=12), keys, str(seed))
    met, had = Counter(), Counter()

    def cost(pairs):
        gaps = ((club.total(a) - club.total(b)) ** 2 for a, b in pairs)
        return sum(met[frozenset(pair)] for pair in pairs), sum(gaps)

    for _ in range(11):
        present, drawn = club.state.present(), [game.sides for game in club.now()]
        ranked = ranks(club.system, club.state)
        for bye in club.byes():
            assert (had[bye], -ranked[bye]) == min((had[key], -ranked[key]) for key in present)
        playing = [key for key in present if key not in club.byes()]
        assert sorted(side for sides in drawn for side in sides) == playing
        assert cost(drawn) == min(map(cost, pairings(playing)))
        met.update(map(frozenset, drawn))
        had.update(club.byes())
        play_all(club, rng)
        club.close(away=[key for key in keys if rng.random() < 0.1])


@pytest.mark.parametrize("players", range(2, 14))
def test_in_a_round_robin_everyone_meets_everyone_once_a_cycle(players):
    keys, cycle = "abcdefghijklm"[:players], players - 1 + players % 2
    club = Club(system_like("league", rounds__count=2 * cycle, games__draw="round_robin"), keys)
    for times in (1, 2):
        for _ in range(cycle):
            play_all(club, Random(1))
            club.close()
        done = [g for g in club.state.book.games.values() if g.status == "played"]
        assert Counter(frozenset(g.sides) for g in done) == dict.fromkeys(
            map(frozenset, combinations(keys, 2)), times
        )


def test_a_round_robin_matches_only_those_whom_absences_strand():
    system = system_like("league", games__draw="round_robin")
    (a, b), (c, d), kept = [game.sides for game in Club(system, "uvwxyz").now()]
    club = Club(system, "uvwxyz", away=[a, c])
    assert {frozenset(game.sides) for game in club.now()} == {frozenset(kept), frozenset((b, d))}


@pytest.mark.parametrize("draw", ["swiss", "round_robin", "random"])
@pytest.mark.parametrize(("keys", "sizes"), [("abc", [3]), ("abcdefg", [2, 2, 3])])
def test_three_play_together_in_place_of_a_bye(draw, keys, sizes):
    club = Club(system_like("league", games__draw=draw, games__odd="three_way"), keys)
    assert (sorted(len(game.sides) for game in club.now()), club.byes()) == (sizes, [])
