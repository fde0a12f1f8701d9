"""The table on a phone and on a big screen, and the cards."""

from dataclasses import dataclass
from typing import Any

from django import forms
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from django_htmx.middleware import HtmxDetails

from battles.core.roles import Role
from battles.models import Table
from battles.urban_war import moves
from battles.urban_war.plan import Unit
from battles.urban_war.sight import TableSeen, card_face, own_card, see_table, version_of
from battles.urban_war.team_sight import TeamSeen
from battles.visibility.access import Visit, admit, for_watchers
from battles.web.table import actions
from battles.web.table.forms import CountForm, MusterForm, NamesForm
from supplyline.refusal import RefusalShown


@dataclass(frozen=True)
class TeamPanel:
    """A team, with the form that this viewer may fill in for it."""

    team: TeamSeen
    form: forms.Form | None


@never_cache
@require_safe
@for_watchers
def table_page(request: HttpRequest, visit: Visit, *, is_screen: bool = False) -> HttpResponse:
    """It is also what the pages poll: with the version that they show, it answers 204."""
    tables = Table.objects.filter(battle=visit.battle)
    version = tables.values_list("version", flat=True).first()
    if version is None:
        return redirect(visit.battle)
    if request.GET.get("version") == str(version_of(visit.battle, version, visit.setting)):
        return HttpResponse(status=204)
    # The big screen is a stranger's view, whoever is signed in on it.
    sight = _see(request, visit, Role(may_watch=True) if is_screen else visit.role)
    return _render(request, "screen" if is_screen else "phone", _context(request, sight))


@never_cache
@require_POST
@for_watchers
def act(request: HttpRequest, visit: Visit, action: str) -> HttpResponse:
    _require_a_hand(visit)
    table = get_object_or_404(Table, battle=visit.battle)
    form = actions.typed_form(action, request.POST, visit, table)
    with RefusalShown() as refusal:
        actions.perform(action, request.POST, form, visit)
    if refusal.text:
        return _refuse(request, visit, refusal.text, form)
    if not HtmxDetails(request):
        return redirect("table", visit.battle.pk)
    visit = admit(visit.user, visit.battle.pk, request) or visit
    return _render(request, "phone", _context(request, _see(request, visit, visit.role)))


@never_cache
@require_safe
@for_watchers
def printable_card(request: HttpRequest, visit: Visit) -> HttpResponse:
    card = own_card(get_object_or_404(Table, battle=visit.battle), visit.role)
    if card is None:
        raise Http404
    return _card_page(request, visit, visit.role.own, {"card": card})


@never_cache
@require_POST
@for_watchers
def pass_the_phone(request: HttpRequest, visit: Visit, side_key: str) -> HttpResponse:
    """The card is in this answer alone, so no address shows it again without the log saying so."""
    _require_a_hand(visit)
    with RefusalShown() as refusal:
        number = moves.show_card(battle_id=visit.battle.pk, side_key=side_key, by=visit.actor)
        card = card_face(Table.objects.get(battle=visit.battle), number)
        return _card_page(request, visit, side_key, {"card": card, "is_passed": True})
    return _refuse(request, visit, refusal.text)


def _require_a_hand(visit: Visit) -> None:
    if not (visit.role.own or visit.role.is_host):
        raise PermissionDenied


def _card_page(
    request: HttpRequest, visit: Visit, key: str | None, context: dict[str, Any]
) -> HttpResponse:
    owner = next(side.name for side in visit.sides if side.key == key)
    context |= {"owner": owner, "place": visit.battle.name, "battle_id": visit.battle.pk}
    return render(request, "battles/table/card_page.html", context)


def _refuse(
    request: HttpRequest, visit: Visit, refusal: str, typed: forms.Form | None = None
) -> HttpResponse:
    if HtmxDetails(request):
        return HttpResponse(refusal, content_type="text/plain; charset=utf-8", status=422)
    context = _context(request, _see(request, visit, visit.role), typed)
    return _render(request, "phone", context | {"refusal": refusal}, status=422)


def _render(
    request: HttpRequest, view: str, context: dict[str, Any], status: int = 200
) -> HttpResponse:
    context |= {"is_screen": view == "screen", "view": f"battles/table/{view}.html"}
    template = context["view"] if HtmxDetails(request) else "battles/table/page.html"
    return render(request, template, context, status=status)


def _unit(request: HttpRequest) -> Unit:
    return "cm" if "cm" in (request.GET.get("unit"), request.POST.get("unit")) else "in"


def _see(request: HttpRequest, visit: Visit, role: Role) -> TableSeen:
    table = get_object_or_404(Table, battle=visit.battle)
    return see_table(visit.battle, table, visit.sides, visit.setting, role, _unit(request))


def _context(
    request: HttpRequest, sight: TableSeen, typed: forms.Form | None = None
) -> dict[str, Any]:
    def keeping_typed(form: forms.Form) -> forms.Form:
        return typed if typed and typed.auto_id == form.auto_id else form

    game, seats = sight.game, []
    for seen in sight.own_first:
        form: forms.Form | None = None
        if game.phase == "setup" and seen.is_run:
            form = MusterForm(seen.team, picks_half=game.is_sprawl)
        elif game.is_sprawl and game.phase in ("count", "scored") and seen.on_table:
            may_count = seen.is_run or sight.is_host
            form = CountForm(seen.team, sight.marker_names) if may_count else None
        seats.append(TeamPanel(seen, form and keeping_typed(form)))
    return {
        "sight": sight,
        "game": game,
        "seats": seats,
        "names_form": keeping_typed(NamesForm(sight.marker_names)),
        "unit": _unit(request),
        "faces": range(1, 11),
    }
