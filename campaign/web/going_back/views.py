"""The arbiter's pages for going back: to the start of a turn, or to before one result."""

from typing import Any

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import path
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from battles.core.organisers import setting_of
from battles.core.wording import losses, result_words, score_lines, verdict
from battles.models import Battle
from battles.outcome import Outcome
from battles.results.locking import MAX_TEXT
from battles.web.battle.forms import OutcomeForm
from campaign.arbiter import preview, rollback, undo
from campaign.drawing.island import draw
from campaign.models import Campaign, Contest
from campaign.reports.game_words import round_name
from campaign.reports.map_view import position_of
from campaign.state.book import book_of
from campaign.state.locking import latest_turn
from campaign.state.map_rows import atlas_of
from campaign.state.own_case import must_ask
from campaign.visibility.access import Viewer, for_arbiters
from campaign.visibility.sight import seats_on
from campaign.web.arbiter_pages import phase_of
from campaign.web.rows import with_seats
from supplyline.accounts.models import User
from supplyline.phrases import listed
from supplyline.refusal import RefusalShown

TURNS_A_PAGE = 10


class GoingBackForm(forms.Form):
    reason = forms.CharField(
        label=gettext_lazy("Why?"),
        help_text=gettext_lazy("It goes in the log, and in a letter to every player."),
        error_messages={"required": gettext_lazy("Give a reason. Every player will read it.")},
        widget=forms.Textarea(attrs={"rows": 2, "maxlength": MAX_TEXT}),
    )


@never_cache
@require_safe
@for_arbiters
def going_back(request: HttpRequest, campaign: Campaign, viewer: Viewer) -> HttpResponse:
    turns = campaign.turns.filter(is_live=True).order_by("-number")
    page = Paginator(turns, TURNS_A_PAGE).get_page(request.GET.get("page"))
    settled = Contest.objects.filter(turn__in=list(page), battle__state=Battle.State.SETTLED)
    results: dict[int, list[dict[str, Any]]] = {turn.pk: [] for turn in page}
    rows = Contest.objects.filter(turn__campaign=campaign, turn__is_live=True, zone=None)
    latest, games = dict(rows.order_by("pk").values_list("game", "pk")), book_of(campaign).games
    for contest in settled.order_by("pk").prefetch_related("battle__sides"):
        counts = contest.zone_id or (contest.game in games and latest[contest.game] == contest.pk)
        if counts and len(contest.value.fighting) > 1:
            results[contest.turn_id].append(result_row(contest))
    context = {
        "campaign": campaign,
        "viewer": viewer,
        "turns": [(t, round_name(campaign.system, t.number), results[t.pk]) for t in page],
        "turn_page": page,
    }
    return render(request, "campaign/going_back/index.html", context)


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
@for_arbiters
def roll_back(
    request: HttpRequest, campaign: Campaign, viewer: Viewer, turn_id: int
) -> HttpResponse:
    target = get_object_or_404(campaign.turns, pk=turn_id)
    if not target.is_live:
        messages.info(request, _("That turn has already been abandoned. Nothing more was changed."))
        return redirect("dashboard", campaign.pk)
    form = GoingBackForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        who: dict[str, Any] = {"campaign_id": campaign.pk, "by": viewer.account}
        with RefusalShown(form):
            rollback.roll_back(to_turn_id=turn_id, **who, **phase_of(request), **form.cleaned_data)
            done = _("%(round)s is open again, and the players have been told.")
            messages.success(request, done % {"round": round_name(campaign.system, target.number)})
            return redirect("dashboard", campaign.pk)
    context = previewed(campaign, viewer, preview.of_rollback(campaign, target))
    context |= {"target": target, "form": form, "needs_consent": must_ask(campaign, viewer.account)}
    status = 422 if form.is_bound else 200
    return render(request, "campaign/going_back/rollback.html", context, status=status)


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
@for_arbiters
def undo_result(
    request: HttpRequest, campaign: Campaign, viewer: Viewer, battle_id: int
) -> HttpResponse:
    contest = get_object_or_404(Contest, turn__campaign=campaign, battle__pk=battle_id)
    battle, user = contest.battle, viewer.account
    if reason := undo.why_not(contest):
        messages.info(request, reason)
        return redirect(battle)
    data = request.POST if request.method == "POST" else None
    form = GoingBackForm(data)
    right = right_result_form(contest, user, data)
    if form.is_valid() and not (right and right.errors):
        entry = form.cleaned_data
        entry.update(campaign_id=campaign.pk, battle_id=battle_id, by=user)
        with RefusalShown(form):
            outcome = right.outcome() if right and right.is_bound else None
            reopened = undo.undo_result(outcome=outcome, **entry, **phase_of(request))
            messages.success(request, _("The result is undone, and the players have been told."))
            return redirect(reopened)
    context = previewed(campaign, viewer, preview.of_undo(campaign, contest))
    context |= {
        "target": contest.turn,
        "splits": campaign.system.orders and undo.turn_that_splits(campaign, contest),
        "result": result_row(contest),
        "form": form,
        "right": right,
        "needs_consent": undo.is_own_case(campaign, contest, user) and must_ask(campaign, user),
    }
    return render(request, "campaign/going_back/undo.html", context, status=422 if data else 200)


def right_result_form(contest: Contest, user: User, data: QueryDict | None) -> OutcomeForm | None:
    """For a referee, who may settle the battle again as they undo it."""
    battle, sides = contest.battle, list(contest.battle.sides.all())
    if user not in setting_of(battle).referees:
        return None
    for side in sides:
        side.has_conceded = False  # a concession is undone with the result
    right = OutcomeForm(battle, sides, data, start_from=battle.outcome)
    if data is None or data.get("do") == "enter":
        return right
    if "winner" in data and "asked" not in data and right.has_changed():
        # The other button would throw the choice away, so it has to be pressed again.
        right.add_error(
            None,
            _(
                "You have changed the result. Enter it with the button below, or press the first "
                "button again to reopen the battle without it."
            ),
        )
        return right
    return OutcomeForm(battle, sides, start_from=battle.outcome)


def result_row(contest: Contest, outcome: Outcome | None = None) -> dict[str, Any]:
    battle, is_proposed = contest.battle, outcome is not None
    outcome, sides = outcome or battle.outcome, list(battle.sides.all())
    assert outcome is not None
    return {
        "battle": battle,
        "is_event": contest.is_event,
        "verdict": verdict(outcome.winner, outcome.allies, sides)
        if is_proposed
        else result_words(outcome, battle, sides),
        "scores": score_lines(outcome, battle, sides),
        "losses": losses(outcome, battle, sides),
    }


def previewed(campaign: Campaign, viewer: Viewer, seen: preview.Preview) -> dict[str, Any]:
    seats = seats_on(seen.layout, list(campaign.players.order_by("pk")))
    return {
        "campaign": campaign,
        "viewer": viewer,
        "turn": latest_turn(campaign),
        "preview": seen,
        "lost_turns": listed(str(number) for number in seen.turns),
        "models": with_seats(seen.models, seats),
        "rulings": with_seats(seen.rulings, seats),
        "results": with_seats(seen.results, seats),
        "map": campaign.system.orders
        and draw(atlas_of(campaign).chart, position_of(seen.layout, seats, [], [])),
    }


urlpatterns = [
    path("campaigns/<int:campaign_id>/undo/", going_back, name="going_back"),
    path("campaigns/<int:campaign_id>/undo/turns/<int:turn_id>/", roll_back, name="roll_back"),
    path("campaigns/<int:campaign_id>/undo/battles/<int:battle_id>/", undo_result, name="undo"),
]
