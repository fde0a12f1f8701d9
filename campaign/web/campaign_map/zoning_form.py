"""What the arbiter may settle about a map file: what names its zones, and what groups them."""

from typing import Any

from django import forms
from django.utils.text import Truncator
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.maps.geojson import MARKERS
from campaign.maps.offer import FileOffer
from campaign.maps.zoning import NOTHING, ZoneChoices
from supplyline.name_fields import LineField

_AUTOMATIC = ("", _("Choose for me"))
ZONING = ("name_by", "group_by", "layer", "sea")


class ZoningForm(forms.Form):
    """Properties are typed, until a preview has read the file and can offer its own."""

    name_by = LineField(label=_("Property that names the zones"), max_length=80, required=False)
    group_by = LineField(
        label=_("Property that groups shapes into zones"), max_length=80, required=False
    )
    layer = LineField(label=_("Layer"), max_length=80, required=False)
    sea = forms.ChoiceField(
        label=_("Shapes marked as sea or lake"),
        required=False,
        choices=[_AUTOMATIC, ("drop", _("Leave them out")), ("keep", _("Make them zones"))],
    )

    @property
    def zoning_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in ZONING]

    @property
    def has_zoning(self) -> bool:
        return any(field.value() for field in self.zoning_fields)

    def zone_choices(self) -> ZoneChoices:
        return ZoneChoices(**{name: self.cleaned_data[name] for name in ZONING})

    def offer(self, offer: FileOffer) -> None:
        """Shows only what this file leaves to choose, and forgets a choice that it lacks."""
        self.data = data = self.data.copy()  # type: ignore[attr-defined]
        for name, choices in _choices(offer).items():
            self.fields[name].widget = (
                forms.Select(choices=[_AUTOMATIC, *choices]) if choices else forms.HiddenInput()
            )
            if data.get(name) not in dict(choices):
                data[name] = ""
        if not offer.has_water:
            self.fields["sea"].widget, data["sea"] = forms.HiddenInput(), ""


def _choices(offer: FileOffer) -> dict[str, list[tuple[str, Any]]]:
    names = [
        (key, Truncator(f"{key}: {', '.join(values)}").chars(50))
        for key, values in offer.names.items()
    ]
    groups = [(key, f"{key} ({count})") for key, count in offer.groups.items()]
    layers = [(key, f"{key} ({count})") for key, count in offer.layers.items()]
    if offer.has_markers_too:
        layers.append((MARKERS, gettext("The markers and their lines")))
    return {
        "name_by": names and [*names, (NOTHING, gettext("None: number the zones"))],
        "group_by": groups and [*groups, (NOTHING, gettext("None: each shape is a zone"))],
        "layer": layers,
    }
