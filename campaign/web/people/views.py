"""Seats, members and invitations; before the start, also the list of what is left to do."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import count
from typing import Any

import segno
from django import forms
from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import path
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods
from django_htmx.http import HttpResponseClientRefresh

from campaign.models import Campaign, Invitation, Player
from campaign.models.campaigns import MAX_PLAYERS
from campaign.people import invitations, latecomers, members, seats
from campaign.people.invitations import Role
from campaign.state.map_rows import atlas_of
from campaign.state.position import Position
from campaign.visibility.access import Viewer, for_arbiters
from campaign.web.campaign_map.views import problem_words
from campaign.web.people.forms import InviteForm, RoleForm, SeatForm
from campaign.web.teams.rosters import rosters_of
from rulesets.island.state import FACTIONS
from supplyline import site
from supplyline.accounts.models import User
from supplyline.mail.allowance import may_write_to_strangers
from supplyline.refusal import RefusalShown


@dataclass(frozen=True)
class Offered:
    invitation: Invitation

    @property
    def url(self) -> str:
        return site.absolute(invitations.path_of(self.invitation))

    def qr_code(self) -> str:
        # Dark on white in either theme, or cameras cannot read it.
        return segno.make_qr(self.url).svg_data_uri(scale=5, light="#fff")


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
@for_arbiters
def people(request: HttpRequest, campaign: Campaign, viewer: Viewer) -> HttpResponse:
    if request.method == "GET" and "version" in request.GET:  # the checklist, as people join
        if campaign.status != Campaign.Status.MUSTERING:
            return HttpResponseClientRefresh()
        if request.GET["version"] == str(campaign.version):
            return HttpResponse(status=204)
    sent = request.POST.get("do", "")
    data = {sent: request.POST}
    zones = _landing_zones(campaign)
    page: dict[str, forms.Form] = {
        "invite": InviteForm(campaign, data.get("invite")),
        "link": RoleForm(campaign, data.get("link"), auto_id="link_%s"),
        "seat": SeatForm(
            campaign, data.get("seat"), is_seated=viewer.player is not None, zones=zones
        ),
    }
    form = page.get(sent)
    if request.method == "POST" and (form is None or form.is_valid()):
        if sent not in ACTIONS:
            raise BadRequest
        with RefusalShown(form or request):
            values = form.cleaned_data if form else _target(request.POST)
            messages.success(request, ACTIONS[sent](campaign.pk, viewer.account, values))
            return redirect("people", campaign.pk)
        if form is None:
            return redirect("people", campaign.pk)
    context = {"campaign": campaign, "viewer": viewer, **_roll_call(campaign), **page}
    context["may_email"] = may_write_to_strangers(viewer.account)
    context["has_room"] = bool(zones)
    context["has_errors"] = form is not None
    return render(request, "campaign/people/page.html", context, status=422 if form else 200)


def _landing_zones(campaign: Campaign) -> list[tuple[str, str]]:
    if campaign.status != Campaign.Status.RUNNING:
        return []
    position = Position(campaign)
    named = [(zone, position.atlas.names[zone]) for zone in latecomers.zones_on_offer(position)]
    return sorted(named, key=lambda choice: choice[1])


def _target(data: QueryDict) -> dict[str, Any]:
    """What a row's button is about."""
    try:
        return {
            "seat": forms.SlugField(required=False).clean(data.get("seat")),
            "id": forms.IntegerField(required=False).clean(data.get("id")),
        }
    except forms.ValidationError:
        raise BadRequest from None


