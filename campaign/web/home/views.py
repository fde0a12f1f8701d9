"""The front door: what awaits me in all my campaigns or, signed out, what Supplyline is."""

from typing import Any

from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from battles.hexes.listing import matches_of
from battles.lobby.games import games_of
from battles.visibility.access import guest_of, user_of
from campaign.drawing.island import draw
from campaign.drawing.poster import poster_position
from campaign.maps.pierria import pierria
from campaign.models import Campaign, Judge, Player
from campaign.models.seat_states import SEATED
from campaign.reports.victory import verdict
from campaign.state.shelves import CampaignShelf
from campaign.visibility.access import Viewer, admit_to_each
from campaign.visibility.sight import see
from campaign.web.play.todo import todos_of
from supplyline.accounts.models import User

PUBLIC_SHOWN = 12


@never_cache
@require_safe
def home(request: HttpRequest) -> HttpResponse:
    public = (
        Campaign.objects.filter(is_public=True)
        .only("name", "description", "status")
        .annotate(seated=Count("players", filter=Q(players__state__in=SEATED)))
        .order_by("-pk")
    )
    user = request.user
    games = games_of(user_of(request), guest_of(request))
    matches = matches_of(user_of(request), guest_of(request))
    if not isinstance(user, User):
        context = {"map": draw(pierria(), poster_position()), "public": public[:PUBLIC_SHOWN]}
        theirs = {"games": games, "matches": matches}
        return render(request, "campaign/home/landing.html", context | theirs)
    mine = (
        Campaign.objects.filter(members__user=user).only("name", "status", "rules").order_by("-pk")
    )
    asked = Judge.objects.awaited().filter(user=user)
    asking = set(asked.values_list("request__campaign", flat=True))
    alive = [c.pk for c in mine if c.status != Campaign.Status.OVER or c.pk in asking]
    viewers = dict(admit_to_each(user, Campaign.objects.filter(pk__in=alive).order_by("-pk")))
    shelf = CampaignShelf(viewers)
    cards = [_card(campaign, viewer, shelf) for campaign, viewer in viewers.items()]
    cards.sort(key=lambda card: (card["todo"].due is None, card["todo"].due))
    return render(
        request,
        "campaign/home/page.html",
        {
            "urgent": [card for card in cards if card["is_urgent"]],
            "quiet": [card for card in cards if not card["is_urgent"]],
            "finished": _finished(user, [c for c in mine if c.status == Campaign.Status.OVER]),
            "games": games,
            "matches": matches,
            "public": public.exclude(members__user=user)[:PUBLIC_SHOWN],
        },
    )


def _card(campaign: Campaign, viewer: Viewer, shelf: CampaignShelf) -> dict[str, Any]:
    sight = see(campaign, viewer, shelf)
    todo, *also = todos = todos_of(campaign, sight)
    return {
        "campaign": campaign,
        "viewer": viewer,
        "sight": sight,
        "todo": todo,
        "also": also,
        "is_urgent": any(each.is_urgent for each in todos),
        "prefix": f"c{campaign.pk}-",
    }


def _finished(user: User, campaigns: list[Campaign]) -> list[dict[str, Any]]:
    winners = Player.objects.filter(campaign__in=campaigns, has_won=True).order_by("pk")
    rows = []
    for campaign in campaigns:
        theirs = [seat for seat in winners if seat.campaign_id == campaign.pk]
        is_mine = any(seat.user_id == user.pk for seat in theirs)
        words = verdict(campaign.system, theirs, is_mine=is_mine)
        rows.append({"campaign": campaign, "is_mine": is_mine, "verdict": words})
    return rows


urlpatterns = [path("", home, name="home")]
