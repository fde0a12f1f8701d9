"""The pages that check a turn's dice, and the draw for start zones."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import path
from django.views.decorators.http import require_safe

from battles.core.audit import findings
from battles.web.battle.rolls import RollNames
from campaign.models import Campaign
from campaign.reports import rolls
from campaign.state.map_rows import atlas_of
from campaign.visibility.access import Viewer, for_watchers
from campaign.visibility.events import events_seen_by
from campaign.visibility.sight import turn_seen
from rulesets.dice import commitment


@require_safe
@for_watchers
def turn_dice(
    request: HttpRequest, campaign: Campaign, viewer: Viewer, turn_id: int
) -> HttpResponse:
    turn = get_object_or_404(campaign.turns, pk=turn_id)
    seen = turn_seen(turn)
    context: dict[str, Any] = {
        "campaign": campaign,
        "viewer": viewer,
        "turn": seen,
        "is_live": turn.is_live,
        "hash": seen.seed_hash,
        "seed": seen.seed,
        "battles": turn.contests.order_by("pk").values("battle_id", "battle__place", "is_event"),
    }
    if seen.seed:
        events = events_seen_by(campaign, viewer).filter(turn=turn)
        context |= findings(rolls.turn_audits(seen.seed, events, *_names(campaign)))
    return render(request, "dice/turn.html", context)


@require_safe
@for_watchers
def landing_dice(request: HttpRequest, campaign: Campaign, viewer: Viewer) -> HttpResponse:
    context: dict[str, Any] = {"campaign": campaign, "viewer": viewer}
    landed = events_seen_by(campaign, viewer).filter(kind="landed").first()
    if landed is None:
        context["hash"] = commitment(rolls.landing_seed(campaign))
    elif seed := landed.data.get("seed"):
        audit = rolls.landing_audit(landed.data, *_names(campaign))
        context |= {"hash": commitment(seed), "seed": seed, **findings([audit])}
    return render(request, "dice/landing.html", context)


def _names(campaign: Campaign) -> tuple[RollNames, RollNames]:
    return RollNames(campaign.players.values_list("key", "name")), RollNames(
        atlas_of(campaign).names
    )


urlpatterns = [
    path("campaigns/<int:campaign_id>/turns/<int:turn_id>/dice/", turn_dice, name="turn_dice"),
    path("campaigns/<int:campaign_id>/landing/dice/", landing_dice, name="landing_dice"),
]
