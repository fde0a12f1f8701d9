"""The host's pages, and the lobby in which everyone waits."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe
from django_htmx.http import HttpResponseClientRedirect

from battles.editor.steps import Editor
from battles.forces import Force
from battles.lobby import games, seats
from battles.lobby.sight import see_lobby
from battles.models import Side
from battles.visibility.access import Visit, for_gatherers, user_of
from battles.web.lobby.forms import ForceForm, GameForm, LobbySeatForm, StartForm
from supplyline.limits import may_create
from supplyline.refusal import RefusalShown

form_page = require_http_methods(["GET", "HEAD", "POST"])


def posted(request: HttpRequest) -> QueryDict | None:
    return request.POST if request.method == "POST" else None


def show(request: HttpRequest, page: str, **context: object) -> HttpResponse:
    """A POST that gets a page, and not a redirect, was refused."""
    status = 422 if request.method == "POST" else 200
    return render(request, f"battles/lobby/{page}.html", context, status=status)


def require_host(visit: Visit) -> None:
    if visit.battle.organiser or not visit.role.is_host:
        raise PermissionDenied


@never_cache
@form_page
@login_required
def new_game(request: HttpRequest) -> HttpResponse:
    form = GameForm(posted(request))
    if form.is_valid() and (host := user_of(request)) and may_create(request):
        plays = form.cleaned_data.pop("plays")
        battle = games.host_game(by=host, **form.cleaned_data)
        if plays:
            return redirect("table_join", battle.pk, battle.join_token)
        return redirect("table_lobby", battle.pk)
    return show(request, "new", form=form)


@never_cache
@require_safe
@for_gatherers
def lobby(request: HttpRequest, visit: Visit) -> HttpResponse:
    """After the start only the host has a use for it, to give seats again."""
    is_screen = "screen" in request.GET
    if not visit.battle.is_gathering and (is_screen or not visit.role.is_host):
        return redirect(_table_path(request, visit))
    return show(request, "lobby", lobby=see_lobby(visit, is_screen=is_screen), form=StartForm())


@never_cache
@require_safe
@for_gatherers
def poll(request: HttpRequest, visit: Visit) -> HttpResponse:
    if not visit.battle.is_gathering:
        return HttpResponseClientRedirect(_table_path(request, visit))
    if request.GET.get("version") == str(visit.battle.version):
        return HttpResponse(status=204)
    return show(request, "seats", lobby=see_lobby(visit, is_screen="screen" in request.GET))


@never_cache
@require_POST
@for_gatherers
def start(request: HttpRequest, visit: Visit) -> HttpResponse:
    require_host(visit)
    form = StartForm(request.POST)
    if form.is_valid():
        with RefusalShown(form):
            games.start(battle_id=visit.battle.pk, by=visit.actor, **form.cleaned_data)
            return redirect("table", visit.battle.pk)
    return show(request, "lobby", lobby=see_lobby(visit), form=form)


@never_cache
@require_POST
@for_gatherers
def call_off(request: HttpRequest, visit: Visit) -> HttpResponse:
    require_host(visit)
    with RefusalShown(request):
        games.call_off(battle_id=visit.battle.pk, by=visit.actor)
        messages.success(request, _("The game is called off."))
        return redirect("home")
    return redirect("table_lobby", visit.battle.pk)


@never_cache
@form_page
@for_gatherers
def add_seat(request: HttpRequest, visit: Visit) -> HttpResponse:
    require_host(visit)
    form = LobbySeatForm(visit.battle, visit.user, posted(request))
    if form.is_valid():
        name, roster = form.cleaned_data["name"], form.roster()
        with RefusalShown(form):
            seats.add_seat(battle_id=visit.battle.pk, by=visit.actor, name=name, roster=roster)
            return redirect("table_lobby", visit.battle.pk)
    return show(request, "add", lobby=see_lobby(visit), form=form)


@never_cache
@form_page
@for_gatherers
def remove_seat(request: HttpRequest, visit: Visit, side_key: str) -> HttpResponse:
    if side_key != visit.role.own:
        require_host(visit)
    if request.method != "POST":
        name = next((side.name for side in visit.sides if side.key == side_key), None)
        if name is None or not visit.battle.is_gathering:
            return redirect("table_lobby", visit.battle.pk)
        is_own = side_key == visit.role.own
        return show(request, "remove", lobby=see_lobby(visit), name=name, is_own=is_own)
    with RefusalShown(request):
        seats.remove_seat(battle_id=visit.battle.pk, by=visit.actor, side_key=side_key)
        if not visit.role.is_host:
            messages.success(request, _("You have left the game."))
            return redirect("home")
    return redirect("table_lobby", visit.battle.pk)


@never_cache
@form_page
@for_gatherers
def force(request: HttpRequest, visit: Visit, side_key: str) -> HttpResponse:
    side = _played(visit, side_key)
    form = ForceForm(visit.battle, visit.user, posted(request))
    if form.is_valid():
        roster = form.roster()
        with RefusalShown(form):
            seats.bring(battle_id=visit.battle.pk, by=visit.actor, side_key=side_key, roster=roster)
            return redirect("table_lobby", visit.battle.pk)
    seat = {"key": side.key, "name": side.name, "force": side.detachment_force}
    return show(request, "force", lobby=see_lobby(visit), seat=seat, form=form)


@never_cache
@form_page
@for_gatherers
def full_list(request: HttpRequest, visit: Visit, side_key: str) -> HttpResponse:
    side = _played(visit, side_key)
    current = (side.detachment_force or Force()).roster
    editor = Editor(roster=current, limit=visit.battle.points_limit)
    if request.method == "POST" and (roster := editor.submit(request.POST, request.FILES)):
        with RefusalShown(editor.refuse):
            seats.bring(battle_id=visit.battle.pk, by=visit.actor, side_key=side_key, roster=roster)
            return redirect("table_lobby", visit.battle.pk)
    context = {"lobby": see_lobby(visit), "name": side.name, "editor": editor}
    status = 422 if editor.is_faulty else 200
    return render(request, "battles/lobby/list.html", context, status=status)


def _played(visit: Visit, side_key: str) -> Side:
    if visit.battle.organiser:
        raise Http404
    if side_key not in visit.role.acts_for:
        raise PermissionDenied
    return next(side for side in visit.sides if side.key == side_key)


def _table_path(request: HttpRequest, visit: Visit) -> str:
    is_screen = "screen" in request.GET or not (visit.role.own or visit.role.is_host)
    return reverse("table_screen" if is_screen else "table", args=[visit.battle.pk])
