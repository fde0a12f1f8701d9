"""The site's clock: which campaigns are due, and what an outage costs the players (nothing)."""

from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from battles.models import Battle
from campaign import chasing, deadlines, notices
from campaign.models import Campaign, Heartbeat, Turn
from campaign.writing import latest_turn, lock_campaign, log

GAP = timedelta(minutes=5)
BEAT = timedelta(seconds=5)
# A deadline further off than this after an outage has left the players time enough.
HORIZON = timedelta(days=1)


def tick() -> None:
    """Every turn task calls this first: so a backlog is no gap, and no task gets ahead of one."""
    if not Heartbeat.objects.filter(pk=1, at__gt=timezone.now() - BEAT).exists():
        _beat()


def due_campaigns() -> list[int]:
    now = timezone.now()
    unsettled = _unsettled_battles()
    has_time_left = Q(state=Battle.State.DISPUTED, deadline__gt=now)
    due = (
        Q(needs_worker=True)
        | Q(deadline__lte=now)
        | Q(remind_at__lte=now)
        | (Q(phase=Turn.Phase.BATTLES) & ~Exists(unsettled))
        | Exists(unsettled.filter(stands_at__lte=now).exclude(has_time_left))
        | Exists(chasing.due(now).filter(contest__turn=OuterRef("pk")))
    )
    return list(turns_in_play().filter(due).values_list("campaign_id", flat=True))


@transaction.atomic
def _beat() -> None:
    beat, _new = Heartbeat.objects.select_for_update().get_or_create(
        pk=1, defaults={"at": timezone.now}
    )
    now = timezone.now()
    if now - beat.at > GAP:
        span = (beat.at, now + min(now - beat.at, HORIZON))
        hit = Q(deadline__range=span) | Exists(_unsettled_battles().filter(stands_at__range=span))
        turns = turns_in_play().filter(hit).order_by("campaign_id")
        for campaign_id in turns.values_list("campaign_id", flat=True):
            _give_time_back(campaign_id, beat.at, now)
    beat.at = timezone.now()
    beat.save()


def _give_time_back(campaign_id: int, since: datetime, now: datetime) -> None:
    campaign = lock_campaign(campaign_id)
    turn = latest_turn(campaign)
    if turn is None or not campaign.is_ticking:
        return
    lost = now - max(since, turn.opened_at)
    if turn.deadline and since <= turn.deadline <= now + min(lost, HORIZON):
        deadlines.move_deadline(turn, turn.deadline + lost, now)
    deadlines.delay_reports(turn, since=since, lost=lost)
    deadline = turn.deadline and turn.deadline.isoformat()
    log(campaign, "outage", minutes=round(lost.total_seconds() / 60), deadline=deadline)
    notices.clock_changed(campaign, turn, "outage")


def turns_in_play() -> QuerySet[Turn]:
    return Turn.objects.exclude(phase=Turn.Phase.DONE).filter(
        is_live=True,
        campaign__status=Campaign.Status.RUNNING,
        campaign__paused_at=None,
        campaign__set_aside_at=None,
    )


def _unsettled_battles() -> QuerySet[Battle]:
    return Battle.objects.filter(contest__turn=OuterRef("pk")).exclude(state=Battle.State.SETTLED)
