"""A battle's letters. None names a model before the lists are open."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from django.db.models import Q
from django.utils.translation import gettext as _

from battles.core.cast import name_of
from battles.core.engagement import Engagement
from battles.core.organisers import Setting
from battles.core.wording import (
    lapse_words,
    line_of,
    losses,
    result_words,
    score_lines,
    stands_when,
)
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
    told = [result_words(outcome, battle, sides), *score_lines(outcome, battle, sides)]
    sections = [Section(_("Result"), told)]
    if fallen or (battle.lists == Battle.Lists.SECRET and not battle.is_void):
        sections.append(Section(_("Casualties"), fallen or [_("No casualties.")]))
    return sections


def _subject(engagement: Engagement, at_a_place: str, elsewhere: str, **more: str) -> str:
    battle = engagement.battle
    names = {"place": battle.place, "game": battle.name_with(engagement.sides), **more}
    return (at_a_place if battle.place else elsewhere) % names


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
        subjects = _("Confirm the result at %(place)s"), _("Confirm the result of %(game)s")
        return _subject(engagement, *subjects), paragraphs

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
        subjects = _("The result at %(place)s is disputed"), _("Result disputed: %(game)s")
        return _subject(engagement, *subjects), [
            _("%(side)s has given their word, and the sides do not agree.") % {"side": side.name},
            note,
            way_out,
            lapse_words(battle, moment(ends)) if (ends := stands_when(battle)) else "",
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
        subject = _subject(
            engagement, _("A ruling on the battle for %(place)s"), _("A ruling on %(game)s")
        )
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
        subjects = _("The result at %(place)s is settled"), _("Result settled: %(game)s")
        if battle.is_void:
            subjects = _("The battle for %(place)s is void"), _("Void: %(game)s")
        elif conceded:
            subjects = _("%(side)s has conceded at %(place)s"), _("%(side)s has conceded: %(game)s")
        elif battle.settled_by == Battle.SettledBy.DICE:
            subjects = _("The battle for %(place)s was auto-resolved"), _("Auto-resolved: %(game)s")
        elif battle.settled_by == Battle.SettledBy.CONFIRMED:
            subjects = _("The result at %(place)s is confirmed"), _("Result confirmed: %(game)s")
        paragraphs = [line_of(entry, sides).text for entry in entries if entry.kind in _NEWS]
        if not battle.is_settled:
            paragraphs.append(_("The battle goes on between the other sides."))
        elif battle.settled_by in _UNFOUGHT and "dispute_lapsed" not in kinds:
            paragraphs.append(_("There is no game left to play."))
        quitters = listed(side.name for side in sides if side.key in conceded)
        return _subject(engagement, *subjects, side=quitters), paragraphs

    proxies = setting.arbiters if any(side.has_no_account for side in sides) else ()
    readers = {*_users(sides), *proxies} - {by}
    outcome = battle.outcome if battle.is_settled and not battle.is_void else None
    _post(engagement, setting, "news", readers, words, outcome)


def dice_offer(engagement: Engagement, setting: Setting, side: Side) -> None:
    def words() -> Words:
        subject = _subject(
            engagement,
            _("%(side)s offers to auto-resolve at %(place)s"),
            _("%(side)s offers to auto-resolve %(game)s"),
            side=side.name,
        )
        if engagement.battle.lists == Battle.Lists.OPTIONAL:
            return subject, [_("If every side agrees, one roll at even odds decides the game.")]
        return subject, [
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
