"""Who is asking, and whether they may. Every battle route goes through a guard from here."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import wraps
from typing import Any

from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponseBase
from django.shortcuts import redirect, render
from django_htmx.http import HttpResponseClientRefresh
from django_htmx.middleware import HtmxDetails

from battles.core.organisers import Setting, setting_of
from battles.core.roles import Actor, Guest, Role, digest_of, role_of, seat_of
from battles.core.sessions import GUEST_SECRET, WATCH_PASSES
from battles.models import Battle, Side
from battles.visibility.sight import BattleSight, see
from supplyline.accounts.models import User

View = Callable[..., HttpResponseBase]

PASSES_KEPT = 20


@dataclass(frozen=True)
class Visit:
    battle: Battle
    sides: list[Side]
    setting: Setting
    role: Role
    user: User | None
    guest: Guest | None = None  # set only if they are here by a guest's seat

    @property
    def account(self) -> User:
        if self.user is None:
            raise PermissionDenied
        return self.user

    @property
    def actor(self) -> Actor:
        """Whom a write is by."""
        return self.guest or self.account

    def sight(self) -> BattleSight:
        return see(self.battle, self.sides, self.setting, self.role)


def user_of(request: HttpRequest) -> User | None:
    return request.user if isinstance(request.user, User) else None


def guest_of(request: HttpRequest) -> Guest | None:
    secret = request.session.get(GUEST_SECRET)
    return Guest(digest_of(secret)) if secret else None


def welcome_guest(request: HttpRequest) -> Guest:
    """Call it on the page before a seat is taken, so that a double tap comes from one guest."""
    return Guest(digest_of(request.session.setdefault(GUEST_SECRET, secrets.token_urlsafe(32))))


def let_watch(request: HttpRequest, battle: Battle) -> None:
    passes = [battle.watch_token, *request.session.get(WATCH_PASSES, ())]
    request.session[WATCH_PASSES] = list(dict.fromkeys(passes))[:PASSES_KEPT]


def admit(user: User | None, battle_id: int, request: HttpRequest | None = None) -> Visit | None:
    """A private battle looks to a stranger like one that does not exist.

    With a request, what its session holds counts too: a guest's seat, or a watch link.
    """
    battle = Battle.objects.filter(pk=battle_id).first()
    if battle is None:
        return None
    sides, setting = list(battle.sides.all()), setting_of(battle)
    role, guest = role_of(user, sides, setting), None
    # A guest who signs in halfway through keeps their seat. Nobody is two people at one table.
    if request and not (role.own or role.is_host) and seat_of(guest_of(request), sides):
        guest = guest_of(request)
        role = role_of(guest, sides, setting)
    if request and battle.watch_token in request.session.get(WATCH_PASSES, ()):
        role = replace(role, may_watch=True)
    return Visit(battle, sides, setting, role, user, guest) if role.may_watch else None


def turn_away(request: HttpRequest, battle_id: int) -> HttpResponseBase:
    if user_of(request):
        raise Http404
    if HtmxDetails(request):
        return HttpResponseClientRefresh()
    page = Battle(pk=battle_id).get_absolute_url()
    if guest_of(request):  # who may have no account to sign in to
        return render(request, "battles/lobby/closed.html", {"next": page}, status=404)
    return redirect_to_login(page)


def for_gatherers(view: View) -> View:
    """Turns view(request, visit, **route) into a view of a route with `battle_id`."""

    @wraps(view)
    def guarded(request: HttpRequest, battle_id: int, **route: Any) -> HttpResponseBase:
        user = user_of(request)
        visit = admit(user, battle_id, request)
        if visit and (user or visit.guest or request.method != "POST"):
            route_name = request.resolver_match.view_name if request.resolver_match else ""
            if visit.battle.is_online and route_name.startswith(("table", "melee")):
                return redirect("match", battle_id)  # it has no table and no lobby
            return view(request, visit, **route)
        return turn_away(request, battle_id)

    return guarded


def for_watchers(view: View) -> View:
    """As `for_gatherers`, but a game that has not started has only its lobby."""

    @for_gatherers
    @wraps(view)
    def guarded(request: HttpRequest, visit: Visit, **route: Any) -> HttpResponseBase:
        if visit.battle.is_gathering:
            return redirect("table_lobby", visit.battle.pk)
        return view(request, visit, **route)

    return guarded


def for_organised(view: View) -> View:
    """As `for_watchers`, but a game with no campaign is played and settled at its table."""

    @for_watchers
    @wraps(view)
    def guarded(request: HttpRequest, visit: Visit, **route: Any) -> HttpResponseBase:
        if not visit.battle.organiser:
            return redirect("match" if visit.battle.is_online else "table", visit.battle.pk)
        return view(request, visit, **route)

    return guarded
