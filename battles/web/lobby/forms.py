"""What a host and their players are asked."""

from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from battles.forces import MAX_MODELS, Roster
from battles.library.samples import sample_force
from battles.lobby.scenarios import SCENARIOS
from battles.lobby.seats import plain_roster
from battles.models import ArmyList, Battle
from rulesets.island.state import FACTIONS
from supplyline.accounts.models import User
from supplyline.name_fields import LineField, PersonField

MAX_RATING = 10


class GameForm(forms.Form):
    name = LineField(label=_("Name of the game"), max_length=120)
    scenario = forms.ChoiceField(
        label=_("Scenario"),
        choices=list(SCENARIOS.items()),
        initial="sprawl",
        widget=forms.RadioSelect,
        help_text=_(
            "Sprawl Splash deals secret missions to four to seven players. "
            "Any other battle gets a casualty tracker."
        ),
    )
    points_limit = forms.IntegerField(
        label=_("Points limit"), initial=300, min_value=1, max_value=100_000
    )
    is_metropolis = forms.BooleanField(label=_("Use the Metropolis rules"), required=False)
    plays = forms.BooleanField(label=_("I am playing too"), required=False, initial=True)


class ForceForm(forms.Form):
    """Three numbers, or a ready-made list in their place."""

    models = forms.IntegerField(
        label=_("Number of models"),
        help_text=_("Count the commander too."),
        min_value=1,
        max_value=MAX_MODELS,
        required=False,
    )
    command = forms.IntegerField(
        label=_("Commander's Command"), min_value=0, max_value=MAX_RATING, required=False
    )
    high_morale = forms.IntegerField(
        label=_("Commander's High Morale"),
        help_text=_("Leave it empty if they have none."),
        min_value=0,
        max_value=MAX_RATING,
        required=False,
    )
    ready_made = forms.ChoiceField(
        label=_("Or use a ready-made list"),
        help_text=_("It replaces the numbers above. Sample forces use house values of ours."),
        required=False,
    )

    def __init__(self, battle: Battle, user: User | None, data: Any, **options: Any) -> None:
        super().__init__(data, **options)
        self.battle = battle
        saved = ArmyList.objects.filter(user=user).defer("data") if user else ()
        self.saved = {str(each.pk): each for each in saved}
        choices: list[Any] = [("", gettext("No list"))]
        if self.saved:
            mine = [(key, each.name) for key, each in self.saved.items()]
            choices.append((gettext("Your lists"), mine))
        choices.append((gettext("Sample forces"), [(name, name) for name in sorted(FACTIONS)]))
        self.fields["ready_made"].choices = choices  # type: ignore[attr-defined]

    def clean(self) -> None:
        if self.cleaned_data.get("ready_made"):
            return
        is_sprawl = self.battle.planned_scenario == "sprawl"
        for name in ("models", "command") if is_sprawl else ("models",):
            if name not in self.errors and self.cleaned_data[name] is None:
                self.add_error(name, gettext("Give this number, or choose a list."))

    def roster(self) -> Roster:
        data = self.cleaned_data
        if data["ready_made"] in self.saved:
            return self.saved[data["ready_made"]].roster
        if data["ready_made"]:
            return sample_force(data["ready_made"], self.battle.points_limit)
        return plain_roster(data["models"], data["command"], data["high_morale"] or 0)


class LobbySeatForm(ForceForm):
    name = PersonField(label=_("Name"), max_length=60)
    field_order = ["name"]


class StartForm(forms.Form):
    marker_names = forms.CharField(
        label=_("Names for the markers"),
        help_text=_("Optional. One a line, such as a VIP. Each player adds one marker."),
        widget=forms.Textarea(attrs={"rows": 3}),
        max_length=1000,
        required=False,
    )
    scatter = forms.BooleanField(label=_("Scatter each marker by D10 inches"), required=False)

    def clean_marker_names(self) -> list[str]:
        lines = self.cleaned_data["marker_names"].splitlines()
        return [line.strip() for line in lines if line.strip()]
