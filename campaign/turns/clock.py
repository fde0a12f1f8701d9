"""The site's clock: which campaigns are due, and what an outage costs the players (nothing).

A mailbox of replies that cannot be read is an outage too, since orders may be waiting in it.
"""

from datetime import datetime, timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from battles.models import Battle
from campaign.models import Campaign, Contest, Heartbeat, Turn
from campaign.notifications import date_reminders, mailbox_outage, turn_notices
from campaign.state.locking import latest_turn, lock_campaign, log
from campaign.turns import deadlines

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
    untaken = Contest.objects.filter(
        turn=OuterRef("pk"), is_taken=False, battle__state=Battle.State.SETTLED
    ).exclude(turn__phase=Turn.Phase.RETREATS)
    has_time_left = Q(state=Battle.State.DISPUTED, deadline__gt=now)
    due = (
        Q(needs_worker=True)
        | Q(deadline__lte=now)
        | Q(remind_at__lte=now)
        | Exists(untaken)
        | Exists(unsettled.filter(stands_at__lte=now).exclude(has_time_left))
        | Exists(date_reminders.due(now).filter(contest__turn=OuterRef("pk")))
    )
    campaigns = turns_in_play().filter(due).values_list("campaign_id", flat=True)
    held = set(_awaiting_replies().values_list("campaign_id", flat=True))
    return [campaign_id for campaign_id in campaigns if campaign_id not in held]


def awaits_replies(campaign_id: int) -> bool:
    return _awaiting_replies().filter(campaign=campaign_id).exists()


@transaction.atomic
def mailbox_was_read(*, at: datetime) -> None:
    """Every reply that had come by `at` has been handled."""
    beat = _beat()
    if beat.mailbox_is_down:
        _end_mailbox_outage(beat)
    beat.mailbox_read_at, beat.mailbox_error = max(at, beat.mailbox_read_at or at), ""
    beat.save()


def mailbox_failed(*, error: str) -> None:
    tick()
    Heartbeat.objects.update(mailbox_error=error[:500])


def _awaiting_replies() -> QuerySet[Turn]:
    """Time has run out since the mailbox was read, and no arbiter has said to go on."""
    beat = Heartbeat.objects.first() if settings.IMAP_URL else None
    if beat is None or beat.mailbox_read_at is None:
        return Turn.objects.none()
    return _ending_between(beat.mailbox_read_at, timezone.now()).filter(is_called=False)


def _ending_between(*span: datetime) -> QuerySet[Turn]:
    reports = _unsettled_battles().filter(stands_at__range=span)
    return turns_in_play().filter(Q(deadline__range=span) | Exists(reports))


@transaction.atomic
def _beat() -> Heartbeat:
    beat, _new = Heartbeat.objects.select_for_update().get_or_create(
        pk=1, defaults={"at": timezone.now}
    )
    now = timezone.now()
    read_at = beat.mailbox_read_at
    if beat.mailbox_is_down:  # its end gives back all the time, a silent worker's too
        if not settings.IMAP_URL:
            _end_mailbox_outage(beat)
    elif now - beat.at > GAP:
        _make_up_for(min(beat.at, read_at or now), now)
        read_at = now
    elif settings.IMAP_URL and read_at and now - read_at > GAP:
        beat.mailbox_is_down = True
        mailbox_outage.begin(beat)
    beat.mailbox_read_at = (read_at or now) if settings.IMAP_URL else None
    beat.at = timezone.now()
    beat.save()
    return beat


def _end_mailbox_outage(beat: Heartbeat) -> None:
    now = timezone.now()
    mailbox_outage.end()
    _make_up_for(beat.mailbox_read_at or now, now)
    beat.mailbox_is_down = False


def _make_up_for(since: datetime, now: datetime) -> None:
    turns = _ending_between(since, now + min(now - since, HORIZON)).order_by("campaign_id")
    for campaign_id in turns.values_list("campaign_id", flat=True):
        _give_time_back(campaign_id, since, now)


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
    turn_notices.clock_changed(campaign, turn, "outage")


def turns_in_play() -> QuerySet[Turn]:
    return Turn.objects.exclude(phase=Turn.Phase.DONE).filter(
        is_live=True,
        campaign__status=Campaign.Status.RUNNING,
        campaign__paused_at=None,
        campaign__set_aside_at=None,
    )


def _unsettled_battles() -> QuerySet[Battle]:
    return Battle.objects.filter(contest__turn=OuterRef("pk")).exclude(state=Battle.State.SETTLED)
