"""Standings, games, places and rosters as CSV. A list is included only if its reader may see it."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence
from itertools import zip_longest

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from battles.forces import STATS, Fielded, Force
from battles.rosters.cells import guard, plain
from battles.rosters.writing import HEADINGS
from campaign.models import Campaign, Fighter
from campaign.reports.game_words import heading, named
from campaign.reports.place_words import column_labels, holder_names
from campaign.reports.results import Results
from campaign.reports.standings import StandingsRow
from campaign.setup.pasted_places import yields_text
from campaign.state.position import Position
from campaign.visibility.access import Viewer
from campaign.visibility.sight import CampaignSight, may_see_lists, recorded_force, see
from supplyline.phrases import listed

Row = Sequence[object]
_ALWAYS = 5  # the columns of the lists up to their points


def standings(campaign: Campaign, viewer: Viewer) -> bytes:
    army = _("Faction") if campaign.is_urban_war else _("Army")
    table = Results(campaign, viewer).table()
    sight = see(campaign, viewer) if campaign.system.orders else None
    rows: list[Row] = [
        (
            *(_("Rank"), _("Player"), army, *map(guard, table.labels)),
            *((_("Zones"), _("Holds HQ"), _("In supply"), _("Detachment")) if sight else ()),
            *(_("Status"), pgettext("games", "Played"), pgettext("games", "Won")),
            *(pgettext("games", "Drawn"), pgettext("games", "Lost"), _("Byes")),
            *([pgettext("of players", "Team")] if table.teams else []),
        )
    ]
    last = sum(row.rank is not None for row in table.rows) + 1
    rows += [
        (
            *(row.rank or last, guard(row.name), guard(row.about)),
            *(score.value for score in row.scores),
            *(_on_the_island(sight, row.key) if sight else ()),
            *(_status(row, sight), row.played, row.won, row.drawn, row.lost, row.byes),
            *([guard(row.team_name)] if table.teams else []),
        )
        for row in table.rows
    ]
    return _csv(rows)


def teams(campaign: Campaign, viewer: Viewer) -> bytes:
    table = Results(campaign, viewer).table()
    rows: list[Row] = [
        (
            *(_("Rank"), pgettext("of players", "Team"), _("Players"), *map(guard, table.labels)),
            *(_("Status"), pgettext("games", "Played"), pgettext("games", "Won")),
            *(pgettext("games", "Drawn"), pgettext("games", "Lost")),
        )
    ]
    rows += [
        (
            *(row.rank, guard(row.name), guard(row.about), *(score.value for score in row.scores)),
            *(_status(row, None), row.played, row.won, row.drawn, row.lost),
        )
        for row in table.teams
    ]
    return _csv(rows)


def games(campaign: Campaign, viewer: Viewer) -> bytes:
    """A row for each side of each game, which suits a pivot table and a game of any size."""
    played = sorted(Results(campaign, viewer).games, key=lambda game: game.round)
    system, names = campaign.system, holder_names(campaign.system, {})
    tallies = dict.fromkeys([*system.results.tallies, *(n for g in played for n in g.tallies)])
    rows: list[tuple[dict[str, object], Row]] = []
    for game in played:
        for side in game.sides:
            opponents = [other.name for other in game.sides if other.holder != side.holder]
            cells: dict[str, object] = {
                "round": game.round,
                "game": guard(game.key),
                "player": guard(side.name),
                "opponents": guard(listed(opponents)),
                "status": game.status_words,
                "result": side.result_words,
                "friendly": _yes(side.is_friendly),
                "carried": _yes(game.is_carried),
                "source": game.source_words,
                "date": game.settled_at and timezone.localdate(game.settled_at).isoformat(),
                "margin": guard(game.margin),
                "limit": game.limit,
                "scenario": guard(game.scenario),
                "place": guard(game.place),
                "team": guard(names.get(side.team, "")),
            }
            rows.append((cells, [side.tallies.get(name) for name in tallies]))
    columns = {
        "round": _("Turn") if system.orders else _("Round"),
        "game": pgettext("one that was played", "Game"),
        "player": _("Player"),
        "opponents": _("Opponents"),
        "status": _("Status"),
        "result": _("Result"),
        "friendly": _("Friendly"),
        "carried": _("Carried"),
        "source": _("Made by"),
        "date": _("Date"),
    }
    optional = {
        "margin": _("Margin"),
        "limit": _("Points limit"),
        "scenario": _("Scenario"),
        "place": _("At stake") if system.places else _("Zone"),
        "team": pgettext("of players", "Team"),
    }
    columns |= {name: label for name, label in optional.items() if any(c[name] for c, _t in rows)}
    top = [*columns.values(), *(guard(heading(name)) for name in tallies)]
    return _csv([top, *([*(cells[name] for name in columns), *own] for cells, own in rows)])


def places(campaign: Campaign, viewer: Viewer) -> bytes:
    """Its first columns can be pasted back into the arbiter's table, so they are as stored."""
    cards = Results(campaign, viewer).places
    rows: list[Row] = [(*column_labels().values(), _("Holder"), _("Building"), _("Influence"))]
    for card in cards or ():
        assert cards is not None
        kind, terms = cards.land.places[card.key].kind, cards.land.terms[card.key]
        texts = (yields_text(terms.yields), terms.boon, card.owner.name if card.owner else "")
        more = map(guard, (*texts, card.building, cards.influence(card)))
        rows.append((guard(cards.names[card.key]), guard(kind), terms.value, *more))
    return _csv(rows)


