"""When rounds close and how many there are, with the club nights that follow from it."""

from dataclasses import dataclass
from datetime import date, timedelta
from typing import Any
from zoneinfo import ZoneInfo

from django import forms
from django.utils import timezone
from django.utils.dates import WEEKDAYS
from django.utils.translation import gettext_lazy as _

from campaign.models import Campaign
from campaign.reports.option_words import LABELS, PACE_OPTIONS, pace_options
from campaign.state.locking import latest_turn
from campaign.state.rule_options import length_option, option_of
from campaign.state.schedule import nights_to_come
from campaign.web.fields import keep_only
from rulesets.systems.system import MOST_ROUNDS
from supplyline.accounts.forms import time_zone_choices

Pace = Campaign.Pace

NIGHTS_IF_OPEN_ENDED, MOST_NIGHTS_SHOWN, MOST_SKIPPED = 10, 52, 200
FURTHEST = timedelta(days=5 * 366)
_MAY_BE_EMPTY = ("battle_days", "skipped_nights")
_WITH_ORDERS = {
    Pace.CALENDAR: _("On club nights"),
    Pace.NONE: _("When all orders are in and all is played"),
    Pace.DURATION: _("Orders are due a set time after each turn opens"),
    Pace.WEEKLY: _("Orders are due weekly"),
    Pace.MONTHLY: _("Orders are due monthly"),
    Pace.WORD: _("When the arbiter says"),
}
_WITHOUT_ORDERS = {
    Pace.CALENDAR: _("On club nights"),
    Pace.NONE: _("When all is played"),
    Pace.WORD: _("When the arbiter says"),
}


def number_field(name: str, least: int, most: int, **kwargs: Any) -> forms.IntegerField:
    return forms.IntegerField(label=LABELS[name], min_value=least, max_value=most, **kwargs)


@dataclass(frozen=True)
class ListedNight:
    day: date
    number: int | None  # of its round; none if it is skipped


class DaysField(forms.Field):
    widget = forms.CheckboxSelectMultiple

    def to_python(self, value: Any) -> list[str]:
        days = (forms.DateField().clean(day) for day in (value or [])[:MOST_SKIPPED])
        return sorted({day.isoformat() for day in days})


class DatesForm(forms.Form):
    pace = forms.ChoiceField(label=_("When does a round close?"), widget=forms.RadioSelect)
    round_count = number_field(
        "round_count", 1, MOST_ROUNDS, required=False, help_text=_("Empty for no limit.")
    )
    turn_limit = number_field(
        "turn_limit", 1, MOST_ROUNDS, required=False, help_text=_("Empty for no limit.")
    )
    first_night = forms.DateField(
        label=LABELS["first_night"],
        required=False,
        widget=forms.DateInput({"type": "date"}, format="%Y-%m-%d"),
    )
    every_days = number_field("every_days", 1, 366, required=False, help_text=_("7 for weekly."))
    skipped_nights = DaysField(label=LABELS["skipped_nights"], required=False)
    draw_days = number_field(
        "draw_days", 0, 365, required=False, help_text=_("Days before the night.")
    )
    order_hours = number_field("order_hours", 1, 24 * 90, required=False)
    weekday = forms.TypedChoiceField(
        label=LABELS["weekday"], choices=list(WEEKDAYS.items()), coerce=int, required=False
    )
    month_day = number_field(
        "month_day", 1, 31, required=False, help_text=_("A short month uses its last day.")
    )
    battle_days = number_field(
        "battle_days", 1, 365, required=False, help_text=_("Empty for no limit.")
    )
    time_of_day = forms.TimeField(
        label=LABELS["time_of_day"],
        required=False,
        widget=forms.TimeInput({"type": "time"}, format="%H:%M"),
    )
    time_zone = forms.ChoiceField(label=LABELS["time_zone"], required=False)

    def __init__(self, campaign: Campaign, data: Any = None) -> None:
        super().__init__(data, initial={name: option_of(campaign, name) for name in LABELS})
        self.campaign, system = campaign, campaign.system
        paces = _WITH_ORDERS if system.orders else _WITHOUT_ORDERS
        present = Pace(campaign.pace)
        self.paces = {**paces, present: _WITH_ORDERS[present]} | paces
        fields: dict[str, Any] = self.fields
        fields["pace"].choices = list(self.paces.items())
        fields["time_zone"].choices = time_zone_choices(campaign.time_zone)
        self.length = length_option(system)
        if system.phases:
            fields[self.length].required, fields[self.length].help_text = True, ""
        wanted = {name for pace in self.paces for name in pace_options(system, pace)}
        for name in {*PACE_OPTIONS, "round_count", "turn_limit"} - {*wanted, self.length}:
            del fields[name]

    def length_field(self) -> forms.BoundField:
        return self[self.length]

    def pace_fields(self) -> list[tuple[forms.BoundField, str]]:
        """Each with the paces that read it."""
        system = self.campaign.system
        return [
            (self[name], " ".join(p for p in self.paces if name in pace_options(system, p)))
            for name in PACE_OPTIONS
            if name in self.fields and name != "skipped_nights"
        ]

    def nights(self) -> list[ListedNight]:
        """Those still to come, as the form stands."""
        first, every = self._typed("first_night"), self._typed("every_days")
        if not (first and every):
            return []
        skipped = self._typed("skipped_nights") or []
        draft = Campaign(first_night=first, every_days=every, time_zone=self._time_zone())
        turn = latest_turn(self.campaign) if self.campaign.pk else None
        number, days = nights_to_come(draft, turn, timezone.now())
        last = self._typed(self.length) or number + NIGHTS_IF_OPEN_ENDED - 1
        last = min(last, number + MOST_NIGHTS_SHOWN - 1)
        listed = []
        while number <= last:
            day = next(days)
            is_skipped = day.isoformat() in skipped
            listed.append(ListedNight(day, None if is_skipped else number))
            number += not is_skipped
        return listed

    def clean_first_night(self) -> date | None:
        night: date | None = self.cleaned_data["first_night"]
        if night and night != self.campaign.first_night:
            today = timezone.localdate(timezone=ZoneInfo(self._time_zone()))
            is_running = self.campaign.status == Campaign.Status.RUNNING
            if night < today and not is_running:
                raise forms.ValidationError(_("That date has passed."))
            if abs(night - today) > FURTHEST:
                raise forms.ValidationError(_("Choose a date within five years."))
        return night

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if "pace" not in self.fields:
            return data
        wanted = pace_options(self.campaign.system, data["pace"]) if "pace" in data else ()
        optional = {name: data[name] for name in _MAY_BE_EMPTY if name in wanted and name in data}
        among = tuple(name for name in PACE_OPTIONS if name in self.fields and name not in optional)
        keep_only(self, wanted, among)
        if "skipped_nights" in data and (listed := self.nights()):
            # Those that have passed are not on the form, and stay as they were.
            past = [day for day in self.campaign.skipped_nights if day < listed[0].day.isoformat()]
            data["skipped_nights"] = past + [n.day.isoformat() for n in listed if not n.number]
        if data.get("draw_days", 0) >= data.get("every_days", 366):
            self.add_error("draw_days", _("It must be less than the days between nights."))
        return data

    def _time_zone(self) -> str:
        return self._typed("time_zone") or self.campaign.time_zone

    def _typed(self, name: str) -> Any:
        try:
            value = self.fields[name].clean(self[name].value())
        except forms.ValidationError:
            return None
        is_far = isinstance(value, date) and abs(value - timezone.localdate()) > 20 * FURTHEST
        return None if is_far else value
