"""When each phase's deadline falls, and when its reminder goes."""

from collections.abc import Iterator
from datetime import UTC, date, datetime, timedelta
from itertools import count
from zoneinfo import ZoneInfo

from dateutil.relativedelta import relativedelta

from campaign.models import Campaign, Turn

LEAST_NOTICE = timedelta(days=1)
REMINDER_LEAD = timedelta(days=1)
DAY, HOUR = timedelta(days=1), timedelta(hours=1)


def deadline_for(campaign: Campaign, turn: Turn, now: datetime) -> datetime | None:
    if turn.phase == Turn.Phase.DONE:
        return None
    if campaign.pace == Campaign.Pace.CALENDAR:
        return _on_club_nights(campaign, turn, now)
    if turn.phase == Turn.Phase.RETREATS:
        return now + campaign.retreat_hours * HOUR if campaign.retreat_hours else None
    if campaign.pace == Campaign.Pace.WORD:
        return None
    if turn.phase == Turn.Phase.BATTLES:
        return now + campaign.battle_days * DAY if campaign.battle_days else None
    if campaign.pace == Campaign.Pace.NONE:
        return None
    if campaign.pace == Campaign.Pace.DURATION:
        return now + campaign.order_hours * HOUR
    return _next_weekly_or_monthly(campaign, now + LEAST_NOTICE)


def games_due(campaign: Campaign, turn: Turn) -> datetime | None:
    """When the round's games must be reported, as far as that is known yet."""
    if turn.phase == Turn.Phase.BATTLES:
        return turn.deadline
    return close_of(campaign, turn.night) if turn.night else None


def reminder_for(deadline: datetime | None, now: datetime) -> datetime | None:
    """A day ahead, or half-way there when time is short."""
    return deadline and deadline - min(REMINDER_LEAD, (deadline - now) / 2)


def nights(campaign: Campaign, earliest: date) -> Iterator[date]:
    first, every = campaign.first_night or earliest, campaign.every_days
    passed = max(0, -((first - earliest).days // every))
    dates = (first + n * every * DAY for n in count(passed))
    return (night for night in dates if night.isoformat() not in campaign.skipped_nights)


def night_after(campaign: Campaign, previous: date | None, now: datetime) -> date | None:
    """A round's club night. One is lost only to a pause or a rollback that has outlasted it."""
    if campaign.pace != Campaign.Pace.CALENDAR:
        return None
    today = now.astimezone(ZoneInfo(campaign.time_zone)).date()
    return next(nights(campaign, max(today, previous + DAY) if previous else today))


def nights_to_come(
    campaign: Campaign, turn: Turn | None, now: datetime
) -> tuple[int, Iterator[date]]:
    """The first round whose night can still move, and the nights from there on."""
    earliest = now.astimezone(ZoneInfo(campaign.time_zone)).date()
    if turn is None:
        return 1, nights(campaign, earliest)
    if turn.night and turn.night < earliest:  # it has been played, and only the reports are left
        return turn.number + 1, nights(campaign, earliest)
    has_fought = turn.phase in (Turn.Phase.RETREATS, Turn.Phase.DONE)
    number = turn.number + has_fought
    last = turn.campaign.turns.filter(is_live=True, number=number - 1).first()
    if last and last.night:
        earliest = max(earliest, last.night + DAY)
    return number, nights(campaign, earliest)


def close_of(campaign: Campaign, night: date) -> datetime:
    """The day after, so that there is time to report."""
    return _at(campaign, night + DAY)


def _on_club_nights(campaign: Campaign, turn: Turn, now: datetime) -> datetime:
    if turn.phase == Turn.Phase.RETREATS:  # they take their time from the next round's orders
        return now + min((campaign.retreat_hours or 24) * HOUR, campaign.every_days * DAY / 7)
    night = turn.night
    if night is None or close_of(campaign, night) <= now:  # it goes on into the next interval
        night = night_after(campaign, night, now)
        assert night is not None
    if turn.phase == Turn.Phase.BATTLES:
        return close_of(campaign, night)
    due = _at(campaign, night - campaign.draw_days * DAY)
    return due if due > now + HOUR else now + max(HOUR, (_at(campaign, night) - now) / 2)


def _next_weekly_or_monthly(campaign: Campaign, earliest: datetime) -> datetime:
    today = earliest.astimezone(ZoneInfo(campaign.time_zone)).date()
    if campaign.pace == Campaign.Pace.WEEKLY:
        days = (today + relativedelta(weeks=n, weekday=campaign.weekday) for n in count())
    else:
        days = (today + relativedelta(months=n, day=campaign.month_day) for n in count())
    return next(moment for day in days if (moment := _at(campaign, day)) >= earliest)


def _at(campaign: Campaign, day: date) -> datetime:
    """From a local date, so neither a clock change nor an early turn makes it drift."""
    return datetime.combine(day, campaign.time_of_day, ZoneInfo(campaign.time_zone)).astimezone(UTC)
