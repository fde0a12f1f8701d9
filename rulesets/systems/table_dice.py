"""The dice of a table, such as "2d6" or "d66", and the span of results that a row takes."""

import re
import unicodedata
from collections.abc import Sequence
from itertools import product
from math import inf
from typing import Annotated, NamedTuple

from pydantic import PlainValidator, WithJsonSchema

from rulesets.dice import Dice
from rulesets.phrases import phrase

MOST_DICE = 20
_DICE = re.compile(r"([1-9]\d?)?d(1000|[1-9]\d{0,2})(?:\*([1-9]\d{0,3}))?([+-]\d{1,4})?", re.ASCII)
_DIGIT_DICE = re.compile(r"1?d([3468])\1{1,2}")
_SPAN = re.compile(r"(-?\d{1,9})(?:([+-])|-(-?\d{1,9}))?", re.ASCII)
_DASHES = str.maketrans(dict.fromkeys("‐‑‒–—―−~〜ー", "-") | {"x": "*", "×": "*"})
NOT_DICE = phrase('it must be up to 20 dice, such as "d6", "2d6+1" or "d66"')
_NOT_A_SPAN = phrase('it must be a roll or a range, such as "7", "11-15", "6+" or "3-"')


class TableDice(NamedTuple):
    many: int
    sides: int
    times: int = 1
    plus: int = 0
    are_digits: bool = False  # each die is one digit of the result, as in a d66

    @property
    def results(self) -> Sequence[int]:
        """Every one that can come up, rising."""
        if self.are_digits:
            faces = product(range(1, self.sides + 1), repeat=self.many)
            return [self.total(each) for each in faces]
        return range(self.total([self.many]), self.total([self.many * self.sides]) + 1, self.times)

    def total(self, faces: Sequence[int]) -> int:
        if self.are_digits:
            return int("".join(map(str, faces)))
        return sum(faces) * self.times + self.plus

    def modified(self, total: int, modifier: int) -> int:
        """On a d66 a modifier counts results, so 16 and 1 make 21."""
        if not self.are_digits:
            return total + modifier
        results = self.results
        return results[max(0, min(results.index(total) + modifier, len(results) - 1))]

    def faces(self, dice: Dice, label: str) -> tuple[int, ...]:
        if self.many == 1:
            return (dice.roll(self.sides, label),)
        return tuple(dice.roll(self.sides, f"{label} / {n}") for n in range(1, self.many + 1))


def table_dice(text: str) -> TableDice:
    text = _tidy(text)
    if digits := _DIGIT_DICE.fullmatch(text):
        return TableDice(text.count(digits[1]), int(digits[1]), are_digits=True)
    parts = _DICE.fullmatch(text)
    if parts is None or int(parts[1] or 1) > MOST_DICE:
        raise ValueError(NOT_DICE.text)
    return TableDice(int(parts[1] or 1), int(parts[2]), int(parts[3] or 1), int(parts[4] or 0))


def span_of(roll: str) -> tuple[float, float]:
    """Its lowest and its highest result. An open end is infinite."""
    parts = _SPAN.fullmatch(_tidy(roll))
    if parts is None:
        raise ValueError(_NOT_A_SPAN.text)
    first, last = (100 if n == "00" else int(n) for n in (parts[1], parts[3] or parts[1]))
    if last < first:
        raise ValueError(_NOT_A_SPAN.text)
    return (-inf if parts[2] == "-" else first), (inf if parts[2] == "+" else last)


def checked_dice(value: object) -> str:
    table_dice(str(value))
    return _tidy(str(value))


def _checked_span(value: object) -> str:
    span_of(str(value))
    return _tidy(str(value))


def _tidy(text: str) -> str:
    plain = "".join(unicodedata.normalize("NFKC", text).lower().split())
    return plain.translate(_DASHES).replace("d%", "d100")


DiceText = Annotated[str, PlainValidator(checked_dice), WithJsonSchema({"type": "string"})]
SpanText = Annotated[
    str, PlainValidator(_checked_span), WithJsonSchema({"type": ["integer", "string"]})
]
