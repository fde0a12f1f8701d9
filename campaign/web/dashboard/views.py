"""The arbiter's dashboard: what the turn waits for, and the hand on its clock."""

from collections import defaultdict
from datetime import datetime, timedelta
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseBase, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.urls import path
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRefresh
from django_htmx.middleware import HtmxDetails

from battles.models import Battle
from campaign.consent.requests import sentence_of
from campaign.models import Campaign, ConsentRequest, Turn
from campaign.reports.game_words import round_name
from campaign.reports.victory import winners_named
from campaign.state.progress import BattleSeen
from campaign.turns import deadlines
from campaign.visibility.access import Viewer, for_arbiters
from campaign.visibility.events import events_seen_by
from campaign.visibility.sight import CampaignSight, TurnSeen, see
from campaign.web.arbiter_pages import button, current_battles, phase_of, versus, while_running
from campaign.web.phase_forms import ExtendForm
from campaign.web.rows import event_rows
from rulesets.systems.book import Book, Game
from rulesets.systems.challenges import challenges_now, would_forfeit
from rulesets.systems.games import unplayed_policy
from rulesets.systems.state import State
from supplyline.phrases import listed, moment
from supplyline.refusal import RefusalShown, Refused

QUICK_DAYS = (1, 3, 7)
# Each state's badge, the most pressing first.
TONES = {"disputed": "error", "open": "warning", "reported": "info", "settled": "success"}


@never_cache
@require_safe
@for_arbiters
def dashboard(request: HttpRequest, campaign: Campaign, viewer: Viewer) -> HttpResponse:
    if campaign.status == Campaign.Status.MUSTERING:
        return redirect("people", campaign.pk)
    if request.GET.get("version") == str(campaign.version):
        return HttpResponse(status=204)
    page = "state" if HtmxDetails(request).target == "desk" else "page"
    return render(request, f"campaign/dashboard/{page}.html", _desk(campaign, viewer, ExtendForm()))


def dashboard_or_reload(request: HttpRequest, campaign_id: int) -> HttpResponseBase:
    """A poll that outlives its session must not swap the sign-in page into the dashboard."""
    response = dashboard(request, campaign_id)
    if HtmxDetails(request) and isinstance(response, HttpResponseRedirect):
        return HttpResponseClientRefresh()
    return response


@button(back_to="dashboard")
def nudge(request: HttpRequest, **who: Any) -> str:
    names = deadlines.nudge_players(**who, **phase_of(request))
    if not names:
        raise Refused(_("Nobody with an account is being waited for."))
    return _("Reminded: %(names)s. Each gets at most one nudge an hour.") % {"names": listed(names)}


@button(back_to="dashboard")
def pause(request: HttpRequest, **who: Any) -> str:
    deadlines.pause(**who)
    return _("The campaign is paused.")


@button(back_to="dashboard")
def resume(request: HttpRequest, **who: Any) -> str:
    deadlines.resume(**who)
    return _("The clock is running again.")


@button(back_to="dashboard")
def resolve_now(request: HttpRequest, **who: Any) -> str:
    deadlines.resolve_now(**who, **phase_of(request))
    return _("You have called time.")


@require_POST
@for_arbiters
@while_running
def extend(request: HttpRequest, campaign: Campaign, viewer: Viewer) -> HttpResponse:
    form = ExtendForm(request.POST)
    if form.is_valid():
        until = form.cleaned_data["until"]
        with RefusalShown(request):
            deadlines.extend(
                campaign_id=campaign.pk, until=until, by=viewer.account, **phase_of(request)
            )
            messages.success(request, _("The deadline is %(when)s.") % {"when": moment(until)})
            return redirect("dashboard", campaign.pk)
    context = _desk(campaign, viewer, form)
    return render(request, "campaign/dashboard/page.html", context, status=422)


@never_cache
@require_safe
@for_arbiters
def confirm_resolve(request: HttpRequest, campaign: Campaign, viewer: Viewer) -> HttpResponse:
    if not campaign.is_ticking:
        return redirect("dashboard", campaign.pk)
    return render(request, "campaign/dashboard/resolve.html", _desk(campaign, viewer, ExtendForm()))


