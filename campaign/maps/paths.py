"""Shapes onto the page: fitted to the chart's frame, and written as short SVG paths."""

import re
from collections.abc import Iterable, Sequence

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely import Polygon
from shapely.geometry.base import BaseGeometry

from campaign.maps.chart import ChartZone

SIZE = 1000
SEA = 35
MAX_STROKES = 400_000  # in all of a map's paths; a piece of our own drawing takes three


def fit(shapes: Sequence[BaseGeometry]) -> tuple[list[BaseGeometry], int, int]:
    """Scale shapes whose y runs upward to the page; also give the page's width and height."""
    west, south, east, north = shapely.total_bounds(shapes)
    scale = (SIZE - 2 * SEA) / max(east - west, north - south)
    fitted = shapely.transform(shapes, lambda xy: (xy - (west, north)) * (scale, -scale) + SEA)
    width, height = (round(side * scale) + 2 * SEA for side in (east - west, north - south))
    return list(fitted), width, height


def polygons(shape: BaseGeometry) -> list[Polygon]:
    """The areas in a shape, without the stray lines and points that mending can leave."""
    if isinstance(shape, Polygon):
        return [] if shape.is_empty else [shape]
    return [area for part in getattr(shape, "geoms", ()) for area in polygons(part)]


def path(shape: BaseGeometry, decimals: int = 0) -> str:
    """Points are rounded before steps are taken, so neighbours agree on their shared edge."""
    unit, pieces = 10**decimals, []
    for ring in shapely.get_rings(polygons(shape)):
        points = np.rint(shapely.get_coordinates(ring)[:-1] * unit)
        steps = np.diff(points, axis=0)
        steps = steps[steps.any(axis=1)]
        if len(steps) >= 2:
            start, rest = (
                " ".join(f"{n:g}" for n in (part.ravel() / unit + 0.0).tolist())
                for part in (points[0], steps)
            )
            pieces.append(f"M{start}l{rest}z")
    return "".join(pieces).replace(" -", "-")


def draw_zone(key: str, name: str, shape: BaseGeometry, decimals: int = 0) -> ChartZone:
    largest = max(polygons(shape), key=lambda part: part.area)
    # The tolerance follows the perimeter too, or a long thin shape would take minutes.
    tolerance = max(largest.area**0.5 / 100, largest.length / 1000)
    radius = shapely.maximum_inscribed_circle(largest, tolerance)
    x, y = radius.coords[0]
    return ChartZone(
        key=key,
        name=name,
        outline=path(shape, decimals),
        x=round(x, 1),
        y=round(y, 1),
        room=round(radius.length, 1),
    )


def rings(outline: str) -> list[NDArray[np.float64]]:
    """The corners of each piece of a path. Raises ValueError if it is not one."""
    if outline[:1] not in ("", "M", "m"):
        raise ValueError(outline[:20])
    pieces: list[list[NDArray[np.float64]]] = []
    pen = np.zeros(2)
    for command, numbers in re.findall(r"([MmLlZz])([^MmLlZz]*)", outline):
        if command in "Zz":
            pen = pieces[-1][0][0]
            continue
        points = np.array(numbers.replace("-", " -").replace(",", " ").split(), float)
        if not len(points := points.reshape(-1, 2)):
            raise ValueError(command)
        if command.islower():
            points = pen + points.cumsum(axis=0)
        if command in "Mm":
            pieces.append([])
        pieces[-1].append(points)
        pen = points[-1]
    return [np.concatenate(piece).round(6) for piece in pieces]


def strokes(outlines: Iterable[str]) -> int:
    """What it would cost to follow these paths, known without doing so."""
    return sum(outline.count(command) for outline in outlines for command in "MmLlZz")


def shape_of(outline: str) -> BaseGeometry:
    """The way back from `path`, with holes by the even-odd rule."""
    pieces = shapely.MultiPolygon([Polygon(ring) for ring in rings(outline) if len(ring) > 2])
    return shapely.MultiPolygon(polygons(shapely.make_valid(pieces)))


def shared_edge(one: ChartZone, other: ChartZone) -> str:
    """An open path along the stretch where two outlines meet."""
    edge = shape_of(one.outline).boundary.intersection(shape_of(other.outline).buffer(1.5))
    return "".join(
        "M" + " ".join(f"{n:.1f}" for n in shapely.get_coordinates(line).ravel())
        for line in shapely.get_parts(shapely.line_merge(edge))
    )
