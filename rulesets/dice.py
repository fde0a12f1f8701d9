"""Dice that come from a secret seed and a label, so a retried task rolls the same."""

import hashlib
import hmac
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import count
from typing import Protocol, TypeVar

T = TypeVar("T")

_SPAN = 2**64


class Dice(Protocol):
    def roll(self, sides: int, label: str) -> int:
        """A number from 1 to `sides`, always the same for one label."""


@dataclass(frozen=True)
class SeededDice:
    seed: str

    @cached_property
    def _keyed(self) -> hmac.HMAC:
        """To copy this takes half as long as to begin again."""
        return hmac.HMAC(self.seed.encode(), digestmod="sha256")

    def roll(self, sides: int, label: str) -> int:
        if not 1 <= sides <= _SPAN:
            raise ValueError(f"a die cannot have {sides} sides")
        # Draws past the last whole multiple of `sides` would favour the low faces.
        fair = _SPAN - _SPAN % sides
        for attempt in count():
            mac = self._keyed.copy()
            mac.update(f"{label} #{attempt}".encode())
            draw = int.from_bytes(mac.digest()[:8])
            if draw < fair:
                break
        return draw % sides + 1


def shuffled(items: Sequence[T], dice: Dice, label: str) -> list[T]:
    """Draws the items one by one from a bag."""
    bag = list(items)
    return [bag.pop(dice.roll(len(bag), f"{label} / {n}") - 1) for n in range(1, len(items) + 1)]


def child_seed(seed: str, label: str) -> str:
    """A seed that can be shown without giving away its parent or its siblings."""
    return hmac.digest(seed.encode(), label.encode(), "sha256").hex()


def commitment(seed: str) -> str:
    """The hash that is shown while the seed is still secret."""
    return hashlib.sha256(seed.encode()).hexdigest()
