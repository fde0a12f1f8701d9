"""The arbiter's page for teams, and for each player's team, colour and start."""

from typing import Any

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from campaign.models import Campaign
from campaign.people import teams
from campaign.setup import line_up
from campaign.visibility.access import Viewer, for_arbiters
from campaign.web.teams.forms import SeatsForm, TeamsForm
from campaign.web.teams.rosters import rosters_of
from supplyline.refusal import RefusalShown, Refused


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
@for_arbiters
def line_up_page(request: HttpRequest, campaign: Campaign, viewer: Viewer) -> HttpResponse:
    data = {request.POST.get("do", ""): request.POST}
    is_open = campaign.status == Campaign.Status.MUSTERING
    players = [player for player in campaign.players.seated().order_by("pk") if not player.has_left]
    movable = teams.movable(campaign) if campaign.system.teams else ()
    starts = line_up.starts_on_offer(campaign) if is_open else {}
    teams_form = TeamsForm(campaign, data.get("teams"))
    seats_form = SeatsForm(campaign, data.get("seats"), players, movable, starts)
    by: dict[str, Any] = {"campaign_id": campaign.pk, "by": viewer.account}
    version = repr(line_up.plans_of(campaign))
    for form in (form for form in (teams_form, seats_form) if form.is_valid()):
        with RefusalShown(form), transaction.atomic():
            if request.POST.get("version") != version:  # a team's key is its place in the list
                raise Refused(_("The teams have changed since this page was opened. Check it."))
            if form is teams_form:
                line_up.set_teams(**by, **teams_form.chosen())
            else:
                _save_seats(seats_form, by)
            messages.success(request, _("The line-up is saved."))
            return redirect("line_up", campaign.pk)
    context = {
        "campaign": campaign,
        "viewer": viewer,
        "teams_form": teams_form,
        "seats_form": seats_form,
        "version": version,
        "rosters": rosters_of(campaign, players),
        "has_starts": bool(starts),
    }
    status = 422 if request.method == "POST" else 200
    return render(request, "campaign/teams/line_up.html", context, status=status)


def _save_seats(form: SeatsForm, by: dict[str, Any]) -> None:
    if moves := form.changes("team"):
        teams.assign(teams=moves, **by)
    if hues := form.changes("hue"):
        line_up.assign_colours(hues=hues, **by)
    if starts := form.changes("start"):
        line_up.assign_starts(starts=starts, **by)


urlpatterns = [path("campaigns/<int:campaign_id>/line-up/", line_up_page, name="line_up")]
