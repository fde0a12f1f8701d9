"""A system as a TOML file, and the presets that come with the product."""

import tomllib
from collections.abc import Iterator
from functools import cache
from importlib.resources import files

import tomli_w

from rulesets.phrases import phrase
from rulesets.systems.conflicts import BadSystem, checked
from rulesets.systems.system import System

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
    try:
        return checked(tomllib.loads(text))
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise BadSystem([("TOML", phrase("it cannot be read: %(why)s", why=str(error)))]) from None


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
