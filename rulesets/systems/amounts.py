"""An amount is a whole number or dice: 3, "d6", "2d6*10" or "d3+1"."""

import re
import unicodedata
from typing import Annotated

from pydantic import PlainValidator, WithJsonSchema

from rulesets.dice import Dice
from rulesets.phrases import phrase

MOST = 1_000_000
_DICE = re.compile(r"(-?)([1-9]\d?)?d([1-9]\d{0,2})(?:\*([1-9]\d{0,3}))?([+-]\d{1,6})?", re.ASCII)
_NOT_AN_AMOUNT = phrase('it must be a whole number up to a million, or dice such as "2d6*10"')


def _checked(value: object) -> int | str:
    text = "".join(unicodedata.normalize("NFKC", str(value)).lower().split())
    text = re.sub("[−–]", "-", re.sub("[x×]", "*", text))
    text = re.sub(r"^\+(?=\d*d)", "", text)
    if _DICE.fullmatch(text):
        return text
    if re.fullmatch(r"[+-]?\d{1,7}", text) and abs(int(text)) <= MOST:
        return int(text)
    raise ValueError(_NOT_AN_AMOUNT.text)


Amount = Annotated[
    int | str, PlainValidator(_checked), WithJsonSchema({"type": ["integer", "string"]})
]


def roll_amount(amount: int | str, dice: Dice, label: str) -> int:
    if isinstance(amount, int):
        return amount
    parts = _DICE.fullmatch(amount)
    assert parts is not None
    minus, count, sides, times, plus = parts.groups()
    total = sum(dice.roll(int(sides), f"{label} / {n}") for n in range(1, int(count or 1) + 1))
    return (-total if minus else total) * int(times or 1) + int(plus or 0)
