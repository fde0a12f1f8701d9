"""A map as a value: what the generator and the readers make, and what a campaign starts from."""

from operator import not_
from typing import Annotated, Literal, TypeVar

from pydantic import BaseModel, ConfigDict, Field

from campaign.maps.errors import MapWarning
from rulesets.island.state import Geography
from rulesets.systems.system import Yields

MAX_ZONES = 2000
MAX_ZONE_NAME = 80
MAX_KIND = 60
MAX_RULES = 4000
MAX_WARNINGS = 20

_T = TypeVar("_T")
# Or a file with a million faults would take gigabytes to list them.
Several = Annotated[tuple[_T, ...], Field(fail_fast=True)]

# Keys go into URLs, element ids and dice labels, so they are plain; names are anything.
ZoneKey = Annotated[str, Field(pattern=r"^[a-z0-9-]{1,40}$")]
# SVG path data with nothing in it that could need escaping. Holes are by the even-odd rule.
Path = Annotated[str, Field(pattern=r"^[MmLlZz0-9 ,.\-]*$")]


def _is_unsaid(value: object) -> bool:
    return value is None


class ChartZone(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    key: ZoneKey
    name: Annotated[str, Field(min_length=1, max_length=MAX_ZONE_NAME)]
    outline: Path
    x: float  # the roomiest point inside, where the name and the counters go
    y: float
    room: float  # the distance from there to the nearest edge
    rules: Annotated[str, Field(max_length=MAX_RULES)] = ""  # special rules, or a scenario
    # In a system with places. Where the last three are unsaid, the kind's apply.
    kind: Annotated[str, Field(max_length=MAX_KIND, exclude_if=not_)] = ""
    value: Annotated[int | None, Field(ge=-1000, le=1000, exclude_if=_is_unsaid)] = None
    yields: Annotated[Yields | None, Field(exclude_if=_is_unsaid)] = None
    boon: Annotated[str, Field(max_length=500, exclude_if=not_)] = ""

    def __hash__(self) -> int:  # yields are a dict
        return hash((self.key, self.name, self.outline))


class Chart(BaseModel):
    """Units are SVG's, y downward, with the longer side about 1,000 and a margin all round."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    name: Annotated[str, Field(max_length=MAX_ZONE_NAME)]
    width: float
    height: float
    coast: Path
    zones: Annotated[Several[ChartZone], Field(max_length=MAX_ZONES)]
    borders: Several[tuple[ZoneKey, ZoneKey]]
    sea_routes: Several[tuple[ZoneKey, ZoneKey]] = ()  # borders too, for every rule
    centre: ZoneKey | Literal[""]  # only a system with orders needs one
    starts: Several[ZoneKey]
    warnings: Annotated[Several[MapWarning], Field(max_length=MAX_WARNINGS)] = ()
    # Where borders and outlines disagree, so that the drawing can say so. No rule reads these.
    bridges: Several[tuple[ZoneKey, ZoneKey]] = ()  # borders whose outlines do not meet
    cuts: Several[tuple[ZoneKey, ZoneKey]] = ()  # outlines that meet, with no border
    picture: Annotated[str, Field(pattern=r"^([0-9a-f]{64})?$")] = ""  # the background's SHA-256
    is_land: Annotated[bool, Field(exclude_if=not_)] = False  # drawn with no sea round it

    def geography(self) -> Geography:
        keys = (zone.key for zone in self.zones)
        return Geography.from_borders(self.centre, (*self.borders, *self.sea_routes), keys)
