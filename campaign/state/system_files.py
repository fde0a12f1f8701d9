"""A system file as someone saved it, and its faults in the reader's language."""

from collections.abc import Iterable
from typing import IO

from django.utils.translation import gettext as _

from battles.rosters.reading import text_of
from rulesets.phrases import phrase
from rulesets.systems.conflicts import BadSystem, KeyFault
from rulesets.systems.files import read_system
from rulesets.systems.system import System

MOST_BYTES = 200_000


def open_system(file: IO[bytes]) -> System:
    data = file.read(MOST_BYTES + 1)
    if len(data) > MOST_BYTES:
        raise BadSystem([("TOML", phrase("it must be at most %(most)s", most="200 KB"))])
    return read_system(text_of(data) or "")


def fault_words(faults: Iterable[KeyFault]) -> list[str]:
    return [f"{key}: {cause.worded(_)}" for key, cause in faults]
