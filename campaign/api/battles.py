"""A campaign's battle. Each write answers with the battle as it then stands."""

from typing import Any

from django.http import Http404, HttpRequest
from django.utils.translation import gettext as _
from ninja import Router

from battles.outcome import Outcome
from battles.results import preparations, reporting
from battles.visibility.access import Visit, admit
from battles.visibility.sight import BattleSight
from campaign.api import schemas
from campaign.api.auth import caller
from campaign.api.errors import FAILURES, Forbidden
from supplyline.refusal import Refused

router = Router(tags=["battles"])
BATTLE = {200: schemas.Battle, **FAILURES}


@router.get("/{int:battle_id}", response=BATTLE)
def see_a_battle(request: HttpRequest, battle_id: int) -> BattleSight:
    return _visit(request, battle_id).sight()


@router.post("/{int:battle_id}/lock", response=BATTLE)
def lock_my_list(request: HttpRequest, battle_id: int) -> BattleSight:
    preparations.lock_list(**_my_side(request, battle_id))
    return _visit(request, battle_id).sight()


@router.post("/{int:battle_id}/played", response=BATTLE)
def declare_it_played(request: HttpRequest, battle_id: int) -> BattleSight:
    """Locks and opens every list, and says so in the battle's log."""
    preparations.declare_played(battle_id=battle_id, by=_my_side(request, battle_id)["by"])
    return _visit(request, battle_id).sight()


@router.post("/{int:battle_id}/report", response=BATTLE)
def report_a_result(
    request: HttpRequest, battle_id: int, body: schemas.ResultReported
) -> BattleSight:
    side = _my_side(request, battle_id)
    # Else a refusal would tell which models a rival's secret list holds.
    if body.casualties and not _visit(request, battle_id).sight().lists_are_open:
        raise Refused(_("Casualties can be named only once every list is locked."))
    outcome = Outcome.model_validate(body.model_dump(exclude={"note"}))
    reporting.report(outcome=outcome, note=body.note, **side)
    return _visit(request, battle_id).sight()


@router.post("/{int:battle_id}/confirm", response=BATTLE)
def confirm_a_report(
    request: HttpRequest, battle_id: int, body: schemas.ReportConfirmed
) -> BattleSight:
    reporting.confirm(report_id=body.report_id, **_my_side(request, battle_id))
    return _visit(request, battle_id).sight()


@router.post("/{int:battle_id}/dispute", response=BATTLE)
def dispute_a_report(
    request: HttpRequest, battle_id: int, body: schemas.ReportDisputed
) -> BattleSight:
    reporting.dispute(report_id=body.report_id, note=body.note, **_my_side(request, battle_id))
    return _visit(request, battle_id).sight()


def _visit(request: HttpRequest, battle_id: int) -> Visit:
    visit = admit(caller(request), battle_id)
    # A game with no campaign is played and settled at its table.
    if visit is None or not visit.battle.organiser:
        raise Http404
    return visit


def _my_side(request: HttpRequest, battle_id: int) -> dict[str, Any]:
    visit = _visit(request, battle_id)
    if visit.role.own is None:
        raise Forbidden
    return {"battle_id": battle_id, "side_key": visit.role.own, "by": visit.account}
