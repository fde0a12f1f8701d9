"""A chart by round. Across is in per cent and down in pixels, so text keeps its size on a phone."""

from collections.abc import Iterator, Sequence
from html import escape
from itertools import count
from typing import NamedTuple

from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _

from campaign.drawing.plate import shortened
from campaign.drawing.sides import livery

HEIGHT = 300
SPARK = 44
NAMED = 8  # more lines than this cannot be followed
LEADERS = 5  # so in a crowd only these are named, and the rest are faint
LABEL = 20

# A named line has a dash and a mark of its own, for readers who cannot use its colour.
DASHES = ("none", "9 6", "1 6", "14 6 1 6", "none", "5 6", "18 7", "1 6 1 6 8 6")
MARKS = (
    "M-5 0a5 5 0 1 0 10 0a5 5 0 1 0-10 0",
    "M-4.5-4.5h9v9h-9z",
    "M0-6L6 5H-6z",
    "M0-6.5L6.5 0 0 6.5-6.5 0z",
    "M-2-6h4v4h4v4H2v4h-4V2h-4v-4h4z",
    "M0 6L6-5H-6z",
    "M0-7l2 4.5 5 .5-3.7 3.3 1 5L0 3.8l-4.3 2.5 1-5L-7-2l5-.5z",
    "M-5-5.5H5L1.5 0 5 5.5H-5L-1.5 0z",
)


class Series(NamedTuple):
    key: str
    name: str
    colour: int
    points: Sequence[int | None]  # by round, from the start; None when not in the campaign

    @property
    def known(self) -> list[tuple[int, int]]:
        return [(turn, total) for turn, total in enumerate(self.points) if total is not None]

    @property
    def latest(self) -> int:
        return self.known[-1][1]


