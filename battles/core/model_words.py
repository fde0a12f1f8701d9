"""Telling one model from its like: by its number, which is its key, and by its wounds."""

from collections import Counter
from collections.abc import Mapping

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from battles.forces import Fielded, Force
from rulesets.systems.files import house_texts

_ISLAND_TABLE = (
    *(gettext_noop("injury, when cut off"), gettext_noop("Dead"), gettext_noop("Unharmed")),
    *(gettext_noop("Arm wound"), gettext_noop("Leg wound")),
)


def own_words(name: str) -> str:
    """A name from a system: translated if it is a preset's, and else as the arbiter wrote it."""
    return _(name) if name in _ISLAND_TABLE or name in house_texts() else name


def told_apart(names: Mapping[str, str]) -> dict[str, str]:
    """By key. A name that several share gets the number, which no death or rebuild changes."""
    totals = Counter(names.values())
    return {key: f"{name} #{key}" if totals[name] > 1 else name for key, name in names.items()}


def model_names(force: Force | None) -> dict[str, str]:
    """The living, by key."""
    if force is None:
        return {}
    names = told_apart({model.key: model.name for model in force.models})
    return {model.key: names[model.key] for model in force.living}


def with_wounds(name: str, model: Fielded) -> str:
    notes = [name]
    if model.arm:
        notes.append(_("−%(arm)d to hit") % {"arm": model.arm})
    if model.leg:
        notes.append(_("−%(leg)d Move") % {"leg": model.leg})
    notes += [own_words(mark) for mark, _count in model.other_marks]
    return " · ".join(notes)
