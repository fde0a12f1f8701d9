"""What the arbiter's pages share."""

from collections.abc import Callable, Iterable
from functools import wraps
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from campaign.models import Campaign
from campaign.state.progress import BattleSeen
from campaign.visibility.access import View, Viewer, for_arbiters
from campaign.visibility.sight import CampaignSight
from campaign.web.phase_forms import PhaseForm
from supplyline.phrases import against
from supplyline.refusal import RefusalShown, Refused


def phase_of(request: HttpRequest) -> dict[str, Any]:
    """The turn and phase that the sender's page showed."""
    form = PhaseForm(request.POST)
    if not form.is_valid():
        raise Refused(_("That form was incomplete, so nothing was changed."))
    return {"turn_id": form.cleaned_data["turn"], "phase": form.cleaned_data["phase"]}


def current_battles(sight: CampaignSight) -> list[BattleSeen]:
    """Without those that were called off, or undone and opened again."""
    latest = {battle.game: battle for battle in sight.battles}.values()
    return [b for b in latest if b.zone or not sight.state or b.game in sight.state.book.games]


def versus(sight: CampaignSight, sides: Iterable[str]) -> str:
    return against((sight.seats[key].holder, sight.seats[key].name) for key in sides)


def button(*, back_to: str) -> Callable[[Callable[..., str]], View]:
    """Makes a view of act(request, campaign_id=, by=, **route), which says what it has done."""

    def decorate(act: Callable[..., str]) -> View:
        @require_POST
        @for_arbiters
        @wraps(act)
        def view(
            request: HttpRequest, campaign: Campaign, viewer: Viewer, **route: Any
        ) -> HttpResponse:
            with RefusalShown(request):
                done = act(request, campaign_id=campaign.pk, by=viewer.account, **route)
                messages.success(request, done)
            return redirect(back_to, campaign.pk)

        return view

    return decorate


def while_running(view: View) -> View:
    """Goes under `for_arbiters`, which finds the campaign."""

    @wraps(view)
    def guarded(request: HttpRequest, campaign: Campaign, viewer: Viewer) -> HttpResponseBase:
        if campaign.status != Campaign.Status.RUNNING:
            messages.error(request, _("The campaign is not running."))
            return redirect("dashboard", campaign.pk)
        return view(request, campaign, viewer)

    return guarded
