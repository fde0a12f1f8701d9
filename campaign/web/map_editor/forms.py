"""The editor's forms. Each that edits has a `change`, which is given the chart under its lock."""

from io import BytesIO
from itertools import count
from pathlib import PurePath
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from PIL import Image

from campaign.maps import edits, growing
from campaign.maps.chart import MAX_KIND, MAX_RULES, Chart
from campaign.maps.faults import CONTROL
from campaign.maps.labels import clean
from campaign.state import map_pictures
from campaign.web.campaign_map.forms import (
    ShoreForm,
    StartsProposalForm,
    ZoneNameField,
    zone_choices,
)
from campaign.web.campaign_map.near_misses import JoinForm
from campaign.web.fields import ProseField
from rulesets.systems.system import folded
from supplyline.name_fields import LineField
from supplyline.pictures import ACCEPT, clean_picture
from supplyline.refusal import Refused

LINKS = {"border": _("Border"), "sea": _("Sea route"), "none": _("No border")}
_ROLES = {"centre": edits.make_centre, "start": edits.make_start, "none": edits.make_ordinary}


class PictureForm(forms.Form):
    picture = forms.FileField(
        label=_("Picture"),
        widget=forms.FileInput({"accept": ACCEPT}),
        help_text=_("A scan, photo or drawing, as JPEG, PNG, WebP or HEIC, of up to 10 MB."),
    )

    def take(self) -> Chart:
        upload = self.cleaned_data["picture"]
        picture = clean_picture(upload, map_pictures.LONGEST_SIDE)
        width, height = Image.open(BytesIO(picture)).size
        name = clean(PurePath(upload.name).stem)
        return growing.blank(
            name=name, picture=map_pictures.store(picture), width=width, height=height
        )


class ZoneField(forms.ChoiceField):
    default_error_messages = {"invalid_choice": _("That zone is no longer on the map.")}


class EditForm(forms.Form):
    def __init__(self, chart: Chart, data: Any = None, **kwargs: Any) -> None:
        super().__init__(data, **kwargs)
        for field in self.fields.values():
            if isinstance(field, ZoneField):
                field.choices = zone_choices(chart)

    def change(self, chart: Chart) -> Chart:
        raise NotImplementedError


class TitleForm(EditForm):
    title = ZoneNameField()

    def change(self, chart: Chart) -> Chart:
        return edits.retitle(chart, self.cleaned_data["title"])


class EditShoreForm(EditForm, ShoreForm):
    def change(self, chart: Chart) -> Chart:
        return chart.model_copy(update=self.cleaned_data)


class ProposeForm(EditForm, StartsProposalForm):
    no_centre = forms.BooleanField(label=_("Leave the map without a centre"), required=False)

    def __init__(self, chart: Chart, data: Any = None, **kwargs: Any) -> None:
        super().__init__(chart, data, **kwargs)
        if chart.centre:
            del self.fields["no_centre"]

    def change(self, chart: Chart) -> Chart:
        needs_centre = not self.cleaned_data.get("no_centre")
        chart = edits.propose(chart, self.cleaned_data["count"], needs_centre=needs_centre)
        if len(chart.starts) < self.cleaned_data["count"]:
            raise Refused(
                gettext("This map has too few zones for %(count)d players.") % self.cleaned_data
            )
        return chart


class RemoveForm(EditForm):
    zone = ZoneField(widget=forms.HiddenInput)

    def change(self, chart: Chart) -> Chart:
        return edits.remove(chart, self.cleaned_data["zone"])


class ZoneRoleForm(EditForm):
    zone = ZoneField(widget=forms.HiddenInput)
    role = forms.ChoiceField(choices=[(role, role) for role in _ROLES])

    def change(self, chart: Chart) -> Chart:
        return _ROLES[self.cleaned_data["role"]](chart, self.cleaned_data["zone"])


class DescribeForm(EditForm):
    zone = ZoneField(widget=forms.HiddenInput)
    name = ZoneNameField()
    rules = ProseField(label=_("Special rules or scenario"), rows=2, max_length=MAX_RULES)

    def change(self, chart: Chart) -> Chart:
        data = self.cleaned_data
        return edits.describe(
            chart, data["zone"], name=data["name"], rules=CONTROL.sub(" ", data["rules"])
        )


class ZoneKindForm(EditForm):
    """A kind is picked from the buttons, or typed."""

    zone = ZoneField(widget=forms.HiddenInput)
    new_kind = LineField(label=_("Another kind"), max_length=MAX_KIND, required=False)

    def change(self, chart: Chart) -> Chart:
        kind = " ".join(self.cleaned_data["new_kind"].split())
        spelt = {folded(zone.kind): zone.kind for zone in chart.zones}
        return edits.with_kinds(chart, {self.cleaned_data["zone"]: spelt.get(folded(kind), kind)})


class LinkForm(EditForm):
    zone = ZoneField(widget=forms.HiddenInput)
    other = ZoneField(label=_("Other zone"))
    kind = forms.ChoiceField(choices=LINKS)

    def change(self, chart: Chart) -> Chart:
        data = self.cleaned_data
        if data["zone"] == data["other"]:
            raise Refused(gettext("Choose two different zones."))
        return edits.link(chart, data["zone"], data["other"], data["kind"])


class JoinNearMissForm(JoinForm, EditForm):
    pass


class PointForm(EditForm):
    across = forms.FloatField(label=_("Across, in per cent"), min_value=0, max_value=100)
    down = forms.FloatField(label=_("Down, in per cent"), min_value=0, max_value=100)

    def point(self, chart: Chart) -> tuple[float, float]:
        data = self.cleaned_data
        if not chart.picture:
            raise Refused(gettext("Zones can be placed and moved only on a picture."))
        x = round(data["across"] * chart.width / 100, 1)
        y = round(data["down"] * chart.height / 100, 1)
        for zone in growing.crowding(chart, x, y):
            if zone.key != data.get("zone"):
                raise Refused(gettext("That is too close to %(zone)s.") % {"zone": zone.name})
        return x, y


class PlaceForm(PointForm):
    name = ZoneNameField(required=False, help_text=_("Leave it empty to name the zone later."))
    field_order = ["name"]

    def change(self, chart: Chart) -> Chart:
        if len(chart.zones) >= growing.MAX_PLACED:
            message = gettext("A picture can have at most %(limit)d zones.")
            raise Refused(message % {"limit": growing.MAX_PLACED})
        taken = {zone.name for zone in chart.zones}
        numbered = (gettext("Zone %(number)d") % {"number": n} for n in count(len(taken) + 1))
        name = self.cleaned_data["name"] or next(name for name in numbered if name not in taken)
        return growing.place(chart, name, *self.point(chart))


class MoveZoneForm(PointForm):
    zone = ZoneField(widget=forms.HiddenInput)

    def change(self, chart: Chart) -> Chart:
        return growing.move(chart, self.cleaned_data["zone"], *self.point(chart))


EDITS: dict[str, type[EditForm]] = {
    "title": TitleForm,
    "propose": ProposeForm,
    "remove": RemoveForm,
    "role": ZoneRoleForm,
    "describe": DescribeForm,
    "sort": ZoneKindForm,
    "shore": EditShoreForm,
    "link": LinkForm,
    "join": JoinNearMissForm,
    "place": PlaceForm,
    "move": MoveZoneForm,
}
