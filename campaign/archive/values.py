"""The kinds of value in a campaign file. A reference is checked against the file's own keys."""

import json
from datetime import UTC, date, datetime, time
from functools import cache
from operator import not_
from typing import Annotated, Any, Literal, TypeVar
from zoneinfo import available_timezones

from django.contrib.humanize.templatetags.humanize import intcomma
from django.utils.translation import gettext as _
from pydantic import (
    AfterValidator,
    AwareDatetime,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    StringConstraints,
    ValidationInfo,
)

from battles import forces
from campaign.maps.chart import MAX_ZONE_NAME, Several
from campaign.state.colours import HUES
from campaign.state.system_files import fault_words
from rulesets import games
from rulesets.lettering import mended
from rulesets.systems.amounts import MOST
from rulesets.systems.conflicts import BadSystem, checked

MAX_IN_A_GAME = 100_000
LONGEST_FAULT = 300

_K = TypeVar("_K")
_T = TypeVar("_T")
# Or a file with a million faults would take gigabytes to list them.
Many = Annotated[list[_T], Field(fail_fast=True)]
Keyed = Annotated[dict[_K, _T], Field(fail_fast=True)]


class Damaged(Exception):
    def __init__(self, place: str, cause: str) -> None:
        # Either may quote the file, at any length.
        self.place, self.cause = (
            text if len(text) <= LONGEST_FAULT else f"{text[:LONGEST_FAULT]}…"
            for text in (place, cause)
        )
        super().__init__(f"{self.place}: {self.cause}")


class RecordValue(BaseModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)


def _among(section: str) -> AfterValidator:
    def check(key: str, info: ValidationInfo) -> str:
        if key not in (info.context or {})[section]:
            raise ValueError(
                _("%(key)s is not among the file's %(section)s")
                % {"key": repr(key[:60]), "section": section}
            )
        return key

    return AfterValidator(check)


def _in_our_era(moment: datetime) -> datetime:
    if not 2000 <= moment.year < 3000:
        raise ValueError(_("the year must be from 2000 to 2999"))
    return moment.astimezone(UTC)


def _by_the_wall_clock(moment: time) -> time:
    if moment.tzinfo:
        raise ValueError(_("it must have no offset, since time_zone gives that"))
    return moment


_time_zones = cache(available_timezones)


def _known_zone(name: str) -> str:
    if name not in _time_zones():
        raise ValueError(_("this server knows no such time zone"))
    return name


def _known_game(key: str) -> str:
    if key and key not in games.KEYS:
        raise ValueError(_("this server knows no such game"))
    return key


def _playable(rules: dict[str, Any]) -> dict[str, Any]:
    try:
        return checked(rules).as_data()
    except BadSystem as bad:
        raise ValueError(fault_words(bad.faults)[0]) from None


def _fit_for_its_game(pack: object, info: ValidationInfo) -> dict[str, Any] | None:
    key = info.data.get("game")
    return games.game_of(key).check_pack(pack) if key else None


def count_values(text: bytes) -> int:
    """No fewer than this JSON holds, known without parsing it."""
    return sum(map(text.count, (b",", b"[", b"{")))


def too_many_values(most: int) -> str:
    return _("it holds more than %(most)s values") % {"most": intcomma(most)}


def _not_vast(value: object) -> object:
    if count_values(json.dumps(value).encode()) > MAX_IN_A_GAME:
        raise ValueError(too_many_values(MAX_IN_A_GAME))
    return value


def line(longest: int, shortest: int = 0) -> StringConstraints:
    """Names go into mail subjects, which a line break would spoil."""
    return StringConstraints(min_length=shortest, max_length=longest, pattern=r"^[^\r\n]*$")


# Mended and not refused, since an earlier release let such names in.
LEGIBLE = AfterValidator(mended)

