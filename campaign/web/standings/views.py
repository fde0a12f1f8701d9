"""The standings, each player's ledger, and the list of all games."""

from typing import Any

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path
from django.views.decorators.http import require_safe

from campaign.models import Campaign, Contest
from campaign.reports.chart import chart_by_round
from campaign.reports.ledger import ledger_of
from campaign.reports.results import Results
from campaign.visibility.access import Viewer, for_watchers
from rulesets.systems.system import folded
from rulesets.systems.teams import team_key

ROUNDS_A_PAGE = 12


@require_safe
@for_watchers
def standings_page(request: HttpRequest, campaign: Campaign, viewer: Viewer) -> HttpResponse:
    results = Results(campaign, viewer)
    context = {"standings": results.table(), "points": chart_by_round(results)}
    return _page(request, results, "page", context)


@require_safe
@for_watchers
def ledger_page(
    request: HttpRequest, campaign: Campaign, viewer: Viewer, player_key: str = "", team: int = 0
) -> HttpResponse:
    player_key = player_key or team_key(team)
    results = Results(campaign, viewer)
    table = results.table()
    row = next((row for row in (*table.rows, *table.teams) if row.key == player_key), None)
    if row is None:
        raise Http404
    lines = ledger_of(results, player_key)
    context = {
        "standings": table,
        "row": row,
        "ledger": lines[::-1],
        "awards": [award for award in table.awards if player_key in award.keys],
        "rounds": results.by_round(player_key),
    }
    if campaign.system.orders:
        total = sum(score.value for score in row.scores if folded(score.measure) == "points")
        earned = sum(line.amount for line in lines if folded(line.counter) == "points")
        context["from_the_map"] = total - earned
    return _page(request, results, "ledger", context)


@require_safe
@for_watchers
def games_page(request: HttpRequest, campaign: Campaign, viewer: Viewer) -> HttpResponse:
    results = Results(campaign, viewer)
    rounds = Paginator(results.by_round(), ROUNDS_A_PAGE).get_page(request.GET.get("page"))
    return _page(request, results, "games", {"rounds": rounds})


@require_safe
@for_watchers
def game_battle(
    request: HttpRequest, campaign: Campaign, viewer: Viewer, game: str
) -> HttpResponse:
    """A game keeps its key when its result is undone, though it gets a new battle."""
    contests = Contest.objects.filter(turn__campaign=campaign, turn__is_live=True, game=game)
    if game.isprintable() and (contest := contests.order_by("pk").last()):
        return redirect("battle", contest.battle_id)
    raise Http404


def _page(request: HttpRequest, results: Results, name: str, more: dict[str, Any]) -> HttpResponse:
    context = {"campaign": results.campaign, "viewer": results.viewer, **more}
    return render(request, f"campaign/standings/{name}.html", context)


urlpatterns = [
    path("campaigns/<int:campaign_id>/standings/", standings_page, name="standings"),
    path("campaigns/<int:campaign_id>/standings/<slug:player_key>/", ledger_page, name="ledger"),
    path(
        "campaigns/<int:campaign_id>/standings/teams/<int:team>/", ledger_page, name="team_ledger"
    ),
    path("campaigns/<int:campaign_id>/results/", games_page, name="all_games"),
    path("campaigns/<int:campaign_id>/results/<str:game>/", game_battle, name="game_battle"),
]
