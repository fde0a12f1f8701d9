"""The file that a map is exported as, and the one reader of it and of every other map file."""

import base64
import hashlib
import json
from typing import Any, NamedTuple, TypeGuard

from pydantic import BaseModel, ConfigDict, ValidationError

from battles.rosters.notices import gettext_noop
from campaign.maps.chart import Chart
from campaign.maps.errors import MapError
from campaign.maps.faults import faults
from campaign.maps.features import read_features
from campaign.maps.formats.opening import parse
from campaign.maps.geojson import chart_of
from campaign.maps.zoning import ZoneChoices
from rulesets.lettering import legible
from rulesets.validation import cause_of

FORMAT = "supplyline-map"
VERSION = 1
_INVALID = gettext_noop("%(place)s: this value is not valid (%(detail)s).")


class MapReading(NamedTuple):
    chart: Chart
    picture: bytes = b""


class _File(BaseModel):
    model_config = ConfigDict(extra="forbid")

    format: str
    version: int
    map: Chart
    picture: str = ""


def write_map(chart: Chart, picture: bytes = b"") -> bytes:
    encoded = base64.b64encode(picture).decode()
    file = _File(format=FORMAT, version=VERSION, map=chart, picture=encoded)
    return file.model_dump_json(indent=1).encode()


def read_map(
    data: bytes, *, name: str = "", players: int | None = None, choices: ZoneChoices | None = None
) -> MapReading:
    """The keywords do nothing to an exported map, which has its own name, starts and zones."""
    document = parse(data)
    if is_exported(document):
        chart, picture = _exported(document)
        return MapReading(_legibly_named(chart), picture)
    file, choices = read_features(document), choices or ZoneChoices()
    return MapReading(chart_of(file, name=legible(name), players=players, choices=choices))


def is_exported(document: object) -> TypeGuard[dict[str, Any]]:
    return (
        isinstance(document, dict)
        and "type" not in document
        and bool({"format", "map"} & {*document})
    )


def _legibly_named(chart: Chart) -> Chart:
    zones = (
        zone.model_copy(update={"name": legible(zone.name) or zone.key, "kind": legible(zone.kind)})
        for zone in chart.zones
    )
    return chart.model_copy(update={"name": legible(chart.name), "zones": tuple(zones)})


def _exported(document: dict[str, Any]) -> MapReading:
    if document.get("format") != FORMAT:
        raise MapError(
            gettext_noop('This is not an exported map: its "format" is not "%(format)s".'),
            format=FORMAT,
        )
    if document.get("version") != VERSION:
        raise MapError(
            gettext_noop(
                'This server reads map files whose "version" is %(version)s, and no other.'
            ),
            version=VERSION,
        )
    try:
        file = _File.model_validate_json(json.dumps(document))
    except ValidationError as error:
        first = error.errors(include_url=False, include_input=False)[0]
        place = ", ".join(str(p + 1) if isinstance(p, int) else p[:40] for p in first["loc"])
        raise MapError(_INVALID, place=place or "JSON", detail=cause_of(first)) from None
    try:
        picture = base64.b64decode(file.picture, validate=True)
    except ValueError:
        raise MapError(gettext_noop("picture: this is not Base64.")) from None
    if file.map.picture != (hashlib.sha256(picture).hexdigest() if picture else ""):
        raise MapError(
            gettext_noop("picture: it is missing or damaged, as its SHA-256 is not the map's.")
        )
    if fault := next(faults(file.map), None):
        raise fault
    return MapReading(file.map, picture)
