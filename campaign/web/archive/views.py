"""Downloading a campaign, its standings, games or rosters, and importing one."""

from tempfile import TemporaryFile
from typing import cast

from django import forms
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import FileResponse, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import path
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from battles.library.download import MAX_STEM
from campaign.archive import exporting, importing, spreadsheets
from campaign.models import Campaign
from campaign.visibility.access import Viewer, for_arbiters, for_members, for_watchers
from campaign.visibility.sight import may_see_lists
from supplyline.accounts.models import User
from supplyline.limits import may_create
from supplyline.phrases import listed
from supplyline.refusal import RefusalShown


class ImportForm(forms.Form):
    file = forms.FileField(
        label=gettext_lazy("Campaign file"),
        widget=forms.FileInput({"accept": ".zip,.json"}),
    )


@require_safe
@for_arbiters
def export_page(request: HttpRequest, campaign: Campaign, viewer: Viewer) -> HttpResponse:
    players = campaign.players.seated().order_by("pk")
    hidden = [player.name for player in players if not may_see_lists(viewer, player)]
    context = {"campaign": campaign, "viewer": viewer, "hidden": listed(hidden)}
    return render(request, "campaign/archive/export.html", context)


@require_safe
@never_cache
@for_arbiters
def campaign_file(request: HttpRequest, campaign: Campaign, viewer: Viewer) -> HttpResponseBase:
    out = TemporaryFile()  # noqa: SIM115 - the response closes it
    exporting.export_campaign(campaign, viewer, out)
    out.seek(0)
    return FileResponse(out, as_attachment=True, filename=f"{_stem(campaign)}.supplyline.zip")


@require_safe
@for_watchers
def standings_csv(request: HttpRequest, campaign: Campaign, viewer: Viewer) -> HttpResponse:
    return _csv(spreadsheets.standings(campaign, viewer), f"{_stem(campaign)}-standings.csv")


@require_safe
@for_watchers
def teams_csv(request: HttpRequest, campaign: Campaign, viewer: Viewer) -> HttpResponse:
    return _csv(spreadsheets.teams(campaign, viewer), f"{_stem(campaign)}-teams.csv")


@require_safe
@for_watchers
def games_csv(request: HttpRequest, campaign: Campaign, viewer: Viewer) -> HttpResponse:
    return _csv(spreadsheets.games(campaign, viewer), f"{_stem(campaign)}-games.csv")


@require_safe
@for_watchers
def places_csv(request: HttpRequest, campaign: Campaign, viewer: Viewer) -> HttpResponse:
    return _csv(spreadsheets.places(campaign, viewer), f"{_stem(campaign)}-places.csv")


@require_safe
@never_cache
@for_members
def rosters_csv(request: HttpRequest, campaign: Campaign, viewer: Viewer) -> HttpResponse:
    return _csv(spreadsheets.rosters(campaign, viewer), f"{_stem(campaign)}-rosters.csv")


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
def import_page(request: HttpRequest) -> HttpResponse:
    form = ImportForm(request.POST, request.FILES) if request.method == "POST" else ImportForm()
    if form.is_valid() and may_create(request):
        with RefusalShown(form, "file"):
            campaign = importing.import_campaign(
                file=form.cleaned_data["file"], by=cast(User, request.user)
            )
            messages.success(request, _("Imported. Send each player the link to their seat."))
            return redirect("people", campaign.pk)
    context = {"form": form, "limit": settings.CAMPAIGN_FILE_LIMIT // 2**20}
    status = 422 if form.is_bound else 200
    return render(request, "campaign/archive/import.html", context, status=status)


def _stem(campaign: Campaign) -> str:
    return slugify(campaign.name, allow_unicode=True)[:MAX_STEM] or "campaign"


def _csv(content: bytes, name: str) -> HttpResponse:
    headers = {"Content-Disposition": content_disposition_header(True, name)}
    return HttpResponse(content, content_type="text/csv; charset=utf-8", headers=headers)


urlpatterns = [
    path("campaigns/import/", import_page, name="import_campaign"),
    path("campaigns/<int:campaign_id>/export/", export_page, name="export_campaign"),
    path("campaigns/<int:campaign_id>/export/campaign.zip", campaign_file, name="campaign_file"),
    path("campaigns/<int:campaign_id>/export/standings.csv", standings_csv, name="standings_csv"),
    path("campaigns/<int:campaign_id>/export/games.csv", games_csv, name="games_csv"),
    path("campaigns/<int:campaign_id>/export/teams.csv", teams_csv, name="teams_csv"),
    path("campaigns/<int:campaign_id>/export/places.csv", places_csv, name="places_csv"),
    path("campaigns/<int:campaign_id>/export/rosters.csv", rosters_csv, name="rosters_csv"),
]
