"""The options: those asked of a new campaign, and all of them."""

from collections.abc import Iterator
from typing import Any

from django import forms
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext_lazy as _

from campaign.maps.chart import Chart
from campaign.models import Campaign
from campaign.models.campaigns import URBAN_WAR
from campaign.reports.option_words import LABELS, UNPLAYED
from campaign.setup.options import OPEN_AFTER_THE_END
from campaign.state.rule_options import PATHS
from campaign.web.campaign_map.forms import zone_choices
from campaign.web.fields import EitherField, ProseField
from campaign.web.options.dates import DatesForm, number_field
from rulesets.systems.system import folded
from supplyline.name_fields import LineField

TABLE_MODIFIERS = (-1, 1, 2)
MOST_CIRCUMSTANCES = 12


class GameNameInput(forms.TextInput):
    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        box = super().render(name, value, {**(attrs or {}), "list": "known-games"}, renderer)
        known = '{}<datalist id="known-games"><option value="{}"></option></datalist>'
        return format_html(known, box, URBAN_WAR)


class FirstOptionsForm(DatesForm):
    name = LineField(label=LABELS["name"], max_length=80)
    table_game = LineField(
        label=LABELS["table_game"],
        max_length=60,
        required=False,
        widget=GameNameInput,
        help_text=_("Any game’s name. One that the box suggests has aids for the table, too."),
    )
    is_public = EitherField(
        label=LABELS["is_public"],
        no=_("Private: only the people you invite."),
        yes=_("Public: anyone can follow the campaign."),
    )

    def clean_table_game(self) -> str:
        typed = self.cleaned_data["table_game"]
        return URBAN_WAR if folded(typed) == folded(URBAN_WAR) else typed


class OptionsForm(FirstOptionsForm):
    """Its cleaned data is what `options.change` takes."""

    description = ProseField(label=LABELS["description"], rows=3, max_length=2000)
    open_orders = EitherField(
        label=LABELS["open_orders"],
        no=_("Secret: everyone orders at once, unseen. Best when playing from home."),
        yes=_("Open: one after another, seeing earlier orders. Best round a table."),
    )
    owner_defends = EitherField(
        label=_("When someone attacks (scouts) an enemy’s empty zone"),
        no=_("They take it without a fight."),
        yes=_("The owner defends it with a copy of their garrison. A turn has more battles."),
    )
    points_to_win = number_field("points_to_win", 2, 5000)
    centre_points = number_field(
        "centre_points", 1, 1000, help_text=_("Any other zone is worth 1.")
    )
    hq_penalty = number_field("hq_penalty", 0, 1000)
    detachment_limit = number_field("detachment_limit", 1, 100_000)
    garrison_limit = number_field("garrison_limit", 0, 100_000)
    is_metropolis = forms.BooleanField(
        label=_("Battles use the Metropolis rules"),
        required=False,
        help_text=_("At the table, large models get Shunt and a longer Long Reach."),
    )
    dead_up_to = number_field("dead_up_to", -20, 30)
    arm_up_to = number_field("arm_up_to", -20, 30)
    leg_up_to = number_field("leg_up_to", -20, 30)
    retreat_hours = number_field(
        "retreat_hours", 1, 24 * 90, required=False, help_text=_("Empty for no limit.")
    )
    cover_after = number_field(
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
        system = campaign.system
        for name in _unused(campaign):
            self.fields.pop(name, None)
        if not system.has_free_games:  # a battle that orders made is never carried or void
            offered = ("dice", "draw", "wait", system.rounds.unplayed)
            self.fields["unplayed"].choices = [c for c in UNPLAYED.items() if c[0] in offered]  # type: ignore[attr-defined]
        if not system.orders:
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


def _unused(campaign: Campaign) -> Iterator[str]:
    system = campaign.system
    if not system.orders:
        yield from (name for name, path in PATHS.items() if path[0] == "orders")
        yield from ("retreat_hours", "cover_after")
    if campaign.game or not campaign.is_urban_war:
        yield "is_metropolis"
    # The system's general keys have the last word over the island's.
    if system.standings.target:
        yield "points_to_win"
    if system.force.limit:
        yield "detachment_limit"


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
