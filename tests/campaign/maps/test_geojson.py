import json
import math

import pytest

from campaign.maps.errors import MapError
from campaign.maps.geojson import read_geojson
from campaign.maps.starts import problems
from tests.campaign.maps.sketches import (
    box,
    collection,
    feature,
    named_pairs,
    polygon,
    read,
    shape_of,
)

WEST, EAST = box(0, 0, 1, 1), box(1, 0, 2, 1)


def row(*properties):
    return read_geojson(
        collection(*(feature(box(x, 0, x + 1, 1), **each) for x, each in enumerate(properties)))
    )


def names(chart):
    return [zone.name for zone in chart.zones]


def proportions(zone):
    west, south, east, north = shape_of(zone.outline).bounds
    return (east - west) / (north - south)


@pytest.mark.parametrize(
    ("file", "borders", "routes"),
    [("cantons-corse", 49, 0), ("communes-guadeloupe", 49, 5), ("taiwan", 33, 3)],
)
def test_real_maps(shared, file, borders, routes):
    folder = shared / "samples" / "maps"
    expected = json.loads((folder / "expected.json").read_bytes())[f"{file}.geojson"]
    chart = read_geojson((folder / f"{file}.geojson").read_bytes())
    assert len(chart.zones) == expected["zones"]
    assert named_pairs(chart, chart.borders) >= {tuple(sorted(p)) for p in expected["borders"]}
    assert (len(chart.borders), len(chart.sea_routes)) == (borders, routes)
    assert problems(chart, 4) == []


@pytest.mark.parametrize("slack", [0, 1e-15, 1e-6, -1e-6, 0.002, -0.002])
def test_slivers_and_overlaps_are_borders_but_corners_are_not(slack):
    corners = {"a": (0, 0), "b": (1, 0), "c": (0, 1), "d": (1, 1)}
    chart = read(**{n: box(x, y, x + 1 + slack, y + 1) for n, (x, y) in corners.items()})
    assert set(chart.borders) == {("a", "b"), ("a", "c"), ("b", "d"), ("c", "d")}
    assert chart.warnings == ()


def test_narrow_slices_that_meet_at_a_point_border_only_their_neighbours():
    rim = [(math.cos(n / 40), math.sin(n / 40)) for n in range(4)]
    chart = read(**{name: polygon((0, 0), *rim[n : n + 2]) for n, name in enumerate("abc")})
    assert chart.borders == (("a", "b"), ("b", "c"))


def test_a_city_drawn_over_its_county_is_cut_out_of_it():
    chart = read(county=box(0, 0, 3, 3), city=box(1, 1, 2, 2))
    county, city = (shape_of(zone.outline) for zone in chart.zones)
    assert chart.borders == (("county", "city"),)
    assert county.area == pytest.approx(8 * city.area, rel=0.01)
    assert "county" in str(chart.warnings[0])


def test_an_outline_of_the_whole_map_is_no_zone():
    chart = read(whole=box(0, 0, 2, 1), a=WEST, b=EAST)
    assert (names(chart), chart.borders) == (["a", "b"], (("a", "b"),))
    assert "skipped: whole" in str(chart.warnings[0])


def test_islands_are_joined_by_the_shortest_crossings():
    chart = read(far=box(9, 0, 10, 1), a=WEST, b=EAST, near=box(4, 0, 5, 1))
    assert named_pairs(chart, chart.sea_routes) == {("b", "near"), ("far", "near")}
    assert "3 separate groups" in str(chart.warnings[0])


def test_crossed_and_flat_shapes_are_reported():
    bow = polygon((1, 0), (2, 1), (2, 0), (1, 1))
    chart = read(a=WEST, bow=bow, flat=polygon((5, 5), (6, 6)))
    assert chart.borders == (("a", "bow"),)
    assert tuple(map(str, chart.warnings)) == (
        "Invalid shapes were mended: bow (feature 2).",
        "Shapes with no area were skipped: flat (feature 3).",
    )


def test_collections_heights_and_other_geometries():
    point = {"type": "Point", "coordinates": [0, 0]}
    high = {"type": "MultiPolygon", "coordinates": [[[[1, 0, 9], [2, 0, 9], [1, 1, 9]]]]}
    mixed = {"type": "GeometryCollection", "geometries": [point, WEST]}
    chart = read(town=point, a=mixed, nothing=None, b=high)
    assert chart.borders == (("a", "b"),)
    assert tuple(map(str, chart.warnings)) == (
        "Features that are not polygons were skipped: 1, 3.",
    )


def test_a_speck_can_still_be_drawn():
    chart = read(a=box(0, 0, 10, 10), speck=box(11, 0, 11.0001, 0.0001))
    assert shape_of(chart.zones[1].outline).area > 0


