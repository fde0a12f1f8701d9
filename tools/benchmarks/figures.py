"""One measured figure, and whether it meets its target."""

from pathlib import Path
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


def peak_memory(pid: str = "self") -> float:
    """In MB. `ru_maxrss` would count what its parent held when it was started."""
    return int(Path(f"/proc/{pid}/status").read_text().partition("VmHWM:")[2].split()[0]) / 1024


HEADING = "| Measure | Figure | Target | From |\n|---|---|---|---|"
