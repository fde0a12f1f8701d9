"""A dice table's form: its rows are pasted, and what each does is set beside it."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from django import forms
from django.utils.translation import gettext as _

from campaign.reports.game_words import named
from campaign.web.fields import ProseField
from campaign.web.system_editor.controls import Control, control_for
from campaign.web.system_editor.forms import NAME, GroupForm, ShownKey, as_sentence
from campaign.web.system_editor.relevance import applies
from rulesets.systems.conflicts import BadSystem, KeyFault
from rulesets.systems.drafts import Data, Spot
from rulesets.systems.outline import Key, Path
from rulesets.systems.pasted_tables import read_table
from rulesets.systems.system import folded

PASTED, ROWS = "pasted", "rows"


class ShownRow(NamedTuple):
    number: int
    roll: str
    name: str
    text: str
    fields: list[forms.BoundField]


class TableForm(GroupForm):
    """A pasted row that keeps its name keeps its effects."""

    def __init__(self, data: Data, spot: Spot, sent: Any = None) -> None:
        self.old_rows: list[Data] = (spot.value or {}).get(ROWS, [])
        super().__init__(data, spot, None if sent is None else sent.copy())
        is_new = spot.value is None
        self.fields[NAME].required = self.fields["dice"].required = not is_new
        self.fields[PASTED] = pasted = ProseField(
            label=_("Paste its rows") if is_new else _("Paste new rows in place of these"),
            rows=8 if is_new else 3,
            strip=False,
            help_text=_(
                "From a spreadsheet, or a rulebook that you own: each line is a roll, then its "
                "result. Columns headed Dead, Miss, Mark, Cure or with a counter’s name "
                "give effects."
            ),
        )
        pasted.required = is_new
        for number, row in enumerate(self.old_rows, 1):
            self._tie_to_its_row(number, f"{row['roll']} {row['name']}")

    def shown(self) -> Iterator[ShownKey]:
        yield from (key for key in super().shown() if not key.fields[0].name.startswith(ROWS))
        yield ShownKey("", "", ROWS, [self[PASTED]], is_hidden=False, is_change=False)

    def shown_rows(self) -> Iterator[ShownRow]:
        for number, row in enumerate(self.old_rows, 1):
            fields = [self[name] for name in self._fields_of(number)]
            roll = row["roll"].replace("-", "–")
            yield ShownRow(number, roll, named(row["name"]), named(row["text"]), fields)

    def _fields_of(self, number: int) -> list[str]:
        return [name for name in self.fields if name.startswith(f"{ROWS}-{number}-")]

    def _tie_to_its_row(self, number: int, identity: str) -> None:
        """A page from before a paste must not give its effects to whatever row is now there."""
        tie = f"{ROWS}-{number}-is"
        self.fields[tie] = forms.CharField(initial=identity, widget=forms.HiddenInput)
        if self.is_bound and self.data.get(tie) != identity:
            for name in self._fields_of(number):
                self.data[name] = self.fields[name].initial or ""  # type: ignore[index]

    def _controls(self, group: Key, under: Path, values: Data) -> Iterator[Control]:
        yield from super()._controls(group, under, values)
        labels = {
            "dead": _("Dies"),
            "cure": _("Cures"),
            "miss": _("Games missed"),
            "mark": _("Lasting effect"),
            "gains": "",
        }
        keys = {key.name: key for key in group.descendants() if applies(key, self.system)}
        for number, row in enumerate(self.old_rows, 1):
            for name in (name for name in labels if name in keys):
                path = (ROWS, str(number), name)
                control = control_for(
                    keys[name], path, row[name] or None, self.system, is_change=False
                )
                for field in control.fields.values():
                    field.label, field.help_text = labels[name] or field.label, ""
                yield control

    def _values(self) -> dict[str, Any]:
        values, text = super()._values(), self.cleaned_data[PASTED]
        effects = values.pop(ROWS, {})
        rows = [row | effects.get(str(n), {}) for n, row in enumerate(self.old_rows, 1)]
        if not text.strip() and rows:
            return values | {ROWS: rows}
        units = self.system.units
        counters = [*self.system.counters, *(units.counters if units else ())]
        try:
            table = read_table(text, values["dice"] or "", counters)
        except BadSystem as bad:
            errors: dict[str, list[str]] = {}
            for fault in bad.faults:
                errors.setdefault("dice" if fault[0] == "dice" else PASTED, []).append(_row(fault))
            raise forms.ValidationError(errors) from None
        if not (name := self.entry_name or table.title):
            raise forms.ValidationError({NAME: self.fields[NAME].error_messages["required"]})
        self.cleaned_data[NAME] = name
        self.notice = _("Now check what each row does. Effects are never guessed from its words.")
        old = {folded(row["name"]): row for row in rows}
        rows = [old.get(folded(row["name"]), {}) | row for row in table.rows]
        return values | {"dice": table.dice, ROWS: rows}


def _row(fault: KeyFault) -> str:
    parts, cause = fault[0].split("."), fault[1].worded(_)
    if len(parts) < 3:
        return as_sentence(cause)
    return _("Row %(number)s (%(key)s): %(cause)s.") % {
        "number": parts[1],
        "key": parts[2],
        "cause": cause,
    }


def form_for(data: Data, spot: Spot, sent: Any = None) -> GroupForm:
    return (TableForm if spot.key.dotted == "tables.*" else GroupForm)(data, spot, sent)
