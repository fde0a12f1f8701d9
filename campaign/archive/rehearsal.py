"""Reads an imported campaign as its pages will, before it is kept.

The schema cannot know what each kind of event needs in order to be worded; the wording does.
"""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from django.db.models import Prefetch
from django.utils.translation import gettext as _

from battles.core import wording as battle_wording
from battles.core.organisers import Setting
from battles.core.roles import role_of
from battles.hexes.presence import matches, present
from battles.hexes.sight import see_match
from battles.models import Battle, LogEntry, Match, Side, Table
from battles.urban_war.sight import see_table
from battles.visibility import sight as battle_sight
from campaign.archive.values import Damaged
from campaign.drawing.island import draw
from campaign.models import Campaign, Contest
from campaign.reports.game_words import SILENT
from campaign.reports.map_view import position_of
from campaign.reports.sentences import SENTENCES
from campaign.reports.wording import Narrator
from campaign.state.locking import latest_turn
from campaign.state.map_rows import atlas_of
from campaign.state.position import Position
from campaign.turns import organiser
from campaign.visibility import sight
from campaign.visibility.access import Viewer
from rulesets.facts import read_fact
from rulesets.hexes.views import Focus
from rulesets.systems.book import booked_kinds
from rulesets.systems.standings import standings
from supplyline.accounts.models import User

logger = logging.getLogger(__name__)


def rehearse(campaign: Campaign, by: User) -> None:
    names = dict(campaign.players.values_list("key", "name"))
    with reading("zones"):
        atlas = atlas_of(campaign)
    narrator = Narrator(campaign.system, names, atlas.names)
    for n, event in enumerate(campaign.events.select_related("actor")):
        if event.kind not in SENTENCES and event.kind not in SILENT:
            raise Damaged(
                f"events[{n}].kind",
                _("there is no event of the kind %(kind)s") % {"kind": repr(event.kind)},
            )
        with reading(f"events[{n}].data"):
            narrator.tell([event])
    _book(campaign)
    _battles(campaign, by)
    with reading("players"):
        seen = sight.see(campaign, Viewer(by, is_member=True, is_arbiter=True))
        sight.see_options(campaign)
    if campaign.system.orders:
        with reading("zones"):
            mapped = [battle for battle in seen.battles if battle.zone]
            draw(atlas.chart, position_of(seen.layout, seen.seats, mapped, []))


def _book(campaign: Campaign) -> None:
    """The events are the only record of the games and the counters."""
    kinds = set(booked_kinds())
    for n, (kind, data) in enumerate(campaign.events.values_list("kind", "data")):
        if kind in kinds:
            with reading(f"events[{n}].data"):
                read_fact(kind, data)
    position, turn = Position(campaign), latest_turn(campaign)
    with reading("events"):
        book, state = position.book, position.state(turn)
        named = {change.player for each in book.ledger.values() for change in each.lines}
        named.update(book.realm.owners.values(), (t.claimant for t in book.realm.tracks.values()))
        if unknown := {*book.realm.owners, *book.realm.tracks} - position.atlas.names.keys():
            raise KeyError(min(unknown))
        named.update(book.entrants, *(game.sides for game in book.games.values()))
        if strangers := named - set(state.accounts(list(state.seats))):
            raise KeyError(min(strangers))
        standings(campaign.system, state)
    rows = Contest.objects.filter(turn__campaign=campaign, turn__is_live=True, zone=None)
    latest = {contest.game: contest for contest in rows.order_by("pk")}
    made = {f"g{serial + 1}" for serial in range(book.serial)}
    for key, game in book.games.items():
        row = latest.get(key)
        if game.zone or (row is None and game.status in ("forfeit", "void")):
            continue
        is_fought = row and key in made and sorted(row.value.sides) == sorted(game.sides)
        if not (row and turn and is_fought) or (game.status == "open" and row.turn_id != turn.pk):
            raise Damaged("contests", _("the game %(game)s lacks its battle") % {"game": repr(key)})


def _battles(campaign: Campaign, by: User) -> None:
    rows = Battle.objects.filter(contest__turn__campaign=campaign).order_by("pk")
    unlisted = Prefetch("sides", Side.objects.defer("detachment", "garrison"), to_attr="named")
    battles = {battle.pk: battle for battle in rows.prefetch_related(unlisted)}
    ours = {"battle__contest__turn__campaign": campaign}
    for n, entry in enumerate(LogEntry.objects.filter(**ours).select_related("actor")):
        if entry.kind not in battle_wording.SENTENCES:
            raise Damaged(
                f"battle_log[{n}].kind",
                _("there is no entry of the kind %(kind)s") % {"kind": repr(entry.kind)},
            )
        with reading(f"battle_log[{n}].data"):
            battle_wording.line_of(entry, battles[entry.battle_id].named)
    tables = Table.objects.filter(**ours).order_by("pk")
    laid = {table.battle_id: (n, table) for n, table in enumerate(tables)}
    duels = list(matches().filter(**ours).order_by("pk"))
    for n, match in enumerate(duels):  # first, since its battle's page reads it too
        with reading(f"matches[{n}]"):
            match.rules.tiles(match.position)
    for n, (pk, battle) in enumerate(battles.items()):
        with reading(f"battles[{n}]"):
            sides = list(battle.sides.all())  # one battle's lists at a time
            setting = _setting(battle, by)
            role = role_of(by, sides, setting)
            battle_sight.see(battle, sides, setting, role)
        if pk in laid:
            with reading(f"tables[{laid[pk][0]}]"):
                see_table(battle, laid[pk][1], sides, setting, role)
    for n, match in enumerate(duels):
        with reading(f"matches[{n}]"):
            _match(match, by)


def _setting(battle: Battle, by: User) -> Setting:
    """As it will be once the importer is its arbiter."""
    return replace(organiser.describe(battle), arbiters=(by,), referees=(by,))


def _match(match: Match, by: User) -> None:
    seen = see_match(present(match, by, _setting(match.battle, by)))
    seen.game.view(seen.state, seen.to_act, Focus())
    if match.deciding is None:
        return
    if faults := seen.game.faults(seen.state):
        raise ValueError(faults[0])
    if seen.game.to_act(seen.state) != match.to_act:
        raise ValueError("to_act")


@contextmanager
def reading(place: str) -> Iterator[None]:
    try:
        yield
    except KeyError as missing:
        raise Damaged(
            place, _("%(missing)s is missing or unknown") % {"missing": missing}
        ) from missing
    except Exception as error:  # whatever would have broken a page
        logger.info("An imported campaign could not be read at %s", place, exc_info=True)
        raise Damaged(
            place, _("it cannot be shown (%(detail)s)") % {"detail": repr(error)[:200]}
        ) from error
