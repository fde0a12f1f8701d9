"""A chart from GeoJSON: each polygon feature is a zone."""

from collections.abc import Sequence
from itertools import compress, islice

import numpy as np
import shapely
from shapely.errors import GEOSException
from shapely.geometry.base import BaseGeometry

from battles.rosters.notices import gettext_noop
from campaign.maps.chart import Chart
from campaign.maps.errors import Item, MapError, MapWarning
from campaign.maps.features import Layer, parse, read_layer
from campaign.maps.labels import clean, find_names
from campaign.maps.names import keys_for
from campaign.maps.paths import draw_zone, fit, path, polygons
from campaign.maps.projection import project
from campaign.maps.starts import propose_centre, propose_starts
from campaign.maps.survey import Pair, carve, mend, sea_routes, survey

_HIDDEN = 0.02  # a zone with less of its own ground than this is a copy, or the whole map's outline
_SPECK = 0.5  # on a page of 1,000


def read_geojson(data: bytes, *, name: str = "", players: int = 4) -> Chart:
    return read_features(parse(data), name=name, players=players)


def read_features(document: object, *, name: str, players: int) -> Chart:
    layer = read_layer(document)
    try:
        chart = _chart(layer, clean(name or layer.name))
    except GEOSException as error:
        raise MapError(
            gettext_noop("The shapes are too tangled to mend (%(detail)s)."), detail=error
        ) from None
    chart = chart.model_copy(update={"centre": propose_centre(chart)})
    return chart.model_copy(update={"starts": propose_starts(chart, players)})


def _chart(layer: Layer, name: str) -> Chart:
    names, notes = find_names(layer.features)
    warnings = [*layer.warnings, *notes]
    names, shapes = _mended(layer, names, warnings)
    names, shapes, borders = _surveyed(names, shapes, warnings)
    shapes, width, height = fit(shapes)
    shapes = _simplified(shapes)
    if routes := sea_routes(shapes, borders):
        crossings = [Item(name=names[a], other=names[b]) for a, b in routes]
        warnings.append(MapWarning.about("routes", crossings))
    keys = keys_for(names)
    return Chart(
        name=name,
        width=width,
        height=height,
        coast=path(_land(shapes), 1),
        zones=tuple(draw_zone(*zone, 1) for zone in zip(keys, names, shapes, strict=True)),
        borders=tuple((keys[a], keys[b]) for a, b in borders),
        sea_routes=tuple((keys[a], keys[b]) for a, b in routes),
        centre=keys[0],
        starts=(),
        warnings=tuple(warnings),
    )


def _mended(
    layer: Layer, names: list[str], warnings: list[MapWarning]
) -> tuple[list[str], list[BaseGeometry]]:
    parts = iter(project([part for each in layer.features for part in each.parts], layer.crs))
    kept, mended, flat = {}, [], []
    for feature, name in zip(layer.features, names, strict=True):
        shape, changed = mend(list(islice(parts, len(feature.parts))))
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


def _surveyed(
    names: list[str], shapes: list[BaseGeometry], warnings: list[MapWarning]
) -> tuple[list[str], list[BaseGeometry], list[Pair]]:
    borders, overlaps = survey(shapes)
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
    return list(compress(names, shown)), list(compress(carved, shown)), borders


def _check_enough(zones: int, warnings: Sequence[MapWarning]) -> None:
    if zones < 2:
        cause = gettext_noop(
            "A map needs at least 2 zones, each a feature of its own; this file has %(zones)s."
        )
        raise MapError(cause, *warnings, zones=zones)


def _simplified(shapes: list[BaseGeometry]) -> list[BaseGeometry]:
    """Shared edges are simplified together, so they stay shared. A speck becomes a dot."""
    tolerance = min(1.0, float(np.median(shapely.area(shapes))) ** 0.5 / 25)
    simple = [mend(polygons(shape))[0] for shape in shapely.coverage_simplify(shapes, tolerance)]
    return [
        shape if shape.area > _SPECK**2 else original.representative_point().buffer(_SPECK, 2)
        for original, shape in zip(shapes, simple, strict=True)
    ]


def _land(shapes: list[BaseGeometry]) -> BaseGeometry:
    """The zones as one shape, with no coast drawn along the slivers between them."""
    swollen = shapely.union_all(shapely.buffer(shapes, 0.4, join_style="mitre", mitre_limit=2))
    shrunk = shapely.buffer(polygons(swollen), -0.4, join_style="mitre", mitre_limit=2)
    return shapely.GeometryCollection(list(shapely.simplify(shrunk, 0.1)))
