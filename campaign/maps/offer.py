"""What there is to choose from in a map file, for the page that previews it."""

from typing import NamedTuple

from shapely.errors import GEOSException

from campaign.maps.errors import MapError
from campaign.maps.features import read_features
from campaign.maps.formats.opening import parse
from campaign.maps.geojson import MARKERS, candidates, has_network
from campaign.maps.labels import columns_of
from campaign.maps.layers import layers_of
from campaign.maps.mapfile import is_exported
from campaign.maps.zoning import water_in

_MOST_OFFERED = 200


class FileOffer(NamedTuple):
    names: dict[str, list[str]] = {}  # each property, with its first values
    groups: dict[str, int] = {}  # each property that features share, with how many values it has
    layers: dict[str, int] = {}  # with how many areas each has
    has_markers_too: bool = False
    has_water: bool = False


def offer_of(data: bytes, layer: str = "") -> FileOffer:
    """Empty for a file that cannot be opened; `read_map` says why."""
    try:
        if is_exported(document := parse(data)):
            return FileOffer()
        file = read_features(document)
        areas = [each for each in file.features if each.parts]
        layers = {name: len(each) for name, each in layers_of(areas).items() if name}
        markers_too = len(areas) > 1 and has_network(file)
        is_known = layer in layers or (layer == MARKERS and markers_too)
        features = candidates(file, layer if is_known else "", [])
    except (MapError, GEOSException):
        return FileOffer()
    columns = columns_of(features)
    values = {key: list(dict.fromkeys(column.values())) for key, column in columns.items() if key}
    keys = list(values)[:_MOST_OFFERED]
    shared = [key for key in keys if features[0].parts and 1 < len(values[key]) < len(columns[key])]
    return FileOffer(
        names={key: values[key][:2] for key in keys},
        groups={key: len(values[key]) for key in shared},
        layers=layers if 1 < len(layers) <= _MOST_OFFERED else {},
        has_markers_too=markers_too,
        has_water=bool(water_in(columns)),
    )
