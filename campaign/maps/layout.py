"""Settle a plan into a random island shape, like soap bubbles in a mould.

Corners move but never change partners, so the borders stay those of the plan.
Points are complex numbers, and an average zone has an area of 1.
"""

import math
from random import Random

import numpy as np
from numpy.typing import NDArray

from campaign.maps.plan import IslandPlan

Points = NDArray[np.complex128]
Numbers = NDArray[np.float64]

_STEPS = 150
_BEARINGS = np.linspace(0, math.tau, 720, endpoint=False)


class _Foam:
    """Edges pull tight, short ones resist, and each zone swells towards its share of the land."""

    def __init__(self, plan: IslandPlan, random: Random) -> None:
        owners = plan.owners()
        self.tails, self.heads = np.array(list(owners)).T
        self.zones = np.array(list(owners.values()))
        inland = np.array([(b, a) in owners for a, b in owners])
        self.shortest = np.where(inland, 0.45, 0.15)
        self.tension = np.array([random.uniform(0.3, 0.7) for _ in owners]) * np.where(inland, 1, 3)
        self.wanted = np.array([random.uniform(0.92, 1.08) for _ in plan.zones])
        self.wanted[0] = max(1.3, len(plan.zones[0]) ** 1.5 / 15)  # room for all its neighbours
        self.wanted[plan.starts] = 1.12  # a flag stands here too
        self.wanted *= len(plan.zones) / self.wanted.sum()
        self.rim = 0.62 * np.sqrt(self.wanted[self.zones])

    def force(self, points: Points) -> Points:
        tails, heads = points[self.tails], points[self.heads]
        side = heads - tails
        length = np.abs(side) + 1e-9
        area = np.bincount(self.zones, (tails.conj() * heads).imag) / 2
        pressure = np.clip(16 * (1 - area / self.wanted), -6, 6)
        pull = side * (self.tension - 11 * np.maximum(self.shortest - length, 0) / length)
        push = -0.5j * side * pressure[self.zones]
        # Each corner also seeks the rim of a disc, which keeps its zone roomy.
        middles = np.zeros(len(area), complex)
        np.add.at(middles, self.zones, (tails + heads) / 2 * length)
        spoke = tails - (middles / np.bincount(self.zones, length))[self.zones]
        rounding = spoke * (self.rim / (np.abs(spoke) + 1e-9) - 1)
        total = np.zeros_like(points)
        np.add.at(total, self.tails, push + pull + 1.5 * np.minimum(length, 0.7) * rounding)
        np.add.at(total, self.heads, push - pull)
        return total


def lay_out(plan: IslandPlan, random: Random) -> Points:
    foam = _Foam(plan, random)
    shore = [a for a, _ in plan.coast()]
    points = _bend(_cast(plan, foam, shore, random), random)
    moorings = points[shore] + _bays_and_headlands(plan, points, shore, random)
    speed = np.zeros_like(points)
    for _ in range(_STEPS):
        force = foam.force(points)
        force[shore] += 14 * (moorings - points[shore])
        speed = 0.85 * speed + 0.025 * force
        points = points + speed
    return points


def _cast(plan: IslandPlan, foam: _Foam, shore: list[int], random: Random) -> Points:
    """Let the zones settle while the coast slides along the wall of a mould."""
    mould = _mould(len(plan.starts), random)
    mould *= math.sqrt(len(plan.zones) / math.pi / np.mean(mould**2))
    wall = mould * np.exp(1j * _BEARINGS)
    along_wall = np.gradient(wall)

    def at(values: Points, angles: Numbers) -> Points:
        return np.interp(angles, _BEARINGS, values, period=math.tau)

    out, angle = np.array(plan.corners).T
    even = np.linspace(0, math.tau, len(shore), endpoint=False)
    out[shore], angle[shore] = 1, even + np.angle(np.exp(1j * (angle[shore] - even)).sum())
    points: Points = out * at(wall, angle)
    speed = np.zeros_like(points)
    for _ in range(_STEPS):
        force = foam.force(points)
        along = at(along_wall, np.angle(points[shore]))
        force[shore] = along * (force[shore] / along).real
        speed = 0.88 * speed + 0.025 * force
        points = points + speed
        points[shore] = at(wall, np.angle(points[shore]))
    return points


def _mould(players: int, random: Random) -> Numbers:
    """The distance to the coast on each bearing: a few broad lobes, cut by gulfs."""
    lobes = {2: 0.2, 3: 0.15, 4: 0.06}.get(players, 0)  # small islands reach out to their starts
    swell = np.zeros_like(_BEARINGS)
    for waves, height in ((2, 0.06), (3, 0.08), (4, 0.06), (5, 0.07), (7, 0.045), (9, 0.03)):
        phase = random.uniform(0, math.tau)
        swell += height * random.uniform(0.5, 1) * np.cos(waves * _BEARINGS + phase)
    bearing = random.uniform(0, math.tau)
    for _ in range(3):
        bearing += random.uniform(1.3, 2.5)
        away = np.angle(np.exp(1j * (_BEARINGS - bearing)))
        swell -= random.uniform(0.06, 0.2) * np.exp(-((away / random.uniform(0.13, 0.22)) ** 2))
    calm = 0.75 if players > 16 else 1  # narrow zones cannot be squeezed much further
    return np.asarray(np.exp(calm * swell + lobes * np.cos(players * _BEARINGS)))


def _bend(points: Points, random: Random) -> Points:
    """Shear in slow waves, which keeps every area and hides the rings and the spokes."""
    radius = float(np.abs(points).max())
    for _ in range(4):
        points = points * np.exp(1j * random.uniform(0.6, 2.5))
        wave = radius * random.uniform(0.2, 0.35)
        points = points + 0.17 * wave * np.sin(points.imag / wave + random.uniform(0, math.tau))
    return points


def _bays_and_headlands(
    plan: IslandPlan, points: Points, shore: list[int], random: Random
) -> Points:
    """How far each corner of the coast is drawn in or out. Bays open where borders meet the sea."""
    owners, coast = plan.owners(), points[shore]
    inward = {a: points[b] - points[a] for a, b in owners if (b, a) in owners}
    along = np.roll(coast, -2) - np.roll(coast, 2)
    seaward = -1j * along / np.abs(along)
    shift = np.zeros_like(coast)
    place = random.randrange(3)
    while place < len(shore) - 2:
        if shore[place] in inward:
            move = (inward[shore[place]] - 0.5 * seaward[place]) * random.uniform(0.3, 0.55)
        else:
            move = seaward[place] * random.uniform(0.2, 0.6) * complex(1, random.uniform(-0.5, 0.5))
        for offset in (-1, 0, 1):
            shift[place + offset] += move * (random.uniform(0.1, 0.8) if offset else 1)
        place += random.randint(2, 5)
    if len(plan.starts) > 8:  # on a large island one zone is too small to make a gulf
        for first in random.sample(range(0, len(shore) - 6, 7), 4):
            depth = random.choice((-1, -1, 0.8)) * random.uniform(0.4, 0.7)
            shift[first : first + 7] *= 0.5
            shift[first : first + 7] += depth * seaward[first + 3] * np.hanning(9)[1:-1] ** 2
    return shift
