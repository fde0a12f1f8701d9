"""Rolls made again from a seed, each beside what was recorded."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from django.utils.translation import gettext as _

from rulesets.dice import SeededDice

Verdict = Literal["same", "differs", "real", "imported", "unreadable"]


class Throw(NamedTuple):
    label: str
    sides: int
    face: int


class Check(NamedTuple):
    what: str
    verdict: Verdict
    recorded: str = ""
    recomputed: str = ""
    throws: tuple[Throw, ...] = ()


@dataclass
class Audit:
    """The checks of one kind of roll. It is also the dice, so it knows the throws behind each."""

    title: str
    seed: str
    note: str = ""
    checks: list[Check] = field(default_factory=list)
    throws: list[Throw] = field(default_factory=list)  # not yet under a check

    def roll(self, sides: int, label: str) -> int:
        face = SeededDice(self.seed).roll(sides, label)
        self.throws.append(Throw(label, sides, face))
        return face

    def compare(
        self, what: str, recomputed: object, recorded: object, *, labels: str | tuple[str, ...] = ""
    ) -> None:
        """Lists under the check the throws so far whose labels begin with `labels`."""
        behind = tuple(throw for throw in self.throws if throw.label.startswith(labels))
        self.throws = [throw for throw in self.throws if throw not in behind]
        verdict: Verdict = "same" if recomputed == recorded else "differs"
        self.checks.append(Check(what, verdict, str(recorded), str(recomputed), behind))

    def die(self, what: str, label: str, recorded: object, sides: int = 10) -> None:
        self.compare(what, self.roll(sides, label), recorded)

    @contextmanager
    def reading(self) -> Iterator[None]:
        """A record in a shape that is no longer known costs its own line, and not the page."""
        try:
            yield
        except (LookupError, TypeError, ValueError):
            self.throws = []
            self.checks.append(Check(_("A record that this version cannot read"), "unreadable"))


def findings(audits: list[Audit]) -> dict[str, object]:
    """What `dice/check.html` needs."""
    verdicts = [check.verdict for audit in audits for check in audit.checks]
    return {
        "audits": [audit for audit in audits if audit.checks],
        **{verdict: verdicts.count(verdict) for verdict in ("same", "differs", "unreadable")},
    }
