"""What goes in one player's calendar. Nothing here reads an order or a retreat's zone."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db.models import F, Q
from django.utils.translation import gettext as _

from battles.models import Battle, Meeting, Side
from campaign.models import Campaign, Turn
from campaign.turns.clock import turns_in_play
from supplyline.accounts.models import User
from supplyline.phrases import listed

GAME_LENGTH = timedelta(hours=3)


@dataclass(frozen=True)
class CalendarEntry:
    key: str  # the same for as long as it is the same occasion
    sequence: int  # rises when it moves
    at: datetime
    summary: str
    path: str
    length: timedelta | None = None
    venue: str = ""


def entries_of(user: User) -> list[CalendarEntry]:
    return sorted([*_deadlines(user), *_battles(user)], key=lambda entry: (entry.at, entry.key))


def _deadlines(user: User) -> Iterator[CalendarEntry]:
    turns = turns_in_play().filter(
        deadline__isnull=False,
        campaign__players__user=user,
        campaign__players__detachment__zone__isnull=False,
    )
    for turn in turns.annotate(name=F("campaign__name"), version=F("campaign__version")):
        if turn.deadline is None or not _concerns(turn, user):
            continue
        summary = {
            "orders": _("%(campaign)s: orders for turn %(turn)d are due"),
            "battles": _("%(campaign)s: results for turn %(turn)d are due"),
            "retreats": _("%(campaign)s: your retreat in turn %(turn)d is due"),
        }[turn.phase]
        yield CalendarEntry(
            # By number, since an undo or a rollback puts a new row in the turn's place.
            key=f"campaign-{turn.campaign_id}-turn-{turn.number}-{turn.phase}",
            sequence=turn.version,
            at=turn.deadline,
            summary=summary % {"campaign": turn.name, "turn": turn.number},
            path=Campaign(pk=turn.campaign_id).get_absolute_url(),
        )


def _concerns(turn: Turn, user: User) -> bool:
    if turn.phase == Turn.Phase.RETREATS:
        return turn.retreats.filter(player__user=user).exists()
    if turn.phase == Turn.Phase.BATTLES:
        mine = Side.objects.filter(battle__contest__turn=turn, user=user)
        return any(side.is_fighting for side in mine.exclude(battle__state=Battle.State.SETTLED))
    return True


def _battles(user: User) -> Iterator[CalendarEntry]:
    """One that was fought stays. One that was settled ahead of its date goes."""
    unsettled = Q(battle__settled_at=None, battle__contest__turn__campaign__status="running")
    meetings = (
        Meeting.objects.filter(
            unsettled | Q(battle__settled_at__gte=F("at")),
            battle__sides__user=user,
            battle__contest__turn__is_live=True,
        )
        .annotate(campaign_name=F("battle__contest__turn__campaign__name"))
        .select_related("battle")
        .prefetch_related("battle__sides")
    )
    for meeting in meetings:
        battle = meeting.battle
        sides = [side for side in battle.sides.all() if side.is_fighting]
        rivals = [side.name for side in sides if side.user_id != user.pk]
        if meeting.at is None or len(rivals) == len(sides) or not meeting.is_agreed(sides):
            continue
        facts = {"campaign": meeting.campaign_name, "place": battle.place, "sides": listed(rivals)}
        yield CalendarEntry(
            key=f"battle-{battle.pk}",
            sequence=meeting.proposal,
            at=meeting.at,
            summary=_("%(campaign)s: battle for %(place)s against %(sides)s") % facts,
            path=battle.get_absolute_url(),
            length=GAME_LENGTH,
            venue=meeting.venue,
        )
