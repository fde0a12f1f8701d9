"""The result form: winner, allies and casualties together."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from battles.core.engagement import allies_of, lists_are_open
from battles.core.losses import tolls_of
from battles.core.model_words import model_names, with_wounds
from battles.core.reports import checked
from battles.core.wording import circumstance_words
from battles.forces import Force
from battles.models import Battle, Side
from battles.outcome import Outcome
from battles.results.locking import MAX_TEXT
from supplyline.phrases import listed
from supplyline.refusal import Refused

DRAW = "draw"


@dataclass(frozen=True)
class CasualtyBoxes:
    """One detachment's boxes: each model's own, with those of its circumstances."""

    name: str
    colour: int
    errors: list[str]
    models: list[tuple[Any, Sequence[Any]]]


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
        self.lists_are_open = lists_are_open(self._sides)
        fighting = [side for side in self._sides if side.is_fighting]
        self.fields["winner"] = forms.ChoiceField(
            label=_("Who won?"),
            choices=[*((side.key, side.name) for side in fighting), (DRAW, _("Nobody: a draw"))],
            widget=forms.RadioSelect,
            error_messages={"required": _("Choose the winner, or a draw.")},
        )
        if len(self._sides) > 2:
            self.fields["allies"] = _boxes(
                [(side.key, _with_allies(side, fighting)) for side in fighting],
                label=_("Who was allied with the winner?"),
                help_text=_("The winner claims the zone. Its allies share the win, and leave."),
            )
        self._circumstances = [circumstance_words(each) for each in battle.named_circumstances]
        self._listed = []
        for side in fighting if self.lists_are_open else ():
            if models := _casualty_labels(side.detachment_force):
                self._listed.append(side)
                self.fields[f"fallen_{side.key}"] = _boxes(list(models.items()))
                self.fields[f"how_{side.key}"] = _boxes(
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
    def tallies(self) -> list[CasualtyBoxes]:
        each = len(self._circumstances)
        tallies = []
        for side in self._listed:
            fallen, how = self[f"fallen_{side.key}"], self[f"how_{side.key}"]
            boxes = list(how)
            models: list[tuple[Any, Sequence[Any]]] = [
                (box, boxes[n * each : (n + 1) * each]) for n, box in enumerate(fallen)
            ]
            errors = [str(error) for error in (*fallen.errors, *how.errors)]
            tallies.append(CasualtyBoxes(side.name, side.colour, errors, models))
        return tallies

    def clean(self) -> None:
        if not self.errors:
            try:
                self.outcome()
            except Refused as refused:
                raise forms.ValidationError(str(refused)) from refused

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
        outcome = Outcome(winner=winner, allies=data.get("allies", ()), casualties=casualties)
        return checked(outcome, self._battle, self._sides)


class NoteForm(forms.Form):
    note = forms.CharField(
        label=gettext_lazy("A note for the log (optional)"),
        required=False,
        # The write checks the length: a browser counts a line break as one, and sends two.
        widget=forms.Textarea(attrs={"rows": 3, "maxlength": MAX_TEXT}),
    )


def _boxes(choices: list[tuple[str, str]], **options: Any) -> forms.MultipleChoiceField:
    return forms.MultipleChoiceField(
        choices=choices, required=False, widget=forms.CheckboxSelectMultiple, **options
    )


def _casualty_labels(force: Force | None) -> dict[str, str]:
    names = model_names(force)
    return {m.key: with_wounds(names[m.key], m) for m in force.living} if force else {}


def _with_allies(side: Side, sides: Sequence[Side]) -> str:
    allies = allies_of(side.key, sides)
    if not allies:
        return side.name
    names = listed(other.name for other in sides if other.key in allies)
    return _("%(side)s (allied with %(allies)s)") % {"side": side.name, "allies": names}


def _initial(outcome: Outcome) -> dict[str, Any]:
    verdict = {"winner": outcome.winner or DRAW, "allies": list(outcome.allies)}
    return verdict | _ticked(outcome.casualties)


def _ticked(casualties: Mapping[str, Mapping[str, Sequence[int]]]) -> dict[str, Any]:
    initial = {}
    for side, fallen in casualties.items():
        initial[f"fallen_{side}"] = list(fallen)
        initial[f"how_{side}"] = [f"{key}:{n}" for key, ticked in fallen.items() for n in ticked]
    return initial
