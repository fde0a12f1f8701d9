"""The board's two routes: one to look, and one to act."""

import re
from dataclasses import replace
from typing import Any, cast

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils.http import urlencode
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from django_htmx.middleware import HtmxDetails

from battles.hexes import moves
from battles.hexes.presence import Presence, matches
from battles.visibility.match_access import for_match
from battles.web.board.page import address, log_context, page_context, pulse_of
from rulesets.hexes.actions import SideKey
from rulesets.hexes.grid import Hex
from rulesets.hexes.views import Focus
from supplyline.refusal import RefusalShown, Refused


@never_cache
@require_safe
@for_match
def board(request: HttpRequest, presence: Presence) -> HttpResponse:
    query = request.GET
    if query.get("pulse") == pulse_of(presence):
        return HttpResponse(status=204)
    if presence.match.get_deferred_fields():
        presence = _afresh(presence)
    if "log" in query:
        return render(request, "battles/board/log.html", log_context(presence))
    at = Hex.named(query["at"]) if re.fullmatch(r"[0-9]{4}", query.get("at", "")) else None
    focus = Focus(query.get("unit", ""), at) if at or "unit" in query else None
    move, since = _number(query, "move"), _number(query, "since")
    return _draw(request, page_context(presence, focus, move=move, since=since))


@never_cache
@require_POST
@for_match
def act(request: HttpRequest, presence: Presence) -> HttpResponse:
    if not presence.plays:
        raise PermissionDenied
    with RefusalShown() as refusal:
        presence = _write(request, presence)
    if refusal.text:
        context = page_context(_afresh(presence), None) | {"refusal": refusal.text}
        return _draw(request, context, status=422)
    focus = _still_picked(presence, request.POST.get("unit", ""))
    if HtmxDetails(request):
        return _draw(request, page_context(presence, focus))
    picked = f"&{urlencode({'unit': focus.unit})}" if focus else ""
    return redirect(address("match", presence) + picked)


def _afresh(presence: Presence) -> Presence:
    """The guard read only part of the match, and it may have moved on since."""
    return replace(presence, match=matches().get(pk=presence.match.pk))


def _write(request: HttpRequest, presence: Presence) -> Presence:
    data = request.POST
    who: dict[str, Any] = {
        "match_id": presence.match.pk,
        "by": presence.actor,
        "setting": presence.setting,
    }
    side = cast(SideKey, data.get("side", ""))  # the write checks it
    if "resign" in data:
        return moves.resign(side=side, **who)
    if "answer" in data:
        answers = {key.removeprefix("to-"): data.get(key, "") for key in data if key[:3] == "to-"}
        presence = moves.set_answers(side=side, answers=answers, **who)
        messages.success(request, _("Your standing answers are saved."))
        return presence
    number = _number(data, "number")
    if number is None:
        raise Refused(_("The rules do not allow that now."))
    if "undo" in data:
        return moves.undo(number=number, **who)
    return moves.act(number=number, action_key=data.get("action", ""), **who)


def _still_picked(presence: Presence, unit: str) -> Focus | None:
    match = presence.match
    goes_on = match.deciding in presence.plays and unit in match.rules.movers(match.position)
    return Focus(unit) if goes_on else None


def _number(data: QueryDict, name: str) -> int | None:
    return int(data.get(name, "")) if re.fullmatch(r"[0-9]{1,9}", data.get(name, "")) else None


def _draw(request: HttpRequest, context: dict[str, Any], status: int = 200) -> HttpResponse:
    htmx = HtmxDetails(request)
    if not htmx:
        return render(request, "battles/board/page.html", context, status=status)
    context |= {
        "is_redrawn": True,
        "has_ground": request.headers.get("Board-Ground") == context["ground"].digest,
        "is_sliding": htmx.trigger == "slider",
    }
    return render(request, "battles/board/redrawn.html", context, status=status)
