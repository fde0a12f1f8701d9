"""Longitude and latitude onto a flat page."""

import math
import re
from collections.abc import Sequence
from typing import TypeVar

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

_Shape = TypeVar("_Shape", bound=BaseGeometry)
_PLANAR = re.compile(r"EPSG\D+(?!4\d{3}$|6668$|7844$)\d+$", re.IGNORECASE)  # those are in degrees


def project(parts: Sequence[_Shape], crs: str) -> list[_Shape]:
    """Narrow the degrees of longitude to their true width at the map's middle latitude.

    One scale serves the whole map, so straight edges stay straight and borders stay shut.
    Coordinates that cannot be degrees are left alone.
    """
    west, south, east, north = shapely.total_bounds(parts)
    if _PLANAR.search(crs) or west < -181 or east > 361 or south < -90.1 or north > 90.1:
        return list(parts)
    if east - west > 180:
        parts = _gather([shapely.transform(part, _unwrap) for part in parts])
    narrowing = max(math.cos(math.radians((south + north) / 2)), 0.1)
    return list(shapely.transform(parts, lambda points: points * (narrowing, 1)))


def _unwrap(points: NDArray[np.float64]) -> NDArray[np.float64]:
    """An edge from 179° to −179° goes the short way. One from 180° to −180° circles a pole."""
    east = points[:, 0]
    jumps = np.abs(np.diff(east))
    if ((jumps > 270) & (jumps < 359.999)).any():
        points[east < 0, 0] += 360
    return points


def _gather(parts: list[_Shape]) -> list[_Shape]:
    """Cut the globe at its widest stretch of empty sea, which may not be the antimeridian."""
    bounds = shapely.bounds(parts)
    order = bounds[:, 0].argsort()
    wests, reach = bounds[order, 0], np.maximum.accumulate(bounds[order, 2])
    gaps = np.append(wests[0] + 360 - reach[-1], wests[1:] - reach[:-1])
    cut = wests[gaps.argmax()]
    return [
        shapely.transform(part, lambda points: np.add(points, (360, 0))) if west < cut else part
        for part, west in zip(parts, bounds[:, 0], strict=True)
    ]
