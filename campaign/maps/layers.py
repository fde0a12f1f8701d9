"""Choose among layers that draw the same ground, such as a country's states and its counties."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np
import shapely

from battles.rosters.notices import gettext_noop
from campaign.maps.chart import MAX_ZONES
from campaign.maps.errors import MapError, MapWarning
from campaign.maps.features import Feature
from campaign.maps.labels import clean

_MOST_LAYERS = 30  # more are folders that someone sorts zones into
_SOUNDINGS = 40  # along each side of the map


def layers_of(areas: Sequence[Feature]) -> dict[str, list[Feature]]:
    layers: dict[str, list[Feature]] = defaultdict(list)
    for area in areas:
        layers[clean(area.layer)].append(area)
    return dict(layers)


def chosen_areas(areas: list[Feature], layer: str, warnings: list[MapWarning]) -> list[Feature]:
    """Of two layers that cover the same ground, the finer one that fits a map is kept."""
    layers = layers_of(areas)
    if layer:
        if layer not in layers:
            raise MapError(
                gettext_noop("The file has no layer “%(key)s”. It has: %(keys)s."),
                key=clean(layer),
                keys=", ".join(list(filter(None, layers))[:20]) or "-",
            )
        return layers[layer]
    if not 1 < len(layers) <= _MOST_LAYERS:
        return areas
    west, south, east, north = shapely.total_bounds([p for area in areas for p in area.parts])
    steps = (np.arange(_SOUNDINGS) + 0.5) / _SOUNDINGS
    grid = np.meshgrid(west + steps * (east - west), south + steps * (north - south))
    soundings = shapely.STRtree(shapely.points(grid[0].ravel(), grid[1].ravel()))
    taken: set[int] = set()
    left_out = []
    for name in sorted(layers, key=lambda n: (len(layers[n]) > MAX_ZONES, -len(layers[n]))):
        ground: set[int] = set()
        for part in (part for area in layers[name] for part in area.parts):
            ground.update(soundings.query(part, "intersects").tolist())
        if len(ground & taken) > 0.7 * len(ground | taken):
            left_out.append(name)
        else:
            taken |= ground
    if left_out:
        warnings.append(MapWarning.about("layers", left_out))
    return [area for name in layers if name not in left_out for area in layers[name]]
