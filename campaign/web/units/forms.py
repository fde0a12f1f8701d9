"""The steps after a game, a roll that someone asks for, and a ruling on a unit."""

from collections.abc import Mapping, Sequence
from hashlib import sha256
from typing import Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from battles.core.model_words import own_words
from campaign.arbiter.rulings import MAX_REASON
from campaign.games.spending import MAX_NOTE
from campaign.reports.debrief import Debrief, Earning
from campaign.reports.unit_words import title_of
from rulesets.systems.amounts import MOST
from rulesets.systems.careers import Career
from rulesets.systems.system import System, UnitRules
from rulesets.systems.tables import Call
from rulesets.systems.units import MOST_MERIT, MOST_MISSES, Gains
from supplyline.name_fields import LineField


def _number(**options: Any) -> forms.IntegerField:
    widget = forms.NumberInput({"inputmode": "numeric"})
    return forms.IntegerField(required=False, widget=widget, **options)


class WhoFellForm(forms.Form):
    """It has no field for a casualty that the sides have agreed."""

    def __init__(self, debrief: Debrief, data: Any = None) -> None:
        super().__init__(data)
        outing = debrief.outing
        agreed = outing.fell.keys() - set(outing.added)
        able = sorted(outing.units.keys() - agreed - set(outing.resting), key=lambda k: (len(k), k))
        choices = [("stood", _("Stood")), ("fell", _("Fell")), ("out", _("Left out"))]
        for key in able:
            self.fields[f"unit_{key}"] = forms.ChoiceField(
                label=debrief.names[key],
                choices=choices,
                initial="stood",
                required=False,
                widget=forms.RadioSelect,
            )

    def who(self, fate: str) -> list[str]:
        chosen = self.cleaned_data.items()
        return [name.removeprefix("unit_") for name, value in chosen if value == fate]


class RealDiceForm(forms.Form):
    """A field goes by its roll's cause, so one from an older page can land on no other roll."""

    def __init__(self, debrief: Debrief, calls: Sequence[Call], data: Any = None) -> None:
        super().__init__(data)
        self.calls = {
            f"roll_{sha256(call.cause.encode()).hexdigest()[:12]}": call for call in calls
        }
        for name, call in self.calls.items():
            words = {"unit": debrief.names.get(call.unit, call.name), "dice": call.thrown}
            label = _("%(unit)s: %(table)s, %(dice)s") % {**words, "table": own_words(call.table)}
            unmodified = _("Enter the dice alone. %(modifier)+d is added for you.")
            self.fields[name] = _number(
                label=label, help_text=unmodified % call._asdict() if call.modifier else ""
            )
        self._tables = debrief.system.tables

    def clean(self) -> None:
        for name, call in self.calls.items():
            total = self.cleaned_data.get(name)
            if total is not None and total not in self._tables[call.table].thrown.results:
                words = {"dice": call.thrown, "roll": total}
                self.add_error(name, _("%(dice)s cannot roll %(roll)s.") % words)
        if self.calls and not (self.errors or self.totals or self.data.get("do") == "leave"):
            raise forms.ValidationError(_("Enter what your dice showed, or have them rolled."))

    @property
    def totals(self) -> dict[str, int]:
        given = self.cleaned_data.items()
        return {self.calls[name].cause: total for name, total in given if total is not None}


class MeritsForm(forms.Form):
    def __init__(self, debrief: Debrief, data: Any = None) -> None:
        super().__init__(data)
        self._earnings, self._counters = debrief.earnings, list(debrief.counters)
        for unit in (each for each in self._earnings if not each.is_dead):
            for n, counter in enumerate(self._counters):
                label = _("Extra %(counter)s") % {"counter": own_words(counter)}
                field = _number(label=label, min_value=0, max_value=MOST_MERIT)
                field.widget.attrs |= {"placeholder": "0", "aria-label": f"{unit.name}: {label}"}
                self.fields[f"merit_{unit.key}_{n}"] = field

    @property
    def rows(self) -> list[tuple[Earning, list[forms.BoundField]]]:
        counters = range(len(self._counters))
        return [
            (unit, [] if unit.is_dead else [self[f"merit_{unit.key}_{n}"] for n in counters])
            for unit in self._earnings
        ]

    @property
    def gains(self) -> Gains:
        return {
            unit.key: {
                counter: self.cleaned_data[field.name] or 0
                for counter, field in zip(self._counters, fields, strict=False)
            }
            for unit, fields in self.rows
        }


