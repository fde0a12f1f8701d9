"""What campaign.json holds. Each field has the name of the column that it fills.

A field added to a released version needs a default, so that older files still open.
"""

from typing import Annotated, Literal

from pydantic import Field

from battles.forces import MAX_NAME, Columns, Extra, Name, Points
from campaign.archive import values as v
from campaign.archive.values import Many, RecordValue, line
from campaign.maps.chart import MAX_ZONES, Path, ZoneKey
from campaign.maps.errors import MapWarning
from rulesets.systems.purchases import MOST_LISTED
from rulesets.systems.system import Yields
from rulesets.urban_war.game import TableGame
from rulesets.urban_war.layout import TableLayout

FORMAT = "supplyline-campaign"
VERSION = 2

Hours = Annotated[int, Field(ge=1, le=24 * 90)]
Extent = Annotated[float, Field(ge=1, le=100_000)]


class CampaignRecord(RecordValue):
    name: Annotated[str, line(80, 1), v.LEGIBLE]
    description: v.Prose
    is_public: bool
    status: Literal["mustering", "running", "over"]
    created_at: v.Moment
    rules: v.Rules
    next_rules: v.Rules | None = None
    table_game: Annotated[str, line(60), v.LEGIBLE]
    players_choose_teams: bool = True
    team_colours: v.Hues = []
    is_metropolis: bool
    game: v.HexGame = ""
    pack: v.Pack = Field(default=None, validate_default=True)
    circumstances: Annotated[Many[v.CircumstanceValue], Field(max_length=50)]
    pace: str
    order_hours: Hours
    weekday: int
    month_day: Annotated[int, Field(ge=1, le=31)]
    time_of_day: v.TimeOfDay
    time_zone: v.TimeZone
    battle_days: Annotated[int, Field(ge=1, le=365)] | None
    retreat_hours: Hours | None
    first_night: v.Day | None = None
    every_days: Annotated[int, Field(ge=1, le=366)] = 7
    skipped_nights: Annotated[Many[v.Day], Field(max_length=400)] = []
    draw_days: Annotated[int, Field(ge=0, le=365)] = 2
    cover_after: Annotated[int, Field(ge=1, le=1000)] | None
    rewinds: v.Count
    map_name: v.OnAMap
    map_width: Extent
    map_height: Extent
    map_coast: Path
    map_warnings: Many[MapWarning]
    map_bridges: Many[tuple[ZoneKey, ZoneKey]]
    map_cuts: Many[tuple[ZoneKey, ZoneKey]]
    map_picture: v.PictureRef | v.Blank
    map_is_land: bool = False


class PlayerRecord(RecordValue):
    key: Annotated[str, Field(pattern=r"^p[1-9][0-9]{0,3}$")]
    name: Annotated[str, line(60, 1), v.LEGIBLE]
    faction: Annotated[str, line(40), v.LEGIBLE]
    colour: v.Colour
    is_bot: bool
    is_retired: bool
    has_left: bool
    is_vacant: bool
    is_covered: bool
    landing_zone: v.ZoneRef | v.Blank
    away_rounds: Annotated[Many[v.Count], Field(max_length=1000)] = []
    team: v.TeamKey = ""
    has_won: bool
    bonus: v.Signed


class ZoneRecord(RecordValue):
    key: ZoneKey
    name: Annotated[v.OnAMap, Field(min_length=1)]
    outline: Path
    x: v.Coordinate
    y: v.Coordinate
    room: Annotated[float, Field(ge=0, le=100_000)]
    is_centre: bool
    is_start: bool
    rules: v.Prose
    kind: Annotated[str, line(60), v.LEGIBLE] = ""
    value: Annotated[int, Field(ge=-1000, le=1000)] | None = None
    yields: Annotated[Yields | None, v.Modest] = None
    boon: Annotated[str, Field(max_length=500)] = ""
    owner: v.PlayerRef | None


class BorderRecord(RecordValue):
    one: v.ZoneRef
    other: v.ZoneRef
    is_sea_route: bool


