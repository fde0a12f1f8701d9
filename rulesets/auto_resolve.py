"""A battle that nobody can play is decided by a roll weighted by points (house rule)."""

from collections.abc import Sequence
from typing import NamedTuple

from rulesets.dice import Dice
from rulesets.events import Event, event

COVER_PERCENT = 5  # added to a side's points for each piece of cover
WOUND_PERCENT = 10  # taken from a model's points for each wound, down to half
WINNER_FALLS = 2  # a model falls on a D10 of this or less
LOSER_FALLS = 5


class Contender(NamedTuple):
    key: str
    points: float  # of its living models, after wounds
    cover: int = 0
    models: Sequence[str] = ()  # those whose fall would last
    team: str = ""


class AutoResult(NamedTuple):
    winner: str
    casualties: dict[str, list[str]]
    events: list[Event]


def after_wounds(points: float, wounds: int) -> float:
    return points * max(50, 100 - WOUND_PERCENT * wounds) / 100


def weight(side: Contender) -> int:
    return max(1, round(side.points * (100 + COVER_PERCENT * side.cover) / 100))


def auto_resolve(contenders: Sequence[Contender], dice: Dice) -> AutoResult:
    """One die with a face for each point in the battle, dealt out in the order of the keys."""
    sides = sorted(contenders, key=lambda side: side.key)
    weights = {side.key: weight(side) for side in sides}
    faces = sum(weights.values())
    die = left = dice.roll(faces, "auto-resolve")
    for winner in weights:
        left -= weights[winner]
        if left <= 0:
            break
    events = [
        event("auto_roll", die=die, faces=faces, weights=list(weights.items()), winner=winner)
    ]
    casualties, won = {}, next(side.team or side.key for side in sides if side.key == winner)
    for side in sides:
        falls_on = WINNER_FALLS if (side.team or side.key) == won else LOSER_FALLS
        rolls = [(key, dice.roll(10, f"falls / {side.key} / {key}")) for key in side.models]
        casualties[side.key] = [key for key, roll in rolls if roll <= falls_on]
        if rolls:
            events.append(event("auto_losses", side=side.key, falls_on=falls_on, dice=rolls))
    return AutoResult(winner, casualties, events)
