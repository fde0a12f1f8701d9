"""The rolls page, and the arbiter's rulings on a unit or a roll."""

from collections.abc import Iterator
from typing import NamedTuple

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from battles.core.model_words import told_apart
from campaign.arbiter import unit_rulings
from campaign.games.after_game import ask_for_roll
from campaign.models import Campaign
from campaign.reports.debrief import ShownRoll, shown_roll
from campaign.state.position import Position
from campaign.visibility.access import Viewer, for_arbiters, for_members
from campaign.visibility.units import units_seen
from campaign.web.units.forms import ReasonForm, RollForm, UnitRulingForm
from rulesets.systems.tables import TableRolled, affects_a_unit, rolls_asked, rolls_made
from supplyline.refusal import RefusalShown

LATEST = 30


class ListedRoll(NamedTuple):
    roll: ShownRoll
    note: str
    may_strike: bool


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
@for_members
def rolls(request: HttpRequest, campaign: Campaign, viewer: Viewer) -> HttpResponse:
    position, is_post = Position(campaign), request.method == "POST"
    targets = dict(_targets(position, viewer))
    form = RollForm(campaign.system, targets, request.POST if is_post else None)
    if form.is_valid():
        with RefusalShown(form):
            ask_for_roll(campaign_id=campaign.pk, by=viewer.account, **form.asked)
            return redirect(f"{request.path}#live")
    latest = rolls_made(position.book)[: -LATEST - 1 : -1]
    context = {
        "campaign": campaign,
        "viewer": viewer,
        "form": form,
        "is_rolling": bool(rolls_asked(position.book)),
        "rolls": [
            ListedRoll(
                _shown(position, rolled),
                "" if rolled.rank else rolled.note,
                viewer.is_arbiter and rolled.when != "log" and rolled.may_be_struck,
            )
            for rolled in latest
        ],
    }
    return render(request, "campaign/units/rolls.html", context, status=422 if is_post else 200)


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
@for_arbiters
def strike_roll(request: HttpRequest, campaign: Campaign, viewer: Viewer) -> HttpResponse:
    position, cause = Position(campaign), request.GET.get("roll", "")
    rolled = next((each for each in rolls_made(position.book) if each.cause == cause), None)
    if rolled is None:
        messages.error(request, _("That roll cannot be taken back."))
        return redirect("rolls", campaign.pk)
    form = ReasonForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        with RefusalShown(form):
            unit_rulings.strike_roll(
                campaign_id=campaign.pk, cause=cause, by=viewer.account, **form.cleaned_data
            )
            messages.success(request, _("The roll is taken back."))
            return redirect("rolls", campaign.pk)
    context = {
        "campaign": campaign,
        "viewer": viewer,
        "form": form,
        "roll": _shown(position, rolled),
    }
    return render(
        request, "campaign/units/strike.html", context, status=422 if form.errors else 200
    )


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
@for_arbiters
def unit_ruling(
    request: HttpRequest, campaign: Campaign, viewer: Viewer, player_key: str, unit_key: str
) -> HttpResponse:
    position, rules = Position(campaign), campaign.system.units
    if player_key not in position.players:
        raise Http404
    if rules is None or (unit := units_seen(position, player_key).get(unit_key)) is None:
        messages.error(request, _("There is no such unit."))
        return redirect("service_records", campaign.pk, player_key)
    form = UnitRulingForm(rules, unit.career, request.POST if request.method == "POST" else None)
    if form.is_valid():
        with RefusalShown(form):
            unit_rulings.rule_on_unit(
                campaign_id=campaign.pk,
                player_key=player_key,
                unit=unit_key,
                change=form.change,
                reason=form.cleaned_data["reason"],
                by=viewer.account,
            )
            messages.success(request, _("Your ruling is in."))
            return redirect("service_records", campaign.pk, player_key)
    seat = position.players[player_key]
    context = {
        "campaign": campaign,
        "viewer": viewer,
        "form": form,
        "seat": seat,
        "model": unit.model,
    }
    return render(
        request, "campaign/units/ruling.html", context, status=422 if form.errors else 200
    )


def _shown(position: Position, rolled: TableRolled) -> ShownRoll:
    seat = position.players.get(rolled.player)
    names = (str(seat.name) if seat else "", rolled.name)
    return shown_roll(rolled, " · ".join(filter(None, names)))


def _targets(position: Position, viewer: Viewer) -> Iterator[tuple[str, str]]:
    """The viewer's seat and those that they keep, and each one's living units."""
    system = position.campaign.system
    on_units = [affects_a_unit(system, table) for table in system.tables_for("demand").values()]
    for key, seat in position.players.items() if on_units else ():
        is_own = seat.user_id == viewer.account.pk
        if not (is_own or (viewer.is_arbiter and seat.is_kept_by_arbiter)):
            continue
        if not all(on_units):
            yield key, seat.name
        seen = units_seen(position, key) if any(on_units) else {}
        names = told_apart({unit: each.model.name for unit, each in seen.items()})
        for unit, each in seen.items():
            if not (each.has_left or each.career.is_dead):
                yield f"{key}/{unit}", f"{seat.name} · {names[unit]}"


_CAMPAIGN = "campaigns/<int:campaign_id>/"
urlpatterns = [
    path(f"{_CAMPAIGN}rolls/", rolls, name="rolls"),
    path(f"{_CAMPAIGN}rolls/take-back/", strike_roll, name="strike_roll"),
    path(
        f"{_CAMPAIGN}records/<slug:player_key>/<slug:unit_key>/ruling/",
        unit_ruling,
        name="unit_ruling",
    ),
]
