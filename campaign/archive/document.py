"""campaign.json: written in one fixed order, and read into a checked `Archive` within limits."""

import json
import re
from collections.abc import Iterable, Mapping
from typing import Any

from django.utils.translation import gettext as _
from pydantic import ValidationError
from pydantic_core import to_jsonable_python

from campaign.archive import checks
from campaign.archive.limits import FileLimits, require_within
from campaign.archive.model_table import size_in_full
from campaign.archive.schema import FORMAT, KEYS, VERSION, Archive, Models, key_of
from campaign.archive.upgrading import upgraded
from campaign.archive.values import Damaged, Json, count_values, too_many_values
from rulesets.validation import cause_of
from supplyline.json_fields import TerseEncoder

DOCUMENT = "campaign.json"
MAX_MEMBERS = 10_000  # of one object
MAX_DEPTH = 16
MAX_NUMBER = 2**53
_UNSTORABLE = re.compile("[\0\ud800-\udfff]")


class TooNew(Exception):
    def __init__(self, version: int) -> None:
        super().__init__(version)
        self.version = version


def write_document(document: Json) -> str:
    return json.dumps(_sorted(document), cls=TerseEncoder, default=to_jsonable_python)


def _sorted(value: Any) -> Any:
    """By key, but for a hex game's own data, whose order may matter to it."""
    if isinstance(value, dict):
        return {
            k: value[k] if k in ("pack", "matches") else _sorted(value[k]) for k in sorted(value)
        }
    return [_sorted(each) for each in value] if isinstance(value, list | tuple) else value


def read_document(text: bytes, pictures: Mapping[str, object], limits: FileLimits) -> Archive:
    document = _parse(text, limits.values)
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise Damaged(DOCUMENT, _("this is not a Supplyline campaign file"))
    if isinstance(version := document.get("version"), int) and version > VERSION:
        raise TooNew(version)
    require_storable(document, ())
    document = upgraded(document)
    keys: dict[str, Any] = {"pictures": pictures}
    for section in KEYS:
        records = document.get(section)
        if not isinstance(records, list):
            raise Damaged(section, _("it must be a list"))
        keys[section] = {key_of(section, r) for r in records if isinstance(r, dict)}
    for section, most in (("turns", limits.turns), ("battles", limits.battles)):
        if len(document[section]) > most:
            raise Damaged(section, too_many_values(most))
    require_within(size_in_full(document), limits.lists, "models")
    try:
        keys["models"] = Models(models=document.pop("models", [])).models
        archive = Archive.model_validate(document, context=keys)
    except ValidationError as invalid:
        first = invalid.errors(include_url=False, include_input=False)[0]
        raise Damaged(_place(first["loc"]), cause_of(first).worded(_)) from None
    checks.check(archive)
    return archive


def _parse(text: bytes, most: int) -> Any:
    if count_values(text) > most:
        raise Damaged(DOCUMENT, too_many_values(most))
    try:
        return json.loads(text, parse_float=_number)
    except RecursionError:
        raise Damaged(
            DOCUMENT, _("it is nested more than %(most)s deep") % {"most": MAX_DEPTH}
        ) from None
    except json.JSONDecodeError as error:
        cause = _("it is neither a zip nor valid JSON: look at line %(line)d, column %(column)d")
        raise Damaged(DOCUMENT, cause % {"line": error.lineno, "column": error.colno}) from None
    except ValueError:
        raise Damaged(DOCUMENT, _("it is neither a zip nor JSON in UTF-8")) from None


def _number(text: str) -> float:
    """Some tools write 3 as 3.0, which the log would then show."""
    number = float(text)
    return int(number) if number.is_integer() else number


def require_storable(value: Any, path: tuple[str | int, ...]) -> None:
    if len(path) > MAX_DEPTH:
        raise Damaged(_place(path), _("it is nested more than %(most)s deep") % {"most": MAX_DEPTH})
    if isinstance(value, str):
        if _UNSTORABLE.search(value):
            raise Damaged(_place(path), _("it holds a NUL or half a character"))
    elif isinstance(value, dict):
        if len(value) > MAX_MEMBERS:
            raise Damaged(_place(path), too_many_values(MAX_MEMBERS))
        require_storable("".join(value), path)
        for key, part in value.items():
            require_storable(part, (*path, key))
    elif isinstance(value, list):
        for n, part in enumerate(value):
            require_storable(part, (*path, n))
    elif value is not None and not abs(value) <= MAX_NUMBER:  # NaN fails this too
        raise Damaged(_place(path), _("the number is out of range"))


def _place(path: Iterable[str | int]) -> str:
    # Pydantic also names the branch of a union that it tried, which is no part of the file.
    steps = (step for step in path if "[" not in str(step))
    place = "".join(f"[{s}]" if isinstance(s, int) else f".{s[:40]}" for s in steps)
    return place.lstrip(".") or DOCUMENT
