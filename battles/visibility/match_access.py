"""The guard of the board's routes."""

from dataclasses import replace
from functools import wraps
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.utils.translation import gettext as _
from django_htmx.middleware import HtmxDetails

from battles.core.roles import seat_of
from battles.core.sessions import WATCH_PASSES
from battles.hexes.presence import Presence, matches, present
from battles.models import Match
from battles.visibility.access import View, guest_of, turn_away, user_of


def for_match(view: View) -> View:
    """Turns view(request, presence, **route) into a view of a route with `battle_id`.

    It is the battle's latest match, unless the query has a `round`.
    """

    @wraps(view)
    def guarded(request: HttpRequest, battle_id: int, **route: Any) -> HttpResponseBase:
        # To order a query, Django hashes each of its columns, which takes longer than the query.
        found = matches().filter(battle__pk=battle_id).order_by()
        if request.method == "POST" or "pulse" in request.GET:
            # A write reads these again under its lock, and most polls never need them.
            found = found.defer("ground", "state", "recent")
        if asked := request.GET.get("round"):
            if not (asked.isdecimal() and len(asked) < 4):
                raise Http404
            found = found.filter(round=int(asked))
        match = max(found, key=lambda each: each.round, default=None)
        presence = _admit(request, match) if match else None
        if presence and (presence.actor or request.method != "POST"):
            return view(request, presence, **route)
        if user_of(request) and not HtmxDetails(request):
            return no_such_game(request)
        return turn_away(request, battle_id)

    return guarded


def no_such_game(request: HttpRequest) -> HttpResponse:
    """A game that was called off is deleted, so it looks like one that is not theirs to see."""
    reason = _(
        "This link does not lead to a game that you can see. It may have been called off: ask "
        "whoever sent it."
    )
    return render(request, "battles/lobby/closed.html", {"reason": reason}, status=404)


def _admit(request: HttpRequest, match: Match) -> Presence | None:
    presence = present(match, user_of(request))
    role, guest = presence.role, guest_of(request)
    if not (role.own or role.is_host) and seat_of(guest, list(match.sides.values())):
        presence = present(match, guest, presence.setting)
    if match.battle.watch_token in request.session.get(WATCH_PASSES, ()):
        return replace(presence, role=replace(presence.role, may_watch=True))
    return presence if presence.role.may_watch else None