def _desk(campaign: Campaign, viewer: Viewer, form: ExtendForm) -> dict[str, Any]:
    sight = see(campaign, viewer)
    turn = sight.turn
    assert turn is not None
    playing = [seat for seat in sight.seats.values() if not seat.is_out]
    battles = sorted(current_battles(sight), key=lambda battle: list(TONES).index(battle.state))
    to_come = []
    if turn.phase == Turn.Phase.ORDERS and turn.open_orders and sight.awaited:
        later = turn.initiative[turn.initiative.index(sight.awaited[0]) + 1 :]
        to_come = [sight.seats[key] for key in later if not sight.seats[key].is_out]
    unfought = [b for b in battles if b.is_event and b.state == Battle.State.OPEN]
    awaited = [sight.seats[key] for key in sight.awaited]
    states = {battle.state for battle in battles}
    return {
        "campaign": campaign,
        "viewer": viewer,
        "turn": turn,
        "title": _title(campaign, turn),
        **_round(campaign, sight),
        "unsettled": sum(battle.state != Battle.State.SETTLED for battle in battles),
        "deadline": turn.deadline and moment(turn.deadline),
        "awaited": awaited,
        "to_come": to_come,
        "requests": [
            (asked, sentence_of(asked))
            for asked in ConsentRequest.objects.open().filter(campaign=campaign).order_by("pk")
        ],
        "is_left_to_bots": turn.phase == Turn.Phase.ORDERS
        and not awaited
        and all(seat.is_bot or seat.is_covered for seat in playing),
        "missing": listed(seat.name for seat in (*awaited, *to_come) if not seat.is_bot),
        "referees": listed(dict.fromkeys(name for _pk, name in sight.referees)),
        "can_nudge": sight.can_nudge,
        "ordered": [seat for seat in playing if seat.key in sight.ordered],
        "battles": [_battle_row(campaign, battle, sight) for battle in battles],
        "events": event_rows([*turn.announced, *unfought], sight.seats, sight.zone_names),
        "states": states,
        "waits_for_ruling": turn.phase == Turn.Phase.BATTLES
        and bool(sight.referees or "disputed" in states or ("reported" in states and not awaited)),
        "winners": listed(
            winners_named(campaign.system, (s for s in sight.seats.values() if s.has_won))
        ),
        "missed": _missed(campaign, viewer, sight),
        "kept": [s for s in playing if s.is_kept_by_arbiter and campaign.system.keeps_lists],
        "quick": _quick_choices(turn.deadline),
        "form": form,
    }


def _title(campaign: Campaign, turn: TurnSeen) -> str:
    name = round_name(campaign.system, turn.number)
    if campaign.system.orders or turn.phase == Turn.Phase.CHALLENGES:
        return f"{name} · {Turn.Phase(turn.phase).label}"
    return name


def _round(campaign: Campaign, sight: CampaignSight) -> dict[str, Any]:
    """Who has no game in this round, and why."""
    is_fixed = campaign.pace in (Campaign.Pace.CALENDAR, Campaign.Pace.WORD)
    state, seats = sight.state, sight.seats
    if state is None:
        return {"waits_for_close": is_fixed}
    present = state.present()
    busy = {side for g in state.book.games_in(state.round) if g.is_meeting for side in g.sides}
    byes = [key for key in state.still_in() if (state.round, key) in state.book.byes]
    idle = [key for key in present if key not in busy and key not in byes]
    groups = {
        _("Bye"): byes,
        _("Away"): [key for key in state.still_in() if key not in present],
        _("No game"): idle if state.stage in ("challenges", "battles") else [],
    }
    return {
        "waits_for_close": is_fixed or not state.island,
        "sitting_out": [
            (title, [seats[k] for k in keys]) for title, keys in groups.items() if keys
        ],
        "challenges": [
            (seats[each.challenger], seats[each.target])
            for each in challenges_now(state)
            if each.status == "open"
        ],
        "forfeits": listed(seats[c.target].name for c in would_forfeit(campaign.system, state)),
    }


