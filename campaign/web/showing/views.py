"""A campaign at a glance: on the club's screen, on paper, and on a link's preview card."""

from datetime import timedelta

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.http import require_safe
from django_htmx.middleware import HtmxDetails

from battles.core.shares import Share
from campaign.drawing.card import CardLine, card
from campaign.drawing.island import draw, draw_chart
from campaign.models import Campaign
from campaign.reports import pictures, scenes
from campaign.reports.feed import ANNOUNCEMENT
from campaign.reports.game_words import round_name
from campaign.reports.results import Results, RoundGames
from campaign.state.map_pictures import embed
from campaign.state.map_rows import atlas_of
from campaign.visibility.access import ANYONE, Viewer, for_watchers
from campaign.visibility.events import events_seen_by
from campaign.web.places.land import realm_map
from supplyline.crawlers import rationed

STAYS_UP = timedelta(days=7)  # an announcement, on the screen


@never_cache
@require_safe
@for_watchers
def screen(request: HttpRequest, campaign: Campaign, viewer: Viewer) -> HttpResponse:
    """It shows nothing of its reader's own, since the whole room can see it."""
    if HtmxDetails(request) and request.GET.get("version") == str(campaign.version):
        return HttpResponse(status=204)
    results = Results(campaign, ANYONE)
    announced = events_seen_by(campaign, ANYONE).filter(kind=ANNOUNCEMENT)
    context = {
        "campaign": campaign,
        "viewer": viewer,
        "progress": _progress(results),
        "standings": results.table(),
        "rounds": _on_show(results),
        "map": _map(results),
        "announcement": announced.filter(at__gt=timezone.now() - STAYS_UP).last(),
        "share": Share(campaign.get_absolute_url()),
    }
    return render(request, "campaign/showing/screen.html", context)


@require_safe
@for_watchers
@rationed
@cache_control(private=True, max_age=300)
def preview(request: HttpRequest, campaign: Campaign, viewer: Viewer) -> HttpResponse:
    results = Results(campaign, ANYONE)
    table = results.table()
    lines = [
        CardLine(
            rank=f"{row.rank or ''}{'=' * row.is_tied}",
            name=row.name,
            colour=row.colour,
            score=str(row.scores[0].value) if row.scores and row.rank else "",
        )
        for row in table.teams or table.rows
    ]
    svg = card(campaign.name, _progress(results), lines, _map(results))
    png = pictures.as_png(embed(svg, atlas_of(campaign).chart))
    return HttpResponse(png, content_type="image/png")


def _progress(results: Results) -> str:
    campaign, system, turn = results.campaign, results.system, results.turn
    if turn is None or campaign.status == Campaign.Status.OVER:
        now = _("Final standings") if turn else campaign.get_status_display()
    elif system.last_round and not system.orders:
        now = _("Round %(number)s of %(last)s") % {"number": turn.number, "last": system.last_round}
    else:
        now = round_name(system, turn.number)
    return " · ".join(filter(None, (campaign.table_game, now)))


def _on_show(results: Results) -> list[RoundGames]:
    """The newest round that has games, and what is still to be played of those before it."""
    rounds = [each for each in results.by_round() if each.games or each.byes]
    unfinished = [
        RoundGames(each.number, each.name, games, "", "")
        for each in rounds[1:]
        if (games := [game for game in each.games if not game.is_over])
    ]
    return rounds[:1] + unfinished


def _map(results: Results) -> str:
    campaign, turn = results.campaign, results.turn
    if not results.system.has_map:
        return ""
    chart = atlas_of(campaign).chart
    if turn is None:
        return draw_chart(chart)
    if not results.system.orders:
        return str(realm_map(campaign, results.state)["map"])
    events = list(events_seen_by(campaign, results.viewer).filter(turn=turn))
    return draw(chart, scenes.scene_of(campaign, turn, events).position(scenes.liveries(campaign)))


urlpatterns = [
    path("campaigns/<int:campaign_id>/screen/", screen, name="screen"),
    path("campaigns/<int:campaign_id>/preview.png", preview, name="preview"),
]
