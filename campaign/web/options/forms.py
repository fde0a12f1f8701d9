"""The options: those asked of a new campaign, and all of them."""

from typing import Any

from django import forms
from django.utils.dates import WEEKDAYS
from django.utils.translation import gettext_lazy as _

from campaign.maps.chart import Chart
from campaign.models import Campaign
from campaign.reports.option_words import LABELS, PACE_FIELDS, UNPLAYED
from campaign.setup.options import OPEN_AFTER_THE_END
from campaign.state.rule_options import option_of
from campaign.web.campaign_map.forms import zone_choices
from campaign.web.fields import EitherField, ProseField, keep_only
from supplyline.accounts.forms import time_zone_choices
from supplyline.name_fields import LineField

TABLE_MODIFIERS = (-1, 1, 2)
MOST_CIRCUMSTANCES = 12


def _number(name: str, least: int, most: int, **kwargs: Any) -> forms.IntegerField:
    return forms.IntegerField(label=LABELS[name], min_value=least, max_value=most, **kwargs)


class FirstOptionsForm(forms.Form):
    name = LineField(label=LABELS["name"], max_length=80)
    is_public = EitherField(
        label=LABELS["is_public"],
        no=_("Private: only the people you invite."),
        yes=_("Public: anyone can see the map and the reports."),
    )
    open_orders = EitherField(
        label=LABELS["open_orders"],
        no=_("Secret: everyone orders at once, unseen. Best when playing from home."),
        yes=_("Open: one after another, seeing earlier orders. Best round a table."),
    )
    owner_defends = EitherField(
        label=_("When someone scouts an enemy’s empty zone"),
        no=_("They take it without a fight. Seven players fight about one battle a turn."),
        yes=_("The owner defends it with a copy of their garrison. About three times the battles."),
    )
    pace = forms.ChoiceField(
        label=LABELS["pace"],
        choices=Campaign.Pace.choices,
        widget=forms.RadioSelect,
        help_text=_("Orders resolve as soon as all are in. Whoever misses the deadline holds."),
    )
    order_hours = _number("order_hours", 1, 24 * 90, required=False)
    weekday = forms.TypedChoiceField(
        label=LABELS["weekday"], choices=list(WEEKDAYS.items()), coerce=int, required=False
    )
    month_day = _number(
        "month_day", 1, 31, required=False, help_text=_("A short month uses its last day.")
    )
    time_of_day = forms.TimeField(
        label=LABELS["time_of_day"],
        required=False,
        widget=forms.TimeInput({"type": "time"}, format="%H:%M"),
    )
    time_zone = forms.ChoiceField(label=LABELS["time_zone"], required=False)

    def __init__(self, campaign: Campaign, data: Any = None) -> None:
        super().__init__(data, initial={name: option_of(campaign, name) for name in LABELS})
        zones = time_zone_choices(campaign.time_zone)
        self.fields["time_zone"].choices = zones  # type: ignore[attr-defined]

    def clean(self) -> dict[str, Any]:
        if "pace" in self.fields:
            every = tuple({name for names in PACE_FIELDS.values() for name in names})
            keep_only(self, PACE_FIELDS.get(self.cleaned_data.get("pace", ""), ()), every)
        return self.cleaned_data


class OptionsForm(FirstOptionsForm):
    """Its cleaned data is what `options.change` takes."""

    description = ProseField(label=LABELS["description"], rows=3, max_length=2000)
    points_to_win = _number("points_to_win", 2, 5000)
    centre_points = _number("centre_points", 1, 1000, help_text=_("Any other zone is worth 1."))
    hq_penalty = _number("hq_penalty", 0, 1000)
    turn_limit = _number("turn_limit", 1, 1000, required=False, help_text=_("Empty for no limit."))
    detachment_limit = _number("detachment_limit", 1, 100_000)
    garrison_limit = _number("garrison_limit", 1, 100_000)
    is_metropolis = forms.BooleanField(
        label=_("Battles use the Metropolis rules"),
        required=False,
        help_text=_("At the table, large models get Shunt and a longer Long Reach."),
    )
    dead_up_to = _number("dead_up_to", -20, 30)
    arm_up_to = _number("arm_up_to", -20, 30)
    leg_up_to = _number("leg_up_to", -20, 30)
    battle_days = _number("battle_days", 1, 365, required=False, help_text=_("Empty for no limit."))
    retreat_hours = _number(
        "retreat_hours", 1, 24 * 90, required=False, help_text=_("Empty for no limit.")
    )
    cover_after = _number(
        "cover_after", 2, 20, required=False, help_text=_("In a row. Empty for never.")
    )
    unplayed = forms.ChoiceField(
        label=LABELS["unplayed"], choices=list(UNPLAYED.items()), widget=forms.RadioSelect
    )

    def __init__(self, campaign: Campaign, data: Any = None) -> None:
        super().__init__(campaign, data)
        self.slots: list[tuple[str, str]] = []
        if campaign.status == Campaign.Status.OVER:
            self.fields = {name: self.fields[name] for name in OPEN_AFTER_THE_END}
            return
        if campaign.status == Campaign.Status.RUNNING:
            self.fields["open_orders"].help_text = _("A change takes effect next turn.")
        slots = _slots(campaign.circumstances)
        for n in range(MOST_CIRCUMSTANCES):
            name, modifier = f"circumstance_{n}", f"modifier_{n}"
            if n < len(slots) or name in self.data:
                self._add_slot(name, modifier, slots[n] if n < len(slots) else {})

    def _add_slot(self, name: str, modifier: str, slot: dict[str, Any]) -> None:
        self.slots.append((name, modifier))
        label = _("Circumstance %(number)d") % {"number": len(self.slots)}
        self.fields[name] = LineField(
            label=label, max_length=80, required=False, initial=slot.get("name")
        )
        self.fields[modifier] = forms.IntegerField(
            label=_("Modifier"),
            min_value=-10,
            max_value=10,
            required=False,
            initial=slot.get("modifier"),
        )

    def circumstance_rows(self) -> list[tuple[forms.BoundField, forms.BoundField]]:
        return [(self[name], self[modifier]) for name, modifier in self.slots]

    def clean(self) -> dict[str, Any]:
        data = super().clean()
        named: dict[str, dict[str, Any]] = {}
        for name_field, modifier_field in self.slots:
            name, modifier = data.pop(name_field, ""), data.pop(modifier_field, None)
            if not name or modifier_field in self.errors:
                continue
            if not modifier:
                self.add_error(modifier_field, _("Give a number other than 0."))
            elif name.casefold() in named:
                self.add_error(name_field, _("Another circumstance has this name."))
            named[name.casefold()] = {"name": name, "modifier": modifier}
        if self.slots:
            data["circumstances"] = list(named.values())
        return data


def _slots(named: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """The named circumstances, then the table's modifiers that have no name yet, then a spare."""
    used = {entry["modifier"] for entry in named}
    return [*named, *({"modifier": m} for m in TABLE_MODIFIERS if m not in used), {}]


class ZoneChoiceForm(forms.Form):
    zone = forms.ChoiceField(label=_("Zone"))

    def __init__(self, chart: Chart, zone: str) -> None:
        super().__init__(initial={"zone": zone})
        self.fields["zone"].choices = zone_choices(chart)  # type: ignore[attr-defined]


class ZoneRulesForm(forms.Form):
    rules = ProseField(
        label=_("Special rules or scenario"),
        rows=6,
        max_length=4000,
        help_text=_("Everyone can read these. Empty the box to remove them."),
    )
