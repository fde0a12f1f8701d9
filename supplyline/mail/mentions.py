"""Where a letter or a chat post names a person, so that the name can go and nothing else change.

Its body keeps each sentence that names someone a second time, under "mentions", with every name
marked by its owner. What a person typed is never marked, whatever it says.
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
    """Plain text, and its mentions. Call it under `names.marking`, as the message was composed."""
    mentions: dict[str, None] = {}

    def file(text: str) -> str:
        if MARKED.search(text):
            mentions[text] = None
        return _plain(text)

    subject, body = _each_text([" ".join(str(subject).split()), body], file)
    return subject, {**body, "mentions": list(mentions)}


def rename(rows: QuerySet[Any], names: Mapping[str, str]) -> None:
    """`names` has a stored name for each owner. `rows` have a subject, a body and a language."""
    if not names:
        return
    changed = list(rows.filter(body__regex=f"({'|'.join(map(re.escape, names))}):"))
    for row in changed:
        with translation.override(row.language):
            _rename(row, {owner: worded(name) for owner, name in names.items()})
    rows.model._default_manager.bulk_update(changed, ["subject", "body"], batch_size=200)


def discard_unmarked(rows: QuerySet[Any], names: Collection[str]) -> None:
    """Version 0.1 marked nothing, so what it wrote cannot be reworded: it goes, if it may tell."""
    found = []
    for row in rows.exclude(body__has_key="mentions").only("subject", "body"):
        texts: list[Any] = []
        _each_text([row.subject, row.body], texts.append)
        if any(name in text for name in names for text in texts):
            found.append(row.pk)
    rows.model._default_manager.filter(pk__in=found).delete()


def _rename(row: Any, names: Mapping[str, str]) -> None:
    before = row.body.pop("mentions", [])
    after = [MARKED.sub(lambda m: marked(m[1], names.get(m[1], m[2])), each) for each in before]
    sentences = dict(zip(map(_plain, before), map(_plain, after), strict=True))
    row.subject, row.body = _each_text([row.subject, row.body], lambda s: sentences.get(s, s))
    row.body["mentions"] = after


def _plain(text: str) -> str:
    return MARKED.sub(r"\2", text)


def _each_text(value: Any, change: Callable[[str], Any]) -> Any:
    if isinstance(value, Mapping):
        return {key: _each_text(part, change) for key, part in value.items()}
    if isinstance(value, list | tuple):
        return [_each_text(part, change) for part in value]
    return change(str(value)) if isinstance(value, str | Promise) else value
