"""Zones on a picture: each is a point, and its outline is the ground nearest to that point."""

import math

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from campaign.maps.chart import Chart, ChartZone
from campaign.maps.names import keys_for
from campaign.maps.paths import SIZE, path, polygons

MAX_PLACED = 300
_CLOSEST = 12  # two points nearer than this are one tap made twice
_SHORTEST_BORDER = 4  # anything less looks like a corner
_REACH = (30, 300)
_LONE_REACH = 110


def blank(*, name: str, picture: str, width: int, height: int) -> Chart:
    scale = SIZE / max(width, height)
    return Chart(
        name=name,
        width=max(1, round(width * scale)),
        height=max(1, round(height * scale)),
        coast="",
        zones=(),
        borders=(),
        centre="",
        starts=(),
        picture=picture,
    )


def crowding(chart: Chart, x: float, y: float) -> list[ChartZone]:
    """The zones that leave no room for another at this point."""
    return [zone for zone in chart.zones if math.hypot(zone.x - x, zone.y - y) < _CLOSEST]


def place(chart: Chart, name: str, x: float, y: float) -> Chart:
    taken = {zone.key for zone in chart.zones}
    key = next(key for key in keys_for([name] * (len(taken) + 1)) if key not in taken)
    zone = ChartZone(key=key, name=name, outline="", x=round(x, 1), y=round(y, 1), room=0)
    return regrow(chart.model_copy(update={"zones": (*chart.zones, zone)}))


def move(chart: Chart, key: str, x: float, y: float) -> Chart:
    point = {"x": round(x, 1), "y": round(y, 1)}
    zones = tuple(z.model_copy(update=point) if z.key == key else z for z in chart.zones)
    return regrow(chart.model_copy(update={"zones": zones}))


def regrow(chart: Chart) -> Chart:
    """Borders follow the new outlines, but for those that were added or cut by hand."""
    shapes = _shapes(chart) if chart.zones else []
    meeting = {
        _pair(chart.zones[a].key, chart.zones[b].key)
        for a, shape in enumerate(shapes)
        for b in shapely.STRtree(shapes[:a]).query(shape, "dwithin", 0.01)
        if shapes[b].boundary.intersection(shape.buffer(0.01)).length > _SHORTEST_BORDER
    }
    parted = {_pair(*pair) for pair in (*chart.cuts, *chart.sea_routes)}
    added = {_pair(*pair) for pair in chart.bridges}
    zones = tuple(
        zone.model_copy(update={"outline": path(shape, 1), "room": _room(zone, shape)})
        for zone, shape in zip(chart.zones, shapes, strict=True)
    )
    update = {
        "zones": zones,
        "coast": path(shapely.union_all(shapes, grid_size=0.1), 1),
        "borders": tuple(sorted((meeting - parted) | added)),
        "bridges": tuple(sorted(added - meeting)),
        "cuts": tuple(sorted(meeting & parted)),
    }
    return chart.model_copy(update=update)


def _shapes(chart: Chart) -> list[BaseGeometry]:
    places = np.array([(zone.x, zone.y) for zone in chart.zones])
    points = [shapely.Point(place) for place in places]
    frame = shapely.box(0, 0, chart.width, chart.height)
    if len(places) == 1:
        return [points[0].buffer(_LONE_REACH).intersection(frame)]
    # Each reaches most of the way to its nearest neighbours, which leaves open sea unclaimed.
    apart = np.sort(np.linalg.norm(places[:, None] - places, axis=2), axis=1)
    reach = np.clip(0.8 * apart[:, 1:4].mean(axis=1), *_REACH)
    land = shapely.union_all(shapely.buffer(points, reach, quad_segs=8)).intersection(frame)
    cells = shapely.voronoi_polygons(shapely.multipoints(points), extend_to=frame, ordered=True)
    return [
        min(polygons(cell.intersection(land)), key=point.distance)
        for cell, point in zip(shapely.get_parts(cells), points, strict=True)
    ]


def _room(zone: ChartZone, shape: BaseGeometry) -> float:
    # A point at the picture's edge still has room for a name.
    inside = shape.boundary.distance(shapely.Point(zone.x, zone.y))
    return round(float(max(inside, shape.area**0.5 / 4)), 1)


def _pair(one: str, other: str) -> tuple[str, str]:
    return min(one, other), max(one, other)
