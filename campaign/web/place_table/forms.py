"""The arbiter's table of places, and the box that takes a spreadsheet."""

from collections.abc import Iterator, Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from battles.core.model_words import own_words
from campaign.maps.chart import ChartZone
from campaign.models.campaigns import MAX_PLAYERS
from campaign.reports.place_words import column_labels
from campaign.setup.pasted_places import LONGEST, checked_cell, yields_text
from campaign.setup.place_table import COLUMNS, Edit, kind_called
from rulesets.systems.system import System
from supplyline.refusal import RefusalShown

NEW = ("_1", "_2", "_3")  # no place's key looks like one


class PlaceRowForm(forms.Form):
    """Only the cells that differ from what the page showed are saved, so two arbiters can edit."""

    def __init__(self, system: System, key: str, zone: ChartZone | None, data: Any = None) -> None:
        assert system.places is not None
        super().__init__(data, prefix=key, use_required_attribute=False)
        self.system, self.zone, labels = system, zone, column_labels()
        kind = kind_called(system.places, zone.kind if zone else "")[1]
        usual = {"value": kind.value, "yields": yields_text(kind.yields or None)}
        usual["boon"] = own_words(kind.boon)
        for column in COLUMNS:
            attrs = {
                "maxlength": LONGEST[column],
                "placeholder": usual.get(column, "") if zone else "",
            }
            attrs |= {"list": "kinds"} if column == "kind" else {}
            self.fields[column] = forms.CharField(
                label=labels[column], required=False, widget=forms.TextInput(attrs)
            )
        self.fields["was"] = forms.JSONField(widget=forms.HiddenInput, required=False)
        self.fields["remove"] = forms.BooleanField(label=_("Remove"), required=False)
        if zone:
            self.initial = {column: getattr(zone, column) for column in COLUMNS}
            self.initial["yields"] = yields_text(zone.yields)
            self.initial["was"] = {c: "" if v is None else str(v) for c, v in self.initial.items()}
        self.edit: dict[str, Any] = {}

    def cells(self) -> Iterator[forms.BoundField]:
        return (self[column] for column in COLUMNS)

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        was = data["was"] if isinstance(data.get("was"), dict) else {}
        for column in [c for c in COLUMNS if c in data and data[c] != was.get(c, "")]:
            with RefusalShown(self, column):
                self.edit[column] = checked_cell(column, data[column], self.system)
        if data.get("remove"):
            self.edit = {}
        elif self.edit and not self.edit.get("name", self.zone):
            self.add_error("name", _("A place needs a name."))
        return data


class PlaceTableForm(forms.Form):
    def __init__(self, system: System, zones: Sequence[ChartZone], data: Any = None) -> None:
        super().__init__(data)
        self.rows = [PlaceRowForm(system, zone.key, zone, data) for zone in zones]
        self.rows += [PlaceRowForm(system, key, None, data) for key in NEW if not system.has_map]

    def clean(self) -> dict[str, Any]:
        if not all(row.is_valid() for row in self.rows):
            raise forms.ValidationError(_("Nothing was saved. Check the entries marked below."))
        return self.cleaned_data

    @property
    def edits(self) -> list[Edit]:
        edited = (row for row in self.rows if row.edit)
        return [row.edit | ({"key": row.zone.key} if row.zone else {}) for row in edited]

    @property
    def removed(self) -> list[str]:
        return [row.zone.key for row in self.rows if row.zone and row.cleaned_data["remove"]]


class PasteForm(forms.Form):
    text = forms.CharField(
        label=_("Rows from a spreadsheet"),
        help_text=_(
            "Copy them with their headings: Name, and any of Kind, Value, Yields and Boon. "
            "A row with a place’s name changes that place."
        ),
        strip=False,
        widget=forms.Textarea({"rows": 6, "spellcheck": "false"}),
    )
    replace = forms.BooleanField(label=_("Remove the cards that are not in it"), required=False)


class MakeCardsForm(forms.Form):
    players = forms.IntegerField(label=_("Players"), min_value=2, max_value=MAX_PLAYERS)
