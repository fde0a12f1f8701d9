"""Form fields for names."""

from typing import Any

from django import forms
from django.utils.translation import gettext as _

from rulesets.lettering import legible


class LineField(forms.CharField):
    def to_python(self, value: Any) -> str:
        return legible(super().to_python(value) or "")


class PersonField(LineField):
    def validate(self, value: str) -> None:
        super().validate(value)
        if "@" in value:
            raise forms.ValidationError(_("Other players see this name, so leave out the @ sign."))
