"""A match as it moves on in memory, and its saving. The caller has checked who is asking."""

from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Any

from django.utils import timezone

from battles.hexes import letters
from battles.hexes.ending import close
from battles.hexes.wording import stored
from battles.models import Match, Move
from rulesets.dice import SeededDice
from rulesets.hexes.actions import Action
from rulesets.hexes.contract import Step
from rulesets.hexes.views import Lesson
from supplyline.nudges import nudge

RECENT = 40  # lines of the log
REMIND_AFTER = timedelta(minutes=10)


@dataclass
class WatchedDice:
    """What was rolled is known here, whatever a game's events say of it."""

    seed: str
    has_rolled: bool = False

    def roll(self, sides: int, label: str) -> int:
        self.has_rolled = True
        return SeededDice(self.seed).roll(sides, label)


@dataclass
class Play:
    match: Match
    made: list[Move] = field(default_factory=list)  # not saved yet

    def set_up(self) -> None:
        self._record(self.match.rules.setup(self.match.ground, SeededDice(self.match.seed)))
        self.follow_answers()

    def legal(self, key: str) -> Action | None:
        rules, state = self.match.rules, self.match.position
        unit = [*key.split(":"), ""][1]
        if unit and unit not in rules.movers(state):
            return None
        return next((each for each in rules.legal_actions(state, unit) if each.key == key), None)

    def decide(self, action: Action) -> None:
        self._apply(action, is_standing=False)
        self.follow_answers()

    def follow_answers(self) -> None:
        match = self.match
        while (side := match.deciding) and not match.sides[side].is_bot:
            action = match.rules.standing_answer(match.position, answers_of(match, side))
            if action is None:
                return
            self._apply(action, is_standing=True)

    def stand_at(self, state: Any) -> None:
        match = self.match
        match.position, match.state = state, match.rules.dump(state)
        match.to_act = match.rules.to_act(state) or ""

    def wind(self, *, is_news: bool, due_at: datetime | None = None) -> None:
        """Starts the clock, or sets it back to `due_at`.

        `is_news` if whoever decides now may not know that they do.
        """
        match, now = self.match, timezone.now()
        side = match.sides[match.deciding] if match.deciding else None
        limit = match.time_limit if side and not side.is_bot else None
        match.due_at, match.clock_read_at = (due_at or now + limit) if limit else None, now
        match.remind_at, match.bot_free_at = None, now
        if is_news and side and side.user_id and not side.is_bot:
            match.remind_at = now + min(REMIND_AFTER, limit / 4 if limit else REMIND_AFTER)

    def save(self, *, is_news: bool, due_at: datetime | None = None) -> None:
        match = self.match
        match.number += 1
        self.wind(is_news=is_news, due_at=due_at)
        letters.withdraw_reminder(match)
        match.save(update_fields=CHANGING)
        Move.objects.bulk_create(self.made)
        self.made = []
        self.carry_on()

    def carry_on(self) -> None:
        match = self.match
        if match.ended_by:
            close(match)
        elif match.deciding and match.sides[match.deciding].is_bot:
            nudge("battles.tasks.play_bot", match.pk)

    def end(self, how: Match.EndedBy, winner: str) -> None:
        match = self.match
        match.ended_by, match.ended_at, match.winner = how, timezone.now(), winner
        match.to_act, match.undoable = "", 0

    def _apply(self, action: Action, *, is_standing: bool) -> None:
        match, dice = self.match, WatchedDice(self.match.seed)
        side, step = match.to_act, match.rules.apply(match.position, action, dice)
        if dice.has_rolled or side != match.last_side:
            match.undoable = 0
        if not (dice.has_rolled or is_standing):
            match.undoable += 1
        match.last_side = side
        match.moves += 1
        self._record(
            step, side=side, action=action.key, is_standing=is_standing, due_at=match.due_at
        )

    def _record(self, step: Step[Any], **made: Any) -> None:
        match = self.match
        self.stand_at(step.state)
        events: Any = [list(event) for event in step.events]
        move = Move(match=match, number=match.moves, events=events, state=match.state, **made)
        self.made.append(move)
        match.recent = [*match.recent, *move.lines][-RECENT:]
        if ending := match.rules.ending(step.state):
            match.why = stored(ending.why)
            self.end(Match.EndedBy.RULES, ending.winner or "")


CHANGING = (
    *("invited", "state", "moves", "number", "last_request", "recent", "to_act", "last_side"),
    *("undoable", "answers", "due_at", "clock_read_at", "remind_at", "is_reminded"),
    *("bot_free_at", "ended_by", "ended_at", "winner", "why", "taught"),
)


def answers_of(match: Match, side: str) -> dict[str, str]:
    given = match.answers.get(side, {})
    return {each.key: given.get(each.key, each.default) for each in match.rules.questions}


def lesson_for(match: Match) -> Lesson | None:
    """For the side that must decide: the first hint that fits, and that it has not seen."""
    seen = match.taught.get(match.to_act, ())
    return next(
        (each for each in match.rules.lessons(match.position) if each.key not in seen), None
    )


def lines_up_to(match: Match, number: int) -> list[list[Any]]:
    moves = match.history.filter(number__lte=number).only("match", "number", "events")
    latest = list(moves.order_by("-number")[:RECENT])
    return [line for move in reversed(latest) for line in move.lines][-RECENT:]
