"""The sequence after a game: one page, a step at a time."""

from typing import Any

from django import forms
from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import path
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from battles.core.model_words import own_words
from campaign.games import spending
from campaign.games.after_game import AfterGameOf
from campaign.models import Campaign, Contest
from campaign.reports.debrief import Debrief
from campaign.reports.game_words import round_name
from campaign.reports.teams import rivals_named
from campaign.state.locking import latest_turn
from campaign.state.position import Position
from campaign.visibility.access import Viewer, for_members
from campaign.web.units.forms import MeritsForm, PurchaseForm, RealDiceForm, WhoFellForm
from rulesets.systems.counters import Spent
from rulesets.systems.state import State
from rulesets.systems.units import outing_of
from supplyline.phrases import listed
from supplyline.refusal import RefusalShown

ROLLED_IN = {"rolls": "casualty", "ranks": "rank"}


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
@for_members
def after_game(
    request: HttpRequest, campaign: Campaign, viewer: Viewer, player_key: str, game_key: str
) -> HttpResponse:
    if not (viewer.is_arbiter or (viewer.player and viewer.player.key == player_key)):
        raise PermissionDenied
    position = Position(campaign)
    game = position.book.games.get(game_key)
    if game is None or player_key not in game.sides or player_key not in position.players:
        raise Http404
    context: dict[str, Any] = {
        "campaign": campaign,
        "viewer": viewer,
        "seat": position.players[player_key],
        "rivals": listed(rivals_named(position.players, player_key, game.sides)),
        "round": round_name(campaign.system, game.round),
    }
    outing = outing_of(position.book, game_key, player_key)
    if outing is None or campaign.system.units is None:
        rows = Contest.objects.filter(turn__campaign=campaign, turn__is_live=True, game=game_key)
        contest = rows.select_related("battle").order_by("pk").last()
        is_coming = bool(game.status == "open" and contest and contest.battle.is_settled)
        context |= {"game": game, "is_coming": is_coming, "contest": contest}
        context["is_friendly"] = player_key in game.verdict.friendly_for
        return render(request, "campaign/units/no_sequence.html", context)
    debrief = Debrief(campaign.system, position.book, outing)
    step, is_post = request.GET.get("step"), request.method == "POST"
    if step not in debrief.reached:
        if not debrief.is_finished:
            return redirect(f"{request.path}?step={debrief.resumes_at}")
        step = "spending"
    form = _form(step, debrief, position, request.POST if _has_answers(request) else None)
    if is_post and (answer := _send(request, position, viewer, debrief, step, form)):
        return answer
    steps = list(debrief.steps)
    context |= {
        "debrief": debrief,
        "step": step,
        "title": debrief.steps[step],
        "next": next(iter(steps[steps.index(step) + 1 :]), ""),
        "form": form,
        "rolls": {name: debrief.rolls(when) for name, when in ROLLED_IN.items()},
        "is_rolling": step in ROLLED_IN
        and debrief.due(ROLLED_IN[step])
        and not (form and form.fields),
        "spent": _spent_since(position, player_key, game_key),
        "has_demand_tables": bool(campaign.system.tables_for("demand")),
    }
    return render(
        request, "campaign/units/after_game.html", context, status=422 if is_post else 200
    )


def _has_answers(request: HttpRequest) -> bool:
    """A purchase that is typed is made, even if the button was Finish."""
    if request.POST.get("do") == "finish":
        return bool(request.POST.get("amount") or request.POST.get("note"))
    return request.method == "POST"


def _form(
    step: str, debrief: Debrief, position: Position, data: QueryDict | None
) -> forms.Form | None:
    if step in ROLLED_IN:
        return RealDiceForm(debrief, debrief.for_real_dice(ROLLED_IN[step]), data)
    if step == "fell":
        return WhoFellForm(debrief, data)
    if step == "experience":
        return MeritsForm(debrief, data)
    if step == "income" or not debrief.purses:
        return None
    seen = len(spending.spendings(State({}, position.book), debrief.outing.player))
    return PurchaseForm(debrief, data, initial={"seen": seen})


def _send(
    request: HttpRequest,
    position: Position,
    viewer: Viewer,
    debrief: Debrief,
    step: str,
    form: forms.Form | None,
) -> HttpResponse | None:
    """None if the form has a fault to show. Any other refusal goes with the step as it now is."""
    campaign, outing, do = position.campaign, debrief.outing, request.POST.get("do", "send")
    if _has_answers(request) and not (form and form.is_valid()):
        return None
    who: dict[str, Any] = {"campaign_id": campaign.pk, "by": viewer.account}
    after = AfterGameOf(player=outing.player, game=outing.game, **who)
    steps, shown = list(debrief.steps), step
    is_purchase = isinstance(form, PurchaseForm) and form.is_bound
    with RefusalShown(form if is_purchase else request) as refusal:
        if form and is_purchase:
            turn = latest_turn(campaign)
            turn_id = turn.pk if turn else 0  # a purchase is the same in any round
            spending.spend(turn_id=turn_id, player_key=outing.player, **form.cleaned_data, **who)
        elif isinstance(form, RealDiceForm):
            if form.is_bound and form.totals:
                after.enter_real_dice(form.totals)
            if do == "leave":
                after.leave_dice()
            elif not form.calls:
                messages.info(
                    request, _("That roll has been made already, so nothing was changed.")
                )
        elif do == "send":
            if isinstance(form, WhoFellForm):
                after.say_who_fell(form.who("fell"), form.who("out"))
            elif isinstance(form, MeritsForm):
                after.add_merits(form.gains)
            shown = steps[steps.index(step) + 1]
        if do == "finish":
            after.finish()
            messages.success(request, _("That game is written up."))
            return redirect(campaign)
    return None if is_purchase and refusal.text else redirect(f"{request.path}?step={shown}")


def _spent_since(position: Position, player: str, game: str) -> list[tuple[int, str, str]]:
    postings = list(position.book.ledger.items())
    since = next(n for n, (cause, _posting) in enumerate(postings) if cause == game)
    causes = (posting.cause for _cause, posting in postings[since:])
    return [
        (-each.amount, own_words(each.counter), each.note)
        for each in causes
        if isinstance(each, Spent) and each.player == player
    ]


urlpatterns = [
    path(
        "campaigns/<int:campaign_id>/after/<slug:player_key>/<str:game_key>/",
        after_game,
        name="after_game",
    )
]
