from itertools import combinations

import pytest

from campaign.maps.pierria import pierria
from campaign.maps.starts import Problem, problems, propose_starts
from tests.campaign.maps.sketches import box, read


def grid(side):
    return read(**{f"{x}-{y}": box(x, y, x + 1, y + 1) for x in range(side) for y in range(side)})


@pytest.mark.parametrize(
    ("players", "gaps"), [(2, {3, 4}), (3, {2, 3}), (4, {1, 2}), (5, {1, 2}), (7, {1})]
)
def test_fewer_players_spread_round_pierria(players, gaps):
    chart = pierria()
    seats = [chart.starts.index(start) for start in propose_starts(chart, players)]
    assert len(seats) == players
    assert {(b - a) % 7 for a, b in zip(seats, seats[1:] + seats[:1], strict=True)} == gaps


def test_more_players_than_starts_still_are_not_neighbours():
    chart = pierria()
    assert problems(chart.model_copy(update={"starts": propose_starts(chart, 9)}), 9) == []


def test_a_square_map_is_fought_from_its_corners_for_its_middle():
    chart = grid(5)
    assert chart.centre == "2-2"
    assert set(chart.starts) == {"0-0", "0-4", "4-0", "4-4"}


def test_starts_follow_a_moved_centre():
    chart = grid(7).model_copy(update={"centre": "2-3"})
    geography, starts = chart.geography(), propose_starts(chart, 4)
    assert {geography.to_centre[start] for start in starts} <= {3, 4}
    assert all(geography.distances(a)[b] >= 3 for a, b in combinations(starts, 2))


def test_a_crowded_map_gives_what_it_has():
    chart = grid(2)
    assert len(chart.starts) == 3
    assert [problem.kind for problem in problems(chart, 4)] == [
        "too_few_starts",
        "neighbouring_starts",
        "neighbouring_starts",
    ]


def test_problems_name_their_zones():
    chart = grid(3)
    borders = tuple(pair for pair in chart.borders if "2-2" not in pair)
    chart = chart.model_copy(update={"borders": borders, "starts": ("1-1", "0-1", "0-1")})
    assert problems(chart, 3) == [
        Problem("too_few_starts", ("1-1", "0-1")),
        Problem("start_is_centre", ("1-1",)),
        Problem("neighbouring_starts", ("1-1", "0-1")),
        Problem("unreachable_zones", ("2-2",)),
    ]
