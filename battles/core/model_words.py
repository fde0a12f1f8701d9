"""Telling one model from its like: by its number, which is its key, and by its wounds."""

from collections import Counter
from collections.abc import Mapping

from django.utils.translation import gettext as _

from battles.forces import Fielded, Force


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
    return " · ".join(notes)
