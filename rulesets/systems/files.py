"""A system as a TOML file, and the presets that come with the product."""

import tomllib
from functools import cache
from importlib.resources import files

import tomli_w

from rulesets.phrases import phrase
from rulesets.systems.conflicts import BadSystem, checked
from rulesets.systems.system import System

PRESETS = ("league", "ladder", "turf-war", "tile-empires", "two-fronts", "island-weekly", "island")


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
