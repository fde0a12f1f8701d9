"""The picker: how many of each unit type, and what they are called."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from django import forms
from django.utils.translation import gettext as _

from battles.core.catalogue import MOST_UNITS, models_of
from battles.forces import MAX_NAME, Roster
from battles.hexes.wording import word
from rulesets.hexes.contract import UnitType
from rulesets.lettering import legible
from rulesets.phrases import named


class UnitTypeCard(NamedTuple):
    name: str
    kind: UnitType
    facts: list[tuple[str, str]]
    many: forms.BoundField
    names: forms.BoundField


class NamesField(forms.CharField):
    def clean(self, value: Any) -> list[str]:
        names = [name for line in super().clean(value).splitlines() if (name := legible(line))]
        if any(len(name) > MAX_NAME for name in names):
            raise forms.ValidationError(_("Keep it to %(limit)d characters.") % {"limit": MAX_NAME})
        return names


class PickerForm(forms.Form):
    def __init__(self, kinds: Mapping[str, UnitType], start: Roster, data: Any = None) -> None:
        super().__init__(data)
        self.kinds = list(kinds.values())
        for type_name, kind in kinds.items():
            names = [model.name for model in start.models if model.type == type_name]
            self.fields[f"many-{kind.key}"] = forms.IntegerField(
                label=_("How many"),
                min_value=0,
                max_value=MOST_UNITS,
                required=False,
                initial=len(names),
                widget=forms.NumberInput({"data-points": str(kind.points)}),
            )
            self.fields[f"names-{kind.key}"] = NamesField(
                label=_("Names, one on each line"),
                required=False,
                initial="\n".join(name for name in names if name != type_name),
                widget=forms.Textarea({"rows": 3}),
            )

    def cards(self) -> list[UnitTypeCard]:
        return [
            UnitTypeCard(
                word(named(kind.name)),
                kind,
                [(word(fact.label), word(fact.value)) for fact in kind.card.facts],
                self[f"many-{kind.key}"],
                self[f"names-{kind.key}"],
            )
            for kind in self.kinds
        ]

    def roster(self) -> Roster:
        """Of the fields that are sound. One unit past the limit is enough to be refused."""
        models = [
            model
            for kind in self.kinds
            for model in models_of(
                kind,
                self.cleaned_data.get(f"many-{kind.key}") or 0,
                self.cleaned_data.get(f"names-{kind.key}", ()),
            )
        ]
        return Roster(models=tuple(models[: MOST_UNITS + 1]))
