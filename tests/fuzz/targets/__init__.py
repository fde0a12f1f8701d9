"""One module for each reader, with `seeds()` and `check(data)`.

`check` says whether the input gave a result or a refusal. Whatever it raises is a fault.
"""

import json
from collections.abc import Iterator
from importlib import import_module
from typing import Protocol, cast

# Each target, and the package whose branches guide its mutations.
READERS = {
    "roster": "battles.rosters",
    "map": "campaign.maps",
    "mail": "campaign.mail_parsing",
    "system": "rulesets.systems",
    "table": "rulesets.systems",
    "campaign": "campaign.archive",
}


class Target(Protocol):
    def seeds(self) -> Iterator[bytes]: ...

    def check(self, data: bytes) -> bool: ...


def target_of(name: str) -> Target:
    return cast(Target, import_module(f"tests.fuzz.targets.{name}"))


def require_storable(value: object) -> None:
    """PostgreSQL refuses NUL, NaN and half a character, though SQLite takes some of them."""
    text = json.dumps(value, ensure_ascii=False, allow_nan=False, default=str)
    text.encode()
    assert "\\u0000" not in text.replace("\\\\", ""), "a NUL was let through"


def refusal(error: Exception) -> bool:
    """A refusal is clear if it can be worded, and fits on a page."""
    words = str(error)
    words.encode()
    assert 10 < len(words) < 3000, f"a refusal of {len(words)} characters"
    return False
