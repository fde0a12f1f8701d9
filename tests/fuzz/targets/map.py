"""A map must fit the database, be drawn, take edits and read back the same from its own file."""

from collections.abc import Iterator
from io import BytesIO

from defusedxml.ElementTree import fromstring
from PIL import Image
from pillow_heif import register_heif_opener

from campaign.drawing.island import draw_chart
from campaign.maps import edits, growing
from campaign.maps.borders import near_misses
from campaign.maps.errors import MapError
from campaign.maps.mapfile import read_map, write_map
from campaign.maps.offer import offer_of
from campaign.setup.map_problems import complaints
from campaign.state import map_pictures
from supplyline.refusal import Refused
from tests.campaign.club import small_chart
from tests.campaign.maps import exports
from tests.campaign.maps.sketches import box, cells, collection, feature, line, marker, polygon
from tests.fuzz.targets import refusal, require_storable

_PICTURES = {"PNG": b"\x89PNG", "JPEG": b"\xff\xd8", "WEBP": b"RIFF", "HEIF": b"\0\0\0"}


def seeds() -> Iterator[bytes]:
    islets = {"type": "MultiPolygon", "coordinates": [box(6, 0, 7, 1)["coordinates"]]}
    ragged = collection(
        feature(box(0, 0, 2, 2), name="Été", code=1),
        feature(box(2.001, 0, 4, 2), name="Fen", code=2),
        feature(box(0.5, 0.5, 1, 1), name="Fen"),
        feature(polygon((0, 2), (4, 3), (4, 2), (0, 3))),
        feature({"type": "GeometryCollection", "geometries": [islets]}, name="岩"),
        feature({"type": "Point", "coordinates": [1, 1]}),
        name="Ragged",
        crs={"properties": {"name": "EPSG:4326"}},
    )
    yield ragged
    yield collection(feature(box(170, 60, -175, 70)), feature(box(-175, 60, -160, 70)))
    yield write_map(read_map(ragged).chart)
    yield write_map(
        edits.link(edits.link(small_chart(), "ash", "fen", "border"), "bog", "core", "sea")
    )
    for text in (exports.kml(), exports.table(), exports.topojson()):
        yield text if isinstance(text, bytes) else text.encode()
    yield exports.zipped({"doc.kml": exports.kml()})
    yield exports.zipped(exports.shapefile_parts())
    yield cells(6)
    towns = [feature(marker(x, x % 2), name=f"Town {x}") for x in range(3)]
    yield collection(*towns, feature(line((0, 0), (1, 1), (2, 0))))
    picture = _picture("JPEG")
    chart = growing.blank(
        name="Drawn", picture=map_pictures.digest_of(picture), width=48, height=32
    )
    for n in range(1, 5):
        chart = growing.place(chart, f"Hill {n}", 150 * n, 200 + 90 * (n % 2))
    yield write_map(edits.propose(chart, 2), picture)
    yield from map(_picture, _PICTURES)
    yield _picture("HEIF", side=160, tile_size=64)


def _picture(kind: str, side: int = 32, **options: int) -> bytes:
    register_heif_opener()
    out, exif = BytesIO(), Image.Exif()
    exif[0x0112] = 6  # taken with the camera on its side
    Image.new("RGB", (side * 3 // 2, side), "tan").save(out, kind, exif=exif.tobytes(), **options)
    return out.getvalue()


def check(data: bytes) -> bool:
    try:
        if data.startswith(tuple(_PICTURES.values())):
            return bool(map_pictures.cleaned(data))
        offer_of(data)
        chart, picture = read_map(data)
    except (MapError, Refused) as error:
        return refusal(error)
    require_storable([chart.model_dump(), *map(str, chart.warnings), complaints(chart)])
    fromstring(draw_chart(chart))
    near_misses(chart)
    assert read_map(write_map(chart, picture)).chart == chart, "its file reads back otherwise"
    if chart.zones:
        draw_chart(edits.propose(edits.remove(chart, chart.zones[-1].key), 3))
    return True
