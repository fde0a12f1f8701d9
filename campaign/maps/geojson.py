"""A chart from a file's features: its areas are the zones, or else its markers."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import compress, islice
from typing import Any, NamedTuple

import numpy as np
import shapely
from shapely.errors import GEOSException
from shapely.geometry.base import BaseGeometry

from battles.rosters.notices import gettext_noop
from campaign.maps.borders import find_contacts
from campaign.maps.chart import Chart
from campaign.maps.errors import Item, MapError, MapWarning
from campaign.maps.faults import MOST_PAIRS
from campaign.maps.features import Feature, FeatureSet, check_parts, read_features
from campaign.maps.formats.opening import parse
from campaign.maps.labels import clean, unique_names
from campaign.maps.layers import chosen_areas
from campaign.maps.markers import network
from campaign.maps.names import keys_for
from campaign.maps.paths import draw_zone, fit, path, polygons
from campaign.maps.projection import project
from campaign.maps.starts import propose_centre, propose_starts
from campaign.maps.survey import Pair, carve, repair, sea_routes
from campaign.maps.zoning import NOTHING, ZoneChoices, zone_features

_HIDDEN = 0.02  # a zone with less of its own ground than this is a copy, or the whole map's outline
_SPECK = 0.5  # on a page of 1,000
_USUAL_PLAYERS = 4
MARKERS = "*"  # as the choice of layer: the markers and lines, though there are areas too


class _Ground(NamedTuple):
    names: list[str]
    shapes: list[BaseGeometry]
    borders: list[Pair]
    gutter: float


def read_geojson(data: bytes, *, name: str = "", players: int | None = None) -> Chart:
    return chart_of(read_features(parse(data)), name=name, players=players, choices=ZoneChoices())


def chart_of(file: FeatureSet, *, name: str, players: int | None, choices: ZoneChoices) -> Chart:
    try:
        chart = _chart(file, clean(name or file.name), choices)
    except GEOSException as error:
        raise MapError(
            gettext_noop("The shapes are too tangled to mend (%(detail)s)."), detail=error
        ) from None
    chart = chart.model_copy(update={"centre": propose_centre(chart)})
    starts, warnings = propose_starts(chart, players or _USUAL_PLAYERS), chart.warnings
    if players and len(starts) < players:
        warnings = (
            MapWarning.about("starts", [Item(name=str(len(starts)), number=players)]),
            *warnings,
        )
    return chart.model_copy(update={"starts": starts, "warnings": warnings})


def has_network(file: FeatureSet) -> bool:
    places = sum(bool(each.markers) and not each.parts for each in file.features)
    return places >= 2 and any(each.lines for each in file.features)


def candidates(file: FeatureSet, layer: str, warnings: list[MapWarning]) -> list[Feature]:
    """The features that zones are made of: areas, or else markers."""
    areas = [each for each in file.features if each.parts]
    if has_network(file) and (layer == MARKERS or len(areas) < 2):
        if areas:
            warnings.append(MapWarning.about("markers", [str(area.number) for area in areas]))
        if empty := [f for f in file.features if not (f.parts or f.markers or f.lines)]:
            warnings.append(
                MapWarning.about("flat", [Item(name="?", number=f.number) for f in empty])
            )
        return [each for each in file.features if each.markers and not each.parts]
    if not areas:
        raise MapError(
            gettext_noop(
                "The file has no polygons. Draw each zone as an area, or as a marker with lines "
                "to its neighbours."
            )
        )
    if skipped := [str(each.number) for each in file.features if not each.parts]:
        warnings.append(MapWarning.about("skipped", skipped))
    return chosen_areas(areas, layer, warnings)


def _chart(file: FeatureSet, name: str, choices: ZoneChoices) -> Chart:
    warnings: list[MapWarning] = []
    features = candidates(file, choices.layer, warnings)
    is_network = not features[0].parts
    zoning = zone_features(features, replace(choices, group_by=NOTHING) if is_network else choices)
    names, notes = unique_names(zoning.zones, zoning.names)
    warnings += [*zoning.warnings, *notes]
    _check_enough(len(names), warnings)
    if is_network:
        names, shapes, borders, gutter = _routed(file, zoning.zones, names, warnings)
    else:
        names, shapes = _mended(zoning.zones, file.crs, names, warnings)
        names, shapes, borders, gutter = _surveyed(names, shapes, warnings)
    fitted, width, height = fit(shapes)
    gutter *= (fitted[0].area / shapes[0].area) ** 0.5
    shapes = _simplified(fitted)
    if routes := sea_routes(shapes, borders):
        crossings = [Item(name=names[a], other=names[b]) for a, b in routes]
        warnings.append(MapWarning.about("routes", crossings))
    keys = keys_for(names)
    joined = tuple((keys[a], keys[b]) for a, b in borders)
    return Chart(
        name=name,
        width=width,
        height=height,
        coast=path(_land(shapes, max(0.4, 0.75 * gutter)), 1),
        zones=tuple(draw_zone(*zone, 1) for zone in zip(keys, names, shapes, strict=True)),
        borders=joined,
        bridges=joined if is_network else (),
        sea_routes=tuple((keys[a], keys[b]) for a, b in routes),
        centre=keys[0],
        starts=(),
        warnings=tuple(warnings),
    )


def _routed(
    file: FeatureSet, places: list[Feature], names: list[str], warnings: list[MapWarning]
) -> _Ground:
    drawn = [(each.number, line) for each in file.features for line in each.lines]
    check_parts(len(drawn), drawn[-1][0])
    flat: list[Any] = project([*(p.markers[0] for p in places), *(d[1] for d in drawn)], file.crs)
    # Rounded, since a marker that was copied may be a hair from the first.
    grain = max(float(np.ptp(shapely.get_coordinates(flat), axis=0).max()) / 1e6, 1e-12)
    spots: dict[tuple[int, int], int] = {}
    for place, marker in enumerate(flat[: len(places)]):
        spots.setdefault((round(marker.x / grain), round(marker.y / grain)), place)
    shown = list(spots.values())
    if hidden := sorted({*range(len(places))} - {*shown}):
        warnings.append(MapWarning.about("hidden", [names[place] for place in hidden]))
    _check_enough(len(shown), warnings)
    discs, routes, stray = network([flat[place] for place in shown], flat[len(places) :])
    if stray:
        warnings.append(MapWarning.about("stray", [str(drawn[line][0]) for line in stray]))
    if not routes:
        raise MapError(gettext_noop("No line joins two markers. End each line on a marker."))
    if len(routes) > MOST_PAIRS:
        raise MapError(gettext_noop("%(field)s: there can be at most 30,000."), field="borders")
    return _Ground([names[place] for place in shown], discs, routes, 0)


def _mended(
    zones: list[Feature], crs: str, names: list[str], warnings: list[MapWarning]
) -> tuple[list[str], list[BaseGeometry]]:
    parts = iter(project([part for each in zones for part in each.parts], crs))
    kept, mended, flat = {}, [], []
    for feature, name in zip(zones, names, strict=True):
        shape, changed = repair(list(islice(parts, len(feature.parts))))
        place = Item(name=name, number=feature.number)
        if shape.area < 1e-30:
            flat.append(place)
            continue
        kept[name] = shape
        if changed:
            mended.append(place)
    if mended:
        warnings.append(MapWarning.about("mended", mended))
    if flat:
        warnings.append(MapWarning.about("flat", flat))
    _check_enough(len(kept), warnings)
    return list(kept), list(kept.values())


def _surveyed(names: list[str], shapes: list[BaseGeometry], warnings: list[MapWarning]) -> _Ground:
    borders, overlaps, gutter = find_contacts(shapes)
    carved = carve(shapes, overlaps)
    left = shapely.area(carved) / shapely.area(shapes)
    shown = left >= _HIDDEN
    if trimmed := list(compress(names, shown & (left < 0.995))):
        warnings.append(MapWarning.about("trimmed", trimmed))
    if hidden := list(compress(names, ~shown)):
        warnings.append(MapWarning.about("hidden", hidden))
    _check_enough(int(shown.sum()), warnings)
    place = (np.cumsum(shown) - 1).tolist()
    borders = sorted((place[min(p)], place[max(p)]) for p in borders if shown[list(p)].all())
    return _Ground(list(compress(names, shown)), list(compress(carved, shown)), borders, gutter)


def _check_enough(zones: int, warnings: Sequence[MapWarning]) -> None:
    if zones < 2:
        cause = gettext_noop(
            "A map needs at least 2 zones, each a feature of its own; this file has %(zones)s."
        )
        raise MapError(cause, *warnings, zones=zones)


def _simplified(shapes: list[BaseGeometry]) -> list[BaseGeometry]:
    """Shared edges are simplified together, so they stay shared. A speck becomes a dot."""
    tolerance = min(1.0, float(np.median(shapely.area(shapes))) ** 0.5 / 25)
    simple = [repair(polygons(shape))[0] for shape in shapely.coverage_simplify(shapes, tolerance)]
    return [
        shape if shape.area > _SPECK**2 else original.representative_point().buffer(_SPECK, 2)
        for original, shape in zip(shapes, simple, strict=True)
    ]


def _land(shapes: list[BaseGeometry], reach: float) -> BaseGeometry:
    """The zones as one shape, with no coast drawn along the slivers and gutters between them."""
    swollen = shapely.union_all(shapely.buffer(shapes, reach, join_style="mitre", mitre_limit=2))
    shrunk = shapely.buffer(polygons(swollen), -reach, join_style="mitre", mitre_limit=2)
    return shapely.GeometryCollection(list(shapely.simplify(shrunk, 0.1)))
