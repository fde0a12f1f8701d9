"""The result form: winner, margin, tallies and casualties together."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django import forms
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from battles.core.engagement import allies_of, lists_are_shown, may_be_reported
from battles.core.losses import tolls_of
from battles.core.model_words import model_names, with_wounds
from battles.core.reports import MOST_TALLY, checked
from battles.core.teammates import parties
from battles.core.wording import circumstance_words, label_of
from battles.forces import Force
from battles.models import Battle, Side
from battles.outcome import Outcome
from battles.results.locking import MAX_TEXT
from supplyline.phrases import listed
from supplyline.refusal import RefusalShown

DRAW = "draw"
MOST_BOXES = 400  # for one side's circumstances. Past it, only those who fell have theirs


@dataclass(frozen=True)
class Box:
    """A widget would render a template for each of a thousand."""

    name: str
    value: str
    label: str
    is_ticked: bool = False

    @property
    def tag(self) -> SafeString:
        tag = '<input type="checkbox" name="{}" value="{}"{}>'
        return format_html(tag, self.name, self.value, " checked" * self.is_ticked)


@dataclass(frozen=True)
class CasualtyBoxes:
    """One detachment's boxes: each model's own, with those of its circumstances."""

    name: str
    colour: int
    errors: list[str]
    models: list[tuple[Box, list[Box]]]
    blanks: list[Box]  # for the page's script to copy, where some models have none


class OutcomeForm(forms.Form):
    """It has no casualty fields until every list is locked, so it can be shown to anyone.

    With nothing to start from, whatever has fallen in play is ticked.
    """

    use_required_attribute = False

    def __init__(
        self,
        battle: Battle,
        sides: Sequence[Side],
        data: Mapping[str, Any] | None = None,
        prefix: str | None = None,
        start_from: Outcome | None = None,
    ) -> None:
        tolls = {} if start_from else tolls_of(battle, sides)
        fallen = {key: toll.detachment for key, toll in tolls.items() if toll.detachment}
        initial = _initial(start_from) if start_from else _ticked(fallen)
        super().__init__(data, prefix=prefix, initial=initial)
        self._has_tolls = bool(fallen)
        self._battle, self._sides = battle, list(sides)
        self.awaits_lists = not may_be_reported(battle, self._sides)
        self.folds_casualties = battle.lists == Battle.Lists.OPEN
        fighting = [side for side in self._sides if side.is_fighting]
        # Teammates are one choice and have one tally, under the key of the first.
        self._parties = {p[0].key: listed(side.name for side in p) for p in parties(fighting)}
        self.fields["winner"] = forms.ChoiceField(
            label=_("Who won?"),
            choices=[*self._parties.items(), (DRAW, _("Nobody: a draw"))],
            widget=forms.RadioSelect,
            error_messages={"required": _("Choose the winner, or a draw.")},
        )
        if len(parties(self._sides)) > 2:
            self.fields["allies"] = _ManyBoxes(
                [(key, _with_allies(key, name, fighting)) for key, name in self._parties.items()],
                label=_("Who was allied with the winner?"),
                help_text=_("The winner claims the zone. Its allies share the win, and leave.")
                if battle.place and battle.lists == Battle.Lists.SECRET
                else _("They share the win. Tick nobody if the winner won alone."),
            )
        if battle.margins:
            self.fields["margin"] = forms.ChoiceField(
                label=_("By what margin?"),
                choices=[(name, label_of(name)) for name in battle.margins],
                required=False,
                widget=forms.RadioSelect,
            )
        for n, name in enumerate(battle.tallies):
            for key, names in self._parties.items():
                field = self.fields[f"tally_{n}_{key}"] = forms.IntegerField(
                    label=names,
                    required=False,
                    min_value=-MOST_TALLY,
                    max_value=MOST_TALLY,
                    widget=forms.NumberInput({"inputmode": "numeric"}),
                )
                if start_from:
                    field.initial = start_from.tallies.get(key, {}).get(name)
        self._circumstances = [circumstance_words(each) for each in battle.named_circumstances]
        self._listed: dict[Side, dict[str, str]] = {}
        casualties_last = battle.lists != Battle.Lists.OPTIONAL
        for side in fighting if casualties_last and lists_are_shown(battle, self._sides) else ():
            if models := _casualty_labels(side.detachment_force):
                self._listed[side] = models
                self.fields[f"fallen_{side.key}"] = _ManyBoxes(list(models.items()))
                self.fields[f"how_{side.key}"] = _ManyBoxes(
                    [
                        (f"{key}:{n}", words)
                        for key in models
                        for n, words in enumerate(self._circumstances)
                    ]
                )

    @property
    def is_filled(self) -> bool:
        """For a page that holds several. Casualties that play ticks by itself are no entry."""
        return bool(self["winner"].data) if self._has_tolls else self.has_changed()

    @property
    def tallies(self) -> list[tuple[str, list[forms.BoundField]]]:
        """Each tally's name, and its field for each side."""
        return [
            (label_of(name), [self[f"tally_{n}_{key}"] for key in self._parties])
            for n, name in enumerate(self._battle.tallies)
        ]

    @property
    def has_fallen(self) -> bool:
        return any(self[f"fallen_{side.key}"].value() for side in self._listed)

    @property
    def more_name(self) -> str:
        """Of the box with which a browser that runs no script asks for the missing boxes."""
        return self.add_prefix("more_boxes")

    @cached_property
    def casualties(self) -> list[CasualtyBoxes]:
        return [self._boxes_of(side, models) for side, models in self._listed.items()]

    def _boxes_of(self, side: Side, models: Mapping[str, str]) -> CasualtyBoxes:
        fallen, how = self[f"fallen_{side.key}"], self[f"how_{side.key}"]
        fell, ticked = set(fallen.value() or ()), set(how.value() or ())
        is_long = len(models) * len(self._circumstances) > MOST_BOXES

        def circumstances(key: str) -> list[Box]:
            return [
                Box(how.html_name, f"{key}:{n}", words, f"{key}:{n}" in ticked)
                for n, words in enumerate(self._circumstances)
            ]

        rows = [
            (
                Box(fallen.html_name, key, label, key in fell),
                circumstances(key) if key in fell or not is_long else [],
            )
            for key, label in models.items()
        ]
        errors = [str(error) for error in (*fallen.errors, *how.errors)]
        blanks = circumstances("") if is_long else []
        return CasualtyBoxes(side.name, side.colour, errors, rows, blanks)

    def clean(self) -> None:
        data = self.cleaned_data
        if data.get("winner", DRAW) != DRAW and data.get("margin") == "":
            self.add_error("margin", _("Choose the margin of the win."))
        if self.more_name in self.data:
            self.add_error(None, _("Now tick how each casualty fell, and send this again."))
        if not self.errors:
            with RefusalShown(self):
                self.outcome()

    def outcome(self) -> Outcome:
        """Call it on a valid form."""
        data = self.cleaned_data
        casualties = {}
        for side in self._listed:
            fallen: dict[str, tuple[int, ...]] = dict.fromkeys(data[f"fallen_{side.key}"], ())
            for ticked in data[f"how_{side.key}"]:
                key, _colon, number = ticked.rpartition(":")
                if key in fallen:  # the page hides the boxes of a model that is unticked again
                    fallen[key] += (int(number),)
            casualties[side.key] = fallen
        winner = None if data["winner"] == DRAW else data["winner"]
        tallies: dict[str, dict[str, int]] = {key: {} for key in self._parties}
        for n, name in enumerate(self._battle.tallies):
            for key, given in tallies.items():
                if (number := data[f"tally_{n}_{key}"]) is not None:
                    given[name] = number
        outcome = Outcome(
            winner=winner,
            allies=data.get("allies", ()),
            casualties=casualties,
            margin=data.get("margin", ""),
            tallies=tallies,
        )
        return checked(outcome, self._battle, self._sides)


