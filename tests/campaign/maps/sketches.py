"""Small GeoJSON files to read, and a way back from a chart's paths to shapes."""

import json
import re
from functools import reduce

import numpy as np
import shapely

from campaign.maps.geojson import read_geojson


def box(west, south, east, north):
    return polygon((west, south), (east, south), (east, north), (west, north))


def polygon(*points):
    return {"type": "Polygon", "coordinates": [[*points, points[0]]]}


def feature(geometry, **properties):
    return {"type": "Feature", "properties": properties, "geometry": geometry}


def collection(*features, **members):
    return json.dumps({"type": "FeatureCollection", "features": features, **members}).encode()


def read(**geometries):
    return read_geojson(collection(*(feature(g, name=name) for name, g in geometries.items())))


def named_pairs(chart, pairs):
    names = {zone.key: zone.name for zone in chart.zones}
    return {tuple(sorted((names[a], names[b]))) for a, b in pairs}


def shape_of(path):
    rings = []
    for piece in path.split("z")[:-1]:
        steps = np.array(re.findall(r"-?[\d.]+", piece), float).reshape(-1, 2)
        rings.append(shapely.Polygon(steps.cumsum(axis=0).round(1)))
    return reduce(shapely.symmetric_difference, rings)


def marker(x, y):
    return {"type": "Point", "coordinates": [x, y]}


def line(*points):
    return {"type": "LineString", "coordinates": points}


def cells(side=12):
    """As Azgaar's generator exports them: sea all round, and land that no state holds on top."""
    features = []
    for number in range(side**2):
        y, x = divmod(number, side)
        is_land = 2 <= y < side - 2 and 1 <= x < side - 1
        province = (y - 2) // 2 + 1 if is_land and y < side - 3 else 0
        properties = {
            "id": number,
            "height": number % 37 if is_land else -20,
            "biome": number % 5,
            "type": "island" if is_land else "ocean",
            "population": number * 3,
            "state": (province + 1) // 2,
            "province": province,
            "neighbors": [number + 1],
        }
        features.append(feature(box(x, y, x + 1, y + 1), **properties))
    return collection(*features)