def _if_unplayed(campaign: Campaign, battle: BattleSeen, sight: CampaignSight) -> str:
    """What closing the round now would do to a battle that has no result."""
    assert sight.turn is not None
    state = sight.state or State({}, Book(), sight.turn.number)
    game = state.book.games.get(battle.game) or Game("", state.round, "event", (), zone=battle.zone)
    return unplayed_policy(campaign.system, state, game)


def _battle_row(campaign: Campaign, battle: BattleSeen, sight: CampaignSight) -> dict[str, Any]:
    game = sight.state.book.games.get(battle.game) if sight.state else None
    is_carried = game and sight.turn and game.round < sight.turn.number
    is_unreported = battle.is_scored and battle.state == Battle.State.OPEN
    return {
        "id": battle.id,
        "place": sight.zone_names.get(battle.zone) or versus(sight, battle.sides),
        "zone": battle.zone,
        "round": round_name(campaign.system, game.round) if game and is_carried else "",
        "is_void": battle.is_void,
        "if_unplayed": _if_unplayed(campaign, battle, sight) if battle.state == "open" else "",
        "is_event": battle.is_event,
        "state": battle.state,
        "label": (Battle.SettledBy.TABLE if is_unreported else Battle.State(battle.state)).label,
        "tone": TONES[battle.state],
        "sides": [sight.seats[key] for key in battle.sides],
        "awaits": listed(sight.seats[key].name for key in battle.awaits),
        "winners": listed(sight.seats[key].name for key in battle.winners),
        "stands_at": battle.stands_at and moment(battle.stands_at),
        "is_scored": battle.is_scored,
        "has_date": battle.has_date,
        "is_mine": sight.me is not None and sight.me.key in battle.sides,
        "to_accept": listed(sight.seats[key].name for key in battle.to_accept),
        "referees": listed(name for pk, name in sight.referees if pk == battle.id),
        "is_mine_to_rule": any(d.kind == "rule" and d.battle == battle for d in sight.my_duties),
    }


def _missed(campaign: Campaign, viewer: Viewer, sight: CampaignSight) -> list[dict[str, Any]]:
    turns = defaultdict(list)
    events = events_seen_by(campaign, viewer).filter(kind="missed", turn__is_live=True)
    for data, number in events.values_list("data", "turn__number"):
        turns[data["player"]].append(number)
    worst_first = sorted(turns.items(), key=lambda entry: -len(entry[1]))
    return [
        {"seat": sight.seats[key], "count": len(numbers), "last": numbers[-1]}
        for key, numbers in worst_first
        if key in sight.seats
    ]


def _quick_choices(deadline: datetime | None) -> list[dict[str, Any]]:
    """Added in local time, so that 20:00 stays 20:00 across a clock change."""
    now = timezone.localtime()
    if deadline and deadline > now:
        start = timezone.localtime(deadline)
    else:
        start = now.replace(minute=0, second=0, microsecond=0) + timedelta(hours=1)
    return [
        {
            "days": days,
            "label": ngettext("+%(days)d day", "+%(days)d days", days) % {"days": days},
            "until": start + timedelta(days=days),
        }
        for days in QUICK_DAYS
    ]


urlpatterns = [
    path("campaigns/<int:campaign_id>/desk/", dashboard_or_reload, name="dashboard"),
    path("campaigns/<int:campaign_id>/desk/nudge/", nudge, name="nudge"),
    path("campaigns/<int:campaign_id>/desk/extend/", extend, name="extend"),
    path("campaigns/<int:campaign_id>/desk/pause/", pause, name="pause"),
    path("campaigns/<int:campaign_id>/desk/resume/", resume, name="resume"),
    path("campaigns/<int:campaign_id>/desk/call-time/", confirm_resolve, name="confirm_resolve"),
    path("campaigns/<int:campaign_id>/desk/resolve/", resolve_now, name="resolve_now"),
]
