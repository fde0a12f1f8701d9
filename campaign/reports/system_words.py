"""A system's keys and values in the reader's language, for the editor and the log."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from django.utils.translation import gettext as _

from campaign.reports.game_words import heading, named
from rulesets.systems.drafts import differences
from rulesets.systems.key_words import CHOICES, words_for
from rulesets.systems.outline import Key, outline
from supplyline.phrases import listed

STEP = " › "
MOST_LOGGED = 40


def label_of(key: Key) -> str:
    return words_for(key.path).label.worded(_)


def help_of(key: Key) -> str:
    words = words_for(key.path).help
    return words.worded(_) if words else ""


def choice_words(key: Key, choice: str) -> str:
    words = CHOICES.get(f"{key.name}.{choice}")
    return words.worded(_) if words else heading(choice)


def logged_changes(old: Mapping[str, Any], new: Mapping[str, Any]) -> list[list[Any]]:
    """As keys and plain values, to be worded for each reader by `rule_change_words`."""
    changes = [
        [STEP + STEP.join(_by_name(path, new)), was, now]
        for path, was, now in _changes(old, new, ())
    ]
    more = len(changes[MOST_LOGGED:])
    return changes[:MOST_LOGGED] + ([[STEP, None, more]] if more else [])


def _by_name(path: Sequence[str], data: Any) -> Iterator[str]:
    """A row, a phase or a rank goes by its name. One that is gone has only its number."""
    for step in path:
        if isinstance(data, list):
            data = data[int(step) - 1] if int(step) <= len(data) else {}
            yield data.get("name", step).replace(STEP, " ")
        else:
            data = (data or {}).get(step)
            yield step


def _changes(old: Any, new: Any, under: tuple[str, ...]) -> Iterator[tuple[Any, ...]]:
    """Of what is added, all that it says, since someone may have to consent to it."""
    for path, was, now in differences(old, new, under):
        if isinstance(now, dict):
            yield from [change for change in _changes({}, now, path) if change[2]] or [
                (path, False, True)
            ]
        elif isinstance(was, dict):
            yield path, True, False
        elif path != ("about",):
            yield path, was, now
        else:
            yield path, "…", "…"


def rule_change_words(field: str, old: Any, new: Any) -> str:
    if field == STEP:
        return _("%(count)d more") % {"count": new}
    key, labels = _found(field.split(STEP)[1:])
    words = {"option": STEP.join(labels), "old": _value(key, old), "new": _value(key, new)}
    return _("%(option)s (%(old)s → %(new)s)") % words


def _found(steps: Sequence[str]) -> tuple[Key, list[str]]:
    key, labels = outline(), []
    for step in steps:
        inner = (outline() if key.shape == "settings" else key).under(step)
        if inner and not key.has_entries:
            labels.append(label_of(inner))
        else:
            labels.append(choice_words(key, step))
        key = inner or key
    return key, labels


def _value(key: Key, value: Any) -> str:
    if isinstance(value, bool):
        return _("Yes") if value else _("No")
    if isinstance(value, list):
        return listed(_value(key, each) for each in value) or _("None")
    if value in (None, ""):
        return _("None")
    return choice_words(key, value) if value in key.choices else named(str(value))
