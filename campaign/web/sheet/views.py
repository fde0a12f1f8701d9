"""One screen on which an arbiter enters everyone's orders, results or retreats."""

from typing import Any

from django.contrib import messages
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import path
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from battles.core.engagement import Engagement
from battles.models import Battle
from battles.results import preparations, reporting
from campaign.models import Campaign, Retreat, SeatState, Turn
from campaign.reports.game_words import round_name
from campaign.state.locking import lock_campaign, turn_in_phase
from campaign.turns import orders, retreats
from campaign.visibility.access import Viewer, for_arbiters
from campaign.visibility.sight import CampaignSight, see, see_options
from campaign.web.arbiter_pages import current_battles, phase_of
from campaign.web.sheet.absences import AbsencesForm, save_absences
from campaign.web.sheet.forms import OrdersForm, ResultsForm, RetreatsForm
from supplyline.refusal import RefusalShown, Refused

Sheet = OrdersForm | ResultsForm | RetreatsForm


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
@for_arbiters
def sheet(request: HttpRequest, campaign: Campaign, viewer: Viewer) -> HttpResponse:
    if request.method == "POST":
        return _take(request, campaign.pk, viewer)
    if campaign.status != Campaign.Status.RUNNING:
        return redirect("dashboard", campaign.pk)
    sight = see(campaign, viewer)
    if _is_resolving(campaign, sight):
        context = {"campaign": campaign, "viewer": viewer}
        response = render(request, "campaign/dashboard/resolving.html", context)
        response["Refresh"] = "2"
        return response
    return _page(request, campaign, viewer, sight, _form(None, campaign, sight))


def _is_resolving(campaign: Campaign, sight: CampaignSight) -> bool:
    """A sheet drawn now would be out of date before it was filled in."""
    if sight.awaited or sight.referees or not campaign.is_ticking:
        return False
    return campaign.turns.filter(is_live=True, needs_worker=True).exclude(phase="done").exists()


@transaction.atomic
def _take(request: HttpRequest, campaign_id: int, viewer: Viewer) -> HttpResponse:
    """Under the locks throughout, so that the sheet is saved against what it was checked for."""
    campaign = lock_campaign(campaign_id)
    with RefusalShown(request) as refusal:
        turn = turn_in_phase(campaign, **phase_of(request))
    if refusal.text:
        return redirect("sheet", campaign_id)
    engagements = Engagement.lock_all(_battles(turn.pk))
    sight = see(campaign, viewer)
    if played := request.POST.get("played"):
        with RefusalShown() as refusal, transaction.atomic():
            for battle in (engagement.battle for engagement in engagements):
                if played in ("all", str(battle.pk)) and not battle.is_settled:
                    preparations.declare_played(battle_id=battle.pk, by=viewer.account)
        form = _form(request.POST, campaign, sight)
        return _page(request, campaign, viewer, sight, form, refusal.text)
    form = _form(request.POST, campaign, sight)
    with RefusalShown() as refusal:
        messages.success(request, _save(form, turn, viewer))
        return redirect("sheet", campaign_id)
    return _page(request, campaign, viewer, sight, form, refusal.text)


def _page(
    request: HttpRequest,
    campaign: Campaign,
    viewer: Viewer,
    sight: CampaignSight,
    form: Sheet,
    refusal: str = "",
) -> HttpResponse:
    assert sight.turn is not None
    context = {
        "campaign": campaign,
        "viewer": viewer,
        "turn": sight.turn,
        "form": form,
        "refusal": refusal,
        "title": round_name(campaign.system, sight.turn.number),
        "has_results": isinstance(form, ResultsForm),
        "buyers": [
            sight.seats[key] for key in sight.purchases if sight.seats[key].is_kept_by_arbiter
        ],
        "absences": AbsencesForm(campaign, sight.turn.number, viewer.account),
    }
    return render(request, "campaign/sheet/page.html", context, status=422 if refusal else 200)


def _battles(turn_id: int) -> QuerySet[Battle]:
    return Battle.objects.filter(contest__turn=turn_id).order_by("pk")


def _form(data: QueryDict | None, campaign: Campaign, sight: CampaignSight) -> Sheet:
    assert sight.turn is not None
    if sight.turn.phase in (Turn.Phase.CHALLENGES, Turn.Phase.BATTLES):
        # One that was called off since the sheet was drawn stays, to say so if it was filled in.
        shown = [battle.id for battle in (sight.battles if data else current_battles(sight))]
        battles = _battles(sight.turn.id).filter(pk__in=shown)
        battles = battles.prefetch_related("sides", "reports", "contest", "table")
        return ResultsForm(data, battles, sight.me.holder if sight.me else None)
    options = see_options(campaign)
    if sight.turn.phase == Turn.Phase.ORDERS:
        return OrdersForm(data, sight, {key: legal for key, (legal, _zones) in options.items()})
    choosers = Retreat.objects.filter(turn=sight.turn.id).exclude(player__state=SeatState.BOT)
    places = {key: zones for key, (_legal, zones) in options.items()}
    return RetreatsForm(data, sight, places, choosers.values_list("player__key", flat=True))


@transaction.atomic
def _save(form: Sheet, turn: Turn, viewer: Viewer) -> str:
    """All of the sheet is taken, or none."""
    if not form.is_valid():
        raise Refused(_("Nothing was saved. Check the entries marked below."))
    count = len(form.chosen())
    if not count:
        raise Refused(_("Nothing was chosen, so nothing was saved."))
    by = viewer.account
    entry: dict[str, Any] = {"campaign_id": turn.campaign_id, "turn_id": turn.pk, "by": by}
    if isinstance(form, OrdersForm):
        if given := form.orders():
            orders.submit_all(orders=given, **entry)
        said = ngettext("%(count)d order is in.", "%(count)d orders are in.", count)
    elif isinstance(form, RetreatsForm):
        retreats.choose_all(zones=form.chosen(), **entry)
        said = ngettext("%(count)d retreat is in.", "%(count)d retreats are in.", count)
    else:
        for battle, outcome in form.chosen().items():
            if not battle.is_settled:
                reporting.enter(battle_id=battle.pk, outcome=outcome, by=by)
        said = ngettext("%(count)d result is in.", "%(count)d results are in.", count)
    return said % {"count": count}


urlpatterns = [
    path("campaigns/<int:campaign_id>/desk/sheet/", sheet, name="sheet"),
    path("campaigns/<int:campaign_id>/desk/absences/", save_absences, name="absences"),
]
