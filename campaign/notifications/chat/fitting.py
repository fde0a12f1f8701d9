"""Making a report's text harmless, and short enough for a chat service."""

import re
from collections.abc import Callable, Sequence

from django.utils.translation import ngettext

Escape = Callable[[str], str]

# Both services make links of bare addresses, however they are escaped.
_JOINTS = re.compile(r"@|:(?=/)|\.(?=[^\W\d])")


def inert(text: str) -> str:
    """One line, with a zero-width space inside whatever might become a link or a mention."""
    return _JOINTS.sub("\\g<0>\u200b", " ".join(text.split()))


def size(text: str) -> int:
    """An emoji counts as two, which is the stricter way to count."""
    return len(text.encode("utf-16-le")) // 2


def clipped(text: str, escape: Escape, limit: int) -> str:
    """Cut before it is escaped, so that no escape is cut in half."""
    kept, mark = text[:limit], "…" if len(text) > limit else ""
    while (excess := size(escape(kept) + mark) - limit) > 0:
        kept, mark = kept[: -max(1, excess // 6)], "…"
    return escape(kept) + mark


def fitted(lines: Sequence[str], limit: int) -> str:
    """As many whole lines as fit, then how many did not."""
    kept, text = len(lines), "\n".join(lines)
    while kept and size(text) > limit:
        kept -= 1
        left = len(lines) - kept
        rest = ngettext(
            "The full report has %(count)d more line.",
            "The full report has %(count)d more lines.",
            left,
        )
        text = "\n".join([*lines[:kept], rest % {"count": left}])
    return text
