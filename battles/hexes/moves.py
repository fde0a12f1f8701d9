"""What a player does in a match. Each write returns what `see_match` needs.

A caller that already has the battle's `setting` passes it, and saves its queries.
"""

from collections.abc import Mapping
from datetime import timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from battles.core.organisers import Setting
from battles.core.roles import Actor
from battles.hexes.play import Play, lesson_for, lines_up_to
from battles.hexes.presence import Presence, lock_match, present
from battles.models import Match
from rulesets.hexes.actions import SideKey, other
from supplyline.refusal import Refused

LEAST_TIME = timedelta(seconds=15)  # an undo must leave, or it would lose the game


@transaction.atomic
def act(
    *, match_id: int, number: int, action_key: str, by: Actor, setting: Setting | None = None
) -> Presence:
    """`number` is the match's, as it was when the player chose."""
    presence = _hold(match_id, by, setting)
    match = presence.match
    if _is_repeat(presence, number, action_key):
        return presence
    _require_current(presence, number)
    if match.invited:
        raise Refused(_("The game begins when your opponent has joined."))
    if match.deciding not in presence.plays:
        raise Refused(_("It is not your move."))
    play = Play(match)
    action = play.legal(action_key)
    if action is None:
        raise Refused(_("The rules do not allow that now."))
    match.last_request = f"{match.deciding} {number} {action_key}"
    if lesson := lesson_for(match):
        match.taught.setdefault(match.to_act, []).append(lesson.key)
    play.decide(action)
    play.save(is_news=match.deciding not in presence.plays)
    return presence


@transaction.atomic
def undo(*, match_id: int, number: int, by: Actor, setting: Setting | None = None) -> Presence:
    """Takes back one decision, with the standing answers that followed it.

    The clock goes back to that decision's deadline, so that moving and undoing gains no time.
    """
    presence = _hold(match_id, by, setting)
    match = presence.match
    if _is_repeat(presence, number, "undo"):
        return presence
    _require_current(presence, number)
    if not presence.may_undo:
        raise Refused(_("You cannot undo past a roll of the dice or your opponent's decision."))
    decision = match.history.filter(is_standing=False).latest("number")
    due_at = decision.due_at or match.due_at
    if due_at and due_at < timezone.now() + LEAST_TIME:
        raise Refused(_("The time for that decision has run out, so it cannot be taken back."))
    match.history.filter(number__gte=decision.number).delete()
    before = match.history.get(number=decision.number - 1)
    play = Play(match)
    play.stand_at(match.rules.load(match.ground, before.state))
    match.moves, match.recent = before.number, lines_up_to(match, before.number)
    match.undoable -= 1
    match.last_request = f"{match.last_side} {number} undo"
    play.save(is_news=False, due_at=due_at)
    return presence


@transaction.atomic
def resign(*, match_id: int, side: SideKey, by: Actor, setting: Setting | None = None) -> Presence:
    presence = _hold(match_id, by, setting, side)
    match = presence.match
    if (match.ended_by, match.winner) == (Match.EndedBy.RESIGNATION, other(side)):
        return presence
    _require_open(presence)
    if match.invited:
        raise Refused(_("The game begins when your opponent has joined."))
    play = Play(match)
    play.end(Match.EndedBy.RESIGNATION, other(side))
    play.save(is_news=False)
    return presence


@transaction.atomic
def set_answers(
    *,
    match_id: int,
    side: SideKey,
    answers: Mapping[str, str],
    by: Actor,
    setting: Setting | None = None,
) -> Presence:
    """Keys that are none of the game's questions are ignored, so a whole form may be passed."""
    presence = _hold(match_id, by, setting, side)
    match = presence.match
    _require_open(presence)
    given = match.answers.setdefault(side, {})
    for question in match.rules.questions:
        if question.key in answers:
            if answers[question.key] not in question.answers:
                raise Refused(_("That is not one of the answers."))
            given[question.key] = answers[question.key]
    play = Play(match)
    if match.deciding == side:
        play.follow_answers()
    if play.made:
        play.save(is_news=match.deciding not in presence.plays)
    else:
        match.save(update_fields=["answers"])  # a secret, so the number stays
    return presence


def _hold(
    match_id: int, by: Actor, setting: Setting | None, side: SideKey | None = None
) -> Presence:
    presence = present(lock_match(match_id), by, setting)
    if not presence.plays or (side is not None and side not in presence.plays):
        raise Refused(_("You may not act for that side."))
    return presence


def _is_repeat(presence: Presence, number: int, what: str) -> bool:
    return any(presence.match.last_request == f"{s} {number} {what}" for s in presence.plays)


def _require_open(presence: Presence) -> None:
    if not presence.is_open:
        raise Refused(_("This game is over, so nothing was changed."))


def _require_current(presence: Presence, number: int) -> None:
    _require_open(presence)
    if number != presence.match.number:
        raise Refused(_("The game has moved on since you chose that. Look at the board again."))
