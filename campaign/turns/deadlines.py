"""A turn's clock, and the arbiter's hand on it: extend, pause, nudge, resolve now."""

from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from battles.models import Battle, Side
from campaign.models import Campaign, Turn
from campaign.notifications import turn_notices
from campaign.state.book import book_of
from campaign.state.locking import (
    call_worker,
    latest_turn,
    lock_as_arbiter,
    log,
    touch,
    turn_in_phase,
)
from campaign.state.own_case import OwnCase, require_consent
from campaign.state.position import Position
from campaign.state.schedule import LEAST_NOTICE, deadline_for, games_due, night_after, reminder_for
from supplyline.accounts.models import User
from supplyline.refusal import Refused

LONGEST_EXTENSION = timedelta(days=366)


@transaction.atomic
def extend(*, campaign_id: int, turn_id: int, phase: str, until: datetime, by: User) -> None:
    """It takes a moment and not a span, so that a double click extends once."""
    campaign = lock_as_arbiter(campaign_id, by)
    turn = turn_in_phase(campaign, turn_id, phase)
    now = timezone.now()
    if not now < until <= now + LONGEST_EXTENSION:
        raise Refused(_("Choose a deadline in the future, and within a year."))
    if until == turn.deadline:
        return
    if until < (turn.deadline or now + LEAST_NOTICE):
        arguments = {"turn_id": turn_id, "phase": phase, "until": until.isoformat()}
        facts = {"deadline": until.isoformat()}
        require_consent(campaign, by, OwnCase("deadline", arguments, facts, turn=turn))
    turn.is_called = False
    move_deadline(turn, until, now)
    log(campaign, "deadline_moved", by=by, deadline=until.isoformat())
    turn_notices.clock_changed(campaign, turn, "moved")


@transaction.atomic
def pause(*, campaign_id: int, by: User) -> None:
    """Players may still order and report; nothing resolves."""
    campaign = lock_as_arbiter(campaign_id, by)
    turn = _turn_in_play(campaign)
    if campaign.paused_at:
        return
    campaign.paused_at = timezone.now()
    touch(campaign, "paused_at")
    turn_notices.withdraw_reminders(campaign)
    log(campaign, "paused", by=by)
    turn_notices.clock_changed(campaign, turn, "paused")


@transaction.atomic
def resume(*, campaign_id: int, by: User) -> None:
    """Ends a pause, or tries again a campaign that was set aside. No time is lost to either."""
    campaign = lock_as_arbiter(campaign_id, by)
    turn = _turn_in_play(campaign)
    stopped = stopped_at(campaign)
    if stopped is None:
        return
    now = timezone.now()
    if turn.deadline and turn.deadline > stopped:
        is_weekly = campaign.pace in (Campaign.Pace.WEEKLY, Campaign.Pace.MONTHLY)
        if turn.night and turn.phase != Turn.Phase.RETREATS:
            until = turn.deadline
            if until <= now:  # the round takes the next night, unless its own is still to come
                place_on_calendar(campaign, turn, now)
                until = deadline_for(campaign, turn, now) or now
        elif is_weekly and turn.phase == Turn.Phase.ORDERS:
            until = max(turn.deadline, deadline_for(campaign, turn, now) or now)
        else:
            until = turn.deadline + (now - stopped)
        move_deadline(turn, until, now)
    delay_reports(turn, since=stopped, lost=now - stopped)
    campaign.paused_at = campaign.set_aside_at = None
    touch(campaign, "paused_at", "set_aside_at")
    log(campaign, "resumed", by=by)
    turn_notices.clock_changed(campaign, turn, "resumed")
    call_worker(turn)


@transaction.atomic
def resolve_now(*, campaign_id: int, turn_id: int, phase: str, by: User) -> None:
    """Does what the deadline would do. A worker does the resolving."""
    campaign = lock_as_arbiter(campaign_id, by)
    turn = turn_in_phase(campaign, turn_id, phase)
    if not campaign.is_ticking:
        raise Refused(_("Resume the campaign first."))
    if turn.is_called:
        return
    closing = _unsettled(turn) if turn.phase == Turn.Phase.BATTLES else Battle.objects.none()
    # A disputed game that no order made is carried, and holds nobody up.
    if closing.filter(state=Battle.State.DISPUTED).exclude(contest__zone=None).exists():
        raise Refused(_("A disputed battle must be settled first."))
    if campaign.system.waits_in(turn.number) and closing.filter(state=Battle.State.OPEN):
        raise Refused(_("In this campaign an unplayed battle waits for a ruling. Settle it first."))
    if rivals := _cut_short(campaign, turn, by):
        arguments = {"turn_id": turn_id, "phase": phase}
        case = OwnCase("resolve_now", arguments, {"players": rivals}, rivals, turn)
        require_consent(campaign, by, case)
    turn.is_called = True
    turn.save(update_fields=["is_called"])
    log(campaign, "called", by=by, phase=turn.phase)
    call_worker(turn)


