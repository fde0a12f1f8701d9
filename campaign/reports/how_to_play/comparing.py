"""What one telling of the rules says that another does not."""

from collections.abc import Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _

from campaign.reports.how_to_play.chapter import Chapter


class Comparison(NamedTuple):
    added: list[str]
    gone: list[str]


def compared(old: Sequence[Chapter], new: Sequence[Chapter]) -> Comparison:
    before, after = _lines(old), _lines(new)
    return Comparison(
        [line for key, line in after.items() if before.get(key) != line],
        [line for key, line in before.items() if key not in after],
    )


def _lines(chapters: Sequence[Chapter]) -> dict[tuple[str, ...], str]:
    """A table's row is known by its label, so that a new value is not also a loss."""
    lines: dict[tuple[str, ...], str] = {}
    for chapter in chapters:
        lines |= {(chapter.title, sentence): sentence for sentence in chapter.sentences}
        for table in chapter.tables:
            for label, value in table.rows:
                words = {"table": table.caption or chapter.title, "row": label, "value": value}
                lines[chapter.title, table.caption, label] = (
                    _("%(table)s, %(row)s: %(value)s") % words
                )
    return lines
