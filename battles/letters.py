"""A battle's letters. None names a model before the lists are open."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from django.utils.translation import gettext as _

from battles.engagement import Engagement
from battles.models import Battle, Report, Side
from battles.organisers import Setting
from battles.outcome import Outcome
from battles.wording import losses, stands_when, verdict
from supplyline.accounts.models import User
from supplyline.mail import outbox
from supplyline.mail.messages import Kind, Link, Message, Question, Section
from supplyline.mail.models import UNSENT, Letter
from supplyline.phrases import listed, moment

Words = tuple[str, list[str]]  # a subject and paragraphs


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
    how = _("Reply to this letter with “confirm”, or with “dispute” and your reason.")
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
            else _("This battle has no referee, so the sides must agree on one account.")
        )
        return _("The result at %(place)s is disputed") % {"place": battle.place}, [
            _("%(side)s has given their word, and the sides do not agree.") % {"side": side.name},
            note,
            way_out,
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
        return subject, [sentence % {"referee": referee.name}, note]

    _post(engagement, setting, "ruling", _users(engagement.sides), words, battle.outcome)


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
    """Stops the unsent letters that ask for something which the battle no longer needs."""
    wanted = {"open": "dice", "reported": "confirm", "disputed": "dispute", "settled": "ruling"}
    letters = Letter.objects.filter(UNSENT, topic__startswith=topic_of(battle, ""))
    stale = letters.exclude(topic__startswith=topic_of(battle, wanted[battle.state]))
    stale = stale.exclude(topic__startswith=topic_of(battle, "talk/"))
    if battle.state == Battle.State.OPEN:
        stale = stale.exclude(topic__startswith=topic_of(battle, "meeting/"))
    for topic in set(stale.values_list("topic", flat=True)):
        outbox.withdraw(topic)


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
