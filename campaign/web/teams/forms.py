"""Naming teams, choosing one, and giving players their teams, colours and starts."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext, pgettext_lazy

from battles.core.model_words import own_words
from campaign.models import Campaign, Player
from campaign.reports.teams import team_looks
from campaign.setup.line_up import TeamPlan, plans_of
from campaign.state.colours import HUES
from campaign.web.fields import EitherField
from rulesets.systems.system import MOST_TEAMS
from supplyline.name_fields import LineField

# In the order of `campaign.drawing.sides.COLOURS`.
HUE_NAMES = (
    pgettext_lazy("colour", "Red"),
    pgettext_lazy("colour", "Blue"),
    pgettext_lazy("colour", "Yellow"),
    pgettext_lazy("colour", "Green"),
    pgettext_lazy("colour", "Pink"),
    pgettext_lazy("colour", "Purple"),
    pgettext_lazy("colour", "Sky blue"),
    pgettext_lazy("colour", "Orange"),
    pgettext_lazy("colour", "Black"),
    pgettext_lazy("colour", "Lime"),
    pgettext_lazy("colour", "Wine"),
    pgettext_lazy("colour", "Brown"),
)
TEAM = pgettext_lazy("of players", "Team")


def team_field(campaign: Campaign) -> forms.ChoiceField:
    """For someone who is joining."""
    taken = [player.team for player in campaign.players.seated() if not player.has_left]
    choices = [
        (
            key,
            ngettext(
                "%(team)s (%(count)d player)", "%(team)s (%(count)d players)", taken.count(key)
            )
            % {"team": team.name, "count": taken.count(key)},
        )
        for key, team in team_looks(campaign).items()
    ]
    return forms.ChoiceField(
        label=TEAM,
        choices=[("", _("Whichever has the fewest")), *choices],
        initial="",
        required=False,
        widget=forms.RadioSelect,
    )


class TeamsForm(forms.Form):
    """A row for each team and, before the start, spare rows. An empty name is no team."""

    players_choose = EitherField(
        label=_("Who picks the teams?"),
        no=_("The arbiter. Whoever joins goes to the smallest team, until they are moved."),
        yes=_("Each player, as they join. The arbiter can still move them."),
    )

    def __init__(self, campaign: Campaign, data: Any = None) -> None:
        super().__init__(data, initial={"players_choose": campaign.players_choose_teams})
        self.fields["players_choose"].required = False
        self.plans = plans_of(campaign)
        is_open = campaign.status == Campaign.Status.MUSTERING
        spare = [hue for hue in range(HUES) if hue not in [plan.colour for plan in self.plans]]
        rows = MOST_TEAMS if is_open else len(self.plans)
        self.plans += [TeamPlan("", "", hue) for hue in spare[: rows - len(self.plans)]]
        for n, plan in enumerate(self.plans):
            self.fields[f"team_{n}"] = LineField(
                label=_("Team %(number)d") % {"number": n + 1},
                max_length=60,
                required=not is_open,
                widget=forms.TextInput({"placeholder": " "}),  # for the stylesheet
                initial=own_words(plan.name) if plan.name else "",
            )
            self.fields[f"hue_{n}"] = _hue_field(plan.colour)

    @property
    def rows(self) -> list[tuple[forms.BoundField, forms.BoundField]]:
        return [(self[f"team_{n}"], self[f"hue_{n}"]) for n in range(len(self.plans))]

    @property
    def is_sent(self) -> bool:
        return "team_0" in self.data

    def chosen(self) -> dict[str, Any]:
        """What `set_teams` takes. A preset's name that was left as shown stays translatable."""
        data = self.cleaned_data
        teams = [
            TeamPlan(plan.key, name if f"team_{n}" in self.changed_data else plan.name, hue)
            for n, plan in enumerate(self.plans)
            if (name := data[f"team_{n}"])
            for hue in [plan.colour if data[f"hue_{n}"] is None else data[f"hue_{n}"]]
        ]
        return {"teams": teams, "players_choose": data["players_choose"] is not False}


class SeatsForm(forms.Form):
    """Only what the arbiter changes is sent on, so a player's own choice meanwhile stands."""

    def __init__(
        self,
        campaign: Campaign,
        data: Any,
        players: Sequence[Player],
        movable: Collection[str],
        starts: Mapping[str, str],
    ) -> None:
        super().__init__(data)
        self.players, teams = players, team_looks(campaign)
        places = sorted(starts.items(), key=lambda start: start[1])
        for player in players:
            fields: dict[str, forms.Field] = {}
            if not teams:
                fields["hue"] = _hue_field(player.colour % HUES)
            elif player.key in movable:
                choices = [(key, team.name) for key, team in teams.items()]
                fields["team"] = forms.ChoiceField(label=TEAM, choices=choices, initial=player.team)
            if places:
                fields["start"] = forms.ChoiceField(
                    label=pgettext_lazy("where a player begins", "Start"),
                    choices=[("", _("By lot")), *places],
                    initial=player.landing_zone,
                )
            for name, field in fields.items():
                field.required, field.show_hidden_initial = False, True
                self.fields[f"{name}_{player.key}"] = field

    @property
    def rows(self) -> list[tuple[Player, list[forms.BoundField]]]:
        return [
            (player, [self[name] for name in self.fields if name.endswith(f"_{player.key}")])
            for player in self.players
        ]

    def changes(self, what: str) -> dict[str, Any]:
        return {
            name.removeprefix(f"{what}_"): self.cleaned_data[name]
            for name in self.changed_data
            if name.startswith(f"{what}_") and self.cleaned_data[name] is not None
        }


def _hue_field(hue: int) -> forms.TypedChoiceField:
    return forms.TypedChoiceField(
        label=_("Colour"),
        choices=list(enumerate(HUE_NAMES)),
        coerce=int,
        empty_value=None,
        initial=hue,
        required=False,
    )
