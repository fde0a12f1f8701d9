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
    return read_system(system_text(file))


def system_text(file: IO[bytes]) -> str:
    data = file.read(MOST_BYTES + 1)
    if len(data) > MOST_BYTES:
        raise BadSystem([("TOML", phrase("it must be at most %(most)s", most="200 KB"))])
    text = text_of(data) if data else ""
    if text is None or "\x00" in text or text.startswith(("PK\x03", "%PDF", "{\\rtf")):
        raise BadSystem([("TOML", phrase("it is not plain text. Save it as text, in UTF-8"))])
    return text


def fault_words(faults: Iterable[KeyFault]) -> list[str]:
    return [f"{key}: {cause.worded(_)}" for key, cause in faults]
