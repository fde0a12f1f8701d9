"""What has happened: one turn's report, and the history of them all."""

from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import path
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from campaign.drawing.graph import NAMED, Graph
from campaign.drawing.island import draw
from campaign.models import Campaign
from campaign.reports import history as chronicle
from campaign.reports.map_view import position_of
from campaign.reports.scoreline import scorelines
from campaign.state.map_rows import atlas_of
from campaign.visibility.access import Viewer, for_watchers
from campaign.web.rows import battle_rows, event_rows, with_seats

LOG_PAGE = 100


@require_safe
@for_watchers
def turn_report(
    request: HttpRequest, campaign: Campaign, viewer: Viewer, turn_id: int
) -> HttpResponse:
    turn = get_object_or_404(campaign.turns, pk=turn_id)
    report = chronicle.turn_report(campaign, turn, viewer)
    atlas = atlas_of(campaign)
    position = position_of(report.layout, report.seats, report.battles, report.lines)
    near = campaign.turns.filter(is_live=True, number__range=(turn.number - 1, turn.number + 1))
    ids = dict(near.values_list("number", "pk"))
    titles = {
        "orders": _("Orders"),
        "zones": _("Zones"),
        "supply": _("Supply"),
        "battles": _("Battles"),
        "retreats": _("Retreats"),
        "score": _("Score"),
        "initiative": _("Initiative"),
        "log": _("Log"),
    }
    steps = [
        (title, with_seats(lines, report.seats))
        for step, title in titles.items()
        if (lines := [line for line in report.lines if line.step == step])
    ]
    context = {
        "campaign": campaign,
        "viewer": viewer,
        "turn": report.turn,
        "is_live": turn.is_live,
        "replacement": None if turn.is_live else ids.get(turn.number),
        "map": draw(atlas.chart, position),
        "steps": steps,
        "battles": battle_rows(report.battles, report.seats, atlas.names),
        "announced": event_rows(report.turn.announced, report.seats, atlas.names),
        "earlier": ids.get(turn.number - 1),
        "later": ids.get(turn.number + 1),
    }
    return render(request, "campaign/history/report.html", context)


@require_safe
@for_watchers
def history(request: HttpRequest, campaign: Campaign, viewer: Viewer) -> HttpResponse:
    log = chronicle.full_log(campaign, viewer).exclude(kind="initiative")
    page = Paginator(log, LOG_PAGE).get_page(request.GET.get("page"))
    turns = campaign.turns.order_by("-number", "-pk")
    fields = ("id", "number", "phase", "is_live", "opened_at", "closed_at")
    by_id = {turn["id"]: turn for turn in turns.values(*fields)}
    colours = {player["key"]: player for player in campaign.players.values("key", "colour")}
    lines = with_seats(chronicle.lines_of(campaign, page), colours)
    context = {
        "campaign": campaign,
        "viewer": viewer,
        "turns": by_id.values(),
        "log": [{**row, "turn": by_id.get(row["line"].turn_id)} for row in lines],
        "log_page": page,
        "points": _points_by_turn(campaign, viewer) if page.number == 1 else None,
    }
    return render(request, "campaign/history/page.html", context)


def _points_by_turn(campaign: Campaign, viewer: Viewer) -> dict[str, Any] | None:
    sides = scorelines(campaign, viewer)
    if not sides or len(sides[0].points) < 2:
        return None
    graph = Graph(sides, campaign.options.points_to_win)
    return {
        "sides": sides,
        "graph": graph.draw(viewer.player.key if viewer.player else None),
        "sparks": [(side, graph.spark(side)) for side in sides] if len(sides) > NAMED else [],
    }


urlpatterns = [
    path("campaigns/<int:campaign_id>/turns/<int:turn_id>/", turn_report, name="turn_report"),
    path("campaigns/<int:campaign_id>/history/", history, name="history"),
]
