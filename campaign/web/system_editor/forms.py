"""A form for any one group of a system's keys, made from the system's type."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from django import forms
from django.utils.text import capfirst
from django.utils.translation import gettext as _

from campaign.reports.system_words import help_of, label_of
from campaign.state.system_files import fault_words
from campaign.web.system_editor.controls import Control, control_for
from campaign.web.system_editor.relevance import applies
from rulesets.systems import drafts
from rulesets.systems.conflicts import PHASES_MAY_SET, BadSystem, KeyFault, checked, typed
from rulesets.systems.drafts import Data, Spot
from rulesets.systems.outline import Key, Path, outline
from rulesets.systems.system import PhaseRules, System, with_changes
from supplyline.name_fields import LineField

NAME = "entry_name"
_CHANGES = "set"


def as_sentence(cause: str) -> str:
    return _("%(cause)s.") % {"cause": capfirst(cause)}


class ShownKey(NamedTuple):
    label: str  # for several fields; one has its own
    help: str
    dotted: str
    fields: list[forms.BoundField]
    is_hidden: bool  # it does not apply. It is still sent, and so keeps its value
    is_change: bool


class GroupForm(forms.Form):
    """Once it is cleaned, `draft` is the system with these values, if each suits its key."""

    notice = ""  # after it is saved: what is still to be done on the same page

    def __init__(self, data: Data, spot: Spot, sent: Any = None) -> None:
        super().__init__(sent)
        self.before, self.spot = data, spot
        self.system = typed(data)  # which keys apply is judged by this
        self.draft: Data | None = None
        self.values: dict[str, Any] = {}
        if spot.is_named:
            self.fields[NAME] = LineField(label=_("Name"), max_length=60, initial=spot.own_name)
        self.controls = [c for c in self._controls(spot.key, (), spot.value or {}) if c.fields]
        for control in self.controls:
            self.fields |= {control.field_name(p): field for p, field in control.fields.items()}

    @property
    def entry_name(self) -> str:
        return str(self.cleaned_data.get(NAME, ""))

    def shown(self) -> Iterator[ShownKey]:
        if NAME in self.fields:
            yield ShownKey("", "", "", [self[NAME]], is_hidden=False, is_change=False)
        for control in self.controls:
            key, fields = control.key, [self[control.field_name(part)] for part in control.fields]
            is_one, is_change = "" in control.fields, control.path[0] == _CHANGES
            yield ShownKey(
                "" if is_one else label_of(key),
                "" if is_one else help_of(key),
                key.dotted.rpartition("*.")[2],
                fields,
                not (applies(key, self.system) or any(field.errors for field in fields)),
                is_change,
            )

    def clean(self) -> dict[str, Any]:
        if not self.errors:
            try:
                self.values = self._values()
                draft = drafts.put(self.before, self.spot, self.values, self.entry_name)
                self.system = typed(draft)
            except BadSystem as bad:
                for fault in self._mark(bad.faults):
                    self.add_error(None, fault_words([fault])[0])
            else:
                self._check(self.system.as_data())
        return self.cleaned_data

    def _check(self, draft: Data) -> None:
        """A conflict with another group's keys may stay in the draft, to be corrected there."""
        self.draft = draft
        try:
            checked(draft)
        except BadSystem as bad:
            self._mark(bad.faults)

    def _values(self) -> dict[str, Any]:
        values = {
            control.path: control.read(
                [self.cleaned_data[control.field_name(part)] for part in control.fields]
            )
            for control in self.controls
        }
        if values.get(("ladder",)):  # it takes the place of these, which are then not shown
            values |= {("by",): [], ("target",): None}
        said = {path: v for path, v in values.items() if v is not None or path[0] != _CHANGES}
        return with_changes({_CHANGES: {}} if self.spot.key.under(_CHANGES) else {}, said)

    def _mark(self, faults: Iterable[KeyFault]) -> list[KeyFault]:
        """Puts each on its field. Gives those that have none."""
        own = self.spot.dotted
        if self.spot.is_named and self.spot.parent:
            own = f"{self.spot.parent.dotted}.{self.entry_name}"
        fields = {own: NAME, self.spot.dotted: NAME} if self.spot.is_named else {}
        for control in self.controls:
            for part in reversed(control.fields):
                for path in ((own, *control.path), (own, *control.path, part)):
                    fields[".".join(filter(None, path))] = control.field_name(part)
        left = []
        for key, cause in faults:
            of_item = key.rpartition(".")[0] if key.rpartition(".")[2].isdecimal() else key
            if name := fields.get(key) or (fields.get(of_item) if of_item != own else None):
                self.add_error(name, as_sentence(cause.worded(_)))
            else:
                left.append((key, cause))
        return left

    def _controls(self, group: Key, under: Path, values: Data) -> Iterator[Control]:
        for key in group.keys:
            path, value = (*under, key.name), values.get(key.name, key.default)
            if key.shape == "settings":
                yield from self._changes(PhaseRules(name="-", rounds=1, set=value).changes)
            elif key.shape == "group" and self.spot.steps:
                yield from self._controls(key, path, value or {})
            elif not key.keys:
                yield control_for(key, path, value, self.system, is_change=False)

    def _changes(self, changes: dict[Path, Any]) -> Iterator[Control]:
        for key in outline().descendants():
            may_set = any(key.path[: len(may)] == may for may in PHASES_MAY_SET)
            if may_set and not key.keys and getattr(self.system, key.path[0]):
                value = _as_spelt(self.system, key, changes)
                yield control_for(key, (_CHANGES, *key.path), value, self.system, is_change=True)


def _as_spelt(system: System, key: Key, changes: dict[Path, Any]) -> Any:
    """A file may write "Round robin", or one word for a list."""
    if key.path not in changes:
        return None
    try:
        value: Any = system.changed({key.path: changes[key.path]}).as_data()
    except ValueError:
        return None
    for part in key.path:
        value = value.get(part)
    return value
