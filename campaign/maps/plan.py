"""Which zone borders which on a generated island, settled before anything is drawn.

Zones are laid like courses of bricks round the centre, so a zone in ring k is k borders from it.
"""

import math
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise

MOST_SYMMETRIC = 12  # beyond this, one wedge a player would leave only slivers at the centre

Span = tuple[Fraction, Fraction]  # from one bearing to another, in whole turns
Edge = tuple[int, int]

# One player's wedge: for each ring, the bearings of its cuts in 24ths of the wedge. Where a ring
# stops short of the next wedge, the gap is sea. The start is the first zone of the last ring.
_HEADLANDS = ((-6, 6, 18), (-9, 0, 9), (-5, 5))
_BAYS = ((0, 24), (-6, 6, 18), (-9, 0, 9))
_FULL = ((0, 24), (-6, 6, 18), (-12, 0, 12))
_WEDGES = {2: _HEADLANDS, 3: _HEADLANDS, **dict.fromkeys(range(4, 8), _BAYS)}


@dataclass(frozen=True)
class IslandPlan:
    corners: list[tuple[float, float]]  # first guesses: distance out (coast about 1), and angle
    zones: list[list[int]]  # each zone's corners, anticlockwise; the centre comes first
    starts: list[int]  # in order round the island

    def sides(self, zone: int) -> list[Edge]:
        corners = self.zones[zone]
        return list(pairwise([*corners, corners[0]]))

    def owners(self) -> dict[Edge, int]:
        """The zone to the left of each edge. An edge whose reverse is absent is coast."""
        return {edge: zone for zone in range(len(self.zones)) for edge in self.sides(zone)}

    def borders(self) -> set[tuple[int, int]]:
        owners = self.owners()
        return {(z, owners[b, a]) for (a, b), z in owners.items() if z < owners.get((b, a), -1)}

    def coast(self) -> list[Edge]:
        """In order, anticlockwise."""
        owners = self.owners()
        following = {a: b for a, b in owners if (b, a) not in owners}
        edges = [following.popitem()]
        while following:
            edges.append((edges[-1][1], following.pop(edges[-1][1])))
        return edges


def plan_island(players: int) -> IslandPlan:
    rings = _wedges(players) if players <= MOST_SYMMETRIC else _rings(players)
    # cuts[k] are the corners on the circle between ring k and the one inside it.
    cuts = [
        sorted({end % 1 for ring in rings[max(k - 1, 0) : k + 1] for span in ring for end in span})
        for k in range(len(rings) + 1)
    ]
    places = [(k, bearing) for k, circle in enumerate(cuts) for bearing in circle]
    number = {place: n for n, place in enumerate(places)}

    def arc(k: int, span: Span) -> list[int]:
        along = sorted(((bearing - span[0]) % 1, number[k, bearing]) for bearing in cuts[k])
        return [corner for offset, corner in along if offset <= span[1] - span[0]]

    zones = [[number[0, bearing] for bearing in cuts[0]]]
    zones += [arc(k + 1, s) + arc(k, s)[::-1] for k, ring in enumerate(rings) for s in ring]
    inside = [2 + sum(map(len, rings[:k])) for k in range(len(cuts))]
    corners = [(math.sqrt(inside[k] / inside[-1]), math.tau * bearing) for k, bearing in places]
    outer = range(len(zones) - len(rings[-1]), len(zones))
    return _with_supple_coast(IslandPlan(corners, zones, list(outer[:: len(outer) // players])))


def _wedges(players: int) -> list[list[Span]]:
    return [
        [
            (Fraction(24 * wedge + a, 24 * players), Fraction(24 * wedge + b, 24 * players))
            for wedge in range(players)
            for a, b in pairwise(cuts)
        ]
        for cuts in _WEDGES.get(players, _FULL)
    ]


def _rings(players: int) -> list[list[Span]]:
    rings = []
    for k in range(1, 5):
        count = math.ceil(k * players / 2)
        shift = Fraction(k % 2, 4 * players) + Fraction(k, 9973)  # no two rings' cuts line up
        rings.append(list(pairwise(Fraction(n, count) + shift for n in range(count + 1))))
    return rings


def _with_supple_coast(plan: IslandPlan) -> IslandPlan:
    """Put joints in every stretch of coast, so that it can follow bays and headlands."""
    coast, corners = set(plan.coast()), list(plan.corners)
    perimeter = 2 * math.sqrt(math.pi * len(plan.zones))  # where a zone is about 1 across
    parts = max(2, round(perimeter / len(coast) / 0.4))
    zones: list[list[int]] = []
    for zone in range(len(plan.zones)):
        zones.append([])
        for a, b in plan.sides(zone):
            zones[-1].append(a)
            if (a, b) in coast:
                (out, angle), (end_out, end_angle) = corners[a], corners[b]
                turn = math.remainder(end_angle - angle, math.tau)
                for n in range(1, parts):
                    zones[-1].append(len(corners))
                    corners.append((out + (end_out - out) * n / parts, angle + turn * n / parts))
    return IslandPlan(corners, zones, plan.starts)
