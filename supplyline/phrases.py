"""Lists and moments as they are written in a sentence, in the reader's language and time zone."""

from collections.abc import Iterable, Sequence
from datetime import datetime

from django.utils import formats, timezone
from django.utils.translation import gettext as _
from django.utils.translation import pgettext


def moment(when: datetime) -> str:
    """With the zone's name, since mail is read far from any setting."""
    local = timezone.localtime(when)
    return f"{formats.date_format(local, 'MOMENT_FORMAT')} {local.tzname()}"


def listed(items: Iterable[str]) -> str:
    *most, last = list(map(str, items)) or [""]
    if not most:
        return last
    first = pgettext("between items of a list", ", ").join(most)
    return _("%(most)s and %(last)s") % {"most": first, "last": last}


def against(sides: Iterable[tuple[str, str]]) -> str:
    """As in "Ann and Bo v Cy". Each name comes after a key, which teammates share."""
    teams: dict[str, list[str]] = {}
    for team, name in sides:
        teams.setdefault(team, []).append(name)
    return pgettext("between the sides of a game", " v ").join(map(listed, teams.values()))


def shortlisted(items: Sequence[str], most: int) -> str:
    if more := len(items[most:]):
        return listed([*items[:most], _("%(count)d more") % {"count": more}])
    return listed(items)
