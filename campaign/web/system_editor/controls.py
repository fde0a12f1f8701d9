"""The form fields for one key of a system, chosen by the key's shape."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from django import forms
from django.utils.translation import gettext as _

from campaign.reports.game_words import heading
from campaign.reports.system_words import choice_words, help_of, label_of
from campaign.web.fields import ProseField
from campaign.web.system_editor.relevance import names_for
from rulesets.lettering import legible
from rulesets.systems.outline import Key, Path
from rulesets.systems.system import System, folded
from supplyline.name_fields import LineField

LONG_TEXT = 200
LEAST_TIE_BREAKS = 3


class Control(NamedTuple):
    key: Key
    path: Path  # from the group that the form edits
    fields: dict[str, forms.Field]  # by the last part of a fault's key, or "" for the key itself
    read: Callable[[Sequence[Any]], Any]  # the key's value, from those of the fields

    def field_name(self, part: str) -> str:
        number = list(self.fields).index(part) + 1
        return "-".join(self.path) + (f"-{number}" if part else "")


def control_for(key: Key, path: Path, value: Any, system: System, *, is_change: bool) -> Control:
    """With `is_change` it is a phase's, and an empty field leaves the usual rule."""
    names = names_for(key, system)
    if key.shape == "amounts":
        return _amounts(key, path, value or {}, names or [])
    if key.shape == "texts" and names is not None:
        return _ranking(key, path, value or [], names)
    if key.shape == "choices" and not (is_change and system.orders):
        # Orders come and go with their section. Only a phase may want them alone.
        key = key._replace(choices=tuple(c for c in key.choices if c != "orders"))
        value = [choice for choice in value or () if choice != "orders"]
    if not system.orders and value != "cut_off":
        key = key._replace(choices=tuple(c for c in key.choices if c != "cut_off"))
    field = _field(key, value, names, is_change=is_change)
    field.label, field.help_text = label_of(key), "" if is_change else help_of(key)
    field.initial = "\n".join(value or ()) if key.shape == "texts" else value

    def read(values: Sequence[Any]) -> Any:
        (typed,) = values
        if key.shape == "texts":
            typed = [line for line in map(legible, typed.splitlines()) if line]
        if typed in (None, "") or (is_change and typed == []):
            return None if is_change else key.default
        return typed

    return Control(key, path, {"": field}, read)


def _field(key: Key, value: Any, names: Sequence[str] | None, *, is_change: bool) -> forms.Field:
    is_required = key.is_required and not is_change
    choices = [(choice, choice_words(key, choice)) for choice in key.choices]
    match key.shape:
        case "number":
            return forms.IntegerField(min_value=key.least, max_value=key.most, required=is_required)
        case "flag":
            return forms.BooleanField(required=False)
        case "choice" if is_change:
            return forms.ChoiceField(choices=[("", _("As usual")), *choices], required=False)
        case "choice":
            return forms.ChoiceField(choices=choices, widget=forms.RadioSelect)
        case "choices":
            return forms.MultipleChoiceField(
                choices=choices, widget=forms.CheckboxSelectMultiple, required=False
            )
        case "texts":
            return ProseField(rows=3, max_length=10_000)
        case "text" if names is not None:
            return _name_choice(names, value, required=is_required)
        case "text" if (key.most or 0) > LONG_TEXT:
            return ProseField(rows=3, max_length=key.most)
    return LineField(max_length=key.most or 20, required=is_required)


def _name_choice(names: Sequence[str], value: str | None, **kwargs: Any) -> forms.Field:
    """The present value is offered as it is spelt, even if it names nothing any more."""
    spellings = {folded(name): name for name in (*names, value) if name}
    choices = [("", "—"), *((name, heading(name)) for name in spellings.values())]
    return forms.ChoiceField(choices=choices, **kwargs)


def _amounts(key: Key, path: Path, value: dict[str, Any], names: Sequence[str]) -> Control:
    spellings = {folded(name): name for name in (*names, *value)}
    fields: dict[str, forms.Field] = {
        name: LineField(
            label=choice_words(key, name), initial=value.get(name), max_length=20, required=False
        )
        for name in spellings.values()
    }

    def read(values: Sequence[str]) -> dict[str, str]:
        return {name: typed for name, typed in zip(fields, values, strict=True) if typed}

    return Control(key, path, fields, read)


def _ranking(key: Key, path: Path, value: list[str], names: Sequence[str]) -> Control:
    count = min(max(LEAST_TIE_BREAKS, len(value) + 1), key.most or LEAST_TIE_BREAKS)
    fields = {
        str(n): _name_choice(
            names, name, label=_("Then") if n > 1 else _("First"), initial=name, required=False
        )
        for n, name in enumerate([*value, *[""] * count][:count], 1)
    }
    return Control(key, path, fields, lambda values: list(dict.fromkeys(filter(None, values))))
