"""A player's two lists, rebuilding them, and copying them to and from the library."""

from dataclasses import dataclass

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.db.models import F
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import path
from django.utils.datastructures import MultiValueDict
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from battles.core.catalogue import MOST_UNITS
from battles.core.model_words import own_words
from battles.editor.matching import Matches
from battles.editor.steps import Editor
from battles.forces import Force, Roster
from battles.hexes.picker import PickerForm
from battles.library import kept_lists
from battles.library.download import csv_download
from battles.rosters.writing import write_csv
from campaign.armies import battle_game, detachments
from campaign.models import Campaign, Injury, Player
from campaign.state.rule_options import list_limit
from campaign.visibility.access import Viewer, for_members
from campaign.visibility.sight import see_lists
from campaign.web.lists.forms import ListLinkForm
from supplyline.refusal import RefusalShown, Refused


@dataclass(frozen=True)
class SeatList:
    which: str
    force: Force
    limit: int
    frozen: str | None  # why it cannot be rebuilt now
    is_on_the_island: bool

    @property
    def is_garrison(self) -> bool:
        return self.which == "garrison"

    @property
    def title(self) -> str:
        if not self.is_on_the_island:
            return _("List")
        return _("Garrison") if self.is_garrison else _("Detachment")

    @property
    def action(self) -> str:
        if not self.is_on_the_island:
            return _("Change the list") if self.force.models else _("Enter a list")
        if self.is_garrison:
            return _("Rebuild the garrison") if self.force.models else _("Build the garrison")
        return _("Rebuild the detachment") if self.force.models else _("Build the detachment")


@require_safe
@never_cache
@for_members
def detachment(
    request: HttpRequest, campaign: Campaign, viewer: Viewer, player_key: str
) -> HttpResponse:
    return _lists_page(request, campaign, viewer, player_key)


@require_POST
@for_members
def list_link(
    request: HttpRequest, campaign: Campaign, viewer: Viewer, player_key: str
) -> HttpResponse:
    _lists_of(campaign, viewer, player_key)
    form = ListLinkForm(request.POST)
    if form.is_valid():
        with RefusalShown(form):
            detachments.link_list(
                campaign_id=campaign.pk,
                player_key=player_key,
                by=viewer.account,
                **form.cleaned_data,
            )
            messages.success(
                request,
                _("The link is saved.")
                if form.cleaned_data["address"]
                else _("There is no link now."),
            )
            return redirect("detachment", campaign.pk, player_key)
    return _lists_page(request, campaign, viewer, player_key, form)


def _lists_page(
    request: HttpRequest,
    campaign: Campaign,
    viewer: Viewer,
    player_key: str,
    refused: ListLinkForm | None = None,
) -> HttpResponse:
    player, lists = _lists_of(campaign, viewer, player_key)
    on_the_map = campaign.status != Campaign.Status.MUSTERING and player.detachment.zone_id
    is_supplied = player.supply_line.is_supplied and not detachments.has_lost_hq(player)
    injuries = (
        Injury.objects.filter(fighter__player=player, turn__is_live=True)
        .annotate(turn_number=F("turn__number"), number=F("fighter__number"))
        .order_by("-turn_number", "pk")
    )
    context = {
        "campaign": campaign,
        "viewer": viewer,
        "player": player,
        "lists": lists.values(),
        "is_supplied": is_supplied if on_the_map else None,
        "injuries": injuries,
        "link_form": refused or ListLinkForm(initial={"address": player.list_url}),
        "library": [(kept.pk, kept.roster) for kept in kept_lists.lists_of(viewer.account)],
    }
    return render(request, "campaign/lists/page.html", context, status=422 if refused else 200)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@for_members
def rebuild(
    request: HttpRequest, campaign: Campaign, viewer: Viewer, player_key: str, which: str
) -> HttpResponse:
    player, chosen = _list_of(campaign, viewer, player_key, which)
    # A list that froze while it was being typed stays on the page, and is refused on saving.
    if chosen.frozen and request.method != "POST":
        return redirect("detachment", campaign.pk, player.key)
    if campaign.game:
        return _pick(request, campaign, viewer, player, chosen)
    units = None if chosen.is_garrison else campaign.system.units
    editor = Editor(
        roster=chosen.force.roster,
        limit=chosen.limit or None,
        sample=detachments.sample_for(campaign, player, chosen.limit, garrison=chosen.is_garrison),
        basic_troops=chosen.is_garrison and campaign.is_urban_war,
        is_urban_war=campaign.is_urban_war,
        columns=[own_words(name) for name in units.columns] if units else (),
    )
    if request.method != "POST" and "list" in request.GET:
        _preview_from_library(editor, viewer, request.GET["list"])
    if request.method == "POST" and (roster := editor.submit(request.POST, request.FILES)):
        with RefusalShown(editor.refuse):
            return _save(request, viewer, player, chosen, roster)
    context = {
        "campaign": campaign,
        "viewer": viewer,
        "player": player,
        "list": chosen,
        "editor": editor,
        "matches": _matches(request, campaign, player, editor) if units else None,
    }
    status = 422 if editor.is_faulty and request.method == "POST" else 200
    return render(request, "campaign/lists/rebuild.html", context, status=status)