class Graph:
    """`sides` come best first, and cover at least one round. Ranks are drawn with 1 at the top."""

    def __init__(
        self, sides: Sequence[Series], to_win: int | None, *, are_ranks: bool = False
    ) -> None:
        self.sides, self.to_win, self.are_ranks = sides, to_win, are_ranks
        totals = [total for side in sides for _turn, total in side.known]
        self.low = min(1 if are_ranks else 0, *totals)
        self.high = max(to_win or 0, self.low + 1, *totals)
        self.turns = len(sides[0].points) - 1

    def draw(self, mine: str | None = None, title: str = "", across: str = "") -> SafeString:
        most = NAMED if len(self.sides) <= NAMED else LEADERS
        chosen = {s.key for s in sorted(self.sides, key=lambda s: s.key != mine)[:most]}
        named = [side for side in self.sides if side.key in chosen]
        faint = "".join(
            f'<path class="faint" d="{self._path(side, HEIGHT)}" '
            f'stroke="{livery(side.colour).colour}"/>'
            for side in self.sides
            if side.key not in chosen
        )
        rows = self._label_rows(named)
        lines = [self._named(side, n, len(named), rows[n]) for n, side in enumerate(named)]
        label = escape(_("%(title)s. The table below has the same numbers.") % {"title": title})
        return mark_safe(
            f'<svg class="graph" width="100%" height="{HEIGHT}" role="img" aria-label="{label}">'
            f"{self._axes(across)}{_stretched(faint, HEIGHT)}{''.join(reversed(lines))}</svg>"
        )

    def spark(self, side: Series) -> SafeString:
        """One side alone, on the same scale as all the others."""
        rules = {"goal": self.to_win, "rule": self.high if self.are_ranks else 0}
        ruled = "".join(
            f'<path class="{name}" d="M0 {self._y(total, SPARK):.1f}h100"/>'
            for name, total in rules.items()
            if total is not None
        )
        art = _stretched(ruled + self._line(side, SPARK, "none"), SPARK)
        return mark_safe(
            f'<svg class="graph" width="100%" height="{SPARK}" aria-hidden="true">{art}</svg>'
        )

    def _axes(self, across: str) -> str:
        art = []
        step = _step(self.high - self.low, 8)
        for total in range(-(-self.low // step) * step, self.high + 1, step):
            y = self._y(total, HEIGHT)
            art.append(
                f'<line class="rule" x2="100%" y1="{y:.1f}" y2="{y:.1f}"/>'
                f'<text class="tick" x="-10" y="{y + 4:.1f}" text-anchor="end">{total}</text>'
            )
        art += [
            f'<text class="tick" x="{self._x(turn):.2f}%" y="{HEIGHT + 22}" '
            f'text-anchor="middle">{turn}</text>'
            for turn in range(0, self.turns + 1, _step(self.turns, 8))
        ]
        art.append(
            f'<text class="tick" x="50%" y="{HEIGHT + 40}" text-anchor="middle">'
            f"{escape(across)}</text>"
        )
        if self.to_win is not None:
            y = self._y(self.to_win, HEIGHT)
            goal = escape(_("To win: %(points)d") % {"points": self.to_win})
            art.append(
                f'<line class="goal" x2="100%" y1="{y:.1f}" y2="{y:.1f}"/>'
                f'<text class="to-win" y="{y - 8:.1f}">{goal}</text>'
            )
        return "".join(art)

    def _named(self, side: Series, place: int, among: int, row: float) -> str:
        # Level scores are common, so each line runs a little apart from the others.
        shift = (place - (among - 1) / 2) * min(2.2, HEIGHT / (self.high - self.low) / among / 2)
        colour = livery(side.colour).colour
        mark = f'<path class="mark" d="{MARKS[place]}" fill="{colour}"/>'
        every = _step(self.turns, 8)
        marks = "".join(
            f'<svg x="{self._x(turn):.2f}%" y="{self._y(total, HEIGHT):.1f}">'
            f'<g transform="scale(.8)">{mark}</g></svg>'
            for turn, total in side.known
            if (turn and (turn + place) % every == 0) or len(side.known) == 1
        )
        line = _stretched(self._line(side, HEIGHT, DASHES[place]), HEIGHT)
        end = self._y(side.latest, HEIGHT) + shift
        leader = f'<path class="leader" d="M4 {end:.1f}L14 {row:.1f}"/>'
        return (
            f'<g class="series"><title>{escape(side.name)}</title>'
            f'<g transform="translate(0 {shift:.1f})">{line}{marks}</g>'
            f'<svg x="100%">{leader if side.points[-1] is not None else ""}'
            f'<g transform="translate(21 {row:.1f})">{mark}<text x="10" y="4.5">'
            f'<tspan font-weight="700">{side.latest}</tspan> '
            f"{escape(shortened(side.name, 6.5))}</text></g></svg></g>"
        )

    def _label_rows(self, named: Sequence[Series]) -> dict[int, float]:
        """Each beside its line's end, or as near as the others allow."""
        rows: dict[int, float] = {}
        above = -float(LABEL)
        ends = [self._y(side.latest, HEIGHT) for side in named]
        for below, n in enumerate(sorted(range(len(named)), key=ends.__getitem__), 1):
            lowest = HEIGHT - (len(named) - below) * LABEL
            above = rows[n] = min(lowest, max(above + LABEL, ends[n]))
        return rows

    def _line(self, side: Series, height: int, dashes: str) -> str:
        path = f'd="{self._path(side, height)}" stroke-dasharray="{dashes}"'
        colour = livery(side.colour).colour
        return f'<path class="casing" {path}/><path class="line" {path} stroke="{colour}"/>'

    def _path(self, side: Series, height: int) -> str:
        return "M" + "L".join(f"{self._x(t):.2f} {self._y(n, height):.1f}" for t, n in side.known)

    def _x(self, turn: int) -> float:
        return 100 * turn / self.turns

    def _y(self, total: int, height: int) -> float:
        from_the_top = total - self.low if self.are_ranks else self.high - total
        return height * from_the_top / (self.high - self.low)


def _stretched(art: str, height: int) -> str:
    return f'<svg viewBox="0 0 100 {height}" preserveAspectRatio="none">{art}</svg>'


def _step(span: int, most: int) -> int:
    """The smallest round step that divides `span` into no more than `most` parts."""
    steps: Iterator[int] = (digit * 10**power for power in count() for digit in (1, 2, 5))
    return next(step for step in steps if span <= step * most)
