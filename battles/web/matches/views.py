"""The pages round a match: choosing one, a host's packs, and the links that let others in."""

from typing import Any, NamedTuple, cast
from urllib.parse import urlencode

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.crypto import constant_time_compare
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from battles.hexes import hosting, packs
from battles.hexes.presence import Presence, matches, present
from battles.hexes.wording import word
from battles.models import Match, Pack
from battles.visibility.access import guest_of, let_watch, user_of, welcome_guest
from battles.visibility.match_access import for_match, no_such_game
from battles.web.board.goal import goal_of
from battles.web.lobby.views import form_page, posted
from battles.web.matches.forms import JoinMatchForm, MatchForm, PackForm
from rulesets.games import KEYS, game_of
from rulesets.hexes.actions import SideKey
from rulesets.hexes.contract import ContentError, Json, Listing
from rulesets.hexes.views import Focus
from supplyline.limits import may_create
from supplyline.refusal import RefusalShown


class Shelf(NamedTuple):
    """A game's house pack, or one of the host's own."""

    game: str
    data: Json
    pack: Pack | None = None

    @property
    def title(self) -> str:
        return word(game_of(self.game).name)

    @property
    def query(self) -> str:
        return urlencode({"game": self.game, **({"pack": self.pack.pk} if self.pack else {})})

    @property
    def listings(self) -> list[Listing]:
        try:
            return list(game_of(self.game).scenarios(self.data))
        except ContentError:  # a later release asks more of a pack; it can still be downloaded
            return []

    @property
    def scenarios(self) -> list[dict[str, str]]:
        return [_told(listing) for listing in self.listings]


@never_cache
@form_page
@login_required
def new_match(request: HttpRequest) -> HttpResponse:
    if "scenario" in request.GET:
        return _set_up(request)
    user = user_of(request)
    form = PackForm(request.POST, request.FILES) if request.method == "POST" else PackForm()
    if form.is_valid() and user:
        file = form.cleaned_data["file"]
        with RefusalShown(form, "file"):
            packs.keep(file_name=file.name, data=packs.read_pack(file), by=user)
            messages.success(request, _("Your pack is saved, and its scenarios are listed below."))
            return redirect("new_match")
    shelves = [Shelf(key, game_of(key).house_pack()) for key in KEYS]
    shelves += [Shelf(p.game, p.data, p) for p in Pack.objects.filter(owner=user, game__in=KEYS)]
    return _show(request, "choose", shelves=shelves, form=form, most_kb=packs.MOST_KB)


def _set_up(request: HttpRequest) -> HttpResponse:
    shelf = _shelf(request)
    listing = next((each for each in shelf.listings if each.key == request.GET["scenario"]), None)
    if listing is None:
        raise Http404
    form = MatchForm(listing, posted(request))
    if form.is_valid() and (host := user_of(request)) and may_create(request):
        return redirect(
            hosting.host_match(
                by=host,
                game=shelf.game,
                pack=shelf.data,
                scenario=listing.key,
                pack_name=shelf.pack.name if shelf.pack else "",
                **form.cleaned_data,
            )
        )
    return _show(request, "new", shelf=shelf, scenario=_told(listing), form=form)


@never_cache
@require_safe
@login_required
def download_pack(request: HttpRequest) -> HttpResponse:
    shelf = _shelf(request)
    name = f"{shelf.pack.name if shelf.pack else shelf.game}.json"
    response = HttpResponse(packs.pack_file(shelf.data), content_type="application/json")
    response["Content-Disposition"] = content_disposition_header(True, name) or "attachment"
    return response


@never_cache
@require_POST
@login_required
def delete_pack(request: HttpRequest) -> HttpResponse:
    if pack := _shelf(request).pack:
        pack.delete()
        messages.success(request, _("The pack is deleted. Games that began with it go on."))
    return redirect("new_match")


@never_cache
@form_page
def join(request: HttpRequest, battle_id: int, token: str) -> HttpResponse:
    """Claimed by POST, so that a chat app's preview of the link does not claim it."""
    match, user = _linked(battle_id, "join_token", token), user_of(request)
    if match is None:
        return no_such_game(request)
    if any(present(match, who).role.own for who in (user, guest_of(request))):
        return redirect(match)
    if not match.invited:
        reason = {"reason": hosting.seat_is_taken()}
        return render(request, "battles/lobby/closed.html", reason, status=409)
    actor = user or welcome_guest(request)
    data: Any = posted(request)
    form = JoinMatchForm(data, initial={"name": user.name if user else ""})
    if form.is_valid():
        with RefusalShown(form):
            hosting.join(match_id=match.pk, token=token, by=actor, **form.cleaned_data)
            return redirect(match)
    host, seat = sorted(match.sides.values(), key=lambda side: side.key == match.invited)
    offer = {"game": word(match.rules.name), "place": match.battle.place, "host": host.name}
    ends = match.time_limit and match.battle.opened_at + match.time_limit
    limit = ends and (match.battle.opened_at, ends)
    view = match.rules.view(match.position, cast(SideKey, match.invited), Focus())
    goal = goal_of(match, view)
    return _show(request, "join", form=form, seat=seat.name, limit=limit, goal=goal, **offer)


@never_cache
@require_safe
def watch(request: HttpRequest, battle_id: int, token: str) -> HttpResponse:
    match = _linked(battle_id, "watch_token", token)
    if match is None:
        return no_such_game(request)
    let_watch(request, match.battle)
    return redirect(match)


@never_cache
@require_POST
@for_match
def call_off(request: HttpRequest, presence: Presence) -> HttpResponse:
    if presence.actor is None or presence.match.battle.organiser or not presence.role.is_host:
        raise Http404
    with RefusalShown(request):
        hosting.call_off(match_id=presence.match.pk, by=presence.actor)
        messages.success(request, _("The game is called off."))
        return redirect("home")
    return redirect(presence.match)


def _shelf(request: HttpRequest) -> Shelf:
    game, pack_id = request.GET.get("game", KEYS[0]), request.GET.get("pack", "")
    if game not in KEYS or (pack_id and not (pack_id.isdecimal() and len(pack_id) < 19)):
        raise Http404
    if not pack_id:
        return Shelf(game, game_of(game).house_pack())
    pack = get_object_or_404(Pack, pk=int(pack_id), game=game, owner=user_of(request))
    return Shelf(game, pack.data, pack)


def _told(listing: Listing) -> dict[str, str]:
    texts = {"name": listing.name, "story": listing.story, "goal": listing.goal}
    return {"key": listing.key, **{name: word(text) for name, text in texts.items()}}


def _linked(battle_id: int, field: str, token: str) -> Match | None:
    match = matches().filter(battle__pk=battle_id, battle__organiser="").first()
    return match if match and constant_time_compare(token, getattr(match.battle, field)) else None


def _show(request: HttpRequest, page: str, **context: object) -> HttpResponse:
    status = 422 if request.method == "POST" else 200
    return render(request, f"battles/matches/{page}.html", context, status=status)
