"""The campaign's news."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path
from django.views.decorators.http import require_safe

from campaign.models import Campaign
from campaign.reports.feed import latest_items
from campaign.state.map_rows import atlas_of
from campaign.visibility.access import Viewer, for_watchers


@require_safe
@for_watchers
def feed_page(request: HttpRequest, campaign: Campaign, viewer: Viewer) -> HttpResponse:
    seats = {player.key: player for player in campaign.players.seated()}
    feed = latest_items(campaign, seats, atlas_of(campaign).names, 50)
    context = {"campaign": campaign, "viewer": viewer, "feed": feed}
    return render(request, "campaign/feed/page.html", context)


urlpatterns = [path("campaigns/<int:campaign_id>/news/", feed_page, name="feed")]
