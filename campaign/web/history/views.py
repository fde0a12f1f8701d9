"""What has happened: one turn's report, and the history of them all."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import path
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from campaign.drawing.island import draw
from campaign.models import Campaign
from campaign.reports import history as chronicle
from campaign.reports.chart import chart_by_round
from campaign.reports.game_words import SILENT, round_name
from campaign.reports.map_view import position_of
from campaign.reports.past import state_after
from campaign.reports.results import Results
from campaign.state.map_rows import atlas_of
from campaign.visibility.access import Viewer, for_watchers
from campaign.web.places.land import realm_map
from campaign.web.rows import battle_rows, event_rows, with_seats

LOG_PAGE = 100


@require_safe
@for_watchers
def turn_report(
    request: HttpRequest, campaign: Campaign, viewer: Viewer, turn_id: int
) -> HttpResponse:
    turn = get_object_or_404(campaign.turns, pk=turn_id)
    report = chronicle.turn_report(campaign, turn, viewer)
    near = campaign.turns.filter(is_live=True, number__range=(turn.number - 1, turn.number + 1))
    ids = dict(near.values_list("number", "pk"))
    context: dict[str, object] = {
        "campaign": campaign,
        "viewer": viewer,
        "turn": report.turn,
        "is_live": turn.is_live,
        "replacement": None if turn.is_live else ids.get(turn.number),
        "earlier": ids.get(turn.number - 1),
        "later": ids.get(turn.number + 1),
    }
    if turn.is_live and campaign.system.has_free_games:
        results = Results(campaign, viewer)
        if campaign.system.orders:
            context["round"] = results.in_round(turn.number, off_the_map=True)
        else:
            context["round"] = results.in_round(turn.number)
            state = state_after(results, turn.number)
            context |= {"standings": results.table(state), **realm_map(campaign, state)}
    if not campaign.system.orders:
        context["name"] = round_name(campaign.system, turn.number)
        context["rows"] = with_seats(report.lines, report.seats)
        return render(request, "campaign/history/round.html", context)
    atlas, fought = atlas_of(campaign), [battle for battle in report.battles if battle.zone]
    titles = {
        "orders": _("Orders"),
        "zones": _("Zones"),
        "supply": _("Supply"),
        "battles": _("Battles"),
        "games": _("Games"),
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
    context |= {
        "map": draw(atlas.chart, position_of(report.layout, report.seats, fought, report.lines)),
        "steps": steps,
        "battles": battle_rows(fought, report.seats, atlas.names),
        "announced": event_rows(report.turn.announced, report.seats, atlas.names),
    }
    return render(request, "campaign/history/report.html", context)


@require_safe
@for_watchers
def history(request: HttpRequest, campaign: Campaign, viewer: Viewer) -> HttpResponse:
    log = chronicle.full_log(campaign, viewer).exclude(kind__in=("initiative", *SILENT))
    page = Paginator(log, LOG_PAGE).get_page(request.GET.get("page"))
    turns = campaign.turns.order_by("-number", "-pk")
    fields = ("id", "number", "phase", "is_live", "opened_at", "closed_at")
    by_id = {
        turn["id"]: {**turn, "name": round_name(campaign.system, turn["number"])}
        for turn in turns.values(*fields)
    }
    has_chart = page.number == 1 and campaign.system.orders
    colours = {player["key"]: player for player in campaign.players.values("key", "colour")}
    lines = with_seats(chronicle.lines_of(campaign, page), colours)
    context = {
        "campaign": campaign,
        "viewer": viewer,
        "turns": by_id.values(),
        "log": [{**row, "turn": by_id.get(row["line"].turn_id)} for row in lines],
        "log_page": page,
        "points": chart_by_round(Results(campaign, viewer)) if has_chart else None,
    }
    return render(request, "campaign/history/page.html", context)


urlpatterns = [
    path("campaigns/<int:campaign_id>/turns/<int:turn_id>/", turn_report, name="turn_report"),
    path("campaigns/<int:campaign_id>/history/", history, name="history"),
]
