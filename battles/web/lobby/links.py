"""The links that let a browser in: to join, to watch, and to take a seat again."""

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from battles.core.roles import Actor, Role
from battles.core.shares import Share
from battles.lobby import seats
from battles.lobby.scenarios import SCENARIOS
from battles.lobby.sight import see_lobby
from battles.models import Battle, Side
from battles.visibility.access import Visit, admit, for_gatherers, let_watch, user_of, welcome_guest
from battles.web.lobby.forms import LobbySeatForm
from battles.web.lobby.views import form_page, posted, require_host, show
from supplyline.refusal import RefusalShown

HOST_COOKIE = "hosts"  # it outlasts the session, so signing out does not make the host a stranger
HOST_COOKIE_SECONDS = 7 * 24 * 60 * 60


@never_cache
@form_page
def join(request: HttpRequest, battle_id: int, token: str) -> HttpResponse:
    battle = _battle(battle_id, "join_token", token)
    if battle.organiser:
        raise Http404
    actor, role = _caller(request, battle_id)
    if role.own:
        return redirect("table_lobby" if battle.is_gathering else "table", battle_id)
    if not battle.is_gathering:
        reason = _("This game has started. If you had a seat, ask the host for it again.")
        return _closed(request, reason, 409)
    user = user_of(request)
    form = LobbySeatForm(battle, user, posted(request), initial={"name": user.name if user else ""})
    with RefusalShown(form if form.is_bound else None) as refusal:
        if not form.is_bound:
            seats.require_room(list(battle.sides.all()))
        elif form.is_valid():
            name, roster = form.cleaned_data["name"], form.roster()
            seats.join(battle_id=battle_id, token=token, by=actor, name=name, roster=roster)
            return redirect("table_lobby", battle_id)
    if refusal.text and not form.is_bound:
        return _closed(request, refusal.text, 409)
    game = {
        "name": battle.place,
        "scenario": SCENARIOS[battle.planned_scenario],
        "points_limit": battle.points_limit,
        "is_metropolis": battle.is_metropolis,
    }
    return show(request, "join", lobby=game, form=form)


@never_cache
@require_safe
def watch(request: HttpRequest, battle_id: int, token: str) -> HttpResponse:
    let_watch(request, _battle(battle_id, "watch_token", token))
    return redirect(reverse("table_lobby", args=[battle_id]) + "?screen")


@never_cache
@form_page
@for_gatherers
def offer_seat(request: HttpRequest, visit: Visit, side_key: str) -> HttpResponse:
    """Only a digest of the link is stored with the seat. The host's session keeps the link."""
    require_host(visit)
    battle_id = visit.battle.pk
    side = next((s for s in visit.sides if s.key == side_key and s.user_id is None), None)
    if side is None:
        raise Http404
    kept = f"seat_link_{side.pk}"
    token = request.session.get(kept, "")
    if request.method == "POST":
        with RefusalShown(request):
            if "withdraw" in request.POST:
                seats.withdraw_offer(battle_id=battle_id, by=visit.actor, side_key=side_key)
            else:
                request.session[kept] = seats.offer_seat(
                    battle_id=battle_id, by=visit.actor, side_key=side_key, token=token
                )
        return redirect(request.path)
    is_live = seats.is_offered_by(side, token)
    link = Share(reverse("table_take_seat", args=[battle_id, token])) if is_live else None
    seat = {"name": side.name, "is_offered": bool(side.handover_digest)}
    response = show(request, "offer", lobby=see_lobby(visit), seat=seat, link=link)
    response.set_cookie(
        HOST_COOKIE,
        str(battle_id),
        max_age=HOST_COOKIE_SECONDS,
        path=visit.battle.get_absolute_url(),
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )
    return response


@never_cache
@form_page
def take_seat(request: HttpRequest, battle_id: int, token: str) -> HttpResponse:
    """Spent by POST, so that a chat app's preview of the link does not spend it."""
    actor, role = _caller(request, battle_id)
    sides = Side.objects.filter(battle__pk=battle_id).select_related("battle")
    side = next((side for side in sides if seats.is_offered_by(side, token)), None)
    if side is None and role.own:
        return redirect("battle", battle_id)
    if side is None:
        reason = _("This link has been used or withdrawn. Ask the host for a new one.")
        return _closed(request, reason, 404)
    is_hosts_browser = role.is_host or request.COOKIES.get(HOST_COOKIE) == str(battle_id)
    if is_hosts_browser or role.own not in (None, side.key):
        return _closed(request, seats.not_for_you(), 403)
    if request.method != "POST":
        return show(request, "take", game=side.battle.place, name=side.name)
    with RefusalShown() as refusal:
        seats.take_seat(battle_id=battle_id, token=token, by=actor)
        return redirect("battle", battle_id)
    return _closed(request, refusal.text, 409)


def _battle(battle_id: int, field: str, token: str) -> Battle:
    battle = Battle.objects.filter(pk=battle_id).first()
    if battle is None or not constant_time_compare(token, getattr(battle, field)):
        raise Http404
    return battle


def _caller(request: HttpRequest, battle_id: int) -> tuple[Actor, Role]:
    """Who this browser already is at the game, or else who it would join as."""
    user = user_of(request)
    visit = admit(user, battle_id, request)
    if visit and visit.guest:
        return visit.guest, visit.role
    return user or welcome_guest(request), visit.role if visit else Role()


def _closed(request: HttpRequest, reason: str, status: int) -> HttpResponse:
    return render(request, "battles/lobby/closed.html", {"reason": reason}, status=status)
