"""What the rules are told in, and the words for gains that every part shares."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _

from campaign.reports.game_words import named
from rulesets.systems.system import folded
from supplyline.phrases import listed


class RuleTable(NamedTuple):
    caption: str
    rows: Sequence[tuple[str, str]]
    note: str = ""


class Chapter(NamedTuple):
    title: str
    icon: str
    sentences: Sequence[str]
    tables: Sequence[RuleTable] = ()


def amount(value: int | str) -> str:
    return str(value).replace("*", "×").replace("-", "−")


def amounts(gains: Mapping[str, int | str]) -> str:
    """Such as "points 3 and credits d6×10". The name leads, as we cannot make its plural."""
    return listed(
        _("%(counter)s %(amount)s") % {"counter": named(name), "amount": _signed(value)}
        for name, value in gains.items()
    )


def gain_rows(
    counters: Iterable[tuple[str, Mapping[str, int | str]]], causes: Mapping[str, str]
) -> list[tuple[str, str]]:
    """What each cause earns. One that `causes` does not word is a margin of victory."""
    earned: dict[str, dict[str, int | str]] = {label: {} for label in causes.values()}
    for counter, gains in counters:
        for cause, value in gains.items():
            by_margin = _("A win that is %(margin)s") % {"margin": named(cause)}
            earned.setdefault(causes.get(folded(cause), by_margin), {})[counter] = value
    return [(label, amounts(gains)) for label, gains in earned.items() if gains]


def _signed(value: int | str) -> str:
    return amount(value) if value == 0 or str(value).startswith("-") else f"+{amount(value)}"
