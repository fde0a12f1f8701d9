"""Where a campaign should begin on a map, and what would stop it beginning."""

from dataclasses import dataclass
from enum import StrEnum
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from campaign.maps.chart import Chart
from rulesets.island.state import Geography

_MOST_CANDIDATES = 250
_FIRST_CHOICES = 6
_ROOM_FOR_A_FLAG = 10


class ProblemKind(StrEnum):
    TOO_FEW_STARTS = "too_few_starts"
    START_IS_CENTRE = "start_is_centre"
    NEIGHBOURING_STARTS = "neighbouring_starts"
    UNREACHABLE_ZONES = "unreachable_zones"
    NO_CENTRE = "no_centre"
    REPEATED_NAMES = "repeated_names"


@dataclass(frozen=True)
class Problem:
    kind: ProblemKind
    zones: tuple[str, ...]


def problems(chart: Chart, players: int) -> list[Problem]:
    """One problem for each pair of neighbouring starts or repeated name, and one of other kinds."""
    geography = chart.geography()
    graph = {zone.key: geography.neighbours[zone.key] for zone in chart.zones}
    starts = tuple(start for start in dict.fromkeys(chart.starts) if start in graph)
    reached = geography.distances(_hub(chart, geography))
    found = [] if chart.centre else [Problem(ProblemKind.NO_CENTRE, ())]
    if len(starts) < players:
        found.append(Problem(ProblemKind.TOO_FEW_STARTS, starts))
    if chart.centre in starts:
        found.append(Problem(ProblemKind.START_IS_CENTRE, (chart.centre,)))
    found += [
        Problem(ProblemKind.NEIGHBOURING_STARTS, (a, b))
        for a, b in combinations(starts, 2)
        if b in graph[a]
    ]
    if unreachable := tuple(zone for zone in graph if zone not in reached):
        found.append(Problem(ProblemKind.UNREACHABLE_ZONES, unreachable))
    named: dict[str, list[str]] = {}
    for zone in chart.zones:
        named.setdefault(zone.name.casefold(), []).append(zone.key)
    found += [Problem(ProblemKind.REPEATED_NAMES, tuple(ks)) for ks in named.values() if ks[1:]]
    return found


def _hub(chart: Chart, geography: Geography) -> str:
    keys = (zone.key for zone in chart.zones)
    return chart.centre or max(keys, key=lambda key: len(geography.neighbours[key]), default="")


def propose_centre(chart: Chart) -> str:
    """The zone with the shortest marches from all the others; long marches count for more."""
    geography = chart.geography()
    x, y = np.median([(zone.x, zone.y) for zone in chart.zones], axis=0)
    middle = sorted(chart.zones, key=lambda zone: (zone.x - x) ** 2 + (zone.y - y) ** 2)
    return min(
        (zone.key for zone in middle[:_MOST_CANDIDATES]),
        key=lambda key: sum(steps**2 for steps in geography.distances(key).values()),
    )


def propose_starts(chart: Chart, players: int) -> tuple[str, ...]:
    """Starts as far apart, and as equally far from the centre, as the map allows.

    The chart's own starts are used if there are enough, none borders another and all are equally
    far from the centre. A map with too few zones gives fewer starts than players.
    """
    geography = chart.geography()
    if not chart.centre:
        return _spread(chart, geography, players)
    depth = {zone: steps for zone, steps in geography.to_centre.items() if steps}
    if not 0 < players < len(depth):
        return tuple(depth)[: max(players, 0)]
    own = list(dict.fromkeys(chart.starts))
    cramped = {zone.key for zone in chart.zones if zone.room < _ROOM_FOR_A_FLAG}
    if (
        len(own) >= players
        and len({depth.get(start, 0) for start in own}) == 1
        and not problems(chart, players)
    ):
        return _choose(geography, depth, cramped, own, players, _spaced(len(own), players))
    # On a large map, look only at the distances from the centre that suit a campaign best.
    ranked = sorted(depth, key=lambda zone: abs(depth[zone] - 3.9))
    candidates = ranked[: max(_MOST_CANDIDATES, 6 * players)]
    return _choose(geography, depth, cramped, candidates, players, [])


def _spread(chart: Chart, geography: Geography, players: int) -> tuple[str, ...]:
    """With no centre, they need only be far apart."""
    reached = geography.distances(_hub(chart, geography))
    zones = [zone.key for zone in chart.zones if zone.key in reached]
    if not 0 < players < len(zones):
        return tuple(zones)[: max(players, 0)]
    some = [zones[n] for n in _spaced(len(zones), min(len(zones), _MOST_CANDIDATES))]
    cramped = {zone.key for zone in chart.zones if zone.room < _ROOM_FOR_A_FLAG}
    return _choose(geography, dict.fromkeys(some, 3), cramped, some, players, [])


def _spaced(count: int, players: int) -> list[int]:
    return [seat * count // players for seat in range(players)]


def _choose(
    geography: Geography,
    depth: dict[str, int],
    cramped: set[str],
    zones: list[str],
    players: int,
    guess: list[int],
) -> tuple[str, ...]:
    """Improve a few first guesses one swap at a time, and keep the best."""
    rows = (geography.distances(zone) for zone in zones)
    apart = np.array([[row[zone] for zone in zones] for row in rows], float)
    out = np.array([depth[zone] for zone in zones], float)
    exits = np.array([len(geography.neighbours[zone]) for zone in zones], float)
    # What each pair costs: being close, above all neighbours, and being unlike each other.
    unlike = 2 * np.subtract.outer(out, out) ** 2 + 0.1 * np.subtract.outer(exits, exits) ** 2
    cost = 40 / np.maximum(apart, 1) ** 2 + unlike / players + 1e4 * (apart == 1)
    np.fill_diagonal(cost, 1e9)
    alone = 4 * np.maximum(3 - out, 0) ** 2 + 0.3 * np.maximum(out - 4, 0) + 1.0 * (exits == 1)
    alone += [3.0 * (zone in cramped) for zone in zones]

    guesses = [guess] if guess else []
    for first in _spaced(len(zones), min(_FIRST_CHOICES, len(zones))):
        chosen = [first]
        while len(chosen) < players:
            chosen.append(int((alone + cost[chosen].sum(axis=0)).argmin()))
        guesses.append(chosen)
    best = min(
        (_improve(chosen, cost, alone) for chosen in guesses),
        key=lambda chosen: round(
            alone[chosen].sum() + np.triu(cost[np.ix_(chosen, chosen)], 1).sum(), 6
        ),
    )
    return tuple(zones[index] for index in sorted(best))


def _improve(chosen: list[int], cost: NDArray[np.float64], alone: NDArray[np.float64]) -> list[int]:
    while True:
        before = list(chosen)
        for seat in range(len(chosen)):
            price = alone + cost[chosen[:seat] + chosen[seat + 1 :]].sum(axis=0)
            if price.min() < price[chosen[seat]] - 1e-6:
                chosen[seat] = int(price.argmin())
        if chosen == before:
            return chosen
