"""The arbiter's page of rulings, and the logged look at the secret orders."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from campaign.arbiter import game_rulings, rulings
from campaign.drawing.island import draw
from campaign.models import Campaign
from campaign.reports.history import full_log, lines_of
from campaign.reports.map_view import present_position
from campaign.reports.ruling_words import RULINGS
from campaign.reports.standings import standings_table
from campaign.reports.wording import order_words
from campaign.state.own_case import must_ask
from campaign.visibility.access import Viewer, for_arbiters
from campaign.visibility.sight import CampaignSight, has_played, see, see_fielded
from campaign.web.arbiter_pages import phase_of, while_running
from campaign.web.rows import with_seats
from campaign.web.rulings.forms import FORMS, ReasonForm, RulingForm
from campaign.web.rulings.game_forms import GAME_FORMS, GameRulingForm
from supplyline.refusal import RefusalShown

RECENT = 10
LISTED = {*RULINGS, *game_rulings.OWN_LINES.values()} - {"curtailed", "revived"}


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
@for_arbiters
@while_running
def page(request: HttpRequest, campaign: Campaign, viewer: Viewer) -> HttpResponse:
    has_orders = campaign.system.orders is not None
    sight, seen = see(campaign, viewer), see_fielded(campaign) if has_orders else {}
    sent = {request.POST.get("kind"): request.POST}
    offered: list[RulingForm] = [
        form(sight, seen, sent.get(form.kind)) for form in FORMS if has_orders
    ]
    for_games = (form(campaign, sight, sent.get(form.kind)) for form in GAME_FORMS)
    offered += [form for form in for_games if form.is_offered or form.is_bound]
    look = ReasonForm(sent.get(ReasonForm.kind))
    bound = next((form for form in (*offered, look) if form.is_bound), None)
    orders = None
    if bound and bound.is_valid():
        with RefusalShown(bound):
            if isinstance(bound, RulingForm):
                _rule(request, campaign, viewer, bound)
                messages.success(request, _("The ruling is made, and is in the log."))
                return redirect("dashboard" if bound.kind == "end" else "rulings", campaign.pk)
            orders = _look(request, campaign, viewer, sight, bound)
    recent = lines_of(campaign, full_log(campaign, viewer).filter(kind__in=LISTED)[:RECENT])
    context: dict[str, Any] = {
        "campaign": campaign,
        "viewer": viewer,
        "turn": sight.turn,
        "forms": offered,
        "any_seen": any(seen.values()),
        "look": look,
        "needs_consent": must_ask(campaign, viewer.account),
        "has_played": has_played(campaign, viewer.account),
        "orders": orders,
        "rows": with_seats(recent, sight.seats),
    }
    if has_orders:
        context["map"] = draw(sight.chart, present_position(sight, [])._replace(open_to_me=()))
    elif sight.state:
        context["standings"] = standings_table(campaign.system, sight.state, sight.seats)
    status = 422 if request.method == "POST" and orders is None else 200
    return render(request, "campaign/rulings/page.html", context, status=status)


def _rule(request: HttpRequest, campaign: Campaign, viewer: Viewer, form: RulingForm) -> None:
    given = {"campaign_id": campaign.pk, "by": viewer.account, **phase_of(request)}
    given["reason"] = form.cleaned_data["reason"]
    if isinstance(form, GameRulingForm):
        game_rulings.rule_on_games(act=form.act, asked=form.asked(), **given)
    else:
        rulings.rule(ruling=form.ruling(), **given)


def _look(
    request: HttpRequest, campaign: Campaign, viewer: Viewer, sight: CampaignSight, form: ReasonForm
) -> list[dict[str, Any]]:
    given = rulings.look_at_orders(
        campaign_id=campaign.pk,
        turn_id=phase_of(request)["turn_id"],
        reason=form.cleaned_data["reason"],
        by=viewer.account,
    )
    words = {key: order_words(order, sight.zone_names) for key, order in given.items()}
    return [{"seat": s, "order": words.get(s.key)} for s in sight.seats.values() if not s.is_out]


urlpatterns = [path("campaigns/<int:campaign_id>/desk/rulings/", page, name="rulings")]
