"""Where a letter or a chat post names a person, so that the name can go and nothing else change.

Its body keeps every name marked by its owner, and is made plain when it is read. What a person
typed is never marked, whatever it says.
"""

import re
from collections.abc import Callable, Collection, Mapping
from typing import Any

from django.db.models import QuerySet
from django.utils import translation
from django.utils.functional import Promise

from supplyline.names import MARKED, marked, worded

Body = dict[str, Any]


def filed(subject: str, body: Body) -> tuple[str, Body]:
    """A plain subject, and the body to store. Call it under `names.marking`."""
    subject = " ".join(str(subject).split())
    naming = {"subject": subject} if MARKED.search(subject) else {}
    return plain(subject), {**_each_text(body, str), **naming, "is_marked": True}


def plain(value: Any) -> Any:
    return _each_text(value, lambda text: MARKED.sub(r"\2", text))


def rename(rows: QuerySet[Any], names: Mapping[str, str]) -> None:
    """`names` has a stored name for each owner. `rows` have a body and a language."""
    if not names:
        return
    for row in list(rows.filter(body__regex=f"({'|'.join(map(re.escape, names))}):")):
        with translation.override(row.language):
            body = _renamed(row.body, {owner: worded(name) for owner, name in names.items()})
        heading = {"subject": plain(body["subject"])} if "subject" in body else {}
        rows.model._default_manager.filter(pk=row.pk).update(body=body, **heading)


def discard_unmarked(rows: QuerySet[Any], names: Collection[str]) -> None:
    """Version 0.1 marked nothing, so what it wrote cannot be reworded: it goes, if it may tell."""
    found = []
    for row in rows.exclude(body__has_key="is_marked").only("subject", "body"):
        texts: list[Any] = []
        _each_text([row.subject, row.body], texts.append)
        if any(name in text for name in names for text in texts):
            found.append(row.pk)
    rows.model._default_manager.filter(pk__in=found).delete()


def _renamed(body: Body, names: Mapping[str, str]) -> Any:
    def mark(found: re.Match[str]) -> str:
        return marked(found[1], names.get(found[1], found[2]))

    return _each_text(body, lambda text: MARKED.sub(mark, text))


def _each_text(value: Any, change: Callable[[str], Any]) -> Any:
    if isinstance(value, str | Promise):
        return change(str(value))
    if isinstance(value, Mapping):
        return {key: _each_text(part, change) for key, part in value.items()}
    if isinstance(value, list | tuple):
        return [_each_text(part, change) for part in value]
    return value
