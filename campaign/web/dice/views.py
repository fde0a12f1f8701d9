"""The pages that check a turn's dice, and the draw for start zones."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import path
from django.views.decorators.http import require_safe

from battles.core.audit import findings
from battles.web.battle.rolls import RollNames
from campaign.models import Campaign
from campaign.reports import rolls
from campaign.reports.pairings import pairing_audits
from campaign.reports.place_words import place_names
from campaign.state.map_rows import atlas_of
from campaign.visibility.access import Viewer, for_watchers
from campaign.visibility.events import events_seen_by
from campaign.visibility.sight import turn_seen
from rulesets.dice import commitment
from supplyline.phrases import listed


@require_safe
@for_watchers
def turn_dice(
    request: HttpRequest, campaign: Campaign, viewer: Viewer, turn_id: int
) -> HttpResponse:
    turn = get_object_or_404(campaign.turns, pk=turn_id)
    seen, contests = turn_seen(turn), turn.contests.order_by("pk")
    players, zones = _names(campaign)
    context: dict[str, Any] = {
        "campaign": campaign,
        "viewer": viewer,
        "turn": seen,
        "is_live": turn.is_live,
        "hash": seen.seed_hash,
        "seed": seen.seed,
        "battles": [
            {**row, "sides": listed(players[key] for key in row["terms"]["sides"])}
            for row in contests.values("battle_id", "battle__place", "is_event", "terms")
        ],
    }
    if seen.seed:
        events = list(events_seen_by(campaign, viewer).filter(turn=turn))
        context |= findings(
            rolls.turn_audits(seen.seed, events, players, zones)
            + rolls.book_audits(seen.seed, events, players, place_names(campaign.system, zones))
            + list(pairing_audits(turn, events, players))
        )
    return render(request, "dice/turn.html", context)


@require_safe
@for_watchers
def landing_dice(request: HttpRequest, campaign: Campaign, viewer: Viewer) -> HttpResponse:
    if not campaign.system.orders:
        raise Http404
    context: dict[str, Any] = {"campaign": campaign, "viewer": viewer}
    landed = events_seen_by(campaign, viewer).filter(kind="landed").first()
    if landed is None:
        context["hash"] = commitment(rolls.landing_seed(campaign))
    elif seed := landed.data.get("seed"):
        audit = rolls.landing_audit(landed.data, *_names(campaign))
        context |= {"hash": commitment(seed), "seed": seed, **findings([audit])}
    return render(request, "dice/landing.html", context)


def _names(campaign: Campaign) -> tuple[RollNames, RollNames]:
    players = campaign.players.order_by("pk").values_list("key", "name")
    return RollNames(players), RollNames(atlas_of(campaign).names)


urlpatterns = [
    path("campaigns/<int:campaign_id>/turns/<int:turn_id>/dice/", turn_dice, name="turn_dice"),
    path("campaigns/<int:campaign_id>/landing/dice/", landing_dice, name="landing_dice"),
]