class FortificationRecord(RecordValue):
    zone: v.ZoneRef
    built_in: v.Count


class HeadquartersRecord(RecordValue):
    player: v.PlayerRef
    zone: v.ZoneRef


class DetachmentRecord(RecordValue):
    player: v.PlayerRef
    zone: v.ZoneRef | None
    has_fought: bool
    extras: Many[Extra]
    garrison_extras: Many[Extra]


class SupplyLineRecord(RecordValue):
    player: v.PlayerRef
    is_supplied: bool
    route: Many[v.ZoneRef]
    broken_at: v.ZoneRef | v.Blank


class FighterRecord(RecordValue):
    player: v.PlayerRef
    number: Annotated[int, Field(ge=1, le=1_000_000)]
    position: v.Count
    in_garrison: bool
    is_retired: bool
    is_abandoned: bool
    name: Annotated[Name, v.LEGIBLE]
    type: Annotated[str, Field(max_length=MAX_NAME)]
    points: Points
    calibre: Annotated[int, Field(ge=0, le=3)] | None
    profile: v.Profile
    rules: Many[Name]
    commander: bool
    state: Literal["fit", "casualty", "dead"]
    columns: Columns = ()
    marks: Many[Name]
    modifier: v.Signed


class TurnRecord(RecordValue):
    key: v.Key
    number: Annotated[int, Field(ge=1, le=30_000)]
    is_live: bool
    phase: Literal["orders", "challenges", "battles", "retreats", "done"]
    seed: v.Seed | None
    open_orders: bool
    initiative: Many[v.PlayerRef]
    opened_at: v.Moment
    night: v.Day | None = None
    closed_at: v.Moment | None
    announced: Many[v.EventCallValue]
    opening: v.SnapshotValue
    before_results: v.SnapshotValue | None
    closing: v.SnapshotValue | None


class OrderRecord(RecordValue):
    turn: v.TurnRef
    player: v.PlayerRef
    verb: str
    zone: v.ZoneRef | v.Blank
    is_missed: bool
    by_bot: bool
    given_at: v.Moment


class PurchaseListRecord(RecordValue):
    turn: v.TurnRef
    player: v.PlayerRef
    wanted: Annotated[
        Many[tuple[v.ZoneRef, Annotated[str, line(60)]]], Field(max_length=MOST_LISTED)
    ]
    given_at: v.Moment


class RetreatRecord(RecordValue):
    turn: v.TurnRef
    player: v.PlayerRef
    zone: v.ZoneRef | v.Blank


class InjuryRecord(RecordValue):
    fighter: v.FighterRef
    turn: v.TurnRef
    name: Annotated[Name, v.LEGIBLE]
    die: v.D10
    modifier: v.Signed
    fate: str


class BattleRecord(RecordValue):
    key: v.Key
    place: Annotated[str, line(120), v.LEGIBLE]
    state: Literal["open", "reported", "disputed", "settled"]
    seed: v.Seed | None
    zone_rules: v.Prose
    victory_conditions: v.Prose
    circumstances: Annotated[Many[v.CircumstanceValue], Field(max_length=50)]
    round: Annotated[int, Field(ge=1, le=30_000)] | None = None
    scenario: Annotated[str, line(60)] = ""
    is_logged: bool = False
    lists: Literal["secret", "open", "optional"] = "secret"
    margins: v.Names = []
    tallies: v.Names = []
    cover_die: v.D10 | None
    opened_at: v.Moment
    result: v.OutcomeValue | None
    settled_by: str
    settled_at: v.Moment | None
    game: v.HexGame = ""
    is_metropolis: bool


class ContestRecord(RecordValue):
    turn: v.TurnRef
    game: Annotated[str, line(60, 1)]
    zone: v.ZoneRef | None
    battle: v.BattleRef
    terms: v.Terms
    is_event: bool
    scenario: str


