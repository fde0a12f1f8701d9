"""A match's letters: that it is someone's move, and how it ended."""

from functools import partial

from django.utils.translation import gettext as _

from battles.hexes.wording import reason, verdict
from battles.models import Match
from rulesets.hexes.actions import SideKey, other
from supplyline.mail import outbox
from supplyline.mail.messages import Kind, Link, Message
from supplyline.phrases import moment


def your_move(match: Match, side: SideKey) -> None:
    def compose() -> Message:
        rival = match.sides[other(side)].name
        paragraphs = [_("It is your move against %(side)s.") % {"side": rival}]
        if match.due_at:
            warning = _("Move by %(when)s, or you lose the game.")
            paragraphs.append(warning % {"when": moment(match.due_at)})
        subject = _("Your move: %(place)s") % {"place": match.battle.name}
        return Message(subject, paragraphs, link=_link(match))

    if user := match.sides[side].user:
        key = f"{_topic(match)}/{match.number}"
        outbox.post([outbox.Draft(key, Kind.MOVE, compose, user, topic=_topic(match))])
        match.is_reminded = True


def withdraw_reminder(match: Match) -> None:
    """One that a mail server has kept waiting is of no use once the match has moved on."""
    if match.is_reminded:
        outbox.withdraw(_topic(match))
        match.is_reminded = False


def ended(match: Match) -> None:
    outbox.post(
        outbox.Draft(f"match/{match.pk}/end/{key}", Kind.MOVE, partial(_ending, match), side.user)
        for key, side in match.sides.items()
        if side.user
    )


def _ending(match: Match) -> Message:
    subject = _("Game over: %(place)s") % {"place": match.battle.name}
    return Message(subject, [verdict(match), reason(match)], link=_link(match))


def _link(match: Match) -> Link:
    return Link(_("Open the board"), f"{match.get_absolute_url()}?round={match.round}")


def _topic(match: Match) -> str:
    return f"match/{match.pk}/move"
