"""Chasing the sides of a battle that nears its deadline with no date set."""

from datetime import datetime, timedelta

from django.db.models import DateTimeField, Exists, F, OuterRef, Q, QuerySet, Value

from battles.core.organisers import setting_of
from battles.core.table_seating import is_unfought
from battles.meetings import letters
from battles.models import Battle, Meeting
from campaign.models import Campaign, Turn
from supplyline.mail.outbox import retire

LEAD = timedelta(days=4)


def due(now: datetime) -> QuerySet[Battle]:
    """LEAD ahead of the deadline, or half-way there when time is short."""
    present = Value(now, DateTimeField())
    checked = Meeting.objects.filter(battle=OuterRef("pk"), checked_for=OuterRef("deadline"))
    return Battle.objects.alias(left=F("deadline") - present).filter(
        ~Exists(checked),
        state=Battle.State.OPEN,
        game="",  # the hex board needs no date
        contest__turn__night=None,  # nor does a game that has its club night
        deadline__gt=now,
        deadline__lte=now + LEAD,
        left__lte=present - F("opened_at"),
    )


def chase(turn: Turn, now: datetime) -> None:
    """Call it with the campaign locked and ticking."""
    ripe = due(now).filter(contest__turn=turn).values("pk")
    for battle in Battle.objects.select_for_update().filter(pk__in=ripe).order_by("pk"):
        meeting, _new = Meeting.objects.get_or_create(battle=battle)
        meeting.checked_for = battle.deadline
        meeting.save(update_fields=["checked_for"])
        sides = list(battle.sides.select_related("user"))
        people = [side for side in sides if side.is_fighting and not side.is_bot]
        if is_unfought(battle) and len(people) > 1 and not meeting.is_agreed(sides):
            key = f"chase:{turn.campaign_id}:{battle.pk}:{battle.deadline}"
            letters.chase(battle, sides, setting_of(battle), key=key)


def withdraw(campaign: Campaign) -> None:
    retire(Q(key__startswith=f"chase:{campaign.pk}:"))
