"""The arbiter's map: what the reader made of it, its centre and its start zones."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from campaign.drawing.island import draw
from campaign.drawing.legend import realm_legend
from campaign.drawing.scene import MapScene
from campaign.maps.chart import Chart
from campaign.maps.starts import propose_starts
from campaign.models import Campaign
from campaign.setup import creation
from campaign.setup.map_problems import complaints
from campaign.setup.zone_names import rename_zone
from campaign.state.map_rows import Atlas, atlas_of
from campaign.visibility.access import Viewer, for_arbiters
from campaign.web.campaign_map import near_misses
from campaign.web.campaign_map.file_preview import file_preview
from campaign.web.campaign_map.forms import (
    MapForm,
    PlacesForm,
    RenameForm,
    ShoreForm,
    StartsProposalForm,
)
from supplyline.accounts.models import User
from supplyline.refusal import RefusalShown, Refused


@require_http_methods(["GET", "HEAD", "POST"])
@for_arbiters
def campaign_map(request: HttpRequest, campaign: Campaign, viewer: Viewer) -> HttpResponse:
    atlas, system = atlas_of(campaign), campaign.system
    if not system.has_map:
        raise Http404
    chart = atlas.chart if system.orders else atlas.chart.model_copy(update={"centre": ""})
    is_open = campaign.status == Campaign.Status.MUSTERING
    players = campaign.players.seated().count()
    wanted = max(players, len(chart.starts), 2)
    sent = request.POST.get("do", "")
    if request.method == "POST" and not is_open and sent != "rename":
        messages.error(request, _("The map cannot change once the campaign has started."))
        return redirect("campaign_map", campaign.pk)

    zone = _tapped(atlas, request.GET.get("zone", ""))
    data = {sent: request.POST}
    page: dict[str, forms.Form] = {
        "places": PlacesForm(chart, system, data.get("places")),
        "shore": ShoreForm(data.get("shore")),
        "proposal": StartsProposalForm(data.get("proposal"), initial={"count": wanted}),
        "join": near_misses.JoinForm(data.get("join")),
        "rename": RenameForm(chart, data.get("rename"), zone),
        "another": MapForm(
            data.get("another"),
            request.FILES if sent == "another" else None,
            initial={"source": "hexes" if system.places else "generated", "players": wanted},
            system=system,
            owner=viewer.account if is_open else None,
        ),
    }
    form = page.get(sent)
    if form and form.is_valid():
        with RefusalShown(form):
            _save(campaign, chart, form, viewer.account)
            messages.success(request, _("The map is saved."))
            return redirect("campaign_map", campaign.pk)
    misses = near_misses.listed(chart) if is_open else {}
    marks = MapScene(
        starts=() if system.teams and system.places else chart.starts,
        selected=zone["key"] if zone else None,
        near_misses=misses.get("pairs", ()),
    )
    context = {
        "campaign": campaign,
        "viewer": viewer,
        "chart": chart,
        "svg": draw(chart, marks, link="?zone={key}#zone"),
        "legend": realm_legend(chart, marks) if system.places else [],
        "is_open": is_open,
        "centre": atlas.names.get(chart.centre),
        "starts": [atlas.names[key] for key in chart.starts],
        "problems": problem_words(campaign, players) if is_open else [],
        "zone": zone,
        "misses": misses,
        **page,
    }
    return render(request, "campaign/campaign_map/page.html", context, status=422 if form else 200)


def problem_words(campaign: Campaign, players: int) -> list[str]:
    return [each.words for each in complaints(atlas_of(campaign).chart, players, campaign.system)]


def _save(campaign: Campaign, chart: Chart, form: forms.Form, by: User) -> None:
    data = form.cleaned_data
    if isinstance(form, RenameForm):
        rename_zone(campaign_id=campaign.pk, zone_key=data["zone"], name=data["name"], by=by)
    else:
        creation.change_map(campaign_id=campaign.pk, chart=_changed(chart, form), by=by)


def _changed(chart: Chart, form: forms.Form) -> Chart:
    data = form.cleaned_data
    if isinstance(form, MapForm):
        return form.take()
    if isinstance(form, near_misses.JoinForm):
        return form.change(chart)
    if isinstance(form, ShoreForm):
        return chart.model_copy(update=data)
    if isinstance(form, PlacesForm):
        return chart.model_copy(update={**data, "starts": tuple(data["starts"])})
    starts = propose_starts(chart, data["count"])
    if len(starts) < data["count"]:
        raise Refused(_("This map has too few zones for %(count)d players.") % data)
    return chart.model_copy(update={"starts": starts})


def _tapped(atlas: Atlas, key: str) -> dict[str, Any] | None:
    if key not in atlas.names:
        return None
    others = [start for start in atlas.chart.starts if start != key]
    return {"key": key, "name": atlas.names[key], "other_starts": others}


urlpatterns = [
    path("campaigns/<int:campaign_id>/setup/map/", campaign_map, name="campaign_map"),
    path("maps/preview/", file_preview, name="map_file_preview"),
]
