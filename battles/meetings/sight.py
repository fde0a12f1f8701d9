"""What the sides and referees see of a meeting. Everyone else sees nothing."""

from dataclasses import dataclass
from datetime import date, datetime

from django.utils import timezone

from battles.core.cast import name_of
from battles.core.roles import Role
from battles.core.table_seating import is_unfought
from battles.models import Battle, Meeting
from battles.visibility.access import Visit
from supplyline.phrases import listed, moment

LATEST = 5


@dataclass(frozen=True)
class RemarkSeen:
    author: str
    text: str
    at: datetime


@dataclass(frozen=True)
class MeetingSeen:
    battle_id: int
    version: int
    proposal: int
    at: datetime | None
    when: str
    night: date | None
    venue: str
    is_agreed: bool
    is_late: bool
    is_past: bool
    is_open: bool  # the battle has yet to be fought
    comes_first: bool  # on the page, since finding a date is the next thing to do
    awaited: str
    may_arrange: bool
    may_accept: bool
    may_write: bool
    earlier: list[RemarkSeen]
    latest: list[RemarkSeen]


def is_party(role: Role) -> bool:
    return bool(role.acts_for) or role.is_referee


def is_late(meeting: Meeting, battle: Battle) -> bool:
    return bool(meeting.at and battle.deadline and meeting.at > battle.deadline)


def see(visit: Visit) -> MeetingSeen | None:
    if not is_party(visit.role):
        return None
    battle, sides = visit.battle, visit.sides
    meeting = Meeting.objects.filter(battle=battle).first() or Meeting()
    is_live = not (battle.is_settled or visit.setting.is_closed)
    is_open = is_live and is_unfought(battle)
    is_past = meeting.at is not None and meeting.at <= timezone.now()
    awaited = meeting.awaited(sides) if meeting.at else []
    remarks = [
        RemarkSeen(name_of(remark.author, [*sides, *visit.setting.seats]), remark.text, remark.at)
        for remark in battle.remarks.select_related("author")
    ]
    if not (is_live or remarks):
        return None
    return MeetingSeen(
        battle_id=battle.pk,
        version=meeting.version,
        proposal=meeting.proposal,
        at=meeting.at,
        when=moment(meeting.at) if meeting.at else "",
        night=visit.setting.night,
        venue=meeting.venue,
        is_agreed=meeting.is_agreed(sides),
        is_late=is_late(meeting, battle),
        is_past=is_past,
        is_open=is_open,
        comes_first=is_open and not battle.game and bool(meeting.at or not visit.setting.night),
        awaited=listed(side.name for side in awaited),
        may_arrange=is_open and any(s.is_fighting and s.key in visit.role.acts_for for s in sides),
        may_accept=is_open and not is_past and any(s.key == visit.role.own for s in awaited),
        may_write=is_live,
        earlier=remarks[:-LATEST],
        latest=remarks[-LATEST:],
    )
