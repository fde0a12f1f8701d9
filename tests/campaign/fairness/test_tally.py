import json
from io import StringIO

import pytest
from django.core.management import call_command

from campaign.fairness.tally import Tally
from rulesets.island.simulation import Simulated


def tally_of(**wins):
    """Each letter of a keyword is a winner, and `_` is nobody."""
    tally = Tally()
    for winners, games in wins.items():
        for _ in range(games):
            tally.add(Simulated(tuple(winners.strip("_")), 8 if winners != "_" else 100, 12))
    return tally


def test_a_shared_win_is_split_and_an_unfinished_campaign_left_out():
    tally = tally_of(a=2, ab=2, _=1)
    assert [share.share for share in tally.shares("abc")] == [0.75, 0.25, 0]
    assert (tally.played, tally.length, tally.battles_a_turn) == (5, 8, 1.5)


def test_the_error_is_the_usual_one_for_95_in_100_and_never_nothing():
    a, _b, c = tally_of(a=1000, b=1000).shares("abc")
    assert a.error == pytest.approx(1.96 * (0.25 / 2000) ** 0.5, rel=0.01)
    assert 0 < c.error < 0.002


@pytest.mark.parametrize(
    ("wins", "verdict"),
    [
        ({"a": 1090, "b": 910}, "fair"),
        ({"a": 1110, "b": 890}, "unfair"),
        ({"a": 7, "b": 3}, "unsure"),
        ({"a": 5, "b": 5}, "unsure"),
        ({"a": 20}, "unfair"),
        ({"a": 400, "b": 400, "_": 1200}, "endless"),
    ],
)
def test_the_verdict(wins, verdict):
    assert tally_of(**wins).verdict("ab") == verdict


@pytest.mark.parametrize(("players", "games"), [([], 70), (["3"], 90)])
def test_no_start_of_our_own_maps_stands_out(players, games):
    out = StringIO()
    call_command("fairness", *players, games=games, stdout=out)
    figures = json.loads(out.getvalue())
    assert figures["finished"] == games
    assert sum(figures["shares"].values()) == pytest.approx(100, abs=0.4)
    assert figures["widest_gap"] <= figures["error"] * 1.4  # 2.7 deviations
