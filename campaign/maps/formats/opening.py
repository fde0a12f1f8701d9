"""Tell a map file's kind from its content, whatever it is called."""

import json
import re
from typing import Any

from battles.rosters.notices import gettext_noop
from campaign.maps.errors import MapError
from campaign.maps.features import MAX_BYTES
from campaign.maps.formats.kml import from_kml
from campaign.maps.formats.shapefiles import SIGNATURE, from_shapefiles
from campaign.maps.formats.text import decoded
from campaign.maps.formats.topojson import from_topojson
from campaign.maps.formats.wkt import from_wkt, has_wkt
from campaign.maps.formats.zips import ZippedMap

_PICTURE = re.compile(rb"\x89PNG|\xff\xd8\xff|GIF8|RIFF....WEBP|....ftyp|%PDF", re.DOTALL)
_AZGAAR_SAVE = re.compile(rb"[\d.]+\|File can be loaded in azgaar")
_UNKNOWN = gettext_noop(
    "This is not a map file. Use GeoJSON, KML, KMZ, TopoJSON, a zipped shapefile, or a CSV with a "
    "column of WKT."
)
_ZIP = (b"PK\x03\x04", b"PK\x05\x06")


def parse(data: bytes) -> object:
    """GeoJSON as plain values, or whatever other JSON the file holds."""
    if len(data) > MAX_BYTES:
        raise MapError(
            gettext_noop("The file is larger than 10 MB. Simplify its outlines and try again.")
        )
    return _unzipped(ZippedMap(data)) if data.startswith(_ZIP) else _plain(data)


def _unzipped(archive: ZippedMap) -> object:
    if archive.ending(".shp"):
        return from_shapefiles(archive)
    if pages := archive.ending(".kml"):
        return from_kml(*map(archive.read, pages))
    others = archive.ending(".geojson", ".topojson") or archive.ending(".json", ".csv")
    if len(others) != 1:
        raise MapError(
            gettext_noop(
                "This zip file is neither a KMZ nor a shapefile. Unzip it and choose the map."
            )
        )
    return _plain(archive.read(others[0]))


def _plain(data: bytes) -> object:
    if data.startswith(SIGNATURE):
        raise MapError(
            gettext_noop(
                "This is one part of a shapefile. Zip it together with its .dbf and .prj files, "
                "and upload the zip."
            )
        )
    if _PICTURE.match(data):
        raise MapError(
            gettext_noop(
                "This is a picture or a PDF, with no outlines to read. Upload it as a picture in "
                "My maps, and tap to add its zones."
            )
        )
    if _AZGAAR_SAVE.match(data):
        raise _azgaar_save()
    start = data.decode(json.detect_encoding(data), errors="replace").lstrip()[:1]
    if not start:
        raise MapError(gettext_noop("The file is empty."))
    if start == "<":
        return from_kml(data)
    if start not in "{[" and has_wkt(text := decoded(data)):
        return from_wkt(text)
    match document := _json(data, seems_json=start in "{["):
        case {"type": "Topology"}:
            return from_topojson(document)
        case {"info": {"mapName": _}, "settings": _}:
            raise _azgaar_save()
    return document


def _azgaar_save() -> MapError:
    return MapError(
        gettext_noop(
            "This is a saved map from Azgaar’s generator. In its Export menu, choose GeoJSON cells."
        )
    )


def _json(data: bytes, *, seems_json: bool) -> Any:
    try:
        return json.loads(data)
    except json.JSONDecodeError as error:
        if not seems_json:
            raise MapError(_UNKNOWN) from None
        raise MapError(
            gettext_noop("Line %(line)s, column %(column)s: this is not valid JSON."),
            line=error.lineno,
            column=error.colno,
        ) from None
    except UnicodeDecodeError as error:
        if not seems_json:
            raise MapError(_UNKNOWN) from None
        line = data.count(b"\n", 0, error.start) + 1
        raise MapError(
            gettext_noop("Line %(line)s: this is not UTF-8 text. Save the file as UTF-8."),
            line=line,
        ) from None
    except RecursionError:
        raise MapError(gettext_noop("The file is nested too deeply to be GeoJSON.")) from None
    except ValueError:
        raise MapError(gettext_noop("The file holds a number with thousands of digits.")) from None