PlayerRef = Annotated[str, _among("players")]
ZoneRef = Annotated[str, _among("zones")]
TurnRef = Annotated[str, _among("turns")]
BattleRef = Annotated[str, _among("battles")]
SideRef = Annotated[str, _among("sides")]
FighterRef = Annotated[str, _among("fighters")]
StoryRef = Annotated[str, _among("stories")]
PictureRef = Annotated[str, _among("pictures")]
Modest = BeforeValidator(_not_vast)  # for what a game checks itself, listing every fault
Blank = Literal[""]

Key = Annotated[str, line(120, 1)]
Person = Annotated[str, line(150), LEGIBLE]  # a name, and never an account
OnAMap = Annotated[
    str, Field(max_length=MAX_ZONE_NAME, pattern=r"^[^\x00-\x1f\x7f\ufffe\uffff]*$"), LEGIBLE
]
Prose = Annotated[str, Field(max_length=20_000)]
Seed = Annotated[str, Field(pattern=r"^[0-9a-f]{64}$")]
Moment = Annotated[AwareDatetime, AfterValidator(_in_our_era)]
Day = Annotated[date, Field(ge=date(2000, 1, 1), lt=date(3000, 1, 1))]
Rules = Annotated[dict[str, Any], AfterValidator(_playable), Modest]
Names = Annotated[Many[Annotated[str, line(60, 1)]], Field(max_length=12)]
TimeOfDay = Annotated[time, AfterValidator(_by_the_wall_clock)]
TimeZone = Annotated[str, AfterValidator(_known_zone)]
HexGame = Annotated[str, AfterValidator(_known_game)]
Pack = Annotated[dict[str, Any] | None, AfterValidator(_fit_for_its_game), Modest]
LostKey = Annotated[str, Field(pattern=r"^[dg]?[1-9][0-9]{0,6}$")]  # a ready-made one has a letter
Count = Annotated[int, Field(ge=0, le=30_000)]
Signed = Annotated[int, Field(ge=-30_000, le=30_000)]
Score = Annotated[int, Field(ge=-100_000, le=100_000)]
Limit = Annotated[int, Field(ge=0, le=1_000_000_000)]  # 0: there is none
Tally = Annotated[int, Field(ge=-MOST, le=MOST)]
D10 = Annotated[int, Field(ge=1, le=10)]
Colour = Annotated[int, Field(ge=0, le=255)]
Hues = Annotated[Many[Annotated[int, Field(ge=0, lt=HUES)]], Field(max_length=HUES)]
TeamKey = Annotated[str, Field(pattern=r"^(team:[1-9][0-9]?)?$")]
Coordinate = Annotated[float, Field(ge=-100_000, le=100_000)]
ModelKey = Annotated[str, Field(pattern=r"^[1-9][0-9]{0,6}$")]
Profile = Keyed[forces.Stat, Annotated[int, Field(ge=-1_000_000, le=1_000_000)]]


class FieldedValue(forces.Fielded):
    key: ModelKey
    profile: Profile = {}
    rules: Several[forces.Name] = ()
    marks: Several[forces.Name] = ()


def _each_once(models: tuple[FieldedValue, ...]) -> tuple[FieldedValue, ...]:
    if len({model.key for model in models}) < len(models):
        raise ValueError(_("two models share a key"))
    return models


def _looked_up(entry: object, info: ValidationInfo) -> object:
    models = (info.context or {})["models"]
    if type(entry) is not int:
        return entry
    if not 0 <= entry < len(models):
        raise ValueError(
            _("%(key)s is not among the file's %(section)s") % {"key": entry, "section": "models"}
        )
    return models[entry]


ModelEntry = Annotated[FieldedValue, BeforeValidator(_looked_up)]  # in full, or by its number


class ForceValue(forces.Force):
    """It may be longer than a list can be, since the dead stay on record."""

    models: Annotated[Several[ModelEntry], AfterValidator(_each_once)] = ()
    extras: Several[forces.Extra] = ()
    resting: Several[ModelEntry] = Field((), exclude_if=not_)


