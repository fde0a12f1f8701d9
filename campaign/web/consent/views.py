"""The page on which a request for consent is read and answered, and the way there."""

from typing import Any

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from battles.core.cast import name_of
from battles.outcome import Outcome
from battles.web.battle.forms import OutcomeForm
from campaign.arbiter import preview
from campaign.consent import requests
from campaign.models import Campaign, ConsentRequest, Contest
from campaign.reports.wording import order_words
from campaign.state.locking import latest_turn
from campaign.state.map_rows import atlas_of
from campaign.state.own_case import NeedsConsent
from campaign.visibility.access import Viewer, for_members
from campaign.web.arbiter_pages import phase_of
from campaign.web.going_back.views import previewed, result_row, right_result_form
from rulesets.island.orders import Order
from supplyline.phrases import listed
from supplyline.refusal import RefusalShown


class AskForConsent(MiddlewareMixin):
    """Whichever page sent a write that needs consent, the arbiter ends up asking for it."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, NeedsConsent):
            return None
        with RefusalShown(request):
            asked = requests.ask(campaign_id=error.campaign_id, case=error.case, by=error.arbiter)
            messages.info(request, _("Nothing has changed yet: this needs someone else’s consent."))
            return redirect(asked)
        return redirect("campaign", error.campaign_id)


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
@for_members
def page(request: HttpRequest, campaign: Campaign, viewer: Viewer, request_id: int) -> HttpResponse:
    asked = ConsentRequest.objects.open().filter(campaign=campaign, pk=request_id).first()
    if asked is None:
        messages.info(request, requests.no_longer_open())
        return redirect(campaign)
    awaited = [judge.user for judge in asked.yet_to_answer()]
    is_judge = viewer.user in awaited
    context = _going_back(request, campaign, viewer, asked, is_judge=is_judge)
    right = context.get("right")
    if request.method == "POST" and not (right and right.errors):
        with RefusalShown() as refusal:
            messages.success(request, _answer(request, asked, viewer, right))
            is_there = Campaign.objects.filter(pk=campaign.pk).exists()
            return redirect(campaign if is_there else "home")
        context["refusal"] = refusal.text
    seats = list(campaign.players.seated())
    context |= {
        "campaign": campaign,
        "viewer": viewer,
        "turn": latest_turn(campaign),
        "asked": asked,
        "sentence": requests.sentence_of(asked),
        "awaited": listed(name_of(user, seats) for user in awaited),
        "is_judge": is_judge,
        "for_me": _entered_for(asked, viewer),
    }
    template = f"campaign/consent/{'preview' if 'preview' in context else 'request'}.html"
    return render(request, template, context, status=422 if request.method == "POST" else 200)


def _answer(
    request: HttpRequest, asked: ConsentRequest, viewer: Viewer, right: OutcomeForm | None
) -> str:
    who: dict[str, Any] = {
        "campaign_id": asked.campaign_id,
        "request_id": asked.pk,
        "by": viewer.account,
    }
    match request.POST.get("do"):
        case "agree" | "enter":
            seen = phase_of(request)
            if right and right.is_bound:
                seen["outcome"] = right.outcome()
            if requests.agree(**who, **seen):
                return _("You have agreed, and it is done.")
            return _("You have agreed. It is done once the others have too.")
        case "refuse":
            requests.refuse(**who)
            return _("You have refused, so nothing was changed.")
        case "take_back":
            requests.take_back(**who)
            return _("The request is taken back.")
    raise BadRequest


def _going_back(
    request: HttpRequest,
    campaign: Campaign,
    viewer: Viewer,
    asked: ConsentRequest,
    *,
    is_judge: bool,
) -> dict[str, Any]:
    """A judge reads the same preview as the arbiter did, drawn from how things stand now."""
    if asked.act == "roll_back":
        target = campaign.turns.get(pk=asked.arguments["to_turn_id"])
        return previewed(campaign, viewer, preview.of_rollback(campaign, target))
    if asked.act != "undo":
        return {}
    contest = Contest.objects.get(battle=asked.arguments["battle_id"])
    context = previewed(campaign, viewer, preview.of_undo(campaign, contest))
    context["result"] = result_row(contest)
    if proposed := asked.arguments["outcome"]:
        context["proposed"] = result_row(contest, Outcome.model_validate(proposed))
    elif is_judge and not asked.needs_all:
        data = request.POST if request.POST.get("do") in ("agree", "enter") else None
        context["right"] = right_result_form(contest, viewer.account, data)
    return context


def _entered_for(asked: ConsentRequest, viewer: Viewer) -> str:
    """Orders and retreats are secret, so each reader is shown only their own."""
    key, zones = viewer.player and viewer.player.key, atlas_of(asked.campaign).names
    if order := asked.arguments.get("orders", {}).get(key):
        return order_words(Order(*order), zones)
    return zones.get(asked.arguments.get("zones", {}).get(key), "")


urlpatterns = [path("campaigns/<int:campaign_id>/consent/<int:request_id>/", page, name="consent")]