class SideRecord(RecordValue):
    battle: v.BattleRef
    key: v.PlayerRef
    name: Annotated[str, line(60, 1), v.LEGIBLE]
    colour: v.Colour
    team: v.TeamKey = ""
    is_bot: bool
    detachment: v.ForceValue | None
    garrison: v.ForceValue | None
    detachment_limit: v.Limit
    garrison_limit: v.Limit
    is_stand_in: bool
    cover: Annotated[int, Field(ge=0, le=5)]
    is_locked: bool
    forfeits: bool
    has_conceded: bool
    is_beaten: bool = False
    lost: Many[v.LostKey] = []
    has_confirmed: bool
    agrees_to_terms: bool
    wants_dice: bool
    allies: Many[v.PlayerRef]


class ReportRecord(RecordValue):
    battle: v.BattleRef
    side: v.SideRef
    result: v.OutcomeValue | None
    note: v.Prose
    at: v.Moment


class TableRecord(RecordValue):
    battle: v.BattleRef
    scenario: Literal["sprawl", "open"]
    state: Annotated[TableGame, v.Modest]
    layout: Annotated[TableLayout | None, v.Modest]
    marker_names: Many[Annotated[str, line(40), v.LEGIBLE]]
    cards: v.Keyed[v.PlayerRef, Annotated[int, Field(ge=1, le=9)]]
    log: Many[v.TableLine]


class MatchRecord(RecordValue):
    battle: v.BattleRef
    round: Annotated[int, Field(ge=1, le=100)]
    game: str
    ground: Annotated[v.Json, v.Modest]
    side_a: v.SideRef
    side_b: v.SideRef
    state: Annotated[v.Json, v.Modest]
    recent: Annotated[Many[tuple[int, str, v.Json]], Field(max_length=100)]
    to_act: Literal["a", "b", ""]
    ended_by: str
    ended_at: v.Moment | None
    winner: Literal["a", "b", ""]
    why: v.Json


class LogEntryRecord(RecordValue):
    battle: v.BattleRef
    kind: str
    data: v.LogData
    actor: v.Person
    at: v.Moment


class StoryRecord(RecordValue):
    key: v.Key
    battle: v.BattleRef
    author: v.Person
    text: v.Prose
    at: v.Moment


class PhotoRecord(RecordValue):
    story: v.StoryRef
    file: v.PictureRef


class EventRecord(RecordValue):
    turn: v.TurnRef | None
    kind: str
    data: v.EventData
    actor: v.Person
    at: v.Moment


class Models(RecordValue):
    """Read before the rest, whose lists name these by number."""

    models: Many[v.FieldedValue]


class Archive(RecordValue):
    format: Literal["supplyline-campaign"]
    version: Literal[2]
    campaign: CampaignRecord
    lists_as_last_revealed: Many[v.PlayerRef]
    players: Annotated[Many[PlayerRecord], Field(max_length=1000)]
    zones: Annotated[Many[ZoneRecord], Field(max_length=MAX_ZONES)]
    borders: Many[BorderRecord]
    fortifications: Many[FortificationRecord]
    headquarters: Many[HeadquartersRecord]
    detachments: Many[DetachmentRecord]
    supply_lines: Many[SupplyLineRecord]
    fighters: Many[FighterRecord]
    turns: Many[TurnRecord]
    orders: Many[OrderRecord]
    retreats: Many[RetreatRecord]
    purchase_lists: Many[PurchaseListRecord] = []
    injuries: Many[InjuryRecord]
    battles: Many[BattleRecord]
    contests: Many[ContestRecord]
    sides: Many[SideRecord]
    reports: Many[ReportRecord]
    tables: Many[TableRecord]
    matches: Many[MatchRecord] = []
    battle_log: Many[LogEntryRecord]
    stories: Many[StoryRecord]
    photos: Many[PhotoRecord]
    events: Many[EventRecord]


# The fields whose values, joined by "/", are the key by which other records name a record.
KEYS = {
    "players": ("key",),
    "zones": ("key",),
    "turns": ("key",),
    "battles": ("key",),
    "stories": ("key",),
    "sides": ("battle", "key"),
    "fighters": ("player", "number"),
}


def key_of(section: str, record: v.Json) -> str:
    return "/".join(str(record.get(name)) for name in KEYS[section])
