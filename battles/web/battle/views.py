"""A battle's page, its buttons, its result form and its dice."""

from typing import Any

from django import forms
from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from battles.core.audit import findings
from battles.core.reports import latest_reports, outcome_of
from battles.core.table_seating import scored_outcome
from battles.hexes.series import is_in_play
from battles.hexes.series_sight import movers
from battles.models import Side
from battles.outcome import Outcome
from battles.results import preparations, reporting
from battles.results.locking import MAX_TEXT
from battles.urban_war import opening
from battles.visibility.access import Visit, admit, for_gatherers, for_organised
from battles.visibility.sight import scenarios_for
from battles.web.battle.forms import NoteForm, OutcomeForm
from battles.web.battle.meeting_panel import panel
from battles.web.battle.rolls import audits_of
from battles.web.stories.views import album
from rulesets import auto_resolve
from rulesets.dice import commitment
from supplyline.refusal import RefusalShown, Refused

METHOD = {
    "cover": auto_resolve.COVER_PERCENT,
    "wound": auto_resolve.WOUND_PERCENT,
    "winner": auto_resolve.WINNER_FALLS,
    "loser": auto_resolve.LOSER_FALLS,
}


@never_cache
@require_safe
@for_organised
def battle_page(request: HttpRequest, visit: Visit) -> HttpResponse:
    return render(
        request, "battles/battle/page.html", page_context(visit) | {"album": album(visit)}
    )


@never_cache
@require_safe
@for_organised
def poll(request: HttpRequest, visit: Visit) -> HttpResponse:
    to_move = movers(battle=visit.battle) if visit.battle.game else ""
    seen = request.GET.get("version"), request.GET.get("movers", "")
    if seen == (str(visit.battle.version), to_move):
        return HttpResponse(status=204)
    return render(request, "battles/battle/battle.html", page_context(visit))


@never_cache
@require_POST
@for_organised
def act(request: HttpRequest, visit: Visit, action: str) -> HttpResponse:
    if not (visit.role.acts_for or visit.role.is_referee):
        raise PermissionDenied
    with RefusalShown() as refusal:
        _act(action, request.POST, visit)
    if refusal.text:
        context = page_context(admit(visit.user, visit.battle.pk) or visit)
        context |= {"refusal": refusal.text, "typed": request.POST.get("text", "")}
        return render(request, "battles/battle/page.html", context, status=422)
    if action == "table":
        return redirect("table", visit.battle.pk)
    if action == "lock" and is_in_play(visit.battle):
        return redirect("match", visit.battle.pk)
    if action != "played":
        return redirect(visit.battle)
    if (key := request.POST.get("side")) in visit.role.acts_for:
        return redirect("battle_report", visit.battle.pk, key)
    return redirect("battle_ruling", visit.battle.pk)


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
@for_organised
def result_form(request: HttpRequest, visit: Visit, side_key: str | None = None) -> HttpResponse:
    """A side's report or, with no side, a referee's ruling."""
    if not (side_key in visit.role.acts_for if side_key else visit.role.is_referee):
        raise PermissionDenied
    battle, sight = visit.battle, visit.sight()
    is_post = request.method == "POST"
    if not sight.may_be_reported or not (sight.is_live or is_post) or (side_key and battle.game):
        return redirect(battle)
    side = next((side for side in visit.sides if side.key == side_key), None)
    data = request.POST if is_post else None
    form = OutcomeForm(battle, visit.sides, data, start_from=_starting_point(visit, side))
    note = NoteForm(data)
    if form.is_valid() and note.is_valid():
        entry: dict[str, Any] = {"battle_id": battle.pk, "by": visit.account, **note.cleaned_data}
        with RefusalShown(form):
            if side:
                reporting.report(side_key=side.key, outcome=form.outcome(), **entry)
            else:
                reporting.rule(outcome=form.outcome(), **entry)
            messages.success(request, _("Your report is in.") if side else _("Your ruling is in."))
            return redirect(battle)
    context = {"sight": sight, "side_name": side and side.name, "form": form, "note": note}
    return render(
        request, "battles/battle/result_form.html", context, status=422 if is_post else 200
    )


@never_cache
@require_safe
@for_gatherers
def dice_page(request: HttpRequest, visit: Visit) -> HttpResponse:
    battle = visit.battle
    context: dict[str, Any] = {
        "place": battle.place,
        "battle_title": battle.title_with(visit.sides),
        "back": battle.get_absolute_url(),
        "has_cover": battle.cover_die is not None,
        "hash": commitment(battle.seed),
    }
    if battle.is_settled:
        context |= {"seed": battle.seed, **findings(audits_of(battle, visit.sides))}
    return render(request, "dice/battle.html", context)


def page_context(visit: Visit) -> dict[str, Any]:
    return {"sight": visit.sight(), "method": METHOD, "max_text": MAX_TEXT} | panel(visit)


def _starting_point(visit: Visit, side: Side | None) -> Outcome | None:
    """The side's own account, or else the one that it answers, or else the table's."""
    own = latest_reports(visit.battle).get(side.pk) if side else None
    told = (outcome_of(own) if own else None) or visit.battle.outcome
    return told or scored_outcome(visit.battle, visit.sides)


def _act(action: str, data: QueryDict, visit: Visit) -> None:
    anyone: dict[str, Any] = {"battle_id": visit.battle.pk, "by": visit.account}
    side = {**anyone, "side_key": data.get("side", "")}
    text, offered = data.get("text", ""), "withdraw" not in data
    match action:
        case "lock":
            preparations.lock_list(**side)
        case "played":
            preparations.declare_played(**anyone)
        case "table":
            scenario: Any = data.get("scenario")
            if scenario not in scenarios_for(visit.sides, visit.setting):
                raise Refused(_("This battle cannot be played with that scenario."))
            opening.open_table(scenario=scenario, scatter="scatter" in data, **anyone)
        case "propose":
            preparations.propose_terms(terms=text, **side)
        case "agree":
            preparations.agree_terms(seen=data.get("seen", ""), **side)
        case "ally":
            preparations.offer_alliance(other_key=data.get("other", ""), offered=offered, **side)
        case "dice":
            preparations.offer_dice(offered=offered, **side)
        case "concede":
            preparations.concede(**side)
        case "confirm":
            reporting.confirm(report_id=_report_id(data), **side)
        case "dispute":
            reporting.dispute(report_id=_report_id(data), note=text, **side)
        case "uphold":
            reporting.uphold(report_id=_report_id(data), **anyone)
        case "roll":
            reporting.roll_for_it(**anyone)
        case "void":
            reporting.make_void(**anyone)
        case _:
            raise Http404


def _report_id(data: QueryDict) -> int:
    try:
        return int(forms.IntegerField().clean(data.get("report")))
    except forms.ValidationError as error:
        raise Refused(_("This battle has no such report.")) from error
