"""A system as a TOML file, and the presets that come with the product."""

import re
import tomllib
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from importlib.resources import files
from typing import Any

import tomli_w

from rulesets.lettering import legible
from rulesets.phrases import Phrase, phrase
from rulesets.systems.conflicts import BadSystem, checked
from rulesets.systems.system import System

_AS_TYPED = str.maketrans("“”„\xa0\u202f\u3000−", '"""   -')
# The parser's time and memory grow with the square of a key's parts.
_LONG_KEY = re.compile(r"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+){50}""")
_WORDED = ("name", "boon", "text", "mark", "tallies", "margins", "names", "columns", "scenarios")
_KEYED_BY_NAME = ("counters", "kinds", "buildings", "tables")
PRESETS = (
    "league",
    "ladder",
    "turf-war",
    "tile-empires",
    "two-fronts",
    "warband",
    "island-weekly",
    "island",
)


def read_system(text: str) -> System:
    return checked(_parsed(text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")))


def _parsed(text: str) -> dict[str, Any]:
    with suppress(ValueError, RecursionError):
        return _loads(text)
    try:  # it may have been through a word processor, or a chat
        return _loads(re.sub(r"(?m)^```\w*$", "", text).translate(_AS_TYPED))
    except (ValueError, RecursionError) as error:
        raise BadSystem([("TOML", _where(str(error), text))]) from None


def _loads(text: str) -> dict[str, Any]:
    if found := _LONG_KEY.search(text):
        line = text.count("\n", 0, found.start()) + 1
        raise ValueError(f"Too long a key at line {line}")
    return tomllib.loads(text)


def _where(error: str, text: str) -> Phrase:
    """The parser speaks only English, and gives its place only in its message."""
    lines = text.rstrip().split("\n")
    found = re.search(r"at line (\d+)", error)
    number = min(int(found[1]), len(lines)) if found else len(lines)
    words: dict[str, Any] = {"line": number, "text": legible(lines[number - 1][:80])}
    if error.startswith(("Cannot", "Duplicate")):
        return phrase("line %(line)s gives a key or a section a second time: %(text)s", **words)
    if error.startswith("Invalid value"):
        return phrase(
            "line %(line)s has a bad value. Words need quotation marks: %(text)s", **words
        )
    return phrase(
        "line %(line)s cannot be read. Check its quotes, commas and brackets: %(text)s", **words
    )


def write_system(system: System) -> str:
    data = system.model_dump(mode="json", exclude_defaults=True, exclude_none=True)
    return tomli_w.dumps({"format": system.format, **data})


@cache
def preset(key: str) -> System:
    return read_system((files("rulesets.systems") / "presets" / f"{key}.toml").read_text("utf-8"))


@cache
def house_texts() -> frozenset[str]:
    """What the presets call things. These are translated, and an arbiter's own words are not."""
    sections = (s for key in PRESETS for s in preset(key).as_data().items() if s[0] not in _WORDED)
    return frozenset(text for key, value in sections for text in _texts(key, value) if text)


def _texts(key: str, value: object) -> Iterator[str]:
    if isinstance(value, str) and key in _WORDED:
        yield value
    elif isinstance(value, list):
        for item in value:
            yield from _texts(key, item)
    elif isinstance(value, dict):
        for inner, item in value.items():
            yield from [inner] if key in _KEYED_BY_NAME else ()
            yield from _texts(inner, item)
