"""The campaign on the map or in its standings, one round a request, and the maps as files."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import path
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from campaign.drawing.island import draw
from campaign.models import Campaign, Turn
from campaign.reports import history, pictures, scenes
from campaign.reports.game_words import round_name
from campaign.reports.past import state_after
from campaign.reports.results import Results
from campaign.state.map_rows import atlas_of
from campaign.visibility.access import Viewer, for_watchers
from campaign.visibility.events import events_seen_by
from campaign.web.places.land import realm_map
from campaign.web.rows import with_seats
from supplyline.crawlers import rationed


@require_safe
@for_watchers
def replay(request: HttpRequest, campaign: Campaign, viewer: Viewer) -> HttpResponse:
    context: dict[str, object] = {"campaign": campaign, "viewer": viewer}
    live = campaign.turns.filter(is_live=True)
    latest = live.order_by("-number").first()
    if latest is None:
        return render(request, "campaign/replay/page.html", context)
    last = latest.number - (latest.phase == Turn.Phase.ORDERS)
    try:
        number = min(last, max(0, int(request.GET.get("turn", 0))))
    except ValueError:
        number = 0
    turn = get_object_or_404(live, number=max(1, number))
    context |= {"number": number, "last": last, "turn": turn}
    if not campaign.system.orders:
        results = Results(campaign, viewer)
        state = state_after(results, number)
        context |= realm_map(campaign, state) | {
            "caption": round_name(campaign.system, number) if number else _("At the start"),
            "standings": results.table(state),
            "round": results.in_round(number),
        }
        return render(request, "campaign/replay/page.html", context)
    seen = events_seen_by(campaign, viewer).filter(turn=turn)
    events = list(seen.select_related("actor")) if number else []
    scene = scenes.scene_of(campaign, turn, events) if number else scenes.landing(turn)
    liveries = scenes.liveries(campaign)
    seats: dict[str, dict[str, Any]] = {
        key: {"name": name, "colour": colour, "points": here.points}
        for key, (name, colour) in liveries.items()
        if (here := scene.layout.players.get(key))
    }
    context |= {
        "caption": pictures.caption(scene),
        "map": draw(atlas_of(campaign).chart, scene.position(liveries)),
        "rows": with_seats(history.lines_of(campaign, history.headlines(events)), seats),
        "standings": sorted(seats.values(), key=lambda seat: -seat["points"]),
    }
    return render(request, "campaign/replay/page.html", context)


@require_safe
@cache_control(private=True, no_cache=True)
@for_watchers
@rationed
def turn_map(
    request: HttpRequest, campaign: Campaign, viewer: Viewer, kind: str, turn_id: int | None = None
) -> HttpResponse:
    if not campaign.system.has_map:
        raise Http404
    if not campaign.system.orders:
        which = {"pk": turn_id} if turn_id else {"number": 1}
        turn = get_object_or_404(campaign.turns, is_live=True, **which)
        state = state_after(Results(campaign, viewer), turn.number if turn_id else 0)
        scene = scenes.realm_scene(campaign, state)
    elif turn_id is None:
        scene = scenes.landing(get_object_or_404(campaign.turns, is_live=True, number=1))
    else:
        turn = get_object_or_404(campaign.turns, pk=turn_id)
        events = events_seen_by(campaign, viewer).filter(turn=turn)
        scene = scenes.scene_of(campaign, turn, list(events))
    svg = pictures.scene_svg(campaign, scene)
    if kind == "png":
        response = HttpResponse(pictures.as_png(svg), content_type="image/png")
    else:
        response = HttpResponse(svg, content_type="image/svg+xml; charset=utf-8")
    name = f"{slugify(campaign.name, allow_unicode=True) or 'map'}-{scene.number:02}.{kind}"
    response["Content-Disposition"] = content_disposition_header(True, name) or ""
    return response


urlpatterns = [
    path("campaigns/<int:campaign_id>/replay/", replay, name="replay"),
    *(
        path(
            f"campaigns/<int:campaign_id>/{route}.{kind}", turn_map, {"kind": kind}, f"{of}_{kind}"
        )
        for of, route in (("turn", "turns/<int:turn_id>/map"), ("landing", "landing"))
        for kind in ("svg", "png")
    ),
]
