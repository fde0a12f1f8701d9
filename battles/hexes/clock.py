"""Time limits and reminders. Time that nobody was counting, or that was paused, is given back."""

from datetime import timedelta

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from battles.core.organisers import setting_of
from battles.hexes import letters
from battles.hexes.play import Play
from battles.hexes.presence import lock_match
from battles.models import Match
from rulesets.hexes.actions import other

READ_EVERY = timedelta(seconds=30)
GAP = timedelta(seconds=90)  # a clock unread for longer means that the site was down


def due() -> list[int]:
    now = timezone.now()
    is_unread = Q(due_at__isnull=False, clock_read_at__lte=now - READ_EVERY)
    found = Match.objects.filter(is_unread | Q(due_at__lte=now) | Q(remind_at__lte=now))
    return list(found.exclude(to_act="").values_list("pk", flat=True))


@transaction.atomic
def read(*, match_id: int) -> None:
    match, now = lock_match(match_id), timezone.now()
    setting, side = setting_of(match.battle), match.deciding
    if side is None or setting.is_closed or match.sides[side].is_bot:
        match.due_at = match.remind_at = None
    elif match.due_at:
        unread = now - match.clock_read_at
        if setting.is_paused or unread > GAP:
            match.due_at += unread
        if match.due_at <= now and not setting.is_paused:
            play = Play(match)
            play.end(Match.EndedBy.TIME, other(side))
            play.save(is_news=False)
            return
    if side and match.remind_at and match.remind_at <= now:
        letters.your_move(match, side)
        match.remind_at = None
    match.clock_read_at = now
    match.save(update_fields=["due_at", "clock_read_at", "remind_at", "is_reminded"])
