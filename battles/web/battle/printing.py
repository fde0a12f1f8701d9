"""A battle on paper, for a table with no phones."""

from dataclasses import dataclass

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from battles.core.model_words import model_names
from battles.forces import STATS, Fielded, Force, Stat
from battles.models import Battle
from battles.visibility.access import Visit, for_watchers
from battles.visibility.sight import SideSeen

MOST_BOXES = 20
BLANK_ROWS = 10


@dataclass(frozen=True)
class PrintedModel:
    name: str
    model: Fielded
    ratings: list[int | None]  # one for each of its tally's stats
    wounds: range


@dataclass(frozen=True)
class PrintedForce:
    """One force, with a row for each miniature. A secret or unlisted one has no rows."""

    side: SideSeen
    title: str
    limit: int
    force: Force | None
    stats: list[Stat]
    rows: list[PrintedModel]


@never_cache
@require_safe
@for_watchers
def battle_sheet(request: HttpRequest, visit: Visit) -> HttpResponse:
    sight = visit.sight()
    context = {
        "sight": sight,
        "tallies": [tally for side in sight.fighting for tally in _tallies(side, sight.lists)],
        "blank_rows": range(BLANK_ROWS),
    }
    return render(request, "battles/battle/sheet.html", context)


def _tallies(side: SideSeen, lists: str) -> list[PrintedForce]:
    tallies = []
    if side.has_detachment:
        title = _("Detachment") if lists == Battle.Lists.SECRET else _("List")
        tallies.append(_tally(side, title, side.detachment_limit, side.detachment))
    if side.has_garrison:
        title = _("Copy of the garrison") if side.is_stand_in else _("Garrison")
        tallies.append(_tally(side, title, side.garrison_limit, side.garrison))
    return tallies


def _tally(side: SideSeen, title: str, limit: int, force: Force | None) -> PrintedForce:
    models = force.living if force else ()
    stats = [stat for stat in STATS if any(stat in model.profile for model in models)]
    names = model_names(force)
    rows = [_row(names[model.key], model, stats) for model in models]
    return PrintedForce(side, title, limit, force, stats, rows)


def _row(name: str, model: Fielded, stats: list[Stat]) -> PrintedModel:
    ratings = {stat: value for stat, value, _before in model.ratings}
    boxes = min(max(1, model.profile.get("wounds", 1)), MOST_BOXES)
    return PrintedModel(name, model, [ratings.get(stat) for stat in stats], range(boxes))
