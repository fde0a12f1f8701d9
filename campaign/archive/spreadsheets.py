"""Standings and rosters as CSV. A list is included only if its reader may see it."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence

from django.utils.translation import gettext as _

from battles.forces import STATS, Force
from battles.rosters.cells import guard, plain
from battles.rosters.writing import HEADINGS
from campaign.models import Campaign, Fighter
from campaign.state.position import Position
from campaign.visibility.access import Viewer
from campaign.visibility.sight import SeenSeat, may_see_lists, see

Row = Sequence[object]


def standings(campaign: Campaign, viewer: Viewer) -> bytes:
    sight = see(campaign, viewer)
    rows: list[Row] = [
        (
            *(_("Rank"), _("Player"), _("Faction"), _("Points"), _("Zones")),
            *(_("Holds HQ"), _("In supply"), _("Detachment"), _("Status")),
        )
    ]
    seats = list(sight.seats.values())
    scores = [(s.is_out, s.standing and s.standing.points, s.has_won) for s in seats]
    for seat, score in zip(seats, scores, strict=True):
        standing = seat.standing
        rows.append(
            (
                scores.index(score) + 1,
                guard(seat.name),
                guard(seat.faction),
                standing.points if standing else 0,
                seat.zones,
                _yes(seat.holds_hq),
                _yes(bool(standing and standing.is_supplied and not seat.is_out)),
                guard(sight.zone_names[standing.at]) if standing and standing.at else "",
                _status(seat),
            )
        )
    return _csv(rows)


def rosters(campaign: Campaign, viewer: Viewer) -> bytes:
    rows: list[Row] = [
        (
            *(_("Player"), _("List"), _("Name"), _("Type"), _("Points"), _("Calibre")),
            *(HEADINGS[stat] for stat in STATS),
            *(_("Special rules"), _("Commander"), _("State"), _("Arm wounds"), _("Leg wounds")),
        )
    ]
    position = Position(campaign)
    for key, player in position.players.items():
        if campaign.status == Campaign.Status.OVER or may_see_lists(viewer, player):
            for name, garrison in ((_("Detachment"), False), (_("Garrison"), True)):
                force = position.force(key, garrison=garrison)
                rows += [(guard(player.name), name, *row) for row in _lines(force)]
    return _csv([(*row, *[""] * (len(rows[0]) - len(row))) for row in rows])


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


def _status(seat: SeenSeat) -> str:
    return _("Winner") if seat.has_won else _("Out") if seat.is_out else ""


def _yes(holds: bool) -> str:
    return _("yes") if holds else _("no")


def _csv(rows: Iterable[Row]) -> bytes:
    out = io.StringIO()
    csv.writer(out).writerows(rows)
    return out.getvalue().encode("utf-8-sig")  # without the mark, Excel garbles accents