@transaction.atomic
def nudge_players(*, campaign_id: int, turn_id: int, phase: str, by: User) -> list[str]:
    """Reminds whoever is awaited, at most once an hour, and gives their names."""
    campaign = lock_as_arbiter(campaign_id, by)
    turn = turn_in_phase(campaign, turn_id, phase)
    return turn_notices.remind(
        Position(campaign), turn, occasion=f"{timezone.now():%Y%m%d%H}", but=by
    )


def stopped_at(campaign: Campaign) -> datetime | None:
    return min(filter(None, (campaign.paused_at, campaign.set_aside_at)), default=None)


def start_clock(campaign: Campaign, turn: Turn, now: datetime) -> None:
    turn.deadline = deadline_for(campaign, turn, now)
    turn.remind_at = reminder_for(turn.deadline, now)


def stop_clock(turn: Turn, now: datetime) -> None:
    """The time is up, and the turn waits for a ruling."""
    turn.is_called, turn.deadline, turn.remind_at = False, None, None
    save_clock(turn)
    if turn.night:  # the next club night will not wait, so the referees have a day
        slow = _unsettled(turn).filter(stands_at__gt=now + LEAST_NOTICE).exclude(contest__zone=None)
        Battle.objects.filter(pk__in=slow.values("pk")).update(stands_at=now + LEAST_NOTICE)


def place_on_calendar(campaign: Campaign, turn: Turn, now: datetime) -> None:
    last = campaign.turns.filter(is_live=True, number=turn.number - 1).first()
    turn.night = night_after(campaign, last.night if last else None, now)
    turn.save(update_fields=["night"])


def date_battles(turn: Turn) -> None:
    _unsettled(turn).update(deadline=games_due(turn.campaign, turn), version=F("version") + 1)


def move_deadline(turn: Turn, until: datetime, now: datetime) -> None:
    turn.deadline, turn.remind_at = until, reminder_for(until, now)
    save_clock(turn)


def save_clock(turn: Turn) -> None:
    turn.save(update_fields=["deadline", "remind_at", "is_called"])
    if turn.campaign.system.has_games_in(turn.phase):
        date_battles(turn)
    turn_notices.withdraw_reminders(turn.campaign)


def delay_reports(turn: Turn, *, since: datetime, lost: timedelta) -> int:
    """Gives back the time in which to dispute a report."""
    pending = _unsettled(turn).filter(stands_at__gt=since)
    return pending.update(stands_at=F("stands_at") + lost, version=F("version") + 1)


def _cut_short(campaign: Campaign, turn: Turn, by: User) -> list[str]:
    """The other people who would lose their say if the phase ended now."""
    others = campaign.players.exclude(user=None).exclude(user=by).order_by("pk")
    if turn.phase == Turn.Phase.ORDERS:
        others = others.filter(key__in=turn.initiative).exclude(orders__turn=turn)
    elif turn.phase == Turn.Phase.RETREATS:
        others = others.filter(retreats__turn=turn, retreats__zone="")
    else:
        sides = Side.objects.filter(battle__in=_unsettled(turn), has_confirmed=False)
        keys = [side.key for side in sides if side.is_fighting and turn.phase == Turn.Phase.BATTLES]
        asked = book_of(campaign).challenges.values()
        keys += [c.target for c in asked if c.round == turn.number and c.status == "open"]
        if campaign.system.has_purchases and turn.phase == Turn.Phase.BATTLES:
            ready = turn.purchase_lists.filter(is_ready=True).values("player")
            keys += others.exclude(pk__in=ready).values_list("key", flat=True)
        others = others.filter(key__in=keys)
    return list(others.values_list("key", flat=True))


def _unsettled(turn: Turn) -> QuerySet[Battle]:
    return Battle.objects.filter(contest__turn=turn).exclude(state=Battle.State.SETTLED)


def _turn_in_play(campaign: Campaign) -> Turn:
    turn = latest_turn(campaign)
    if turn is None or campaign.status != Campaign.Status.RUNNING:
        raise Refused(_("The campaign is not running."))
    return turn
