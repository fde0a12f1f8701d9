"""Choosing a map, and where on it the campaign begins."""

import secrets
from pathlib import PurePath
from typing import Any

from django import forms
from django.conf import settings
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.maps import generator
from campaign.maps.chart import MAX_ZONE_NAME, Chart
from campaign.maps.errors import MapError
from campaign.maps.faults import CONTROL
from campaign.maps.hexes import hex_map
from campaign.maps.mapfile import MapReading, read_map
from campaign.maps.pierria import pierria
from campaign.maps.zoning import ZoneChoices
from campaign.models.campaigns import MAX_PLAYERS
from campaign.models.maps import KeptMap
from campaign.setup.map_problems import require_playable
from campaign.setup.places import USUAL_PLAYERS, any_land
from campaign.state import map_pictures
from campaign.web.campaign_map.zoning_form import ZoningForm
from campaign.web.fields import ask_again, keep_only
from rulesets.systems.system import PlaceRules, System
from supplyline.accounts.models import User
from supplyline.name_fields import LineField
from supplyline.refusal import Refused

_NEEDS = {
    "hexes": ("players", "seed", "tiles"),
    "generated": ("players", "seed"),
    "file": ("players", "file"),
    "kept": ("kept",),
}


def zone_choices(chart: Chart) -> list[tuple[str, str]]:
    return [
        (z.key, z.name)
        for z in sorted(chart.zones, key=lambda zone: (zone.name.casefold(), zone.key))
    ]


class ZoneNameField(LineField):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__(label=_("Name"), max_length=MAX_ZONE_NAME, **kwargs)

    def to_python(self, value: Any) -> str:
        return super().to_python(CONTROL.sub(" ", value or ""))


class MapForm(ZoningForm):
    """Once it is valid, `take` gives the map. With an `owner`, their kept maps are offered.

    With a `system`, the map must be fit to play it on.
    """

    reading: MapReading

    source = forms.ChoiceField(
        label=_("Where will you fight?"),
        initial="pierria",
        widget=forms.RadioSelect,
        choices=[
            ("hexes", _("A land of hexes, made to fit your group")),
            ("pierria", _("Pierria, the classic island for up to seven")),
            ("generated", _("A new island, made to fit your group")),
            ("file", _("A map of your own, from a file")),
            ("kept", _("One of my maps")),
        ],
    )
    players = forms.IntegerField(
        label=_("Number of players"), initial=4, min_value=2, max_value=MAX_PLAYERS, required=False
    )
    seed = forms.IntegerField(
        label=_("Seed"),
        initial=lambda: secrets.randbelow(10_000),
        min_value=0,
        max_value=999_999_999,
        required=False,
        help_text=_("Any number. The same numbers give the same map."),
    )
    tiles = forms.IntegerField(label=_("Number of tiles"), min_value=2, required=False)
    file = forms.FileField(
        label=_("Map file"),
        required=False,
        help_text=_(
            "GeoJSON, KML or KMZ (Google My Maps), TopoJSON, a zipped shapefile, a CSV of WKT, or "
            "an exported map. Names and borders are found for you."
        ),
    )
    kept = forms.ModelChoiceField(KeptMap.objects.none(), label=_("Map"), required=False)

    def __init__(
        self, *args: Any, owner: User | None = None, system: System | None = None, **kwargs: Any
    ) -> None:
        super().__init__(*args, **kwargs)
        self.system = system
        self.rules = system.places if system else any_land()
        fields: dict[str, Any] = self.fields
        if self.rules:
            words = _("Leave it empty for %(each)d for each player.")
            fields["tiles"].help_text = words % {"each": self.rules.each}
        else:
            fields["source"].choices = fields["source"].choices[1:]
            fields["tiles"].widget = forms.HiddenInput()
        if system and system.places:
            fields["source"].initial, fields["players"].initial = "hexes", USUAL_PLAYERS
        if owner and KeptMap.objects.filter(owner=owner).exists():
            fields["kept"].queryset = (
                KeptMap.objects.filter(owner=owner).only("name", "owner").order_by("name")
            )
        else:
            fields["source"].choices = fields["source"].choices[:-1]
            fields["kept"].widget = forms.HiddenInput()

    def take(self) -> Chart:
        chart, picture = self.reading
        return (
            chart.model_copy(update={"picture": map_pictures.store(picture)}) if picture else chart
        )

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        needs = _NEEDS.get(data.get("source", ""), ())
        keep_only(self, needs, ("players", "seed", "file", "kept"))
        if "tiles" not in needs:
            keep_only(self, (), ("tiles",))
        if data.get("file") and data["file"].size > settings.UPLOAD_LIMIT:
            message = _("This file is too large. A map can be at most %(limit)d MB.")
            self.add_error("file", message % {"limit": settings.UPLOAD_LIMIT // 2**20})
        if data.get("source") == "generated" and data.get("players", 0) > generator.MAX_PLAYERS:
            message = _("An island can be made for at most %(limit)d players.")
            self.add_error("players", message % {"limit": generator.MAX_PLAYERS})
        if not self.errors:
            try:
                self.reading = _read(data, self.zone_choices(), self.rules)
                if self.system:
                    require_playable(self.reading.chart, self.system)
            except MapError as error:
                self.add_error(_NEEDS[data["source"]][-1], error.worded(gettext))
            except Refused as error:
                self.add_error(_NEEDS[data["source"]][-1], str(error))
        else:
            ask_again(self, "file")
        return data


def _read(data: dict[str, Any], choices: ZoneChoices, rules: PlaceRules | None) -> MapReading:
    if data["source"] == "hexes" and rules:
        return MapReading(hex_map(rules, data["players"], str(data["seed"]), data["tiles"]))
    if data["source"] == "generated":
        return MapReading(generator.generate(data["players"], data["seed"]))
    if data["source"] == "kept":
        return MapReading(data["kept"].chart)
    if data["source"] == "file":
        name = PurePath(data["file"].name).stem[:MAX_ZONE_NAME]
        chart, picture = read_map(
            data["file"].read(), name=name, players=data["players"], choices=choices
        )
        return MapReading(chart, picture and map_pictures.cleaned(picture))
    return MapReading(pierria())


class RenameForm(forms.Form):
    zone = forms.ChoiceField(label=_("Zone"))
    name = ZoneNameField()

    def __init__(self, chart: Chart, data: Any, zone: dict[str, Any] | None) -> None:
        super().__init__(
            data, initial=zone and {"zone": zone["key"], "name": zone["name"]}, auto_id="rename-%s"
        )
        self.fields["zone"].choices = zone_choices(chart)  # type: ignore[attr-defined]


class PlacesForm(forms.Form):
    centre = forms.ChoiceField(label=_("Centre"))
    starts = forms.MultipleChoiceField(
        label=_("Start zones"), required=False, widget=forms.CheckboxSelectMultiple
    )

    def __init__(self, chart: Chart, system: System, data: Any = None) -> None:
        super().__init__(data, initial={"centre": chart.centre, "starts": chart.starts})
        if not system.orders:
            del self.fields["centre"]
        for field in self.fields.values():
            field.choices = zone_choices(chart)  # type: ignore[attr-defined]


class ShoreForm(forms.Form):
    is_land = forms.BooleanField(required=False)


class StartsProposalForm(forms.Form):
    count = forms.IntegerField(label=_("Number of players"), min_value=2, max_value=MAX_PLAYERS)
