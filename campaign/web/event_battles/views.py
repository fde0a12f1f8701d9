"""The arbiter's page for calling an event battle, and the button that calls one off."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from campaign.arbiter import event_battles
from campaign.models import Campaign, Contest
from campaign.visibility.access import Viewer, for_arbiters
from campaign.visibility.sight import see
from campaign.web.arbiter_pages import button, phase_of, while_running
from campaign.web.event_battles.forms import EventBattleForm
from supplyline.refusal import RefusalShown


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
@for_arbiters
@while_running
def call(request: HttpRequest, campaign: Campaign, viewer: Viewer) -> HttpResponse:
    sight = see(campaign, viewer)
    data = request.POST if request.method == "POST" else None
    form = EventBattleForm(sight, data, is_urban_war=campaign.is_urban_war)
    if form.is_valid():
        chosen = form.cleaned_data
        with RefusalShown(form):
            event_battles.call(
                campaign_id=campaign.pk, by=viewer.account, **chosen, **phase_of(request)
            )
            messages.success(request, _("The event battle is called, and its players are told."))
            count = len(chosen["players"])
            is_sprawl = chosen["scenario"] == Contest.Scenario.SPRAWL
            if is_sprawl and count not in event_battles.USUAL_SIDES:
                warning = _("Sprawl Splash is made for 4 to 7 players, and this one has %(count)d.")
                messages.warning(request, warning % {"count": count})
            return redirect("dashboard", campaign.pk)
    context = {"campaign": campaign, "viewer": viewer, "turn": sight.turn, "form": form}
    status = 422 if form.is_bound else 200
    return render(request, "campaign/event_battles/new.html", context, status=status)


@button(back_to="dashboard")
def call_off(request: HttpRequest, zone: str, **who: Any) -> str:
    event_battles.call_off(zone=zone, **who, **phase_of(request))
    return _("The event battle is called off, and its players are told.")


urlpatterns = [
    path("campaigns/<int:campaign_id>/desk/event/", call, name="call_event"),
    path("campaigns/<int:campaign_id>/desk/event/<slug:zone>/off/", call_off, name="call_off"),
]
