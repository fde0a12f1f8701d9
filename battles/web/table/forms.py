"""What is typed at the table: a team's muster, its counts, and the markers' names."""

from collections.abc import Mapping, Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from battles.forces import MAX_MODELS
from battles.urban_war.opening import MAX_MARKER_NAME
from battles.urban_war.wording import figure_name, marker_name
from rulesets.urban_war.game import ORDINARY_COMMAND, Answers, Team

MAX_RATING = 20
Data = Mapping[str, Any] | None


class MusterForm(forms.Form):
    """It asks only the team's own questions."""

    def __init__(self, team: Team, *, picks_half: bool, data: Data = None) -> None:
        said = team.answers.model_dump(exclude_none=True)
        starters = [figure.key for figure in team.figures if figure.starts]
        initial = {"morale": 0, "others": ORDINARY_COMMAND, "starters": starters, **said}
        super().__init__(data, auto_id=f"muster-{team.key}-%s", initial=initial, label_suffix="")
        models = [(figure.key, figure_name(team, figure)) for figure in team.figures]
        is_listed = any(figure.name for figure in team.figures)
        is_partly_rated = "commander" in team.questions and any(f.command for f in team.figures)
        asked: dict[str, forms.Field] = {
            "count": _number(
                _("How many more models, besides those listed?")
                if is_listed
                else _("How many models, with the commander?"),
                least=1,
                most=MAX_MODELS,
            ),
            "commander": forms.ChoiceField(label=_("Who commands?"), choices=models),
            "command": _number(
                _("The commander's Command"),
                required=not is_partly_rated,
                help_text=_("Only if the list does not give it.") if is_partly_rated else "",
            ),
            "morale": _number(
                _("The commander's High Morale"), help_text=_("0 if they have none.")
            ),
            "others": _number(
                _("The best Command among the rest"), help_text=_("Used if the commander falls.")
            ),
        }
        self.fields.update({name: asked[name] for name in team.questions})
        if picks_half and is_listed and ("count" not in team.questions or team.answers.count):
            label = ngettext(
                "Pick %(count)d model to start, the commander",
                "Pick %(count)d models to start, with the commander",
                team.starting_size,
            )
            self.fields["starters"] = forms.MultipleChoiceField(
                label=label % {"count": team.starting_size},
                choices=models,
                required=False,
                widget=forms.CheckboxSelectMultiple,
            )

    def answers(self) -> Answers:
        return Answers.model_validate(self.cleaned_data)


class CountForm(forms.Form):
    def __init__(self, team: Team, names: Sequence[str], data: Data = None) -> None:
        super().__init__(data, auto_id=f"count-{team.key}-%s", label_suffix="")
        for number, said in enumerate(team.counts or [0] * len(names), start=1):
            label = marker_name(number, names)
            self.fields[f"m{number}"] = _number(
                label, most=MAX_MODELS, required=False, initial=said
            )

    def counts(self) -> list[int]:
        return [self.cleaned_data[name] or 0 for name in self.fields]


class NamesForm(forms.Form):
    def __init__(self, names: Sequence[str], data: Data = None) -> None:
        super().__init__(data, auto_id="name-%s", label_suffix="")
        for number, name in enumerate(names, start=1):
            self.fields[f"m{number}"] = forms.CharField(
                label=_("Name of marker %(number)d") % {"number": number},
                required=False,
                max_length=MAX_MARKER_NAME,
                initial=name,
            )

    def names(self) -> list[str]:
        return [self.cleaned_data[name] for name in self.fields]


def _number(label: str, *, least: int = 0, most: int = MAX_RATING, **options: Any) -> forms.Field:
    widget = forms.NumberInput(attrs={"inputmode": "numeric"})
    return forms.IntegerField(
        label=label, min_value=least, max_value=most, widget=widget, **options
    )