class CircumstanceValue(RecordValue):
    name: Annotated[str, line(80, 1)]
    modifier: Annotated[int, Field(ge=-10, le=10)]


class OutcomeValue(RecordValue):
    winner: PlayerRef | None = None
    allies: Many[PlayerRef] = []
    casualties: Keyed[PlayerRef, Keyed[ModelKey, Many[Count]]] = {}
    margin: Annotated[str, line(60)] = ""
    tallies: Keyed[PlayerRef, Keyed[Annotated[str, line(60, 1)], Tally]] = {}


class Terms(RecordValue):
    zone: ZoneRef | Blank
    sides: Many[PlayerRef]
    detachments: Many[PlayerRef]
    garrison: PlayerRef | None
    stand_in: PlayerRef | None
    cover: PlayerRef | None
    forfeits: Many[PlayerRef]


class EventCallValue(RecordValue):
    zone: ZoneRef
    sides: Annotated[Many[PlayerRef], Field(min_length=2)]
    scenario: Literal["sprawl", "open"]
    serial: int = 0


class StandingValue(RecordValue):
    hq: ZoneRef
    at: ZoneRef | None
    points: Score
    is_supplied: bool
    has_fought: bool
    route: Many[ZoneRef]
    broken_at: ZoneRef | None
    bonus: Signed = 0


class LayoutValue(RecordValue):
    owners: Keyed[ZoneRef, PlayerRef]
    fortified: Keyed[ZoneRef, Count]
    players: Keyed[PlayerRef, StandingValue]


class ListsValue(RecordValue):
    detachment: ForceValue
    garrison: ForceValue
    modifiers: Keyed[ModelKey, Signed]
    last_number: Annotated[int, Field(ge=0, le=1_000_000)] | None = None


class SnapshotValue(RecordValue):
    version: Literal[1]
    layout: LayoutValue
    lists: Keyed[PlayerRef, ListsValue]
    rules: Rules | None = None


def row_ids(kind: str) -> tuple[str, ...]:
    """In an event's data. They would name someone else's rows on another server."""
    return ("battle", "user", "holder") if kind == "renamed" else ("battle", "user")


class EventData(RecordValue):
    """A name means the same in every kind of event. Wording each one finds what it lacks."""

    model_config = ConfigDict(extra="allow")

    player: PlayerRef | None = None
    loser: PlayerRef | None = None
    taker: PlayerRef = ""
    target: PlayerRef = ""
    winners: Many[PlayerRef] = []
    players: Many[PlayerRef] = []
    sides: Many[PlayerRef] = []
    allies: Many[PlayerRef] = []
    beaten: Many[PlayerRef] = []
    conceded: Many[PlayerRef] = []
    zone: str | None = None  # a zone of a map that was replaced before the start may be gone
    origin: ZoneRef | None = None
    starts: Keyed[PlayerRef, ZoneRef] = {}
    model: ModelKey = ""
    models: Many[ModelKey] = []
    names: Many[str] = []
    die: D10 = 1
    dice: Many[D10] = []
    modifier: Signed = 0
    points: int | Keyed[PlayerRef, Score] = 0
    is_event: bool = False
    old_seed: bool = False  # rolled with a seed that was never shown


class LogData(RecordValue):
    model_config = ConfigDict(extra="allow")

    side: PlayerRef = ""
    other: PlayerRef = ""
    winner: PlayerRef | None = None
    allies: Many[PlayerRef] = []
    note: Prose = ""
    die: Annotated[int, Field(ge=1)] = 1
    faces: Annotated[int, Field(ge=1)] = 1
    weights: Many[tuple[PlayerRef, Annotated[int, Field(ge=0)]]] = []
    dice: Many[tuple[ModelKey, D10]] = []
    falls_on: Count = 0
    old_rolls: Many[str] = []


Json = dict[str, Any]
TableLine = Annotated[Json, AfterValidator(lambda line: {k: line[k] for k in line if k != "user"})]
