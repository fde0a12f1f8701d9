"""The writes. None goes through `Sitting.save`, which is for what all may see."""

from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from battles.core.cast import name_of
from battles.core.organisers import announce_change
from battles.core.table_seating import is_scored
from battles.meetings import letters
from battles.meetings.sight import is_party
from battles.models import Meeting, Remark
from battles.models.meetings import MAX_VENUE
from battles.results.locking import Sitting, lock_battle, typed
from supplyline.accounts.models import User
from supplyline.mail import outbox
from supplyline.refusal import Refused

FURTHEST = timedelta(days=366)
MAX_REMARKS = 500


@transaction.atomic
def propose(*, battle_id: int, at: datetime, venue: str, by: User) -> None:
    """It replaces any earlier proposal, even an agreed one. To repeat one is to accept it."""
    sitting, meeting = _lock_as_side(battle_id, by)
    venue = " ".join(venue.split())
    if len(venue) > MAX_VENUE:
        raise Refused(_("Keep it to %(limit)d characters.") % {"limit": MAX_VENUE})
    _require_future(at)
    if at > timezone.now() + FURTHEST:
        raise Refused(_("Choose a date within a year."))
    if (at, venue) == (meeting.at, meeting.venue):
        _accept(sitting, meeting)
        return
    was_agreed = meeting.is_agreed(sitting.sides)
    meeting.proposal += 1
    meeting.at, meeting.venue, meeting.accepted_by = at, venue, [by.pk]
    _save(sitting, meeting, was_agreed=was_agreed)
    letters.proposed(sitting, meeting, replaces_agreed=was_agreed)


@transaction.atomic
def accept(*, battle_id: int, proposal: int, by: User) -> None:
    sitting, meeting = _lock_as_side(battle_id, by)
    _require_future(_time_of(meeting, proposal))
    _accept(sitting, meeting)


@transaction.atomic
def call_off(*, battle_id: int, proposal: int, by: User) -> None:
    sitting, meeting = _lock_as_side(battle_id, by)
    if meeting.at is None:
        return
    at, was_agreed = _time_of(meeting, proposal), meeting.is_agreed(sitting.sides)
    meeting.at, meeting.venue, meeting.accepted_by = None, "", []
    _save(sitting, meeting, was_agreed=was_agreed)
    letters.called_off(sitting, meeting, at)


@transaction.atomic
def write(*, battle_id: int, text: str, by: User) -> None:
    sitting = lock_battle(battle_id, by)
    if not is_party(sitting.role):
        raise Refused(_("Only the sides and referees may write here."))
    sitting.require_unsettled()
    if not (text := typed(text)):
        raise Refused(_("Write a message first."))
    remarks = Remark.objects.filter(battle=battle_id)
    if remarks.count() >= MAX_REMARKS:
        raise Refused(_("This battle has no room for more messages."))
    remark = Remark.objects.create(battle=sitting.battle, author=by, text=text)
    meeting, _new = Meeting.objects.get_or_create(battle=sitting.battle)
    meeting.version += 1
    meeting.save(update_fields=["version"])
    letters.written(sitting, remark, name_of(by, [*sitting.sides, *sitting.setting.seats]))


def _lock_as_side(battle_id: int, by: User) -> tuple[Sitting, Meeting]:
    sitting = lock_battle(battle_id, by)
    sitting.require_unreported()
    if is_scored(sitting.battle):
        raise Refused(_("The game at the table has been scored, so it needs no date."))
    if not any(s.is_fighting and s.key in sitting.role.acts_for for s in sitting.sides):
        raise Refused(_("Only a side in this battle may arrange its date."))
    return sitting, Meeting.objects.get_or_create(battle=sitting.battle)[0]


def _time_of(meeting: Meeting, proposal: int) -> datetime:
    if meeting.at is None or meeting.proposal != proposal:
        raise Refused(_("That proposal has been replaced or called off, so nothing was changed."))
    return meeting.at


def _require_future(at: datetime) -> None:
    if at <= timezone.now():
        raise Refused(_("That time has passed. Propose one in the future."))


def _accept(sitting: Sitting, meeting: Meeting) -> None:
    if sitting.account.pk not in {side.user_id for side in meeting.awaited(sitting.sides)}:
        return
    meeting.accepted_by.append(sitting.account.pk)
    _save(sitting, meeting, was_agreed=False)
    if meeting.is_agreed(sitting.sides):
        letters.agreed(sitting, meeting)


def _save(sitting: Sitting, meeting: Meeting, *, was_agreed: bool) -> None:
    meeting.version += 1
    meeting.checked_for = None  # a date that falls through may need chasing after all
    meeting.save()
    outbox.mark_read(sitting.account, sitting.battle.get_absolute_url())
    if meeting.is_agreed(sitting.sides) and not was_agreed:
        letters.withdraw_chase(sitting.battle)
    # Whether a date is proposed or set is no secret, and the organiser's pages say it.
    announce_change(sitting.battle.pk)
