"""One player's sequence after one game. All of it is in the log, so none is secret."""

from collections import Counter
from functools import cached_property
from typing import NamedTuple

from django.utils.translation import gettext as _

from battles.core.model_words import own_words, told_apart
from campaign.reports.unit_words import effects, gains_words, roll_words, title_of
from rulesets.systems import debriefs, units
from rulesets.systems.book import Book
from rulesets.systems.careers import Career, careers_of
from rulesets.systems.system import System
from rulesets.systems.tables import Call, TableRolled, rolls_made
from rulesets.systems.units import Debriefed, Merited, Outing
from supplyline.phrases import listed


class ShownRoll(NamedTuple):
    cause: str
    who: str
    table: str
    total: str
    faces: tuple[int, ...]  # none for real dice
    row: str
    text: str
    effects: list[str]
    tone: str


class Earning(NamedTuple):
    key: str
    name: str
    is_dead: bool
    gained: str  # in this game, all told
    totals: str


class Income(NamedTuple):
    counter: str
    label: str
    gained: int
    total: int
    may_spend: bool


def shown_roll(rolled: TableRolled, who: str) -> ShownRoll:
    return ShownRoll(
        cause=rolled.cause,
        who=who,
        table=title_of(rolled.table) or rolled.thrown,
        total=roll_words(rolled.data),
        faces=rolled.faces,
        row=own_words(rolled.row),
        text=own_words(rolled.text),
        effects=list(effects(rolled.data)),
        tone="error" if rolled.is_dead else "warning" if rolled.misses else "",
    )


class Debrief:
    def __init__(self, system: System, book: Book, outing: Outing) -> None:
        assert system.units is not None
        self.system, self.book, self.outing = system, book, outing
        self.counters = system.units.counters
        self.names = told_apart(outing.units)
        self.is_merited = units.has(book, Merited, outing)
        self.is_finished = units.has(book, Debriefed, outing)
        self.calls = debriefs.calls_for(system, book, outing.game, outing.player)

    @cached_property
    def steps(self) -> dict[str, str]:
        """Those that this system and this list have, each with its title."""
        has_units = len(self.outing.units) > len(self.outing.resting)
        every = (
            ("fell", _("Who fell"), has_units),
            ("rolls", _("The rolls"), has_units and self.system.tables_for("casualty")),
            ("experience", _("Experience"), has_units and self.counters),
            ("ranks", _("Ranks"), has_units and any(c.ranks for c in self.counters.values())),
            ("income", _("Income"), self.system.counters),
            ("spending", _("Spending") if self.purses else _("Your list"), True),
        )
        return {step: title for step, title, applies in every if applies}

    @cached_property
    def reached(self) -> list[str]:
        """The steps up to the first that still needs something."""
        needs = {
            "fell": not self.outing.is_checked,
            "rolls": self.due("casualty"),
            "experience": not self.is_merited,
            "ranks": self.due("rank"),
        }
        steps = list(self.steps)
        undone = [n for n, step in enumerate(steps) if needs.get(step) and not self.is_finished]
        return steps[: undone[0] + 1] if undone else steps

    @property
    def resumes_at(self) -> str:
        """Early enough that no roll goes unseen."""
        is_news = {
            "fell": not self.outing.is_checked,
            "rolls": self.due("casualty") or (self.outing.fell and not self.is_merited),
            "experience": not self.is_merited,
            "ranks": self.promotions or self.due("rank"),
        }
        return next(step for step in self.reached if is_news.get(step, True))

    def due(self, when: str) -> list[Call]:
        return [call for call in self.calls if call.when == when]

    def for_real_dice(self, when: str) -> list[Call]:
        return [c for c in self.due(when) if debriefs.awaits_real_dice(self.system, self.book, c)]

    def rolls(self, when: str) -> list[ShownRoll]:
        return [
            shown_roll(r, self.names.get(r.unit, r.name)) for r in self._rolls if r.when == when
        ]

    @property
    def fallen(self) -> list[str]:
        return [self.names[key] for key in self.outing.fielded if key in self.outing.fell]

    @property
    def absent(self) -> list[str]:
        return [self.names[key] for key in (*self.outing.resting, *self.outing.benched)]

    @cached_property
    def earnings(self) -> list[Earning]:
        return [
            Earning(
                key=key,
                name=self.names[key],
                is_dead=career.is_dead,
                gained=listed(gains_words(self._before_and_gained(key)[1])),
                totals=listed(f"{career.total(name)} {own_words(name)}" for name in self.counters),
            )
            for key, career in self._careers.items()
        ]

    @cached_property
    def promotions(self) -> list[tuple[str, str]]:
        """Each unit's name, with a rank that this game has brought it."""
        found = []
        for key, career in self._careers.items():
            before, gained = self._before_and_gained(key)
            for name, rules in self.counters.items() if not career.is_dead else ():
                began = before.total(name)
                ranks = (rank for rank in rules.ranks if began < rank.at <= began + gained[name])
                found += [(self.names[key], own_words(rank.name)) for rank in ranks]
        return found

    @cached_property
    def income(self) -> list[Income]:
        player, totals = self.outing.player, self.book.totals()
        gained: Counter[str] = Counter()
        own = self.book.ledger[self.outing.game].lines
        for line in (*own, *(line for rolled in self._rolls for line in rolled.lines)):
            gained[line.counter] += line.amount * (line.player == player)
        return [
            Income(name, title_of(name), gained[name], totals[player, name], rules.spend)
            for name, rules in self.system.counters.items()
        ]

    @property
    def purses(self) -> list[Income]:
        return [each for each in self.income if each.may_spend]

    @cached_property
    def _rolls(self) -> list[TableRolled]:
        own = self.outing.game, self.outing.player
        return [rolled for rolled in rolls_made(self.book) if (rolled.game, rolled.player) == own]

    @cached_property
    def _careers(self) -> dict[str, Career]:
        player = self.outing.player
        careers = careers_of(self.book.happenings, player)
        return {key: careers[player, key] for key in self.outing.fielded}

    def _before_and_gained(self, key: str) -> tuple[Career, Counter[str]]:
        career = self._careers[key]
        before, gained, has_begun = Career(starts=career.starts), Counter[str](), False
        for happening in career.history:
            if getattr(happening.cause, "game", "") == self.outing.game:
                gained.update(happening.changes[key].gains)
                has_begun = True
            elif not has_begun:
                before.take(happening, happening.changes[key])
        return before, gained
