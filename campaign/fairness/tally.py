"""What the bots' campaigns add up to, and what may be concluded from it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from math import sqrt
from statistics import NormalDist
from typing import Literal, NamedTuple

from rulesets.island.simulation import Simulated

CONFIDENCE = 0.95
MOST_TOLERATED = 0.05

Standing = Literal["even", "favoured", "handicapped", "unsure"]
Verdict = Literal["fair", "unfair", "unsure", "endless"]


class StartShare(NamedTuple):
    start: str
    share: float
    error: float
    standing: Standing


@dataclass
class Tally:
    played: int = 0
    finished: int = 0
    turns: int = 0  # this and the rest count finished campaigns only
    battles: int = 0
    wins: dict[str, float] = field(default_factory=dict)
    squares: dict[str, float] = field(default_factory=dict)  # a split win varies less

    def add(self, outcome: Simulated) -> None:
        self.played += 1
        if not outcome.winners:
            return
        self.finished += 1
        self.turns += outcome.turns
        self.battles += outcome.battles
        part = 1 / len(outcome.winners)
        for start in outcome.winners:
            self.wins[start] = self.wins.get(start, 0) + part
            self.squares[start] = self.squares.get(start, 0) + part**2

    @property
    def length(self) -> float:
        return self.turns / max(1, self.finished)

    @property
    def battles_a_turn(self) -> float:
        return self.battles / max(1, self.turns)

    def shares(self, starts: Sequence[str]) -> list[StartShare]:
        if not self.finished:
            return []
        return [self._share(start, len(starts)) for start in starts]

    def verdict(self, starts: Sequence[str]) -> Verdict:
        if 2 * self.finished <= self.played:
            return "endless"
        standings = {share.standing for share in self.shares(starts)}
        if standings & {"favoured", "handicapped"}:
            return "unfair"
        return "unsure" if "unsure" in standings else "fair"

    def _share(self, start: str, starts: int) -> StartShare:
        wins = self.wins.get(start, 0)
        share = wins / self.finished
        # Two wins and two losses are added, or a start that never won would seem free of error.
        games = self.finished + 4
        variance = (self.squares.get(start, 0) + 2) / games - ((wins + 2) / games) ** 2
        deviation = sqrt(variance / games)
        error = _deviations(1) * deviation
        gap, allowed = share - 1 / starts, tolerance(starts)
        standing: Standing = "unsure"
        if abs(gap) > max(allowed, _deviations(starts) * deviation):
            standing = "favoured" if gap > 0 else "handicapped"
        elif max(abs(gap), error) <= allowed:
            standing = "even"
        return StartShare(start, share, error, standing)


def tolerance(starts: int) -> float:
    """How far from an even share is still fair. Five points would be too many among 32 players."""
    return min(MOST_TOLERATED, 1 / starts / 3)


def _deviations(looks: int) -> float:
    """Wider for many starts, since chance alone makes one of them stand out."""
    return NormalDist().inv_cdf(1 - (1 - CONFIDENCE) / 2 / looks)
