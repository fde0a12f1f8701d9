"""Fields that several forms have."""

from typing import Any

from django import forms
from django.utils.datastructures import MultiValueDict
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext_lazy as _

from campaign.visibility.sight import CampaignSight
from rulesets.island.state import FACTIONS
from supplyline.name_fields import LineField


class ProseField(forms.CharField):
    """Browsers count a line break as one character, but send two."""

    def __init__(self, *, rows: int, **kwargs: Any) -> None:
        super().__init__(required=False, widget=forms.Textarea({"rows": rows}), **kwargs)

    def to_python(self, value: Any) -> str:
        return "\n".join((super().to_python(value) or "").splitlines())


class FactionInput(forms.TextInput):
    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        listed = f"{name}-known"
        attrs = {**(attrs or {}), "list": listed, "autocomplete": "off"}
        box = super().render(name, value, attrs, renderer)
        known = format_html_join("", '<option value="{}"></option>', ((f,) for f in FACTIONS))
        return format_html('{}<datalist id="{}">{}</datalist>', box, listed, known)


class FactionField(LineField):
    widget = FactionInput

    def __init__(self, **kwargs: Any) -> None:
        help_text = _("Junkers, Gladiators, Koralon, Syntha, Triads, VASA, Viridians, or your own.")
        super().__init__(label=_("Faction"), max_length=40, help_text=help_text, **kwargs)

    def to_python(self, value: Any) -> str:
        typed = super().to_python(value)
        return next((known for known in FACTIONS if known.casefold() == typed.casefold()), typed)


class ArmyField(LineField):
    """What a player plays, in any game but Urban War."""

    def __init__(self) -> None:
        help_text = _("Optional. What you play, as the others will see it.")
        super().__init__(label=_("Army"), max_length=40, required=False, help_text=help_text)


class EitherField(forms.TypedChoiceField):
    """Yes or no, as two sentences to choose between."""

    widget = forms.RadioSelect

    def __init__(self, *, no: Any, yes: Any, **kwargs: Any) -> None:
        choices = [(False, no), (True, yes)]
        super().__init__(choices=choices, coerce="True".__eq__, initial=False, **kwargs)


def zones_with_owners(sight: CampaignSight) -> list[tuple[str, str]]:
    choices = []
    for key, name in sorted(sight.zone_names.items(), key=lambda zone: zone[1].casefold()):
        if owner := sight.seats.get(sight.layout.owners.get(key, "")):
            name = _("%(zone)s, held by %(player)s") % {"zone": name, "player": owner.name}
        choices.append((key, name))
    return choices


def keep_only(form: forms.BaseForm, wanted: tuple[str, ...], among: tuple[str, ...]) -> None:
    """Of fields that hang on a choice, requires those that it shows and forgets the others."""
    for name in among:
        if name not in wanted:
            form.errors.pop(name, None)
            form.cleaned_data.pop(name, None)
        elif name not in form.errors and form.cleaned_data[name] in (None, ""):
            form.add_error(name, form.fields[name].error_messages["required"])


def ask_again(form: forms.BaseForm, file: str) -> None:
    """For a page that is sent back, which would otherwise go on without its file."""
    if form.cleaned_data.get(file):
        form.add_error(file, _("Choose the file again: a browser does not keep it."))


def show_as_typed(data: Any, *unbound: forms.BaseForm) -> None:
    """For a page that is drawn again before it is sent, and so must mark no errors."""
    for form in unbound:
        form.initial = {
            name: field.widget.value_from_datadict(data, MultiValueDict(), form.add_prefix(name))
            for name, field in form.fields.items()
        }
