"""The arbiter's one table of places."""

from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from campaign.models import Campaign
from campaign.reports.place_words import column_labels
from campaign.setup import place_table
from campaign.setup.pasted_places import as_edits, read_places
from campaign.setup.places import USUAL_PLAYERS
from campaign.state.map_rows import atlas_of
from campaign.state.own_case import must_ask
from campaign.visibility.access import Viewer, for_arbiters
from campaign.web.place_table.forms import MakeCardsForm, PasteForm, PlaceTableForm
from supplyline.phrases import listed
from supplyline.refusal import RefusalShown

ROWS_A_PAGE = 100


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
@for_arbiters
def page(request: HttpRequest, campaign: Campaign, viewer: Viewer) -> HttpResponse:
    system, zones = campaign.system, atlas_of(campaign).chart.zones
    if not system.places:
        return redirect("campaign_options", campaign.pk)
    shown = Paginator(zones, ROWS_A_PAGE).get_page(request.GET.get("page"))
    sent = {request.POST.get("do"): request.POST}
    posted = [zone for zone in zones if f"{zone.key}-was" in request.POST]
    table = PlaceTableForm(system, posted if "save" in sent else list(shown), sent.get("save"))
    paste = PasteForm(sent.get("paste"))
    seated = campaign.players.seated().count()
    make = MakeCardsForm(sent.get("make"), initial={"players": max(seated, USUAL_PLAYERS)})
    may_remove = campaign.status == Campaign.Status.MUSTERING and not system.has_map
    if not (may_remove and zones):
        del paste.fields["replace"]
    for form in (form for form in (table, paste, make) if form.is_valid()):
        with RefusalShown(form):
            _take(request, campaign, form, {"campaign_id": campaign.pk, "by": viewer.account})
            return redirect(request.get_full_path())
    context = {
        "campaign": campaign,
        "viewer": viewer,
        "shown": shown,
        "labels": column_labels().values(),
        "table": table,
        "paste": paste,
        "make": make if may_remove and not zones else None,
        "may_remove": may_remove,
        "needs_consent": must_ask(campaign, viewer.account),
    }
    status = 422 if request.method == "POST" else 200
    return render(request, "campaign/place_table/page.html", context, status=status)


def _take(request: HttpRequest, campaign: Campaign, form: Any, by: dict[str, Any]) -> None:
    if isinstance(form, MakeCardsForm):
        return place_table.make_cards(**form.cleaned_data, **by)
    ignored: list[str] = []
    if isinstance(form, PlaceTableForm):
        edits, removed = form.edits, form.removed
    else:
        rows, ignored = read_places(form.cleaned_data["text"], campaign.system)
        names = atlas_of(campaign).names
        edits = as_edits(rows, names, campaign.system)
        unlisted = names.keys() - {edit.get("key") for edit in edits}
        removed = sorted(unlisted) if form.cleaned_data.get("replace") else []
    count = place_table.change_places(edits=edits, removed=removed, **by)
    said = ngettext("%(count)d place has changed.", "%(count)d places have changed.", count)
    messages.success(request, said % {"count": count} if count else _("That would change nothing."))
    if ignored:
        unread = _("These columns were not read: %(headings)s.") % {
            "headings": listed(ignored[:20])
        }
        messages.warning(request, unread)
    return None


urlpatterns = [path("campaigns/<int:campaign_id>/places/", page, name="place_table")]
