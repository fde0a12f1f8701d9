"""A battle's letters. None names a model before the lists are open."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from django.db.models import Q
from django.utils.translation import gettext as _

from battles.core.cast import name_of
from battles.core.engagement import Engagement
from battles.core.organisers import Setting
from battles.core.wording import line_of, losses, stands_when, verdict
from battles.models import Battle, LogEntry, Report, Side
from battles.outcome import Outcome
from supplyline.accounts.models import User
from supplyline.mail import outbox
from supplyline.mail.messages import Kind, Link, Message, Question, Section
from supplyline.phrases import listed, moment

Words = tuple[str, list[str]]  # a subject and paragraphs
_NEWS = ("conceded", "confirmed", "dispute_lapsed", "settled")
_UNFOUGHT = ("conceded", "forfeit", "dice", "unplayed")


def topic_of(battle: Battle, matter: str) -> str:
    return f"battle/{battle.pk}/{matter}"


def headed(subject: str, setting: Setting) -> str:
    if setting.home is None:
        return subject
    return _("%(campaign)s: %(subject)s") % {"campaign": setting.home.label, "subject": subject}


def account(outcome: Outcome, battle: Battle, sides: Sequence[Side]) -> list[Section]:
    fallen = [
        _("%(side)s: %(models)s") % {"side": each.side, "models": listed(each.models)}
        for each in losses(outcome, battle, sides)
    ]
    return [
        Section(_("Result"), [verdict(outcome.winner, outcome.allies, sides)]),
        Section(_("Casualties"), fallen or [_("No casualties.")]),
    ]


def choices(side: Side, report: Report) -> tuple[Section, Question]:
    """A dispute needs a reason, so it has no link to tap."""
    about = {"battle": side.battle_id, "side": side.pk, "report": report.pk}
    how = _(
        "Reply to this letter with “confirm” and nothing else, or with “dispute” and your reason."
    )
    offered = Section(_("If this is right"), [_("Confirm the result")], ["confirm"])
    return offered, Question("result", about, how)


def to_confirm(
    engagement: Engagement, setting: Setting, author: Side, awaited: Sequence[Side], note: str
) -> None:
    """With no side to confirm it, the referees are asked."""
    battle = engagement.battle

    def words() -> Words:
        paragraphs = [_("%(side)s has reported the result.") % {"side": author.name}, note]
        if stands := stands_when(battle):
            paragraphs.append(
                _("Unless it is disputed, it stands on %(when)s.") % {"when": moment(stands)}
            )
        return _("Confirm the result at %(place)s") % {"place": battle.place}, paragraphs

    outbox.withdraw(topic_of(battle, "confirm"))
    readers = _users(awaited) or setting.referees
    _post(engagement, setting, "confirm", readers, words, battle.outcome, author.reports.last())


def dispute(engagement: Engagement, setting: Setting, side: Side, by: User, note: str) -> None:
    battle = engagement.battle

    def words() -> Words:
        way_out = (
            _("A referee can settle it, or the sides can agree on one account.")
            if setting.referees
            else _("This battle has no referee, but the sides can agree on one account.")
        )
        lapse = _(
            "If it is still open on %(when)s, what the accounts agree on stands. If they agree on "
            "no winner, the battle is auto-resolved, or drawn where unplayed battles are."
        )
        return _("The result at %(place)s is disputed") % {"place": battle.place}, [
            _("%(side)s has given their word, and the sides do not agree.") % {"side": side.name},
            note,
            way_out,
            lapse % {"when": moment(ends)} if (ends := stands_when(battle)) else "",
        ]

    outbox.withdraw(topic_of(battle, "dispute"))
    readers = {*setting.referees, *_users(engagement.fighting)} - {by}
    _post(engagement, setting, "dispute", readers, words)


def ruling(engagement: Engagement, setting: Setting, referee: User, note: str) -> None:
    battle = engagement.battle

    def words() -> Words:
        sentence = (
            _("%(referee)s, as referee, had the battle auto-resolved.")
            if battle.settled_by == Battle.SettledBy.DICE
            else _("%(referee)s, as referee, has settled the battle.")
        )
        subject = _("A ruling on the battle for %(place)s") % {"place": battle.place}
        return subject, [sentence % {"referee": name_of(referee, setting.seats)}, note]

    _post(engagement, setting, "news", _users(engagement.sides), words, battle.outcome)


def news(
    engagement: Engagement, setting: Setting, entries: Sequence[LogEntry], by: User | None = None
) -> None:
    """Tells of a concession or a settlement, so that nobody turns up to play in vain."""
    battle, sides = engagement.battle, engagement.sides
    kinds = {entry.kind for entry in entries}
    has_own_letter = kinds & {"ruled", "dice_ordered"} or battle.settled_by == "board"
    if not battle.organiser or has_own_letter or not kinds & {"conceded", "settled"}:
        return
    conceded = [entry.data["side"] for entry in entries if entry.kind == "conceded"]

    def words() -> Words:
        facts = {"place": battle.place, "side": listed(s.name for s in sides if s.key in conceded)}
        subject = _("The result at %(place)s is settled")
        if conceded:
            subject = _("%(side)s has conceded at %(place)s")
        elif battle.settled_by == Battle.SettledBy.DICE:
            subject = _("The battle for %(place)s was auto-resolved")
        elif battle.settled_by == Battle.SettledBy.CONFIRMED:
            subject = _("The result at %(place)s is confirmed")
        paragraphs = [line_of(entry, sides).text for entry in entries if entry.kind in _NEWS]
        if not battle.is_settled:
            paragraphs.append(_("The battle goes on between the other sides."))
        elif battle.settled_by in _UNFOUGHT and "dispute_lapsed" not in kinds:
            paragraphs.append(_("There is no game left to play."))
        return subject % facts, paragraphs

    proxies = setting.arbiters if any(side.has_no_account for side in sides) else ()
    readers = {*_users(sides), *proxies} - {by}
    outcome = battle.outcome if battle.is_settled else None
    _post(engagement, setting, "news", readers, words, outcome)


def dice_offer(engagement: Engagement, setting: Setting, side: Side) -> None:
    def words() -> Words:
        names = {"side": side.name, "place": engagement.battle.place}
        return _("%(side)s offers to auto-resolve at %(place)s") % names, [
            _(
                "If every side agrees, one roll weighted by the forces' points decides the "
                "battle, and nobody has to play it."
            )
        ]

    readers = _users(each for each in engagement.fighting if not each.wants_dice)
    _post(engagement, setting, f"dice/{side.key}", readers, words)


def withdraw_dice_offer(battle: Battle, side: Side) -> None:
    outbox.withdraw(topic_of(battle, f"dice/{side.key}"))


def withdraw_stale(battle: Battle) -> None:
    """Retires the letters that ask for something which the battle no longer needs."""
    asked = {"open": ("dice", "meeting/"), "reported": ("confirm",), "disputed": ("dispute",)}
    stale = Q(topic__startswith=topic_of(battle, ""))
    for matter in ("news", "talk/", *asked.get(battle.state, ())):
        stale &= ~Q(topic__startswith=topic_of(battle, matter))
    outbox.retire(stale)


def _users(sides: Iterable[Side]) -> list[User]:
    return [side.user for side in sides if side.user]


def _post(
    engagement: Engagement,
    setting: Setting,
    matter: str,
    readers: Iterable[User],
    words: Callable[[], Words],
    outcome: Outcome | None = None,
    report: Report | None = None,
) -> None:
    battle, sides = engagement.battle, engagement.sides

    def compose(reader: User) -> Message:
        subject, paragraphs = words()
        sections, question = account(outcome, battle, sides) if outcome else [], None
        side = next((each for each in sides if each.user_id == reader.pk), None)
        if report and side:
            offered, question = choices(side, report)
            sections.append(offered)
        link = Link(_("Open the battle"), battle.get_absolute_url())
        paragraphs = [text for text in paragraphs if text]
        return Message(headed(subject, setting), paragraphs, sections, link, question=question)

    topic = topic_of(battle, matter)
    outbox.post(
        outbox.Draft(
            f"{topic}/{battle.version}/{user.pk}",
            Kind.RESULT,
            partial(compose, user),
            user,
            topic=topic,
        )
        for user in readers
    )
