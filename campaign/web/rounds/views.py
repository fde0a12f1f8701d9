"""What a player does in a round. An arbiter does the same for a seat, by the same routes."""

from typing import Any

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.forms import Form
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from campaign.games import absences, challenging, logged_games, spending
from campaign.models import Campaign
from campaign.reports.game_words import round_name
from campaign.visibility.access import Viewer, for_members
from campaign.visibility.sight import CampaignSight, SeenSeat, see
from campaign.web.rounds.forms import AwayForm, ChallengeForm, LogGameForm, SpendForm
from campaign.web.rounds.sections import acts_of
from supplyline.refusal import RefusalShown, Refused


@never_cache
@require_safe
@for_members
def act_for(
    request: HttpRequest, campaign: Campaign, viewer: Viewer, player_key: str
) -> HttpResponse:
    sight = see(campaign, viewer)
    seat = _seat(sight, viewer, player_key)
    acts = acts_of(campaign, sight, seat)
    context = {"campaign": campaign, "viewer": viewer, "sight": sight, "seat": seat, "acts": acts}
    return render(request, "campaign/rounds/act_for.html", context)


@require_POST
@for_members
def challenge(
    request: HttpRequest, campaign: Campaign, viewer: Viewer, player_key: str
) -> HttpResponse:
    require_say(viewer, player_key)
    with RefusalShown(request):
        data = valid(ChallengeForm(request.POST), _("Choose an opponent first."))
        seat = {"campaign_id": campaign.pk, "turn_id": data["turn"], "player_key": player_key}
        rival, stake, by = data["rival"], data["stake"], viewer.account
        match data["act"]:
            case "challenge":
                challenging.challenge(target=rival, stake=stake, by=by, **seat)
                messages.success(request, _("The challenge is sent."))
            case "accept":
                challenging.accept(challenger=rival, stake=stake, by=by, **seat)
                messages.success(request, _("The challenge is accepted."))
            case "decline":
                challenging.decline(challenger=rival, by=by, **seat)
                messages.success(request, _("The challenge is declined."))
            case "withdraw":
                challenging.withdraw(target=rival, by=by, **seat)
                messages.success(request, _("The challenge is withdrawn."))
    return back_from(campaign, viewer, player_key)


@require_POST
@for_members
def away(request: HttpRequest, campaign: Campaign, viewer: Viewer, player_key: str) -> HttpResponse:
    require_say(viewer, player_key)
    with RefusalShown(request):
        data = valid(AwayForm(request.POST), _("Choose a round first."))
        absences.set_away(
            campaign_id=campaign.pk,
            player_key=player_key,
            number=data["number"],
            is_away=data["away"],
            by=viewer.account,
        )
        if data["away"]:
            told = _("%(round)s: marked as away. Any game that is already made still stands.")
        else:
            told = _("%(round)s: no longer marked as away.")
        messages.success(request, told % {"round": round_name(campaign.system, data["number"])})
    return back_from(campaign, viewer, player_key)


@require_POST
@for_members
def spend(
    request: HttpRequest, campaign: Campaign, viewer: Viewer, player_key: str
) -> HttpResponse:
    require_say(viewer, player_key)
    with RefusalShown(request):
        data = valid(SpendForm(request.POST), _("Give the amount as a whole number."))
        turn_id = data.pop("turn")
        spending.spend(
            campaign_id=campaign.pk,
            turn_id=turn_id,
            player_key=player_key,
            by=viewer.account,
            **data,
        )
        messages.success(request, _("Spent: %(amount)d %(counter)s.") % data)
    if request.POST.get("for_team") and viewer.player:
        return redirect("my_team", campaign.pk)
    return back_from(campaign, viewer, player_key)


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
@for_members
def log_game(
    request: HttpRequest, campaign: Campaign, viewer: Viewer, player_key: str
) -> HttpResponse:
    sight = see(campaign, viewer)
    seat, state, turn = _seat(sight, viewer, player_key), sight.state, sight.turn
    acts = acts_of(campaign, sight, seat)
    if not (state and turn and acts.get("may_log")):
        messages.error(request, _("Games cannot be logged in this round."))
        return back_from(campaign, viewer, player_key)
    rivals = [other for other in state.still_in() if other != player_key]
    form = LogGameForm(
        request.POST.copy() if request.method == "POST" else None,
        key=player_key,
        rivals={other: sight.seats[other].name for other in rivals},
        stakes=acts["places"].stakes_against(rivals) if acts["places"] else [],
        rules=campaign.system.results,
        initial={"turn": turn.id, "seen": state.book.serial},
    )
    if form.is_valid():
        with RefusalShown(form):
            battle = logged_games.log_game(
                campaign_id=campaign.pk,
                turn_id=form.cleaned_data["turn"],
                player_key=player_key,
                opponents=form.opponents,
                outcome=form.outcome,
                seen=form.cleaned_data["seen"],
                stake=form.cleaned_data.get("stake", ""),
                by=viewer.account,
            )
            if battle.is_settled:
                messages.success(request, _("The game is logged, and its result stands."))
            else:
                messages.success(request, _("The game is logged. It counts once it is confirmed."))
            return back_from(campaign, viewer, player_key)
        # They have been told if the round has moved on, and may now send it for the new one.
        form.data = {**form.data.dict(), "turn": turn.id}  # type: ignore[attr-defined]
    context = {"campaign": campaign, "viewer": viewer, "sight": sight, "seat": seat, "form": form}
    status = 422 if form.errors else 200
    return render(request, "campaign/rounds/log_game.html", context, status=status)


def valid(form: Form, otherwise: str) -> dict[str, Any]:
    if not form.is_valid():
        raise Refused(otherwise)
    return form.cleaned_data


def _is_own(viewer: Viewer, player_key: str) -> bool:
    return viewer.player is not None and viewer.player.key == player_key


def require_say(viewer: Viewer, player_key: str) -> None:
    if not (viewer.is_arbiter or _is_own(viewer, player_key)):
        raise PermissionDenied


def _seat(sight: CampaignSight, viewer: Viewer, player_key: str) -> SeenSeat:
    require_say(viewer, player_key)
    if player_key not in sight.seats:
        raise Http404
    return sight.seats[player_key]


def back_from(campaign: Campaign, viewer: Viewer, player_key: str) -> HttpResponse:
    return (
        redirect(campaign)
        if _is_own(viewer, player_key)
        else redirect("act_for", campaign.pk, player_key)
    )


SEAT = "campaigns/<int:campaign_id>/round/<slug:player_key>/"
urlpatterns = [
    path(SEAT, act_for, name="act_for"),
    path(f"{SEAT}challenge/", challenge, name="challenge"),
    path(f"{SEAT}away/", away, name="away"),
    path(f"{SEAT}spend/", spend, name="spend"),
    path(f"{SEAT}log/", log_game, name="log_game"),
]
