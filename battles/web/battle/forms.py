"""The result form: winner, margin, tallies and casualties together."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from battles.core.engagement import allies_of, lists_are_shown, may_be_reported
from battles.core.losses import tolls_of
from battles.core.model_words import model_names, with_wounds
from battles.core.reports import MOST_TALLY, checked
from battles.core.wording import circumstance_words, label_of
from battles.forces import Force
from battles.models import Battle, Side
from battles.outcome import Outcome
from battles.results.locking import MAX_TEXT
from supplyline.phrases import listed
from supplyline.refusal import RefusalShown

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
        self.awaits_lists = not may_be_reported(battle, self._sides)
        self.folds_casualties = battle.lists == Battle.Lists.OPEN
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
        self._fighting = fighting
        for n, name in enumerate(battle.tallies):
            for side in fighting:
                field = self.fields[f"tally_{n}_{side.key}"] = forms.IntegerField(
                    label=side.name,
                    required=False,
                    min_value=-MOST_TALLY,
                    max_value=MOST_TALLY,
                    widget=forms.NumberInput({"inputmode": "numeric"}),
                )
                if start_from:
                    field.initial = start_from.tallies.get(side.key, {}).get(name)
        self._circumstances = [circumstance_words(each) for each in battle.named_circumstances]
        self._listed = []
        casualties_last = battle.lists != Battle.Lists.OPTIONAL
        for side in fighting if casualties_last and lists_are_shown(battle, self._sides) else ():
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
    def tallies(self) -> list[tuple[str, list[forms.BoundField]]]:
        """Each tally's name, and its field for each side."""
        return [
            (label_of(name), [self[f"tally_{n}_{side.key}"] for side in self._fighting])
            for n, name in enumerate(self._battle.tallies)
        ]

    @property
    def has_fallen(self) -> bool:
        return any(self[f"fallen_{side.key}"].value() for side in self._listed)

    @property
    def casualties(self) -> list[CasualtyBoxes]:
        each = len(self._circumstances)
        found = []
        for side in self._listed:
            fallen, how = self[f"fallen_{side.key}"], self[f"how_{side.key}"]
            boxes = list(how)
            models: list[tuple[Any, Sequence[Any]]] = [
                (box, boxes[n * each : (n + 1) * each]) for n, box in enumerate(fallen)
            ]
            errors = [str(error) for error in (*fallen.errors, *how.errors)]
            found.append(CasualtyBoxes(side.name, side.colour, errors, models))
        return found

    def clean(self) -> None:
        data = self.cleaned_data
        if data.get("winner", DRAW) != DRAW and data.get("margin") == "":
            self.add_error("margin", _("Choose the margin of the win."))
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
        tallies: dict[str, dict[str, int]] = {side.key: {} for side in self._fighting}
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
    return verdict | {"margin": outcome.margin} | _ticked(outcome.casualties)


def _ticked(casualties: Mapping[str, Mapping[str, Sequence[int]]]) -> dict[str, Any]:
    initial = {}
    for side, fallen in casualties.items():
        initial[f"fallen_{side}"] = list(fallen)
        initial[f"how_{side}"] = [f"{key}:{n}" for key, ticked in fallen.items() for n in ticked]
    return initial
