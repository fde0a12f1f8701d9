"""One small map, as each program exports it. Moor has a lake, in which Île lies."""

import csv
import io
import json
import zipfile

import shapefile
import shapely

LAKE = shapely.box(1.25, 50.25, 1.75, 50.75)
ZONES = {
    "Fen, the": shapely.MultiPolygon([shapely.box(0, 50, 1, 51), shapely.box(-1, 50, -0.8, 50.2)]),
    "Moor": shapely.box(1, 50, 2, 51).difference(LAKE),
    "Île d’Été": LAKE,
}
BORDERS = {("Fen, the", "Moor"), ("Moor", "Île d’Été")}


def zipped(files, method=zipfile.ZIP_DEFLATED):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), content, method)
    return out.getvalue()


def kml(layers=None, comma=","):
    def ring(tag, outline):
        points = "\n  ".join(f"{x}{comma}{y}{comma}0" for x, y in outline.coords)
        return f"<{tag}><LinearRing><coordinates>\n  {points}\n</coordinates></LinearRing></{tag}>"

    def placemark(name, shape):
        parts = "".join(
            f"<Polygon>{ring('outerBoundaryIs', part.exterior)}"
            f"{''.join(ring('innerBoundaryIs', hole) for hole in part.interiors)}</Polygon>"
            for part in shapely.get_parts(shape)
        )
        data = '<ExtendedData><Data name="owner"><value>Pat</value></Data></ExtendedData>'
        return (
            f"<Placemark><name><![CDATA[{name}]]></name><styleUrl>#poly-0</styleUrl>{data}"
            f"<MultiGeometry>{parts}</MultiGeometry></Placemark>\n"
        )

    folders = "".join(
        f"<Folder><name>{layer}</name>{''.join(placemark(*z) for z in zones.items())}</Folder>"
        for layer, zones in (layers or {"Zones": ZONES}).items()
    )
    return (
        '<?xml version="1.0" encoding="UTF-8"?>\n<kml xmlns="http://www.opengis.net/kml/2.2">'
        f"<Document><name>Marches</name>{folders}</Document></kml>"
    )


def table(**dialect):
    out = io.StringIO()
    rows = ([shape.wkt, name, ""] for name, shape in ZONES.items())
    csv.writer(out, **dialect).writerows([["WKT", "name", "description"], *rows])
    return out.getvalue()


def shapefile_parts(zones=ZONES, stem="zones", encoding="utf-8", page=b"UTF-8"):
    parts = {ending: io.BytesIO() for ending in ("shp", "shx", "dbf")}
    with shapefile.Writer(**parts, encoding=encoding) as writer:
        writer.field("NOM", "C", 30)
        writer.field("Shape_Area", "N", 12, 4)
        for name, shape in zones.items():
            writer.shape(shape)
            writer.record(name, shape.area)
    files = {f"{stem}.{ending}": part.getvalue() for ending, part in parts.items()}
    return files | ({f"{stem}.cpg": page} if page else {})


def topojson():
    """Quantised, and with the outline of all the land as a second object."""
    arcs = [
        [[20, 0], [0, 20]],
        [[20, 20], [-20, 0], [0, -20], [20, 0]],
        [[20, 0], [20, 0], [0, 20], [-20, 0]],
        [[25, 5], [10, 0], [0, 10], [-10, 0], [0, -10]],
        [[-20, 0], [4, 0], [0, 4], [-4, 0], [0, -4]],
    ]
    shapes = [("MultiPolygon", [[[0, 1]], [[4]]]), ("Polygon", [[2, -1], [-4]]), ("Polygon", [[3]])]
    zones = [
        {"type": kind, "arcs": used, "properties": {"name": name}}
        for name, (kind, used) in zip(ZONES, shapes, strict=True)
    ]
    objects = {
        "land": {"type": "MultiPolygon", "arcs": [[[2, 1]], [[4]]]},
        "zones": {"type": "GeometryCollection", "geometries": zones},
    }
    transform = {"scale": [0.05, 0.05], "translate": [0, 50]}
    return json.dumps(
        {"type": "Topology", "transform": transform, "objects": objects, "arcs": arcs}
    )


EXPORTS = {
    "kml": kml().encode(),
    "kml with spaces": b"\n" + kml(comma=", ").encode(),
    "kml in utf-16": kml().encode("utf-16"),
    "kml saved by an editor": kml().encode("cp1252"),
    "kml with an undeclared prefix": kml().replace("<name>M", "<gx:x/><name>M", 1).encode(),
    "kml in folders": kml({name[:3]: {name: shape} for name, shape in ZONES.items()}).encode(),
    "kmz": zipped({"images/icon-1.png": b"\x89PNG", "doc.kml": kml()}),
    "csv": table().encode(),
    "csv from a spreadsheet": ("Our map;;\r\n" + table(delimiter=";") + ";;\r\n").encode("cp1252"),
    "csv with tabs": table(delimiter="\t").encode("utf-16"),
    "csv with no quotes": table().replace('"', "").encode(),
    "topojson": topojson().encode(),
    "shapefile": zipped(shapefile_parts()),
    "shapefile with no code page": zipped(shapefile_parts(encoding="cp1252", page=b"")),
    "shapefile from a mac": zipped(
        shapefile_parts(stem="map/zones", encoding="cp1252", page=b"1252")
        | {"__MACOSX/map/._zones.shp": b"\0\5\26\7"}
    ),
    "shapefile in levels": zipped(
        shapefile_parts({"All": shapely.union_all([*ZONES.values()])}, "adm0")
        | shapefile_parts(stem="adm1")
    ),
    "zipped topojson": zipped({"map.json": topojson()}),
}
