"""From a campaign's rows to its file."""

from collections import Counter
from collections.abc import Iterator
from itertools import chain
from typing import IO, Any

from django.db.models import Model
from django.db.models.fields.files import FieldFile

from battles.core.cast import name_of
from battles.models import Battle, Side, Story
from campaign.archive import gallery, replays
from campaign.archive.last_shown import put_last_shown
from campaign.archive.model_table import COLUMNS, SNAPSHOTS, ModelTable, by_number
from campaign.archive.packing import pack
from campaign.archive.schema import FORMAT, KEYS, VERSION, key_of
from campaign.archive.seat_flags import flags_of
from campaign.archive.sections import CAMPAIGN, SECTIONS, ArchiveSection
from campaign.archive.values import Json, row_ids
from campaign.models import Campaign, Contest, Player
from campaign.reports.wording import BY_ACCOUNT
from campaign.state.snapshots import with_parts
from campaign.visibility.access import Viewer
from campaign.visibility.rows import rows_seen_by
from campaign.visibility.sight import may_see_lists
from supplyline.accounts.models import User
from supplyline.names import as_stored
from supplyline.steady_reads import steady_reads

Keys = dict[type[Model], dict[int, str]]


def export_campaign(campaign: Campaign, viewer: Viewer, out: IO[bytes]) -> None:
    document = document_of(campaign, viewer)
    by_number(document)
    paths = gallery.name_files(document)
    pack(out, document, chain(gallery.stored(paths), replays.files_of(campaign, document)))


@steady_reads()
def document_of(campaign: Campaign, viewer: Viewer) -> Json:
    """As of one moment, so that the file never holds half of a turn or of a result."""
    campaign = Campaign.objects.get(pk=campaign.pk)
    keys, models = _coined_keys(campaign), ModelTable()
    document: Json = {"format": FORMAT, "version": VERSION}
    [document["campaign"]] = _records(CAMPAIGN, campaign, viewer, keys)
    for section in SECTIONS:
        records = _records(section, campaign, viewer, keys)
        if section.model is Side:
            records = (s | {c: models.shared(s[c]) for c in COLUMNS if s[c]} for s in records)
        document[section.name] = list(records)
    _fill_snapshots(document, campaign, models)
    states = dict(campaign.players.values_list("key", "state"))
    for seat in document["players"]:
        seat |= flags_of(states[seat["key"]])
    _name_people(document, campaign)
    unchecked = {turn["key"] for turn in document["turns"] if turn["seed"] is None}
    for event in document["events"]:
        local = row_ids(event["kind"])
        event["data"] = {name: part for name, part in event["data"].items() if name not in local}
        if event["turn"] in unchecked and event["data"].keys() & {"die", "dice", "rolls"}:
            event["data"]["old_seed"] = True
    is_over = campaign.status == Campaign.Status.OVER
    players = campaign.players.all()
    are_open = is_over or campaign.system.has_open_lists
    hidden = [p.key for p in players if not (are_open or may_see_lists(viewer, p))]
    put_last_shown(document, hidden, models)
    return document


def _fill_snapshots(document: Json, campaign: Campaign, models: ModelTable) -> None:
    rows = campaign.snapshot_parts.values_list("digest", "value").iterator()
    parts = {digest: models.shared(part) for digest, part in rows}
    for turn in document["turns"]:
        for name in SNAPSHOTS:
            turn[name] = turn[name] and with_parts(turn[name], parts.__getitem__)


def _name_people(document: Json, campaign: Campaign) -> None:
    """Accounts stay behind, so whoever acted goes by the name that this server shows."""
    seats = list(campaign.players.seated())
    lines, stories = [*document["events"], *document["battle_log"]], document["stories"]
    at_tables = [line for table in document["tables"] for line in table["log"] if "user" in line]
    ids = {*(n["actor"] for n in lines), *(s["author"] for s in stories)} - {""}
    users = User.objects.in_bulk({*ids, *(line["user"] for line in at_tables)})

    def named(user_id: int, seats: list[Player] = seats) -> str:
        return as_stored(name_of(users[user_id], seats)) if user_id in users else ""

    for line in lines:  # from an earlier import, the name is in the data
        name = named(line["actor"], [] if line["kind"] in BY_ACCOUNT else seats)
        line["actor"] = line["data"].pop("actor_name", name)
    told = Story.objects.filter(battle__contest__turn__campaign=campaign).order_by("pk")
    for story, imported in zip(stories, told.values_list("author_name", flat=True), strict=True):
        story["author"] = named(story["author"]) or as_stored(imported)
    for line in at_tables:
        line["by"] = named(line.pop("user"))


def _coined_keys(campaign: Campaign) -> Keys:
    """Turn "3" is live and "3.1" was abandoned; battle "3:core" was fought in the first.

    With no zone it is "3:g7", and "3:g7:2" once that was undone and played again.
    """
    turns: dict[int, str] = {}
    abandoned: Counter[int] = Counter()
    for pk, number, is_live in campaign.turns.order_by("pk").values_list("pk", "number", "is_live"):
        abandoned[number] += not is_live
        turns[pk] = str(number) if is_live else f"{number}.{abandoned[number]}"
    contests = Contest.objects.filter(turn__campaign=campaign).order_by("pk")
    battles: dict[int, str] = {}
    tries: Counter[str] = Counter()
    for battle, turn, zone, game, is_event in contests.values_list(
        "battle", "turn", "zone__key", "game", "is_event"
    ):
        key = f"{turns[turn]}:{zone or game}{':event' if is_event else ''}"
        tries[key] += 1
        battles[battle] = key if tries[key] == 1 else f"{key}:{tries[key]}"
    told = Story.objects.filter(battle__contest__turn__campaign=campaign).values_list("pk")
    stories = {pk: str(n) for n, (pk,) in enumerate(told, 1)}
    return {campaign.turns.model: turns, Battle: battles, Story: stories}


def _records(
    section: ArchiveSection, campaign: Campaign, viewer: Viewer, keys: Keys
) -> Iterator[Json]:
    columns = section.columns
    rows = section.model._default_manager.filter(**{section.path: campaign.pk}).order_by("pk")
    own = keys.setdefault(section.model, {})
    for row, masked in rows_seen_by(campaign, viewer, rows):
        pk = row.pk
        record: dict[str, Any] = {"key": own[pk]} if pk in own else {}
        for name, field in columns.items():
            value = masked.get(name, field.value_from_object(row))
            if field.related_model is User:
                value = value or ""
            elif field.is_relation and value is not None:
                value = keys[field.related_model][value]
            elif isinstance(value, FieldFile):
                value = value.name
            record[name] = as_stored(value)
        if section.name in KEYS:
            own[pk] = key_of(section.name, record)
        yield record