def rosters(campaign: Campaign, viewer: Viewer) -> bytes:
    rows: list[Row] = [
        (
            *(_("Player"), _("List"), _("Name"), _("Type"), _("Points"), _("Calibre")),
            *(HEADINGS[stat] for stat in STATS),
            *(_("Special rules"), _("Commander"), _("State"), _("Arm wounds"), _("Leg wounds")),
        )
    ]
    more: list[dict[str, object]] = [{}]  # for each row, the columns that not every list has
    position = Position(campaign)
    main = _("Detachment") if campaign.system.orders else _("List")
    for key, player in position.players.items():
        are_open = campaign.status == Campaign.Status.OVER or campaign.system.has_open_lists
        if are_open or may_see_lists(viewer, player):
            garrison = position.force(key, garrison=True)
            for name, force in ((main, recorded_force(position, key)), (_("Garrison"), garrison)):
                rows += [(guard(player.name), name, *row) for row in _lines(force)]
                more += [*map(_own_cells, force.models), *({} for _extra in force.extras)]
    columns = list(zip_longest(*rows, fillvalue=""))
    if not campaign.is_urban_war:  # of its profile and its wounds, only what a list has used
        columns = [c for n, c in enumerate(columns) if n < _ALWAYS or any(c[1:])]
    for title in dict.fromkeys(title for cells in more for title in cells):
        columns.append((guard(title), *(cells.get(title, "") for cells in more[1:])))
    return _csv(zip(*columns, strict=True))


def _own_cells(model: Fielded) -> dict[str, object]:
    cells: dict[str, object] = {title: guard(cell) for title, cell in model.shown_columns}
    for name, total, rank in model.record.counters if model.record else ():
        cells[heading(name)] = total
        cells[_("Rank (%(counter)s)") % {"counter": named(name)}] = guard(named(rank))
    if marks := [named(mark) for mark, count in model.other_marks for _each in range(count)]:
        cells[_("Marks")] = guard(", ".join(marks))
    if model.record:
        cells[_("Games to miss")] = model.record.misses
    return cells


def _lines(force: Force) -> Iterator[Row]:
    for model in force.models:
        yield (
            *(guard(model.name), guard(model.type), plain(model.points), model.calibre),
            *(model.profile.get(stat) for stat in STATS),
            *(guard(", ".join(model.rules)), _yes(model.commander)),
            *(Fighter.State(model.state).label, model.arm, model.leg),
        )
    for extra in force.extras:
        yield guard(extra.name), _("Extra"), plain(extra.points)


def _on_the_island(sight: CampaignSight, key: str) -> Row:
    seat = sight.seats[key]
    standing = seat.standing
    return (
        seat.zones,
        _yes(seat.holds_hq),
        _yes(bool(standing and standing.is_supplied and not seat.is_out)),
        guard(sight.zone_names[standing.at]) if standing and standing.at else "",
    )


def _status(row: StandingsRow, sight: CampaignSight | None) -> str:
    if sight and sight.seats[row.key].is_out:
        return _("Out")
    return _("Winner") if row.has_won else _("Withdrawn") if row.has_left else ""


def _yes(holds: bool) -> str:
    return _("yes") if holds else _("no")


def _csv(rows: Iterable[Row]) -> bytes:
    out = io.StringIO()
    csv.writer(out).writerows(rows)
    return out.getvalue().encode("utf-8-sig")  # without the mark, Excel garbles accents
