"""One measured figure, and whether it meets its target."""

from typing import NamedTuple


class Figure(NamedTuple):
    what: str
    value: float
    basis: str = ""  # the two measurements behind a ratio
    least: float | None = None
    most: float | None = None

    @property
    def holds(self) -> bool:
        is_enough = self.least is None or self.value >= self.least
        return is_enough and (self.most is None or self.value <= self.most)

    def __str__(self) -> str:
        target = ""
        if self.least is not None:
            target = f"≥ {self.least:.3g}"
        elif self.most is not None:
            target = f"≤ {self.most:.3g}"
        verdict = "" if self.holds else " MISSED"
        return f"| {self.what} | {self.value:.3g}{verdict} | {target} | {self.basis} |"


HEADING = "| Measure | Figure | Target | From |\n|---|---|---|---|"