class NoteForm(forms.Form):
    note = forms.CharField(
        label=gettext_lazy("A note for the log (optional)"),
        required=False,
        # The write checks the length: a browser counts a line break as one, and sends two.
        widget=forms.Textarea(attrs={"rows": 3, "maxlength": MAX_TEXT}),
    )


class _ManyBoxes(forms.MultipleChoiceField):
    widget = forms.CheckboxSelectMultiple

    def __init__(self, choices: list[tuple[str, str]], **options: Any) -> None:
        super().__init__(choices=choices, required=False, **options)
        self._offered = {value for value, _label in choices}

    def valid_value(self, value: str) -> bool:
        """Django would search every choice for each box that is ticked."""
        return value in self._offered


def _casualty_labels(force: Force | None) -> dict[str, str]:
    names = model_names(force)
    return {m.key: with_wounds(names[m.key], m) for m in force.living} if force else {}


def _with_allies(key: str, name: str, sides: Sequence[Side]) -> str:
    allies = allies_of(key, sides)
    if not allies:
        return name
    names = listed(other.name for other in sides if other.key in allies)
    return _("%(side)s (allied with %(allies)s)") % {"side": name, "allies": names}


def _initial(outcome: Outcome) -> dict[str, Any]:
    verdict = {"winner": outcome.winner or DRAW, "allies": list(outcome.allies)}
    return verdict | {"margin": outcome.margin} | _ticked(outcome.casualties)


def _ticked(casualties: Mapping[str, Mapping[str, Sequence[int]]]) -> dict[str, Any]:
    initial = {}
    for side, fallen in casualties.items():
        initial[f"fallen_{side}"] = list(fallen)
        initial[f"how_{side}"] = [f"{key}:{n}" for key, ticked in fallen.items() for n in ticked]
    return initial
