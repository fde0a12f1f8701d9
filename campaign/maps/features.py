"""The features of a GeoJSON file, checked but not yet measured."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from shapely import Polygon

from battles.rosters.notices import gettext_noop
from campaign.maps.chart import MAX_ZONES
from campaign.maps.errors import MapError, MapWarning

MAX_BYTES = 10 * 1024 * 1024

_NO_AREA = ("Point", "MultiPoint", "LineString", "MultiLineString")
_GEOMETRIES = ("Polygon", "MultiPolygon", "GeometryCollection", *_NO_AREA)
_MAX_NESTING = 20
_MAX_PARTS = 50_000
_MAX_COORDINATE = 1e12
_CODE = re.compile(r"code|insee|N03_007", re.IGNORECASE)
_CONVERT = gettext_noop(
    "The file is %(kind)s. Convert it to GeoJSON, for instance with mapshaper or QGIS."
)


@dataclass
class Feature:
    number: int  # from 1, in the file's order
    properties: dict[str, Any]
    parts: list[Polygon]


@dataclass(frozen=True)
class Layer:
    name: str
    crs: str
    features: list[Feature]
    warnings: list[MapWarning]


def read_layer(document: object) -> Layer:
    features: dict[object, Feature] = {}
    skipped, joined, parts = [], [], 0
    for number, entry in enumerate(_entries(document), 1):
        feature = _feature(number, entry)
        if not feature.parts:
            skipped.append(str(number))
        elif (first := features.setdefault(_identity(feature), feature)) is not feature:
            first.parts += feature.parts
            joined.append(str(number))
        if len(features) > MAX_ZONES:
            raise MapError(
                gettext_noop("Feature %(number)s: a map can have at most 2,000 zones."),
                number=number,
            )
        parts += len(feature.parts)
        _check_parts(parts, number)
    if not features:
        raise MapError(
            gettext_noop(
                "The file has no polygons. Draw each zone as an area, not a point or line."
            )
        )
    warnings = []
    if skipped:
        warnings.append(MapWarning.about("skipped", skipped))
    if joined:
        warnings.append(MapWarning.about("joined", joined))
    header = document if isinstance(document, dict) else {}
    name = header.get("name")
    return Layer(
        name if isinstance(name, str) else "", _crs(header), list(features.values()), warnings
    )


def parse(data: bytes) -> object:
    if len(data) > MAX_BYTES:
        raise MapError(
            gettext_noop("The file is larger than 10 MB. Simplify its outlines and try again.")
        )
    start = data.removeprefix(b"\xef\xbb\xbf").lstrip()
    if not start:
        raise MapError(gettext_noop("The file is empty."))
    for signature, kind in (
        (b"<", "XML (KML, SVG…)"),
        (b"PK", "zip (KMZ…)"),
        (b"\x00\x00\x27\x0a", "Shapefile (ESRI)"),
    ):
        if start.startswith(signature):
            raise MapError(_CONVERT, kind=kind)
    try:
        return json.loads(data)
    except json.JSONDecodeError as error:
        raise MapError(
            gettext_noop("Line %(line)s, column %(column)s: this is not valid JSON."),
            line=error.lineno,
            column=error.colno,
        ) from None
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise MapError(
            gettext_noop("Line %(line)s: this is not UTF-8 text. Save the file as UTF-8."),
            line=line,
        ) from None
    except RecursionError:
        raise MapError(gettext_noop("The file is nested too deeply to be GeoJSON.")) from None
    except ValueError:
        raise MapError(gettext_noop("The file holds a number with thousands of digits.")) from None


def _entries(document: object) -> list[object]:
    if isinstance(document, list):
        return document
    if isinstance(document, dict):
        kind = _kind(document)
        if document.get("type") == "Topology":
            raise MapError(_CONVERT, kind="TopoJSON")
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
    plain = {key: value for key, value in properties.items() if isinstance(value, str | int)}
    return Feature(number, plain, _parts(geometry, number, 0))


def _identity(feature: Feature) -> object:
    """Official files often give each islet of a district a feature, under the district's code."""
    coded = any(_CODE.fullmatch(key) and value for key, value in feature.properties.items())
    return frozenset(feature.properties.items()) if coded else feature.number


def _parts(geometry: object, number: int, depth: int) -> list[Polygon]:
    if geometry is None:
        return []
    kind = _kind(geometry) if isinstance(geometry, dict) else None
    if not isinstance(geometry, dict) or kind not in _GEOMETRIES:
        raise MapError(
            gettext_noop(
                'Feature %(number)s: its geometry has no GeoJSON "type", such as Polygon.'
            ),
            number=number,
        )
    if kind in _NO_AREA:
        return []
    if kind == "GeometryCollection":
        if depth >= _MAX_NESTING:
            raise MapError(
                gettext_noop("Feature %(number)s: its geometry collections are nested too deeply."),
                number=number,
            )
        members = _list(geometry.get("geometries"), number)
        return [part for member in members for part in _parts(member, number, depth + 1)]
    coordinates = _list(geometry.get("coordinates"), number)
    parts = []
    for polygon in [coordinates] if kind == "Polygon" else coordinates:
        if rings := [_ring(ring, number) for ring in _list(polygon, number) if ring != []]:
            parts.append(Polygon(rings[0], rings[1:]))
    return parts


def _list(value: object, number: int) -> Sequence[Any]:
    if not isinstance(value, list):
        raise MapError(
            gettext_noop("Feature %(number)s: its geometry lacks a list of coordinates."),
            number=number,
        )
    _check_parts(len(value), number)
    return value


def _check_parts(count: int, number: int) -> None:
    if count > _MAX_PARTS:
        raise MapError(
            gettext_noop("Feature %(number)s: a map can have at most 50,000 separate pieces."),
            number=number,
        )


def _ring(ring: Any, number: int) -> NDArray[np.float64]:
    try:
        points = np.array([(float(x), float(y)) for x, y, *_ in map(list.copy, ring)])
    except (TypeError, ValueError, OverflowError):
        points = np.empty(0)
    if not len(points):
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
    # A ring of one or two points is kept as a flat one, which mending then drops and reports.
    return points if len(points) >= 3 else points[[0, -1, 0, 0]]
