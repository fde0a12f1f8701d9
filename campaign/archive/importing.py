"""From a file to a new campaign, whole or not at all."""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from itertools import groupby
from typing import IO, Any

from django.core.exceptions import ValidationError
from django.db import DataError, IntegrityError, transaction
from django.db.models import JSONField, Model
from django.utils import timezone
from django.utils.translation import gettext as _

from battles.models import Battle, LogEntry, Match, Side, Table, new_seed
from battles.online.models import OrderedJSON
from battles.results.reporting import STANDS_AFTER
from campaign.archive import gallery, replays
from campaign.archive.arriving import LONGEST, arriving
from campaign.archive.document import TooNew
from campaign.archive.gallery import Pictures
from campaign.archive.limits import UPLOAD, FileLimits
from campaign.archive.model_table import SNAPSHOTS
from campaign.archive.packing import Package
from campaign.archive.rehearsal import rehearse
from campaign.archive.schema import KEYS, VERSION, Archive, key_of
from campaign.archive.seat_flags import state_of
from campaign.archive.sections import CAMPAIGN, SECTIONS, ArchiveSection
from campaign.archive.values import Damaged, RecordValue
from campaign.armies.detachments import supply_ready_made
from campaign.models import Border, Campaign, Contest, Player, Turn
from campaign.state import snapshots
from campaign.state.locking import latest_turn, log
from campaign.turns import deadlines, organiser
from rulesets.dice import SeededDice, child_seed, commitment
from rulesets.urban_war.game import TableGame
from rulesets.urban_war.muster import deal
from supplyline.accounts.models import User
from supplyline.refusal import Refused

Rows = dict[type[Model], dict[str, Any]]
BATCH = 500
LIST_BATCH = 10  # of rows that hold whole lists


def import_campaign(*, file: IO[bytes], by: User, limits: FileLimits = UPLOAD) -> Campaign:
    with _refusing():
        package = Package(file, limits)
        with gallery.kept(package) as pictures:
            return _found(package, pictures, by)


@contextmanager
def _refusing() -> Iterator[None]:
    try:
        yield
    except TooNew as newer:
        raise Refused(
            _(
                "This file is in version %(theirs)d of the format, and this server reads up to "
                "version %(ours)d. Update Supplyline, then import it again."
            )
            % {"theirs": newer.version, "ours": VERSION}
        ) from None
    except Damaged as damage:
        raise Refused(
            _("Nothing was imported. The file has a fault at %(place)s: %(cause)s.")
            % {"place": damage.place, "cause": damage.cause.rstrip(".")}
        ) from damage


def _found(package: Package, pictures: Pictures, by: User) -> Campaign:
    archive = package.archive
    rows: Rows = {}
    campaign: Campaign = _row(CAMPAIGN, archive.campaign, "campaign", rows, pictures)
    with arriving(campaign, by):
        # These two go in together, since only its contest ties a battle to the campaign.
        for is_tied, sections in groupby(SECTIONS, lambda each: each.model in (Battle, Contest)):
            with transaction.atomic() if is_tied else nullcontext():
                for section in sections:
                    _insert(section, getattr(archive, section.name), campaign, rows, pictures)
        _restart(campaign, archive, rows, by)
        rehearse(campaign, by)
        replays.restore(campaign, package)
    return campaign


def _insert(
    section: ArchiveSection,
    records: list[RecordValue],
    campaign: Campaign,
    rows: Rows,
    pictures: Pictures,
) -> None:
    size = LIST_BATCH if section.model is Side else BATCH
    named = rows.setdefault(section.model, {})
    for start in range(0, len(records), size):
        batch = records[start : start + size]
        made = [
            _joined(_row(section, record, f"{section.name}[{n}]", rows, pictures), campaign)
            for n, record in enumerate(batch, start)
        ]
        try:
            with transaction.atomic():
                section.model._default_manager.bulk_create(made)
        except (IntegrityError, DataError) as error:
            raise Damaged(
                section.name, _("a record is repeated, or its values do not agree")
            ) from error
        for record, row in zip(batch, made, strict=True):
            if isinstance(row, Side):  # only its id is wanted from here on
                row.detachment = row.garrison = None
            if section.name in KEYS:
                named[key_of(section.name, dict(record))] = row


