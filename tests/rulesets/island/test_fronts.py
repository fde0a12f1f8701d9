"""Teams land side by side."""

from itertools import pairwise

import pytest

from rulesets.dice import SeededDice
from rulesets.island.landing import draw_starts, gathered
from rulesets.island.state import Geography

COAST = [f"z{n:02}" for n in range(16)]
RING = Geography.from_borders(
    "core", [*pairwise([*COAST, COAST[0]]), *(("core", zone) for zone in COAST)]
)


@pytest.mark.parametrize(
    ("sides", "assigned"),
    [("aaaaabbb", {}), ("aaaaabbb", {"p0": "z06"}), ("abababab", {"p1": "z06"}), ("aaabbbcc", {})],
)
def test_each_team_has_one_stretch_of_the_coast(sides, assigned):
    teams, starts = {f"p{n}": team for n, team in enumerate(sides)}, COAST[::2]
    for seed in range(30):
        bag = [zone for zone in starts if zone not in assigned.values()]
        drawn = draw_starts([k for k in teams if k not in assigned], bag, SeededDice(str(seed)))
        hqs = gathered(RING, drawn, assigned, teams)
        round_the_coast = [teams[key] for key in sorted(hqs, key=hqs.get)]
        fronts = sum(a != b for a, b in pairwise([*round_the_coast, round_the_coast[0]]))
        assert (fronts, sorted(hqs.values())) == (len(set(sides)), starts)
        assert assigned.items() <= hqs.items()
