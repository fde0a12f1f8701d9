"""A system as a file, or as its text."""

from io import BytesIO
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from campaign.state.system_files import fault_words, system_text
from campaign.web.fields import ProseField
from rulesets.systems.conflicts import BadSystem
from rulesets.systems.files import read_system
from rulesets.systems.system import System


class SystemFileForm(forms.Form):
    """A file with a fault comes back in the box, where it can be corrected."""

    system: System

    system_file = forms.FileField(
        label=_("System file"),
        required=False,
        widget=forms.FileInput({"accept": ".toml,.txt,text/plain"}),
        help_text=_("TOML, of up to 200 KB."),
    )
    system_text = ProseField(label=_("Or its text"), rows=16, strip=False)

    def __init__(self, data: Any = None, files: Any = None, *, text: str = "") -> None:
        super().__init__(data and data.copy(), files, initial={"system_text": text})
        self.fields["system_text"].widget.attrs |= {"class": "code", "spellcheck": "false"}

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if self.errors:
            return data
        if not (data["system_file"] or data["system_text"].strip()):
            raise forms.ValidationError(_("Choose a file, or paste its text."))
        try:
            text = system_text(data["system_file"] or BytesIO(data["system_text"].encode()))
            self.data["system_text"] = text  # type: ignore[index]
            self.system = read_system(text)
        except BadSystem as bad:
            raise forms.ValidationError(fault_words(bad.faults)) from None
        return data
