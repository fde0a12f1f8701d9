"""Which table fills which section of the file, and what stays behind.

To export a new field, add it to its record in `schema`. To export a new model, add a record, a
list in `schema.Archive` and a line in SECTIONS. Anything else needs its reason here.
"""

from typing import Any, NamedTuple

from django.db.models import Model

from battles import models as battles
from battles.models import Match, Photo, Story
from campaign import models
from campaign.archive import schema
from campaign.archive.values import RecordValue


class ArchiveSection(NamedTuple):
    name: str
    model: type[Model]
    record: type[RecordValue]
    path: str  # the lookup from the model to its campaign

    @property
    def columns(self) -> dict[str, Any]:
        """The model's field for each of the record's. A key may exist only in the file."""
        fields = {field.name: field for field in self.model._meta.concrete_fields}
        return {name: fields[name] for name in self.record.model_fields if name in fields}


_BATTLE = "battle__contest__turn__campaign"
CAMPAIGN = ArchiveSection("campaign", models.Campaign, schema.CampaignRecord, "pk")
# Each comes after those that it refers to.
SECTIONS = (
    ArchiveSection("players", models.Player, schema.PlayerRecord, "campaign"),
    ArchiveSection("zones", models.Zone, schema.ZoneRecord, "campaign"),
    ArchiveSection("borders", models.Border, schema.BorderRecord, "campaign"),
    ArchiveSection(
        "fortifications", models.Fortification, schema.FortificationRecord, "zone__campaign"
    ),
    ArchiveSection(
        "headquarters", models.Headquarters, schema.HeadquartersRecord, "player__campaign"
    ),
    ArchiveSection("detachments", models.Detachment, schema.DetachmentRecord, "player__campaign"),
    ArchiveSection("supply_lines", models.SupplyLine, schema.SupplyLineRecord, "player__campaign"),
    ArchiveSection("fighters", models.Fighter, schema.FighterRecord, "player__campaign"),
    ArchiveSection("turns", models.Turn, schema.TurnRecord, "campaign"),
    ArchiveSection("orders", models.Order, schema.OrderRecord, "turn__campaign"),
    ArchiveSection("retreats", models.Retreat, schema.RetreatRecord, "turn__campaign"),
    ArchiveSection(
        "purchase_lists", models.PurchaseList, schema.PurchaseListRecord, "turn__campaign"
    ),
    ArchiveSection("injuries", models.Injury, schema.InjuryRecord, "turn__campaign"),
    ArchiveSection("battles", battles.Battle, schema.BattleRecord, "contest__turn__campaign"),
    ArchiveSection("contests", models.Contest, schema.ContestRecord, "turn__campaign"),
    ArchiveSection("sides", battles.Side, schema.SideRecord, _BATTLE),
    ArchiveSection("reports", battles.Report, schema.ReportRecord, _BATTLE),
    ArchiveSection("tables", battles.Table, schema.TableRecord, _BATTLE),
    ArchiveSection("matches", Match, schema.MatchRecord, _BATTLE),
    ArchiveSection("battle_log", battles.LogEntry, schema.LogEntryRecord, _BATTLE),
    ArchiveSection("stories", Story, schema.StoryRecord, _BATTLE),
    ArchiveSection("photos", Photo, schema.PhotoRecord, f"story__{_BATTLE}"),
    ArchiveSection("events", models.Event, schema.EventRecord, "campaign"),
)

_ACCOUNT = "Accounts belong to their server."
_TOKEN = "It gives access on its own server."
_CLOCK = "The clock starts afresh on import."
_POLLED = "Only open pages need it."
_LOBBY = "Only a game with no campaign has it."
# By model, or by model and field. Row ids, and each row's link to its campaign, never travel.
LEFT_OUT = {
    "Campaign.seed": "Every future roll derives from it.",
    "Campaign.version": _POLLED,
    "Campaign.paused_at": "An import is always paused.",
    "Campaign.set_aside_at": "The failure was the old server's.",
    "Campaign.draft_rules": "It is the arbiter's, and is not in force.",
    "Campaign.importing_since": "Only an unfinished import has it.",
    "SnapshotPart": "It travels inside each snapshot.",
    "Campaign.map_stamp": "It names a cache.",
    "Campaign.chat_language": "It goes with the webhook.",
    "Webhook": "Its URL is a secret.",
    "ChatPost": "It is the old server's outbox.",
    "Member": _ACCOUNT,
    "Invitation": _TOKEN,
    **dict.fromkeys(("ConsentRequest", "Judge"), "It is put to accounts on its own server."),
    "Heartbeat": "It is the server's.",
    "KeptMap": "It is a user's, and has a file of its own.",
    "Trial": "It can be run again.",
    "ArmyList": "It is in a user's own library.",
    "Pack": "It is a user's, and has a file of its own.",
    "CalendarFeed": _TOKEN,
    "Meeting": "Only its sides and referees may know when and where they meet.",
    "Remark": "Only its battle's sides and referees may read it.",
    "TeamNote": "Only its team may read it.",
    "Player.state": "It travels as five flags.",
    "Player.user": _ACCOUNT,
    "Player.former_holders": _ACCOUNT,
    "Player.list_url": "It leads to a list, which is its player's secret.",
    "PurchaseList.is_ready": "Only the open round waits for it, and its lists do not travel.",
    "Contest.is_taken": _CLOCK,
    "Turn.deadline": _CLOCK,
    "Turn.remind_at": _CLOCK,
    "Turn.is_called": _CLOCK,
    "Turn.needs_worker": _CLOCK,
    "Retreat.chosen_at": "It only ranks replies to this server's letters.",
    "Battle.organiser": "It is always the campaign.",
    "Battle.version": _POLLED,
    "Battle.deadline": _CLOCK,
    "Battle.stands_at": _CLOCK,
    "Battle.watch_token": _TOKEN,
    "Battle.join_token": _TOKEN,
    "Battle.host": _LOBBY,
    "Battle.is_gathering": _LOBBY,
    "Battle.planned_scenario": _LOBBY,
    "Battle.points_limit": _LOBBY,
    "Side.user": _ACCOUNT,
    "Side.guest_digest": _TOKEN,
    "Side.handover_digest": _TOKEN,
    "Story.author_name": "It travels as the author.",
    "Photo.digest": "It is worked out from the picture.",
    "Move": "It travels beside campaign.json: see `replays`.",
    "Match.moves": "It is counted from the moves.",
    **dict.fromkeys(("Match.last_side", "Match.undoable"), "No undo goes back past an import."),
    **dict.fromkeys(("Match.number", "Match.last_request"), _POLLED),
    **dict.fromkeys(
        ("Match.invited", "Match.time_limit", "Match.pack_name", "Match.taught"), _LOBBY
    ),
    **dict.fromkeys(("Match.due_at", "Match.clock_read_at", "Match.bot_free_at"), _CLOCK),
    **dict.fromkeys(("Match.remind_at", "Match.is_reminded"), _CLOCK),
    "Match.answers": "A side's standing answers are its own secret.",
    "Table.version": _POLLED,
}
