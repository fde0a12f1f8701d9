"""The campaign's news, and the arbiter's announcements."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from campaign.arbiter import announcements
from campaign.models import Campaign
from campaign.reports.feed import ANNOUNCEMENT, latest_items
from campaign.state.map_rows import atlas_of
from campaign.visibility.access import Viewer, for_arbiters, for_watchers
from campaign.visibility.events import events_seen_by
from supplyline.refusal import RefusalShown

PAGE = 30


@require_safe
@for_watchers
def feed_page(request: HttpRequest, campaign: Campaign, viewer: Viewer) -> HttpResponse:
    return _page(request, campaign, viewer)


@require_POST
@for_arbiters
def announce(request: HttpRequest, campaign: Campaign, viewer: Viewer) -> HttpResponse:
    text = request.POST.get("text", "")
    with RefusalShown() as refusal:
        announcements.announce(campaign_id=campaign.pk, text=text, by=viewer.account)
        messages.success(request, _("Your announcement is out."))
        return redirect("feed", campaign.pk)
    return _page(request, campaign, viewer, text, refusal.text)


@require_http_methods(["GET", "HEAD", "POST"])
@for_arbiters
def remove_announcement(
    request: HttpRequest, campaign: Campaign, viewer: Viewer, event_id: int
) -> HttpResponse:
    event = events_seen_by(campaign, viewer).filter(pk=event_id, kind=ANNOUNCEMENT).first()
    if event and request.method != "POST":
        context = {"campaign": campaign, "viewer": viewer, "text": event.data["text"]}
        return render(request, "campaign/feed/remove.html", context)
    if event:
        with RefusalShown(request):
            announcements.remove(campaign_id=campaign.pk, event_id=event_id, by=viewer.account)
            messages.success(request, _("The announcement is removed."))
    return redirect("feed", campaign.pk)


def _page(
    request: HttpRequest, campaign: Campaign, viewer: Viewer, text: str = "", refusal: str = ""
) -> HttpResponse:
    asked = request.GET.get("page", "")
    number = max(1, int(asked)) if asked.isdecimal() and len(asked) < 6 else 1
    seats = {player.key: player for player in campaign.players.seated()}
    # One more than is shown tells whether there is an older page.
    items = latest_items(campaign, seats, atlas_of(campaign).names, number * PAGE + 1, viewer)
    context = {
        "campaign": campaign,
        "viewer": viewer,
        "feed": Paginator(items, PAGE).get_page(number),
        "longest": announcements.LONGEST,
        "text": text,
        "refusal": refusal,
    }
    return render(request, "campaign/feed/page.html", context, status=422 if refusal else 200)


urlpatterns = [
    path("campaigns/<int:campaign_id>/news/", feed_page, name="feed"),
    path("campaigns/<int:campaign_id>/news/announce/", announce, name="announce"),
    path(
        "campaigns/<int:campaign_id>/news/<int:event_id>/remove/",
        remove_announcement,
        name="remove_announcement",
    ),
]
