"""Creating a campaign, and starting it."""

from typing import Any, cast

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from campaign.armies import battle_game
from campaign.models import Campaign
from campaign.people import invitations, seats
from campaign.reports.preset_words import CARDS
from campaign.setup import creation, kept_maps, line_up
from campaign.state import map_pictures
from campaign.visibility.access import Viewer, admit, for_arbiters
from campaign.web.battle_game.forms import BattleGameForm
from campaign.web.creation.forms import FirstMapForm
from campaign.web.fields import ask_again, show_as_typed
from campaign.web.options.forms import FirstOptionsForm
from campaign.web.people.forms import PlayingForm
from campaign.web.system_editor.file_form import SystemFileForm
from campaign.web.teams.forms import TeamsForm
from rulesets.systems.conflicts import calendar_conflicts
from rulesets.systems.files import PRESETS, preset, write_system
from rulesets.systems.system import System
from supplyline.accounts.models import User
from supplyline.limits import may_create
from supplyline.refusal import RefusalShown, Refused


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
def new_campaign(request: HttpRequest) -> HttpResponse:
    key = request.GET.get("system", "island" if request.method == "POST" else "")
    if "like" in request.GET:
        return _like_another(request)
    if key == "own":
        return _from_a_file(request)
    if not key:
        return _cards(request)
    if key not in PRESETS:
        raise Http404
    return _details(request, preset(key), CARDS[key].name)


def _cards(request: HttpRequest) -> HttpResponse:
    cards = [
        {
            "key": key,
            **card._asdict(),
            "is_fixed": bool(preset(key).last_round),
            "games_in_all": round(card.games * (card.rounds or 10)),
        }
        for key, card in CARDS.items()
        if key in PRESETS and ("map" not in request.GET or preset(key).has_map)
    ]
    return render(request, "campaign/creation/cards.html", {"cards": cards})


def _like_another(request: HttpRequest) -> HttpResponse:
    number = request.GET["like"]
    admitted = number.isdecimal() and len(number) < 19 and admit(request.user, int(number))
    if not admitted:
        raise Http404
    campaign, _viewer = admitted
    title = _("With the rules of %(campaign)s") % {"campaign": campaign.name}
    return _details(request, campaign.system, title)


def _from_a_file(request: HttpRequest) -> HttpResponse:
    """The page that follows carries the system's text, as a browser does not keep a file."""
    form = SystemFileForm(*((request.POST, request.FILES) if request.method == "POST" else ()))
    if form.is_valid():
        title = form.system.name or _("Your own system")
        return _details(request, form.system, title, write_system(form.system))
    mine = Campaign.objects.filter(members__user=request.user.pk).only("name").order_by("-pk")
    context = {"form": form, "campaigns": mine}
    return render(
        request, "campaign/creation/file.html", context, status=422 if form.errors else 200
    )


def _details(request: HttpRequest, system: System, title: str, text: str = "") -> HttpResponse:
    user = cast(User, request.user)
    is_sent = request.method == "POST" and request.POST.get("do") not in ("nights", "open")
    data, files = (request.POST, request.FILES) if is_sent else (None, None)
    suits_dates = system.has_free_games and not calendar_conflicts(system)
    pace = Campaign.Pace.CALENDAR if suits_dates else Campaign.Pace.NONE
    draft = Campaign(time_zone=user.time_zone, pace=pace, table_game="")
    draft.rules = system.as_data()
    form, game_form = FirstOptionsForm(draft, data), BattleGameForm(data, files)
    page: dict[str, forms.Form] = {"form": form, "game_form": game_form}
    page["playing"] = PlayingForm(data)
    page["teams_form"] = TeamsForm(draft, data)
    map_form = None
    if system.has_map:
        chosen = {"source": "kept", "kept": request.GET["map"]} if "map" in request.GET else {}
        map_form = FirstMapForm(data, files, owner=user, system=system, initial=chosen)
        page["map_form"] = map_form
    if request.POST.get("do") == "nights":
        show_as_typed(request.POST, *page.values())
    if all(each.is_valid() for each in page.values()) and may_create(request):
        with RefusalShown(form):
            return _create(request, system, page, map_form)
    if map_form and map_form.is_valid():
        map_form.ask_for_files_again()
    if game_form.is_valid():
        ask_again(game_form, "pack")
    context = {**page, "system": system, "title": title, "system_text": text}
    return render(request, "campaign/creation/page.html", context, status=422 if is_sent else 200)


def _create(
    request: HttpRequest, system: System, page: dict[str, forms.Form], map_form: FirstMapForm | None
) -> HttpResponse:
    user, playing = cast(User, request.user), page["playing"].cleaned_data
    options: dict[str, Any] = {"time_zone": user.time_zone, **page["form"].cleaned_data}
    picture = map_form and map_form.take_picture()
    try:
        with transaction.atomic():
            chart = map_form.take() if map_form else None
            campaign = creation.create(system=system, chart=chart, by=user, **options)
            by: dict[str, Any] = {"campaign_id": campaign.pk, "by": user}
            battle_game.choose(**by, **page["game_form"].cleaned_data)
            teams_form = cast(TeamsForm, page["teams_form"])
            if teams_form.has_changed() and teams_form.is_sent:
                line_up.set_teams(**by, **teams_form.chosen())
            if playing["plays"]:
                seats.add_seat(**by, name=user.name, faction=playing["faction"], is_own=True)
            invitations.make_link(**by, role=invitations.Role.PLAYER)
            kept = picture and kept_maps.keep(chart=picture, by=user, copied_from=campaign)
    except Refused:
        map_pictures.release(picture.picture if picture else "")
        raise
    if not kept:
        return redirect("people", campaign.pk)
    next_step = _(
        "The campaign is created. Mark the zones of your picture, then give it this map. "
        "Until you do, it has Pierria."
    )
    messages.success(request, next_step)
    return redirect(kept)


@require_POST
@for_arbiters
def start_campaign(request: HttpRequest, campaign: Campaign, viewer: Viewer) -> HttpResponse:
    with RefusalShown() as refusal:
        creation.start(campaign_id=campaign.pk, by=viewer.account)
        landed = _("Everyone has landed, and turn 1 is open.")
        messages.success(request, landed if campaign.system.orders else _("Round 1 is open."))
    if refusal.text:
        campaign.refresh_from_db(fields=["status"])
        if campaign.status == Campaign.Status.MUSTERING:
            messages.error(request, refusal.text)
            return redirect("people", campaign.pk)
    return redirect(campaign)


urlpatterns = [
    path("campaigns/new/", new_campaign, name="new_campaign"),
    path("campaigns/<int:campaign_id>/start/", start_campaign, name="start_campaign"),
]
