"""A roundish patch of hexes, with starts that share it out evenly."""

from collections import Counter
from collections.abc import Mapping, Sequence
from math import ceil, sqrt
from random import Random
from typing import NamedTuple

Cell = tuple[int, int]  # axial: along a row, and the row

_STEPS = ((1, 0), (0, 1), (-1, 1))  # the other three are these, backwards
_TRIES = 8
_EFFORT = 20_000  # cells times starts: a large grid gets fewer tries


class HexGrid(NamedTuple):
    cells: Mapping[str, Cell]  # row by row
    borders: tuple[tuple[str, str], ...]
    starts: tuple[str, ...]


def hex_grid(count: int, starts: int, seed: str) -> HexGrid:
    rng = Random(f"hexes / {seed}")
    x, y, span = rng.random(), rng.random(), ceil(sqrt(count)) + 1
    around = [(q, r) for r in range(-span, span + 1) for q in range(-span, span + 1)]
    around.sort(key=lambda cell: (centre_of(cell)[0] - x) ** 2 + (centre_of(cell)[1] - y) ** 2)
    cells = sorted(around[:count], key=lambda cell: cell[::-1])
    keys = {cell: f"hex-{n}" for n, cell in enumerate(cells, 1)}
    borders = tuple(
        (key, keys[q + dq, r + dr])
        for (q, r), key in keys.items()
        for dq, dr in _STEPS
        if (q + dq, r + dr) in keys
    )
    tries = max(1, min(_TRIES, _EFFORT // (count * starts)))
    chosen = min(
        (_spread(cells, starts, rng) for _ in range(tries)), key=lambda s: _unevenness(cells, s)
    )
    return HexGrid({k: cell for cell, k in keys.items()}, borders, tuple(keys[c] for c in chosen))


def centre_of(cell: Cell) -> tuple[float, float]:
    """With points upward, and neighbours one apart."""
    return cell[0] + cell[1] / 2, cell[1] * sqrt(3) / 2


def _apart(one: Cell, other: Cell) -> int:
    dq, dr = one[0] - other[0], one[1] - other[1]
    return max(abs(dq), abs(dr), abs(dq + dr))


def _spread(cells: Sequence[Cell], count: int, rng: Random) -> list[Cell]:
    """Each as far as can be from those before it."""
    chosen = [rng.choice(cells)]
    gaps = {cell: _apart(cell, chosen[0]) for cell in rng.sample(cells, len(cells))}
    while len(chosen) < min(count, len(cells)):
        chosen.append(max(gaps, key=gaps.__getitem__))
        gaps = {cell: min(gap, _apart(cell, chosen[-1])) for cell, gap in gaps.items()}
    return chosen


def _unevenness(cells: Sequence[Cell], starts: Sequence[Cell]) -> float:
    """Of the land that lies nearest to each."""
    shares: Counter[Cell] = Counter()
    for cell in cells:
        gaps = [_apart(cell, start) for start in starts]
        least = min(gaps)
        nearest = [start for start, gap in zip(starts, gaps, strict=True) if gap == least]
        shares.update(dict.fromkeys(nearest, 60 // len(nearest)))
    return sum(share**2 for share in shares.values())
