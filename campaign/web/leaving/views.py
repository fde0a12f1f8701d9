"""A member's own place in a campaign, and the arbiter's page for one seat."""

from typing import Any

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import path
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from campaign.models import Campaign, Player
from campaign.people import cover, leaving, members, seat_names
from campaign.setup import deletion
from campaign.state.locking import latest_turn
from campaign.visibility.access import Viewer, for_arbiters, for_members
from campaign.web.leaving.forms import DeleteForm, FateForm, HeirForm, SeatNameForm
from supplyline.refusal import RefusalShown


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
@for_members
def my_place(request: HttpRequest, campaign: Campaign, viewer: Viewer) -> HttpResponse:
    me, sent = viewer.account, request.POST.get("do", "")
    player = campaign.players.filter(user=me).first()
    data = {sent: request.POST}
    forms: dict[str, Any] = {
        "leave": _fate_form(campaign, viewer, player, data.get("leave")),
        "rename": SeatNameForm(player, data.get("rename")),
        "hand_over": HeirForm(campaign, me, data.get("hand_over")),
        "delete": DeleteForm(campaign, data.get("delete")),
    }
    form = forms.get(sent)
    if sent == "rename" and player and _is_renamed(request, viewer, player, forms["rename"]):
        return redirect("my_place", campaign.pk)
    if request.method == "POST" and (form is None or form.is_valid()):
        with RefusalShown(request):
            messages.success(request, _act(sent, campaign, viewer, form))
        is_member = Campaign.objects.filter(pk=campaign.pk, members__user=me).exists()
        return redirect("my_place", campaign.pk) if is_member else redirect("home")
    context = {
        "campaign": campaign,
        "viewer": viewer,
        "player": player,
        "is_sole": members.is_sole_arbiter(campaign, me),
        **forms,
    }
    return render(request, "campaign/leaving/place.html", context, status=422 if form else 200)


def _act(what: str, campaign: Campaign, viewer: Viewer, form: Any) -> str:
    mine: dict[str, Any] = {"campaign_id": campaign.pk, "by": viewer.account}
    match what:
        case "cover" | "uncover":
            key = viewer.player.key if viewer.player else ""
            cover.set_cover(player_key=key, is_covered=what == "cover", **mine)
            return _("A bot is covering for you.") if what == "cover" else _("Welcome back.")
        case "leave":
            leaving.leave(**form.choices(), **mine)
            return _("You have left your seat.")
        case "hand_over":
            members.hand_over(member_id=form.cleaned_data["heir"], **mine)
            return _("The campaign is handed over.")
        case "step_down":
            members.step_down(**mine)
            return _("You are no longer an arbiter.")
        case "stop_watching":
            members.stop_watching(**mine)
            return _("You no longer watch %(campaign)s.") % {"campaign": campaign.name}
        case "delete":
            deletion.delete_campaign(**mine)
            return _("%(campaign)s is deleted.") % {"campaign": campaign.name}
    raise BadRequest


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
@for_arbiters
def seat_page(request: HttpRequest, campaign: Campaign, viewer: Viewer, key: str) -> HttpResponse:
    player = get_object_or_404(campaign.players.seated(), key=key)
    sent = request.POST.get("do", "")
    form = _fate_form(campaign, viewer, player, request.POST if sent == "remove" else None)
    rename = SeatNameForm(player, request.POST if sent == "rename" else None)
    if sent == "rename":
        if _is_renamed(request, viewer, player, rename):
            return redirect("people", campaign.pk)
    elif request.method == "POST" and sent not in ("cover", "uncover", "remove"):
        raise BadRequest
    elif request.method == "POST" and (sent != "remove" or form.is_valid()):
        seat: dict[str, Any] = {"campaign_id": campaign.pk, "player_key": key, "by": viewer.account}
        with RefusalShown(request):
            if sent == "remove":
                leaving.remove(**form.choices(), **seat)
            else:
                cover.set_cover(is_covered=sent == "cover", **seat)
            if sent == "remove" and form.cleaned_data["fate"] == leaving.Fate.KEPT:
                messages.success(request, _("The link is ready, under “Links”."))
            else:
                messages.success(request, _("The seat is changed, and the log says so."))
            return redirect("people", campaign.pk)
    context = {"campaign": campaign, "viewer": viewer, "player": player, "form": form}
    context["rename"] = rename
    return render(request, "campaign/leaving/seat.html", context, status=422 if sent else 200)


def _is_renamed(request: HttpRequest, viewer: Viewer, player: Player, form: SeatNameForm) -> bool:
    """A refusal goes on the form, so that the typed name is kept."""
    if not form.is_valid():
        return False
    with RefusalShown(form, "name"):
        seat_names.rename(
            campaign_id=player.campaign_id,
            player_key=player.key,
            by=viewer.account,
            **form.cleaned_data,
        )
        messages.success(request, _("The seat is renamed."))
        return True
    return False


def _fate_form(campaign: Campaign, viewer: Viewer, player: Player | None, data: Any) -> FateForm:
    return FateForm(
        data,
        campaign,
        is_arbiter=viewer.is_arbiter,
        has_order=player is not None and leaving.has_saved_order(latest_turn(campaign), player),
    )


urlpatterns = [
    path("campaigns/<int:campaign_id>/you/", my_place, name="my_place"),
    path("campaigns/<int:campaign_id>/people/<slug:key>/", seat_page, name="seat"),
]