def _joined(row: Any, campaign: Campaign) -> Any:
    """With what the file does not say."""
    if hasattr(row, "campaign_id"):
        row.campaign = campaign
    if isinstance(row, Border) and row.one_id > row.other_id:
        row.one, row.other = row.other, row.one
    elif isinstance(row, Battle):
        row.organiser = organiser.NAME
    elif isinstance(row, Match):
        row.bot_free_at += LONGEST  # or a bot would move in the middle of the import
    elif isinstance(row, Turn):
        for name in SNAPSHOTS:
            if snapshot := getattr(row, name):
                setattr(row, name, snapshots.keep(campaign.pk, snapshot))
    return row


def _row(
    section: ArchiveSection, record: RecordValue, place: str, rows: Rows, pictures: Pictures
) -> Any:
    plain = record.model_dump(mode="json", exclude_unset=True)
    row: Any = section.model()
    if isinstance(row, Player):
        row.state = state_of(plain)
    for name, field in section.columns.items():
        if name not in plain:
            continue
        value = getattr(record, name)
        if field.related_model is User:
            if name == "author":
                row.author_name = value
            elif value:
                row.data["actor_name"] = value
            continue
        if field.is_relation:
            value = None if value is None else rows[field.related_model][value]
        elif isinstance(field, JSONField | OrderedJSON):
            value = plain[name]
        elif name == "seed":
            value = value or new_seed()
        elif name == "file":
            value, row.digest = pictures.photos[value]
        elif name == "map_picture":
            value = pictures.background
        elif value != "" or field.choices:  # the schema says which text may be blank
            try:  # the column's own choices and length
                value = field.clean(value, row)
            except ValidationError as invalid:
                raise Damaged(f"{place}.{name}", invalid.messages[0]) from None
        setattr(row, name, value)
    return row


@transaction.atomic
def _restart(campaign: Campaign, archive: Archive, rows: Rows, by: User) -> None:
    """Gives the paused campaign a full clock, and says in the logs which dice are new."""
    now = timezone.now()
    log(campaign, "imported", by=by)
    if campaign.status == Campaign.Status.RUNNING:
        for player in campaign.players.seated():
            supply_ready_made(campaign, player)
    if archive.lists_as_last_revealed and (campaign.system.orders or archive.fighters):
        log(campaign, "imported_lists", players=archive.lists_as_last_revealed)
    turn = latest_turn(campaign)
    if turn and turn.phase != Turn.Phase.DONE:
        deadlines.start_clock(campaign, turn, now)
        deadlines.save_clock(turn)
        kind = "imported_seed" if campaign.system.orders else "imported_round_seed"
        log(campaign, kind, hash=commitment(turn.seed))
        if campaign.system.has_purchases:
            log(campaign, "imported_purchases")
    tables = {table.battle: table.state for table in archive.tables}
    for record in archive.battles:
        battle = rows[Battle][record.key]
        if not battle.is_settled:
            rolled = {"old_rolls": _rolled_at(tables.get(record.key))}
            LogEntry.objects.create(battle=battle, kind="imported", data=rolled, actor=by)
        if battle.state == Battle.State.REPORTED:
            Battle.objects.filter(pk=battle.pk).update(stands_at=now + STANDS_AFTER)
    for table in archive.tables:
        if table.state.is_sprawl and not table.cards:
            battle = rows[Battle][table.battle]
            deck = SeededDice(child_seed(battle.seed, "missions"))
            cards = deal([team.key for team in table.state.teams], deck)
            Table.objects.filter(battle=battle).update(cards=cards)


def _rolled_at(game: TableGame | None) -> list[str]:
    """What a table has from its old seed, by the names that the dice page checks it under."""
    if game is None:
        return []
    rolls = [
        f"{r.kind} / {t.key} / {r.turn}" for t in game.teams for r in t.rolls if not r.is_typed
    ]
    return ["layout", *(["missions"] if game.phase == "scored" else []), *rolls]
