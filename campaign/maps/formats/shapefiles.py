"""Zipped shapefiles. Each .shp is a layer, whose properties are in the .dbf of the same name."""

import codecs
import io
import re
import struct
from collections.abc import Iterator
from itertools import islice
from pathlib import PurePosixPath
from typing import Any

from battles.rosters.notices import gettext_noop
from campaign.maps.errors import MapError
from campaign.maps.features import PointCount, as_lists, check_parts
from campaign.maps.formats.text import encoding_of
from campaign.maps.formats.zips import ZippedMap

SIGNATURE = b"\x00\x00\x27\x0a"
_HEADER = 100
_MOST_RINGS = 10_000  # the library tries each hole against each outline
_MOST_CELLS = 1_000_000


def from_shapefiles(archive: ZippedMap) -> dict[str, Any]:
    import shapefile

    features: list[dict[str, Any]] = []
    count, crs = PointCount(), ""
    for name in archive.ending(".shp"):
        table, page, projection = (
            b"".join(map(archive.read, archive.ending(f"/{name[:-4]}.{ending}")[:1]))
            for ending in ("dbf", "cpg", "prj")
        )
        if b"PROJC" in projection[:20].upper():
            crs = "EPSG:3857"  # any that is flat already
        try:
            shapes = list(_shapes(archive.read(name), count))
            records = _records(table, page, len(shapes)) if table else [{}] * len(shapes)
            features += (
                {"layer": PurePosixPath(name).stem, "properties": record, "geometry": shape}
                for shape, record in zip(shapes, records, strict=True)
                if record is not None  # deleted
            )
        except MapError:
            raise
        except (
            shapefile.ShapefileException,
            shapefile.GeoJSON_Error,
            shapefile.RingSamplingError,
            struct.error,
            ArithmeticError,
            EOFError,
            LookupError,
            TypeError,
            ValueError,
        ):
            raise MapError(
                gettext_noop("The shapefile %(name)s is damaged or cut short. Export it again."),
                name=repr(name[-60:])[1:-1],
            ) from None
        check_parts(len(features), len(features))
    return {"features": features, "crs": {"properties": {"name": crs}}}


def _shapes(data: bytes, count: PointCount) -> Iterator[dict[str, Any] | None]:
    import shapefile

    # The library's own walk over the records would keep the reader in a cache for ever.
    reader, offset, number, rings = shapefile.ShpReader(io.BytesIO(data)), _HEADER, 0, 0
    end = min(len(data), max(reader.shp_file_size_B, _HEADER))
    while offset < end:
        length = 2 * struct.unpack_from(">I", data, offset + 4)[0]
        if not 4 <= length <= len(data) - offset - 8:
            raise EOFError
        count.add(length // 24)  # a point takes 16 bytes, or up to 32 with its height
        shape = reader.shape(number, offset, length)
        offset, number = offset + 8 + length, number + 1
        check_parts(number, number)
        if shape is None or not shape.points:
            yield None
            continue
        if "POLYGON" in shape.shapeTypeName and (rings := rings + len(shape.parts)) > _MOST_RINGS:
            raise MapError(gettext_noop("The outlines have too many pieces. Simplify them."))
        if list(shape.parts) != sorted({part for part in shape.parts if part >= 0}):
            raise IndexError  # parts that overlap would repeat the points without bound
        yield as_lists(shape.__geo_interface__)


def _records(table: bytes, page: bytes, shapes: int) -> list[dict[str, Any] | None]:
    import shapefile

    reader = shapefile.DbfReader(
        io.BytesIO(table), encoding=_encoding(table, page), encodingErrors="replace"
    )
    if len(reader.fields) * shapes > _MOST_CELLS:
        raise MapError(gettext_noop("The shapefile’s table has too many cells. Drop some columns."))
    records = islice(reader.iterRecords(deleted_as_None=True), shapes)
    return [None if record is None else record.as_dict() for record in records]


def _encoding(table: bytes, page: bytes) -> str:
    """As the .cpg says: “UTF-8”, “1252”, “ANSI 1251”, “88591”. Older files have none."""
    name = page[:40].decode("ascii", "ignore").strip()
    name = re.sub(r"^(?:ANSI|OEM) ", "", re.sub(r"^8859-?", "iso8859-", name))
    try:
        known = codecs.lookup(f"cp{name}" if name.isdigit() else name).name
        if b"name ".decode(known) == "name ":
            return known
    except (LookupError, ValueError):
        pass
    (header,) = struct.unpack_from("<H", table, 8)
    return encoding_of(b" ".join(table[header:].replace(b"\0", b" ").replace(b"\x1a", b"").split()))
