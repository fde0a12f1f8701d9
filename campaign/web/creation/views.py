"""Creating a campaign, and starting it."""

from typing import Any, cast

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from campaign.armies import battle_game
from campaign.maps.chart import Chart
from campaign.models import Campaign
from campaign.people import seats
from campaign.setup import creation
from campaign.visibility.access import Viewer, for_arbiters
from campaign.web.battle_game.forms import BattleGameForm
from campaign.web.campaign_map.forms import MapForm
from campaign.web.fields import ask_again
from campaign.web.options.forms import FirstOptionsForm
from campaign.web.people.forms import PlayingForm
from supplyline.accounts.models import User
from supplyline.limits import may_create
from supplyline.refusal import Refused


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
def new_campaign(request: HttpRequest) -> HttpResponse:
    user = cast(User, request.user)
    data, files = (request.POST, request.FILES) if request.method == "POST" else (None, None)
    form = FirstOptionsForm(Campaign(time_zone=user.time_zone), data)
    chosen = {"source": "kept", "kept": request.GET["map"]} if "map" in request.GET else {}
    map_form, playing = MapForm(data, files, owner=user, initial=chosen), PlayingForm(data)
    game_form = BattleGameForm(data, files)
    if all(each.is_valid() for each in (form, map_form, playing, game_form)) and may_create(
        request
    ):
        options = {"time_zone": user.time_zone, **form.cleaned_data}
        campaign = _create(user, map_form.take(), options, playing.cleaned_data.get("faction"))
        battle_game.choose(campaign_id=campaign.pk, by=user, **game_form.cleaned_data)
        return redirect("people", campaign.pk)
    if map_form.is_valid():
        ask_again(map_form, "file")
    if game_form.is_valid():
        ask_again(game_form, "pack")
    context = {"form": form, "map_form": map_form, "playing": playing, "game_form": game_form}
    return render(
        request, "campaign/creation/page.html", context, status=422 if form.is_bound else 200
    )


@transaction.atomic
def _create(user: User, chart: Chart, options: dict[str, Any], faction: str | None) -> Campaign:
    campaign = creation.create(chart=chart, by=user, **options)
    if faction:
        seats.add_seat(
            campaign_id=campaign.pk, name=user.name, faction=faction, by=user, is_own=True
        )
    return campaign


@require_POST
@for_arbiters
def start_campaign(request: HttpRequest, campaign: Campaign, viewer: Viewer) -> HttpResponse:
    try:
        creation.start(campaign_id=campaign.pk, by=viewer.account)
    except Refused as refused:
        campaign.refresh_from_db(fields=["status"])
        if campaign.status == Campaign.Status.MUSTERING:
            messages.error(request, str(refused))
            return redirect("people", campaign.pk)
    else:
        messages.success(request, _("Everyone has landed, and turn 1 is open."))
    return redirect(campaign)


urlpatterns = [
    path("campaigns/new/", new_campaign, name="new_campaign"),
    path("campaigns/<int:campaign_id>/start/", start_campaign, name="start_campaign"),
]
