"""Letters about a meeting. They go to its sides, and to whoever acts for one."""

from collections.abc import Callable, Iterable
from datetime import datetime, timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from battles.core.letters import Words, headed, topic_of
from battles.core.organisers import Setting
from battles.meetings.sight import is_late
from battles.models import Battle, Meeting, Remark, Side
from battles.results.locking import Sitting
from supplyline.accounts.models import User
from supplyline.mail import outbox
from supplyline.mail.messages import Kind, Link, Message
from supplyline.mail.models import UNSENT, DeliveryState, Letter
from supplyline.phrases import moment

QUIET = timedelta(hours=1)  # between two letters about one battle's messages, for one reader


def proposed(sitting: Sitting, meeting: Meeting, *, replaces_agreed: bool) -> None:
    def words() -> Words:
        paragraphs = _particulars(meeting, sitting.battle)
        if replaces_agreed:
            paragraphs.append(_("This replaces the date that was agreed."))
        if meeting.awaited(sitting.sides):
            paragraphs.append(_("Accept it on the battle’s page, or propose another."))
        return _("%(side)s proposes a date for %(place)s") % _names(sitting), paragraphs

    _announce(sitting, meeting, words)


def agreed(sitting: Sitting, meeting: Meeting) -> None:
    def words() -> Words:
        subject = _("The date for %(place)s is agreed") % _names(sitting)
        return subject, _particulars(meeting, sitting.battle)

    _announce(sitting, meeting, words)


def called_off(sitting: Sitting, meeting: Meeting, at: datetime) -> None:
    def words() -> Words:
        return _("%(side)s has called off the date for %(place)s") % _names(sitting), [
            _("The battle will not be played on %(when)s. Propose another date on its page.")
            % {"when": moment(at)}
        ]

    _announce(sitting, meeting, words)


def written(sitting: Sitting, remark: Remark, author: str) -> None:
    """The first message goes at once. Those that follow share one letter, an hour later."""
    battle = sitting.battle

    def compose() -> Message:
        subject = _("%(side)s has written about %(place)s") % {"side": author, "place": battle}
        paragraphs = [
            *filter(None, remark.text.splitlines()),
            _("Answer on the battle’s page, where there may be later messages."),
        ]
        return _message(battle, sitting.setting, (subject, paragraphs))

    # Whoever answers has read what came before.
    outbox.withdraw(topic_of(battle, f"talk/{sitting.account.pk}"))
    for user in _others(sitting):
        topic = topic_of(battle, f"talk/{user.pk}")
        sent = Letter.objects.filter(topic=topic, user=user).exclude(state=DeliveryState.WITHDRAWN)
        if sent.filter(UNSENT).exists():
            continue
        last, key = sent.order_by("pk").last(), f"{topic}/{remark.pk}"
        outbox.post([outbox.Draft(key, Kind.MEETING, compose, user, topic=topic)])
        if last:
            due_at = max(timezone.now(), (last.sent_at or last.created_at) + QUIET)
            Letter.objects.filter(key=key).update(due_at=due_at)


def chase(battle: Battle, sides: list[Side], setting: Setting, *, key: str) -> None:
    deadline = battle.deadline
    assert deadline is not None

    def compose() -> Message:
        subject = _("No date is set for %(place)s") % {"place": battle.name}
        paragraphs = [
            _("The battle must be played and reported by %(when)s.") % {"when": moment(deadline)},
            _("Propose or accept a date on its page. If you cannot meet, offer to auto-resolve."),
        ]
        return _message(battle, setting, (subject, paragraphs))

    topic = topic_of(battle, "meeting/chase")
    outbox.post(
        outbox.Draft(f"{key}:{user.pk}", Kind.REMINDER, compose, user, topic=topic)
        for user in _readers(sides, setting)
    )


def withdraw_chase(battle: Battle) -> None:
    outbox.withdraw(topic_of(battle, "meeting/chase"))


def _announce(sitting: Sitting, meeting: Meeting, words: Callable[[], Words]) -> None:
    def compose() -> Message:
        return _message(sitting.battle, sitting.setting, words())

    topic = topic_of(sitting.battle, "meeting/date")
    outbox.withdraw(topic)
    outbox.post(
        outbox.Draft(f"{topic}/{meeting.version}/{u.pk}", Kind.MEETING, compose, u, topic=topic)
        for u in _others(sitting)
    )


def _particulars(meeting: Meeting, battle: Battle) -> list[str]:
    lines = [_("When: %(when)s") % {"when": moment(meeting.at)}] if meeting.at else []
    if meeting.venue:
        lines.append(_("Where: %(venue)s") % {"venue": meeting.venue})
    if is_late(meeting, battle):
        lines.append(_("This is after the battle’s deadline. Ask the arbiter for more time."))
    return lines


def _names(sitting: Sitting) -> dict[str, str]:
    return {"side": sitting.name, "place": sitting.battle.name}


def _readers(sides: Iterable[Side], setting: Setting) -> set[User]:
    fighting = [side for side in sides if side.is_fighting]
    proxies = setting.arbiters if any(side.has_no_account for side in fighting) else ()
    return {*proxies, *(side.user for side in fighting if side.user)}


def _others(sitting: Sitting) -> set[User]:
    return _readers(sitting.sides, sitting.setting) - {sitting.account}


def _message(battle: Battle, setting: Setting, words: Words) -> Message:
    subject, paragraphs = words
    link = Link(_("Open the battle"), f"{battle.get_absolute_url()}#meeting")
    return Message(headed(subject, setting), paragraphs, link=link)