class PurchaseForm(forms.Form):
    seen = forms.IntegerField(min_value=0, widget=forms.HiddenInput)
    amount = forms.IntegerField(
        label=gettext_lazy("Amount"),
        min_value=1,
        max_value=MOST,
        widget=forms.NumberInput({"inputmode": "numeric"}),
    )
    note = LineField(label=gettext_lazy("On what?"), max_length=MAX_NOTE)

    def __init__(self, debrief: Debrief, data: Any = None, **kwargs: Any) -> None:
        super().__init__(data, **kwargs)
        choices = [(purse.counter, purse.label) for purse in debrief.purses]
        self.fields["counter"] = forms.ChoiceField(
            label=_("From"),
            choices=choices,
            initial=choices[0][0] if choices else None,
            widget=forms.Select if choices[1:] else forms.HiddenInput,
        )


class RollForm(forms.Form):
    """`targets` are whom a table's effects may be for, as "player" or "player/unit"."""

    dice = forms.CharField(
        label=gettext_lazy("Dice"),
        required=False,
        max_length=30,
        initial="2d6",
        help_text=gettext_lazy("Such as d6, 2d6+1, 3d6*10 or d66."),
        widget=forms.TextInput({"autocapitalize": "off", "autocomplete": "off"}),
    )
    note = LineField(label=gettext_lazy("Note (optional)"), required=False, max_length=MAX_NOTE)
    field_order = ["table", "dice", "target", "real", "note"]

    def __init__(
        self, system: System, targets: Mapping[str, str], data: Any = None, **kwargs: Any
    ) -> None:
        super().__init__(data, **kwargs)
        if tables := system.all_tables:
            named = [(name, f"{title_of(name)} ({table.dice})") for name, table in tables.items()]
            self.fields["table"] = forms.ChoiceField(
                label=_("Table"), required=False, choices=[("", _("None: only dice")), *named]
            )
        if targets and (on_demand := system.tables_for("demand")):
            self.fields["target"] = forms.ChoiceField(
                label=_("Its effects are for"),
                required=False,
                choices=[("", _("Nobody: it is only logged")), *targets.items()],
                help_text=_("Only these tables have effects when they are rolled here: %(tables)s.")
                % {"tables": ", ".join(map(own_words, on_demand))},
            )
        if any(table.real_dice for table in tables.values()):
            self.fields["real"] = _number(
                label=_("What your real dice showed (optional)"),
                help_text=_("Leave it empty to have them rolled for you."),
            )
        self.order_fields(self.field_order)

    @property
    def asked(self) -> dict[str, Any]:
        data = dict(self.cleaned_data)
        player, _slash, unit = data.pop("target", "").partition("/")
        if not data.get("table"):  # the page hides the fields that only a table has
            return {"dice": data["dice"], "note": data["note"]}
        return {**data, "player": player, "unit": unit}


class ReasonForm(forms.Form):
    reason = LineField(
        label=gettext_lazy("Reason"),
        max_length=MAX_REASON,
        help_text=gettext_lazy("Everyone reads it in the log."),
    )


class UnitRulingForm(ReasonForm):
    def __init__(self, rules: UnitRules, career: Career, data: Any = None) -> None:
        super().__init__(data)
        self._counters = list(rules.counters)
        fields: dict[str, forms.Field] = {}
        if career.marks:
            marks = [(mark, own_words(mark)) for mark in dict.fromkeys(career.marks)]
            fields["cured"] = forms.ChoiceField(
                label=_("Remove a mark"), required=False, choices=[("", "—"), *marks]
            )
        fields["mark"] = LineField(label=_("Add a mark"), required=False, max_length=120)
        fields["misses"] = forms.IntegerField(
            label=_("Add games to miss"),
            required=False,
            min_value=-career.misses,
            max_value=MOST_MISSES,
            help_text=_("A negative number takes some away."),
        )
        for n, name in enumerate(self._counters):
            fields[f"counter_{n}"] = forms.IntegerField(
                label=_("Add %(counter)s") % {"counter": own_words(name)},
                required=False,
                min_value=-MOST,
                max_value=MOST,
            )
        life = "alive" if career.is_dead else "dead"
        fields[life] = forms.BooleanField(
            label=_("It is alive") if career.is_dead else _("It is dead"), required=False
        )
        self.fields = fields | self.fields

    @property
    def change(self) -> dict[str, Any]:
        data = self.cleaned_data
        gains = {name: n for i, name in enumerate(self._counters) if (n := data[f"counter_{i}"])}
        given = {name: data.get(name) for name in ("cured", "mark", "misses")} | {"gains": gains}
        change = {name: value for name, value in given.items() if value}
        if data.get("dead") or data.get("alive"):
            change["is_dead"] = bool(data.get("dead"))
        return change