def test_a_shared_edge_is_simplified_without_a_gap():
    edge = [(1 + math.sin(n / 9) / 9, n / 1000) for n in range(1001)]
    chart = read(a=polygon((0, 0), *edge, (0, 1)), b=polygon((2, 0), *edge, (2, 1)))
    a, b = (shape_of(zone.outline) for zone in chart.zones)
    assert len(a.exterior.coords) < 500
    assert a.intersection(b).area == 0
    assert not a.union(b).interiors


def test_degrees_are_projected_with_north_up_and_metres_are_not():
    south, north = read(a=box(0, 59, 2, 60), b=box(0, 60, 2, 61)).zones
    assert proportions(south) == pytest.approx(1, rel=0.01)
    assert north.y < south.y
    metres = read(a=box(0, 5900, 200, 6000), b=box(0, 6000, 200, 6100))
    assert proportions(metres.zones[0]) == pytest.approx(2, rel=0.01)


@pytest.mark.parametrize(
    ("a", "b"),
    [
        (box(178, -1, 180, 1), box(-180, -1, -178, 1)),
        (box(177, -1, 179, 1), box(179, -1, -179, 1)),
    ],
)
def test_the_antimeridian_is_no_obstacle(a, b):
    chart = read(a=a, b=b)
    assert chart.borders == (("a", "b"),)
    assert chart.zones[0].x < chart.zones[1].x
    assert proportions(chart.zones[1]) == pytest.approx(1, rel=0.01)


@pytest.mark.parametrize("key", ["name", "NOM", "NAME_1", "N03_004", "shapeName", "district"])
def test_the_name_is_found_among_other_properties(key):
    others = [{"GID_1": f"FRA.{n}_1", "NAME_0": "France", "fill": f"#aabbc{n}"} for n in (1, 2)]
    chart = row({**others[0], key: " Ve\u0301ro\n"}, {**others[1], key: "港区"})
    assert names(chart) == ["Véro", "港区"]
    assert [zone.key for zone in chart.zones] == ["vero", "zone-2"]


def test_missing_and_repeated_names_are_fixed():
    chart = row({"name": "Fen"}, {"name": "Fen"}, {"name": None}, {"name": "Fen (2)"})
    assert names(chart) == ["Fen", "Fen (3)", "Zone 3", "Fen (2)"]
    assert tuple(map(str, chart.warnings)) == (
        "Zones with no name were given one: feature 3 is “Zone 3”.",
        "Repeated names were numbered: feature 2 is “Fen (3)”.",
    )


def test_features_with_one_code_make_one_zone():
    minato = {"N03_004": "港区", "N03_007": "13103"}
    assert names(row(minato, {"N03_004": "北区", "N03_007": "13117"}, minato)) == ["港区", "北区"]


def test_names_are_safe_to_store():
    assert names(row({"name": "a\0b\ud800"}, {"name": "x" * 500})) == ["a b", "x" * 73]


def nested(depth):
    return {"type": "GeometryCollection", "geometries": [nested(depth - 1)]} if depth else WEST


def second(geometry):
    return collection(feature(WEST), feature(geometry))


REFUSALS = {
    "file is empty": b" \n",
    "KML": b"<?xml version='1.0'?><kml/>",
    "zip": b"PK\x03\x04",
    "TopoJSON": b'{"type": "Topology", "objects": {}}',
    "Line 2, column 13": b'{\n"features": ',
    "Line 1: this is not UTF-8": '{"nom": "é"}'.encode("latin-1"),
    "not GeoJSON": b'{"type": []}',
    "nested too deeply to be": b"[" * 100_000,
    "thousands of digits": b"1" * 5000,
    "10 MB": b" " * (10 * 1024 * 1024 + 1),
    "no polygons": collection(),
    "at least 2 zones": collection(feature(WEST)),
    "Feature 1: expected an object": b"[1]",
    "Feature 2: a coordinate is NaN": second(box(0, 0, math.nan, 1)),
    "Feature 2: an outline is not": second({"type": "Polygon", "coordinates": [[0, 0], [1, 1]]}),
    "Feature 2: its geometry lacks": second({"type": "Polygon"}),
    "Feature 2: its geometry has no": second({"type": "Circle"}),
    "Feature 2: its geometry collections": second(nested(30)),
    "Feature 2001: a map can have at most 2,000": collection(*[feature(WEST)] * 2001),
    "on top of one another": collection(*[feature(WEST)] * 300),
}


@pytest.mark.parametrize("message", REFUSALS)
def test_a_bad_file_is_refused_with_its_cause(message):
    with pytest.raises(MapError, match=message):
        read_geojson(REFUSALS[message])


def test_a_short_border_is_found_across_a_fine_gap():
    assert read(a=WEST, b=box(1.0001, 0.97, 2, 2)).borders == (("a", "b"),)