@require_safe
@never_cache
@for_members
def list_csv(
    request: HttpRequest, campaign: Campaign, viewer: Viewer, player_key: str, which: str
) -> HttpResponse:
    player, chosen = _list_of(campaign, viewer, player_key, which)
    return csv_download(
        chosen.force.roster, f"{player.key}-{which}", is_urban_war=campaign.is_urban_war
    )


@require_POST
@for_members
def list_to_library(
    request: HttpRequest, campaign: Campaign, viewer: Viewer, player_key: str, which: str
) -> HttpResponse:
    player, chosen = _list_of(campaign, viewer, player_key, which)
    name = f"{chosen.title} · {player.name} · {campaign.name}"
    with RefusalShown(request):
        kept = kept_lists.keep(roster=chosen.force.roster, name=name, by=viewer.account)
        saved = _("“%(name)s” is in your library, with no wounds and none of the dead.")
        messages.success(request, saved % {"name": kept.name})
    return redirect("detachment", campaign.pk, player.key)


def _pick(
    request: HttpRequest, campaign: Campaign, viewer: Viewer, player: Player, chosen: SeatList
) -> HttpResponse:
    """A hex game's list is picked from its unit types."""
    garrison, roster = chosen.is_garrison, chosen.force.roster
    if "ready-made" in request.GET:
        roster = battle_game.ready_made(campaign, garrison=garrison)
    kinds = battle_game.on_offer(campaign, garrison=garrison)
    picker = PickerForm(kinds, roster, request.POST if request.method == "POST" else None)
    if picker.is_valid():
        with RefusalShown(picker):
            return _save(request, viewer, player, chosen, picker.roster())
    context = {
        "campaign": campaign,
        "viewer": viewer,
        "player": player,
        "list": chosen,
        "picker": picker,
        "total": (picker.roster() if picker.is_bound else roster).points,
        "limit": chosen.limit,
        "most_units": MOST_UNITS,
    }
    status = 422 if picker.is_bound else 200
    return render(request, "campaign/lists/rebuild.html", context, status=status)


def _save(
    request: HttpRequest, viewer: Viewer, player: Player, chosen: SeatList, roster: Roster
) -> HttpResponse:
    detachments.rebuild(
        campaign_id=player.campaign_id,
        player_key=player.key,
        roster=roster,
        garrison=chosen.is_garrison,
        chosen=_who_is_who(request),
        by=viewer.account,
    )
    messages.success(request, _("The list is saved."))
    return redirect("detachment", player.campaign_id, player.key)


def _who_is_who(request: HttpRequest) -> dict[str, str]:
    fields = request.POST.dict().items()
    return {name[6:]: str(value) for name, value in fields if name.startswith("match-")}


def _matches(
    request: HttpRequest, campaign: Campaign, player: Player, editor: Editor
) -> Matches | None:
    roster = editor.force.roster
    if not roster.models:
        return None
    careers = detachments.careers_for(campaign, player)
    try:
        matches = detachments.matches_for(player, careers, roster, _who_is_who(request))
    except Refused:  # saving has said why
        matches = detachments.matches_for(player, careers, roster, None)
    return matches if matches.same or matches.doubtful else None


def _preview_from_library(editor: Editor, viewer: Viewer, list_id: str) -> None:
    """As if the list had been pasted, so it meets every check that a pasted one does."""
    try:
        kept = kept_lists.own_list(viewer.account, int(list_id))
    except ValueError:
        raise Http404 from None
    pasted = QueryDict(mutable=True)
    pasted.update(
        {"action": "preview", "text": write_csv(kept.roster, is_urban_war=editor.is_urban_war)}
    )
    editor.submit(pasted, MultiValueDict())


def _lists_of(campaign: Campaign, viewer: Viewer, key: str) -> tuple[Player, dict[str, SeatList]]:
    seats = campaign.players.seated().select_related("detachment", "supply_line")
    player = get_object_or_404(seats, key=key)
    forces = see_lists(campaign, viewer, player)
    if forces is None:
        raise PermissionDenied
    limits = {
        "detachment": list_limit(campaign, garrison=False),
        "garrison": list_limit(campaign, garrison=True),
    }
    lists = {}
    for (which, limit), force in zip(limits.items(), forces, strict=True):
        frozen = detachments.why_frozen(campaign, player, garrison=which == "garrison")
        if limit or which == "detachment":
            lists[which] = SeatList(which, force, limit, frozen, bool(campaign.system.orders))
    return player, lists


def _list_of(campaign: Campaign, viewer: Viewer, key: str, which: str) -> tuple[Player, SeatList]:
    player, lists = _lists_of(campaign, viewer, key)
    if which not in lists:
        raise Http404
    return player, lists[which]


_SEAT = "campaigns/<int:campaign_id>/players/<slug:player_key>/"
urlpatterns = [
    path(f"{_SEAT}lists/", detachment, name="detachment"),
    path(f"{_SEAT}list-link/", list_link, name="list_link"),
    path(f"{_SEAT}lists/<slug:which>/", rebuild, name="rebuild"),
    path(f"{_SEAT}lists/<slug:which>.csv", list_csv, name="list_csv"),
    path(f"{_SEAT}lists/<slug:which>/keep/", list_to_library, name="list_to_library"),
]
