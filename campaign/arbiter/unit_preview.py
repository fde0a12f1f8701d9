"""What going back would do to units' records."""

from collections.abc import Iterator, Mapping

from django.utils.translation import gettext as _

from battles.core.model_words import own_words
from campaign.reports.unit_words import effects
from rulesets.systems.book import Book
from rulesets.systems.careers import Career, careers_of
from rulesets.systems.system import UnitRules


def unit_changes(
    rules: UnitRules, players: Mapping[str, str], now: Book, then: Book
) -> Iterator[tuple[str, str, str]]:
    """Each unit whose record would differ, with that record now and afterwards."""
    later = careers_of(then.happenings)
    for (player, key), career in careers_of(now.happenings).items():
        other = later.get((player, key)) or Career(starts=career.starts)
        before, after = _record(rules, career), _record(rules, other)
        if before != after:
            yield f"{players[player]} · {career.name}", before, after


def _record(rules: UnitRules, career: Career) -> str:
    if career.is_dead:
        return _("Dead")
    totals = (f"{career.total(name)} {own_words(name)}" for name in rules.counters)
    parts = (*totals, *map(own_words, career.marks), *effects({"misses": career.misses}))
    return " · ".join(parts) or "—"
