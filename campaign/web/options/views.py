"""The options and the zones' special rules: to change for arbiters, to read for everyone."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe

from campaign.drawing.island import draw
from campaign.drawing.scene import MapScene
from campaign.models import Campaign
from campaign.reports.how_to_play.comparing import compared
from campaign.reports.how_to_play.contents import chapters
from campaign.reports.preset_words import about_words
from campaign.setup import options
from campaign.state.locking import latest_turn
from campaign.state.map_rows import atlas_of
from campaign.visibility.access import Viewer, for_arbiters, for_watchers
from campaign.web.fields import show_as_typed
from campaign.web.options.forms import OptionsForm, ZoneChoiceForm, ZoneRulesForm
from rulesets.systems.conflicts import typed
from supplyline.refusal import RefusalShown


@require_http_methods(["GET", "HEAD", "POST"])
@for_arbiters
def campaign_options(request: HttpRequest, campaign: Campaign, viewer: Viewer) -> HttpResponse:
    is_preview = request.POST.get("do") == "nights"
    form = OptionsForm(campaign, request.POST if request.POST and not is_preview else None)
    if is_preview:
        show_as_typed(request.POST, form)
    if form.is_valid():
        with RefusalShown(form):
            changed = options.change(
                campaign_id=campaign.pk, values=form.cleaned_data, by=viewer.account
            )
            messages.success(request, _("The options are saved."))
            if "open_orders" in changed and campaign.status == Campaign.Status.RUNNING:
                messages.info(request, _("The new way of ordering takes effect next turn."))
            return redirect("campaign_options", campaign.pk)
    context = {"campaign": campaign, "viewer": viewer, "form": form}
    status = 422 if form.is_bound else 200
    return render(request, "campaign/options/page.html", context, status=status)


@require_http_methods(["GET", "HEAD", "POST"])
@for_arbiters
def zone_rules(request: HttpRequest, campaign: Campaign, viewer: Viewer) -> HttpResponse:
    atlas = atlas_of(campaign)
    key = request.POST.get("zone") or request.GET.get("zone", "")
    key = key if key in atlas.names else ""
    ruled = list(campaign.zones.exclude(rules="").order_by("key"))
    form = ZoneRulesForm(
        request.POST if request.method == "POST" else None,
        initial={"rules": next((zone.rules for zone in ruled if zone.key == key), "")},
    )
    if form.is_valid():
        with RefusalShown(form):
            options.set_zone_rules(
                campaign_id=campaign.pk, zone_key=key, by=viewer.account, **form.cleaned_data
            )
            saved = _("The special rules of %(zone)s are saved.") % {"zone": atlas.names[key]}
            messages.success(request, saved)
            return redirect("zone_rules", campaign.pk)
    context = {
        "campaign": campaign,
        "viewer": viewer,
        "svg": draw(atlas.chart, MapScene(selected=key or None), link="?zone={key}#zone"),
        "choice": ZoneChoiceForm(atlas.chart, key),
        "zone_key": key,
        "zone_name": atlas.names.get(key, ""),
        "form": form,
        "ruled": ruled,
    }
    status = 422 if form.is_bound else 200
    return render(request, "campaign/options/zones.html", context, status=status)


@require_safe
@for_watchers
def campaign_rules(request: HttpRequest, campaign: Campaign, viewer: Viewer) -> HttpResponse:
    system, turn = campaign.system, latest_turn(campaign)
    told = chapters(campaign, system, turn)
    is_waiting = campaign.next_rules and campaign.status == Campaign.Status.RUNNING
    to_come = chapters(campaign, typed(campaign.next_rules), turn) if is_waiting else None
    context = {
        "campaign": campaign,
        "viewer": viewer,
        "about": about_words(system),
        "chapters": told,
        "comparison": to_come and compared(told, to_come),
        "ruled": campaign.zones.exclude(rules="").order_by("key"),
    }
    return render(request, "campaign/options/rules.html", context)


urlpatterns = [
    path("campaigns/<int:campaign_id>/options/", campaign_options, name="campaign_options"),
    path("campaigns/<int:campaign_id>/zones/", zone_rules, name="zone_rules"),
    path("campaigns/<int:campaign_id>/rules/", campaign_rules, name="campaign_rules"),
]
