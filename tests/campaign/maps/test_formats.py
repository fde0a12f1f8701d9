import json
import zipfile

import pytest
import shapely

from campaign.maps.errors import MapError
from campaign.maps.mapfile import read_map
from campaign.maps.offer import offer_of
from campaign.maps.zoning import ZoneChoices
from tests.campaign.maps.exports import (
    BORDERS,
    EXPORTS,
    ZONES,
    kml,
    shapefile_parts,
    table,
    topojson,
    zipped,
)
from tests.campaign.maps.sketches import named_pairs, shape_of


@pytest.mark.parametrize("kind", EXPORTS)
def test_every_export_of_a_map_reads_alike(kind):
    chart = read_map(EXPORTS[kind]).chart
    assert [zone.name for zone in chart.zones] == [*ZONES]
    assert named_pairs(chart, chart.borders) == BORDERS
    areas = [shape_of(zone.outline).area for zone in chart.zones]
    assert [area / areas[2] for area in areas] == pytest.approx([4.16, 3, 1], rel=0.01)
    assert {warning.kind for warning in chart.warnings} <= {"layers"}


def test_the_maps_that_people_brought(shared):
    folder = shared / "samples" / "brought"
    listed = json.loads((folder / "expected.json").read_bytes())
    maps = {name: right for name, right in listed.items() if right["reader"] == "map"}
    assert maps
    for name, right in maps.items():
        chart = read_map((folder / name).read_bytes()).chart
        found = {"zones": len(chart.zones), "borders": len(chart.borders)}
        assert (
            found | {"reader": "map", "names": [z.name for z in chart.zones]}
        ).items() >= right.items(), name


def test_a_coarser_layer_is_left_out_but_can_be_chosen():
    halves = {"West": shapely.box(0, 50, 1, 51), "East": shapely.box(1, 50, 2, 51)}
    data = kml({"States": halves, "Counties": ZONES}).encode()
    assert "left out: States" in str(read_map(data).chart.warnings[0])
    assert offer_of(data).layers == {"States": 2, "Counties": 3}
    chart = read_map(data, choices=ZoneChoices(layer="States")).chart
    assert (chart.name, [zone.name for zone in chart.zones]) == ("Marches", [*halves])


def test_markers_and_lines_in_kml_and_csv():
    marks = "".join(
        f"<Placemark><name>{name}</name><{kind}><coordinates>{at}</coordinates></{kind}></Placemark>"
        for name, kind, at in [
            ("Orm", "Point", "0,0,0"),
            ("Isk", "Point", "1,0,0"),
            ("Line 3", "LineString", "0,0,0 1,0,0"),
        ]
    )
    rows = 'WKT,name\n"POINT (0 0)",Orm\n"POINT Z (1 0 0)",Isk\n"LINESTRING (0 0, 1 0)",Line 3'
    for text in (f"<kml><Document>{marks}</Document></kml>", rows):
        assert read_map(text.encode()).chart.borders == (("orm", "isk"),)


def test_a_shape_longer_than_a_csv_cell_may_be():
    long = shapely.box(0, 0, 1, 1).segmentize(0.0003).wkt
    text = f'name,geometry\nFen,"{long}"\nPolygon (2),"{shapely.box(1, 0, 2, 1).wkt}"'
    assert len(long) > 2**17
    assert read_map(text.encode()).chart.borders == (("fen", "polygon-2"),)


def test_a_japanese_shapefile_with_no_code_page():
    zones = dict(zip(["港区", "千代田区", "世田谷区"], ZONES.values(), strict=True))
    chart = read_map(zipped(shapefile_parts(zones, encoding="cp932", page=b""))).chart
    assert [zone.name for zone in chart.zones] == [*zones]


def arc_bomb():
    shape = {"type": "Polygon", "arcs": [[0] * 1000]}
    return json.dumps({"type": "Topology", "objects": {"a": shape}, "arcs": [[[0, 0]] * 1000]})


REFUSALS = {
    "only links to a map online": lambda: zipped({"doc.kml": "<kml><NetworkLink/></kml>"}),
    "but not KML": lambda: "<svg/>",
    "Line 9: the XML is damaged": lambda: "\n".join(kml().splitlines()[:9]),
    "XML entities": lambda: '<!DOCTYPE kml [<!ENTITY a "b">]><kml>&a;</kml>',
    "KML has too many parts": lambda: "<kml>" + "<Folder>" * 200,
    "Feature 1: an outline is not": lambda: kml().replace("50.0,0", "north,0", 1),
    "Line 3: this shape’s WKT is damaged": lambda: table().replace("1.25 50.25", "1.25", 1),
    "Line 1: this shape’s WKT": lambda: "GEOMETRYCOLLECTION(" * 9000 + "POINT(1 2)" + ")" * 9000,
    "arcs or objects are damaged": lambda: topojson().replace("[[3]]", "[[30]]"),
    "700,000 points": arc_bomb,
    "one part of a shapefile": lambda: shapefile_parts()["zones.shp"],
    "zones.shp is damaged": lambda: zipped({"zones.shp": shapefile_parts()["zones.shp"][:300]}),
    "neither a KMZ nor a shapefile": lambda: zipped({"notes.txt": "Fen"}),
    "10 MB when unzipped": lambda: zipped({f"{n}.kml": " " * 2**22 for n in range(3)}),
    "unusual compression": lambda: zipped({"doc.kml": kml()}, zipfile.ZIP_BZIP2),
    "more than 2,000 files": lambda: zipped({str(n): "" for n in range(2001)}),
    "zip file is damaged": lambda: EXPORTS["kmz"][:200],
    "a picture or a PDF": lambda: b"\x89PNG\r\n",
    "choose GeoJSON cells": lambda: "1.99.0|File can be loaded in azgaar.github.io",
    "not a map file": lambda: "name,points\nTrooper,20",
}


@pytest.mark.parametrize("message", REFUSALS)
def test_a_bad_file_is_refused_with_its_cause(message):
    file = REFUSALS[message]()
    with pytest.raises(MapError, match=message):
        read_map(file if isinstance(file, bytes) else file.encode())