def _roll_call(campaign: Campaign) -> dict[str, Any]:
    atlas = atlas_of(campaign) if campaign.system.has_map else None
    room = len(atlas.chart.starts) if atlas and campaign.system.orders else MAX_PLAYERS
    players = list(campaign.players.seated().order_by("pk"))
    roll = {m.user_id: m for m in campaign.members.select_related("user").order_by("pk")}
    waiting = invitations.still_open().filter(campaign=campaign).select_related("seat")
    offers = [Offered(invitation) for invitation in waiting.order_by("-pk")]
    mailed = [offer for offer in offers if offer.invitation.address]
    is_open = campaign.status == Campaign.Status.MUSTERING
    unanswered = sum(offer.invitation.role == Role.PLAYER for offer in mailed)
    seated = {player.user_id for player in players}
    is_one_team = len({player.holder for player in players}) == 1
    return {
        "is_open": is_open,
        "chart": atlas and atlas.chart,
        "problems": problem_words(campaign, len(players)) if atlas and is_open else [],
        "seats": [(player, roll.get(player.user_id or 0)) for player in players],
        "others": [member for user_id, member in roll.items() if user_id not in seated],
        "links": [offer for offer in offers if not offer.invitation.address],
        "players_link": next(
            (o for o in offers if o.invitation.is_reusable and o.invitation.role == Role.PLAYER),
            None,
        ),
        "mailed": mailed,
        "unanswered": unanswered,
        "is_overbooked": unanswered > max(room - len(players), 0),
        "may_start": 2 <= len(players) <= room and not is_one_team,
        "is_one_team": is_one_team,
        "rosters": rosters_of(campaign, players),
        "next_bot": _next_bot(campaign, players),
        "is_loopback": site.is_loopback(),
    }


def _next_bot(campaign: Campaign, players: list[Player]) -> dict[str, str]:
    """Named on the page, so that a double click adds one bot and not two."""
    taken = {player.name.casefold() for player in players}
    factions = FACTIONS if campaign.is_urban_war else ("",)
    names = (_("Bot %(number)d") % {"number": n} for n in count(1))
    return {
        "name": next(name for name in names if name.casefold() not in taken),
        "faction": min(factions, key=[player.faction for player in players].count),
    }


def _invite(campaign_id: int, by: User, data: dict[str, Any]) -> str:
    made = len(invitations.invite(campaign_id=campaign_id, by=by, **data))
    if not made:
        return _("Everyone on that list already has an invitation.")
    return ngettext("%(count)d person is invited.", "%(count)d people are invited.", made) % {
        "count": made
    }


def _link(campaign_id: int, by: User, data: dict[str, Any]) -> str:
    invitations.make_link(campaign_id=campaign_id, role=data["role"], by=by)
    return _("The link is ready, under “Links”.")


def _offer_seat(campaign_id: int, by: User, data: dict[str, Any]) -> str:
    invitations.offer_seat(campaign_id=campaign_id, player_key=data["seat"], by=by)
    return _("The link is ready, under “Links”.")


def _withdraw(campaign_id: int, by: User, data: dict[str, Any]) -> str:
    invitations.withdraw(campaign_id=campaign_id, invitation_id=data["id"], by=by)
    return _("The invitation is withdrawn.")


def _seat(campaign_id: int, by: User, data: dict[str, Any]) -> str:
    seats.add_seat(
        campaign_id=campaign_id,
        name=data["name"],
        faction=data["faction"],
        by=by,
        is_bot=data["kind"] == "bot",
        is_own=data["kind"] == "own",
        zone=data.get("zone", ""),
        team=data.get("team", ""),
    )
    return _("%(name)s has a seat.") % data


def _remove_seat(campaign_id: int, by: User, data: dict[str, Any]) -> str:
    seats.remove_seat(campaign_id=campaign_id, player_key=data["seat"], by=by)
    return _("The seat is removed.")


def _promote(campaign_id: int, by: User, data: dict[str, Any]) -> str:
    members.make_arbiter(campaign_id=campaign_id, member_id=data["id"], by=by)
    return _("The campaign has a new arbiter.")


def _demote(campaign_id: int, by: User, data: dict[str, Any]) -> str:
    members.demote(campaign_id=campaign_id, member_id=data["id"], by=by)
    return _("They are no longer an arbiter.")


def _show_out(campaign_id: int, by: User, data: dict[str, Any]) -> str:
    members.remove_spectator(campaign_id=campaign_id, member_id=data["id"], by=by)
    return _("The spectator is removed. Withdraw any link that would let them back in.")


ACTIONS: dict[str, Callable[[int, User, dict[str, Any]], str]] = {
    "invite": _invite,
    "link": _link,
    "offer_seat": _offer_seat,
    "withdraw": _withdraw,
    "seat": _seat,
    "remove_seat": _remove_seat,
    "promote": _promote,
    "demote": _demote,
    "show_out": _show_out,
}

urlpatterns = [path("campaigns/<int:campaign_id>/people/", people, name="people")]
