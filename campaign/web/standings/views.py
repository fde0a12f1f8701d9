"""The standings, each player's ledger, and the list of all games."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path
from django.views.decorators.http import require_safe

from campaign.models import Campaign, Contest
from campaign.reports.standings import standings_table
from campaign.state.locking import latest_turn
from campaign.state.position import Position
from campaign.visibility.access import Viewer, for_watchers


@require_safe
@for_watchers
def standings_page(
    request: HttpRequest, campaign: Campaign, viewer: Viewer, key: str = ""
) -> HttpResponse:
    position = Position(campaign)
    mine = viewer.player.key if viewer.player else None
    state = position.state(latest_turn(campaign))
    table = standings_table(campaign.system, state, position.players, mine)
    context = {"campaign": campaign, "viewer": viewer, "standings": table}
    return render(request, "campaign/standings/page.html", context)


@require_safe
@for_watchers
def game_battle(request: HttpRequest, campaign: Campaign, viewer: Viewer, key: str) -> HttpResponse:
    """A game keeps its key when its result is undone, though it gets a new battle."""
    contests = Contest.objects.filter(turn__campaign=campaign, turn__is_live=True, game=key)
    if contest := contests.order_by("pk").last():
        return redirect("battle", contest.battle_id)
    raise Http404


urlpatterns = [
    path("campaigns/<int:campaign_id>/standings/", standings_page, name="standings"),
    path("campaigns/<int:campaign_id>/standings/<slug:key>/", standings_page, name="ledger"),
    path("campaigns/<int:campaign_id>/results/<str:key>/", game_battle, name="game_battle"),
]
