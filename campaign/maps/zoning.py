"""Which of a file's features make which zone, and what each is called."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np
import shapely

from battles.rosters.notices import gettext_noop
from campaign.maps.chart import MAX_ZONES
from campaign.maps.errors import MapError, MapWarning
from campaign.maps.features import Feature
from campaign.maps.labels import Column, clean, columns_of, key_of, labelled, naming_key
from campaign.maps.paths import polygons

NOTHING = "-"  # as a choice: no property, even if one would be chosen by itself

_CODE = re.compile(r"code|insee|N03_007", re.IGNORECASE)
_ID = re.compile(r"[_@]?(f|g|object|ogc_f|cartodb_)?id(_\d)?", re.IGNORECASE)
_OF_THE_PIECE = re.compile(r"shape_.*|st_.*|area|perimeter|fill.*|stroke.*", re.IGNORECASE)
_KIND = re.compile(r"type|terrain|kind|class|category|biome|featurecla|natural|地形")
_WATER = re.compile(r"ocean|océan|sea|lake|water|marine|mer|lac|海|湖", re.IGNORECASE)
_GROUPS = ("province", "state")  # the finest first
_NEAR = 5  # how many of its own widths from a zone an islet of the same name may lie


@dataclass(frozen=True)
class ZoneChoices:
    """What the arbiter may settle about a file. What is left empty is settled by the reader."""

    name_by: str = ""
    group_by: str = ""
    layer: str = ""
    sea: Literal["", "keep", "drop"] = ""


@dataclass(frozen=True)
class Zoning:
    zones: list[Feature]
    names: Column
    name_by: str
    group_by: str
    warnings: list[MapWarning]


def zone_features(features: Sequence[Feature], choices: ZoneChoices) -> Zoning:
    columns = columns_of(features)
    name_by, group_by = key_of(choices.name_by), key_of(choices.group_by)
    for key in (name_by, group_by):
        if key not in ("", NOTHING, *columns):
            raise MapError(
                gettext_noop("The file has no property “%(key)s”. It has: %(keys)s."),
                key=key,
                keys=", ".join(list(columns)[:20]) or NOTHING,
            )
    warnings: list[MapWarning] = []
    own_names = naming_key(columns)
    if choices.sea == "drop" or (not choices.sea and not _has_named_water(columns, own_names)):
        features = _ashore(features, columns, warnings)
        columns = columns_of(features) if warnings else columns
        own_names = naming_key(columns)
    if not group_by and not own_names and not name_by:
        group_by = next((key for key in _GROUPS if _groups_well(columns.get(key, {}))), "")
    if group_by in columns:
        groups = columns[group_by]
        zones = _grouped(features, groups)
        warnings.append(MapWarning.about("grouped", [group_by]))
        name_by = name_by or _naming_groups(columns, groups) or group_by
    else:
        name_by = name_by or own_names
        zones = _joined(features, columns.get(name_by, {}), warnings)
    if len(zones) > MAX_ZONES:
        raise MapError(
            gettext_noop(
                "Feature %(number)s: a map can have at most 2,000 zones. Group the features by a "
                "property, such as their province."
            ),
            number=zones[MAX_ZONES].number,
        )
    given = columns.get(name_by, {})
    if name_by == group_by:
        given = {number: value for number, value in given.items() if value != "0"}
    return Zoning(zones, labelled(name_by, given), name_by, group_by, warnings)


def water_in(columns: dict[str, Column]) -> Column:
    return {
        number: value
        for key, column in columns.items()
        if _KIND.fullmatch(key)
        for number, value in column.items()
        if _WATER.fullmatch(value)
    }


def _has_named_water(columns: dict[str, Column], name_by: str) -> bool:
    """Someone who has named their seas means to fight over them."""
    names = {columns.get(name_by, {}).get(number, "") for number in water_in(columns)}
    return any(name and not _WATER.fullmatch(name) for name in names)


def _ashore(
    features: Sequence[Feature], columns: dict[str, Column], warnings: list[MapWarning]
) -> list[Feature]:
    if water := water_in(columns):
        warnings.append(MapWarning.about("water", sorted(set(water.values()))))
    return [feature for feature in features if feature.number not in water]


def _groups_well(column: Column) -> bool:
    return 2 <= len(set(column.values()) - {"0"}) <= len(column) / 2


def _naming_groups(columns: dict[str, Column], groups: Column) -> str:
    """A name that goes with the group, as `state_name` does with `state`."""
    count = len(set(groups.values()))
    in_step = {
        key: column
        for key, column in columns.items()
        if len(column) == len(groups)
        and len({(groups.get(number), value) for number, value in column.items()}) == count
        and len(set(column.values())) == count
    }
    return naming_key({key: dict(enumerate({*each.values()})) for key, each in in_step.items()})


def _grouped(features: Sequence[Feature], groups: Column) -> list[Feature]:
    members: dict[object, list[Feature]] = defaultdict(list)
    for feature in features:
        members[groups.get(feature.number, feature.number)].append(feature)
    # Group 0 is land that belongs to nobody, and lies all over the map.
    stretches = _stretches(members.pop("0", []))
    zones = [_merged(each) for each in (*members.values(), *stretches)]
    return sorted(zones, key=lambda zone: zone.number)


def _stretches(features: Sequence[Feature]) -> list[list[Feature]]:
    areas = [feature for feature in features if feature.parts]
    shapes = [shapely.make_valid(shapely.MultiPolygon(area.parts)) for area in areas]
    land = shapely.STRtree(polygons(shapely.union_all(shapes)))
    found: dict[object, list[Feature]] = defaultdict(list)
    for area, shape in zip(areas, shapes, strict=True):
        under = land.query(shape.representative_point(), "intersects")
        found[int(under[0]) if len(under) else -area.number].append(area)
    return [*found.values(), *([feature] for feature in features if not feature.parts)]


def _joined(
    features: Sequence[Feature], names: Column, warnings: list[MapWarning]
) -> list[Feature]:
    """Files often give each islet of a district a feature, with the district's properties."""
    zones: list[list[Feature]] = []
    latest: dict[object, list[Feature]] = {}
    joined = []
    pieces: dict[str, None] = {}
    are_names = 2 * len(set(names.values())) >= len(names)  # and not “Forest”, “Forest”…
    for feature in features:
        kept = {
            key: value
            for key, value in feature.properties.items()
            if not _ID.fullmatch(key) and not _OF_THE_PIECE.fullmatch(key)
            if not isinstance(value, float)
        }
        name = names.get(feature.number)
        zone = latest.get(identity := (name, frozenset(kept.items())))
        if zone and any(_CODE.fullmatch(key) and value for key, value in kept.items()):
            joined.append(str(feature.number))
        elif zone and name and _is_piece(feature, zone[0], are_names):
            pieces[clean(name)] = None
        else:
            zones.append(zone := [])
            latest[identity] = zone
        zone.append(feature)
    if joined:
        warnings.append(MapWarning.about("joined", joined))
    if pieces:
        warnings.append(MapWarning.about("pieces", list(pieces)))
    return [_merged(zone) for zone in zones]


def _is_piece(feature: Feature, first: Feature, are_names: bool) -> bool:
    """An exporter that splits a zone repeats its id, or numbers the pieces as it goes."""
    own, other = (
        {key: value for key, value in each.properties.items() if _ID.fullmatch(key)}
        for each in (feature, first)
    )
    if not own or not feature.parts:
        return False
    if own == other:
        return True
    boxes = shapely.box(*np.transpose([shapely.total_bounds(f.parts) for f in (feature, first)]))
    return are_names and shapely.distance(*boxes) <= _NEAR * shapely.area(boxes).max() ** 0.5


def _merged(features: Sequence[Feature]) -> Feature:
    return replace(features[0], parts=[part for each in features for part in each.parts])
