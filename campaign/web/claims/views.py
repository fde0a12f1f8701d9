"""Naming a stake, and the secret list of purchases. An arbiter does the same for a seat."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.urls import path
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST
from django_htmx.middleware import HtmxDetails

from campaign.games import purchasing, staking
from campaign.models import Campaign
from campaign.visibility.access import Viewer, for_members
from campaign.web.play.views import redrawn
from campaign.web.rounds.views import SEAT, back_from, require_say, valid
from rulesets.systems.state import Purchase
from supplyline.refusal import RefusalShown, Refused


class StakeForm(forms.Form):
    turn = forms.IntegerField()
    game = forms.SlugField()
    stake = forms.SlugField()


class PurchaseForm(forms.Form):
    turn = forms.IntegerField()
    act = forms.ChoiceField(choices=[(a, a) for a in ("list", "drop", "ready", "wait")])
    purchase = forms.CharField(required=False, max_length=120)
    index = forms.IntegerField(required=False, min_value=0, max_value=100)


@require_POST
@for_members
def name_stake(
    request: HttpRequest, campaign: Campaign, viewer: Viewer, player_key: str
) -> HttpResponse:
    require_say(viewer, player_key)
    with RefusalShown(request):
        data = valid(StakeForm(request.POST), _("Choose a place first."))
        staking.name_stake(
            campaign_id=campaign.pk,
            turn_id=data["turn"],
            player_key=player_key,
            game=data["game"],
            place=data["stake"],
            by=viewer.account,
        )
        messages.success(request, _("The stake is named."))
    return back_from(campaign, viewer, player_key)


@never_cache
@require_POST
@for_members
def purchases(
    request: HttpRequest, campaign: Campaign, viewer: Viewer, player_key: str
) -> HttpResponse:
    require_say(viewer, player_key)
    with RefusalShown() as shown:
        data = valid(PurchaseForm(request.POST), _("Choose a place first."))
        seat = {"campaign_id": campaign.pk, "turn_id": data["turn"], "player_key": player_key}
        _change_list(data, {**seat, "by": viewer.account})
    if HtmxDetails(request):
        return redrawn(request, campaign, viewer, shown.text)
    if shown.text:
        messages.error(request, shown.text)
    response = back_from(campaign, viewer, player_key)
    response["Location"] += "" if shown.text else "#purchases"
    return response


def _change_list(data: dict[str, Any], seat: dict[str, Any]) -> None:
    place, _space, building = data["purchase"].partition(" ")
    if data["act"] in ("ready", "wait"):
        purchasing.set_ready(is_ready=data["act"] == "ready", **seat)
    elif not place:
        raise Refused(_("Choose a place first."))
    elif data["act"] == "drop":
        purchasing.take_off_list(purchase=Purchase(place, building), **seat)
    else:
        purchasing.put_on_list(purchase=Purchase(place, building), index=data["index"], **seat)


urlpatterns = [
    path(f"{SEAT}stake/", name_stake, name="name_stake"),
    path(f"{SEAT}purchases/", purchases, name="purchases"),
]
