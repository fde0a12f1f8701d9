"""How large a campaign file may be. They guard the site, so its host's own import has none."""

import sys
from typing import NamedTuple

from django.utils.translation import gettext as _

from campaign.archive.values import Damaged

MB = 2**20


class FileLimits(NamedTuple):
    document: int = 64 * MB
    values: int = 5_000_000
    lists: int = 512 * MB  # with each model written out wherever it is named
    turns: int = 2000
    battles: int = 5000
    unzipped: int = 1024 * MB
    entries: int = 10_000


UPLOAD = FileLimits()
UNLIMITED = FileLimits(*[sys.maxsize] * len(FileLimits._fields))


def require_within(size: int, limit: int, place: str) -> None:
    if size > limit:
        raise Damaged(place, _("it is larger than %(most)s MB") % {"most": limit // MB})
