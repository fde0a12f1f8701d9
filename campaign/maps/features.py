"""The features of a GeoJSON document, checked but not yet measured."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray
from shapely import LineString, Point, Polygon

from battles.rosters.notices import gettext_noop
from campaign.maps.errors import MapError

MAX_BYTES = 10 * 1024 * 1024
MAX_PARTS = 50_000

_NO_AREA = ("Point", "MultiPoint", "LineString", "MultiLineString")
_GEOMETRIES = ("Polygon", "MultiPolygon", "GeometryCollection", *_NO_AREA)
_MAX_NESTING = 20
_MAX_POINTS = 700_000  # about what 10 MB of GeoJSON holds
_MAX_COORDINATE = 1e12


@dataclass
class Feature:
    number: int  # from 1, in the file's order
    properties: dict[str, Any]
    parts: list[Polygon] = field(default_factory=list)
    markers: list[Point] = field(default_factory=list)
    lines: list[LineString] = field(default_factory=list)
    layer: str = ""


@dataclass(frozen=True)
class FeatureSet:
    name: str
    crs: str
    features: list[Feature]


class PointCount:
    """Stops a format that is terser than GeoJSON before its points fill the memory."""

    total = 0

    def add(self, points: int) -> None:
        self.total += points
        if self.total > _MAX_POINTS:
            raise MapError(
                gettext_noop("The outlines have more than 700,000 points. Simplify them.")
            )


def as_lists(value: Any) -> Any:
    """A library's geometry as JSON would give it."""
    if isinstance(value, dict):
        return {key: as_lists(inner) for key, inner in value.items()}
    return [as_lists(inner) for inner in value] if isinstance(value, tuple | list) else value


def read_features(document: object) -> FeatureSet:
    features, parts = [], 0
    for number, entry in enumerate(_entries(document), 1):
        features.append(feature := _feature(number, entry))
        parts += len(feature.parts) or 1
        check_parts(parts, number)
    header = document if isinstance(document, dict) else {}
    name = header.get("name")
    return FeatureSet(name if isinstance(name, str) else "", _crs(header), features)


def _entries(document: object) -> list[object]:
    if isinstance(document, list):
        return document
    if isinstance(document, dict):
        kind = _kind(document)
        entries = document.get("geometries" if kind == "GeometryCollection" else "features")
        if isinstance(entries, list):
            return entries
        if kind:
            return [document]
    raise MapError(gettext_noop('The file is JSON but not GeoJSON: it has no list of "features".'))


def _kind(entry: dict[str, Any]) -> str | None:
    written = entry.get("type")
    kind = written.strip().lower() if isinstance(written, str) else ""
    return next((each for each in ("Feature", *_GEOMETRIES) if each.lower() == kind), None)


def _crs(header: dict[str, Any]) -> str:
    match header:
        case {"crs": {"properties": {"name": str(name)}}}:
            return name
    return ""


def _feature(number: int, entry: object) -> Feature:
    if not isinstance(entry, dict):
        raise MapError(
            gettext_noop("Feature %(number)s: expected an object with a geometry."), number=number
        )
    found = entry.get("properties")
    properties = {"id": entry.get("id"), **(found if isinstance(found, dict) else {})}
    geometry = entry if _kind(entry) in _GEOMETRIES else entry.get("geometry")
    plain = {
        key: value for key, value in properties.items() if isinstance(value, str | int | float)
    }
    layer = entry.get("layer")
    feature = Feature(number, plain, layer=layer if isinstance(layer, str) else "")
    _add_shapes(feature, geometry, 0)
    return feature


def _add_shapes(feature: Feature, geometry: object, depth: int) -> None:
    if geometry is None:
        return
    number = feature.number
    kind = _kind(geometry) if isinstance(geometry, dict) else None
    if not isinstance(geometry, dict) or kind not in _GEOMETRIES:
        raise MapError(
            gettext_noop(
                'Feature %(number)s: its geometry has no GeoJSON "type", such as Polygon.'
            ),
            number=number,
        )
    if kind == "GeometryCollection":
        if depth >= _MAX_NESTING:
            raise MapError(
                gettext_noop("Feature %(number)s: its geometry collections are nested too deeply."),
                number=number,
            )
        for member in _list(geometry.get("geometries"), number):
            _add_shapes(feature, member, depth + 1)
    elif kind in _NO_AREA:
        # A faulty marker or line is only skipped, since a map of areas has no use for it.
        with suppress(MapError):
            _add_marks(feature, kind, geometry.get("coordinates"))
    else:
        coordinates = _list(geometry.get("coordinates"), number)
        for polygon in [coordinates] if kind == "Polygon" else coordinates:
            if rings := [_ring(ring, number) for ring in _list(polygon, number) if ring != []]:
                feature.parts.append(Polygon(rings[0], rings[1:]))


def _add_marks(feature: Feature, kind: str, coordinates: object) -> None:
    for each in _list(coordinates, feature.number) if "Multi" in kind else [coordinates]:
        if "Point" in kind:
            feature.markers = feature.markers or [Point(_points([each], feature.number)[0])]
        else:
            feature.lines.append(LineString(_points(each, feature.number, least=2)))


def _list(value: object, number: int) -> Sequence[Any]:
    if not isinstance(value, list):
        raise MapError(
            gettext_noop("Feature %(number)s: its geometry lacks a list of coordinates."),
            number=number,
        )
    check_parts(len(value), number)
    return value


def check_parts(count: int, number: int) -> None:
    if count > MAX_PARTS:
        raise MapError(
            gettext_noop("Feature %(number)s: a map can have at most 50,000 separate pieces."),
            number=number,
        )


def _ring(ring: Any, number: int) -> NDArray[np.float64]:
    # A ring of one or two points is kept as a flat one, which mending then drops and reports.
    points = _points(ring, number)
    return points if len(points) >= 3 else points[[0, -1, 0, 0]]


def _points(line: Any, number: int, least: int = 1) -> NDArray[np.float64]:
    try:
        points = np.array([(float(x), float(y)) for x, y, *_ in map(list.copy, line)])
    except (TypeError, ValueError, OverflowError):
        points = np.empty(0)
    if len(points) < least:
        raise MapError(
            gettext_noop(
                "Feature %(number)s: an outline is not a list of [x, y] pairs of numbers."
            ),
            number=number,
        )
    if not (np.abs(points) < _MAX_COORDINATE).all():
        raise MapError(
            gettext_noop("Feature %(number)s: a coordinate is NaN, infinite or far too large."),
            number=number,
        )
    return points
