"""Who is in the melee: models from the lists that the viewer may see, or typed Sizes."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import get_language, gettext_lazy, pgettext_lazy
from django.utils.translation import gettext as _

from battles.core.model_words import model_names
from battles.core.table_seating import game_of, table_of
from battles.core.table_teams import DETACHMENT, GARRISON
from battles.forces import Fielded
from battles.visibility.access import Visit
from battles.visibility.sight import BattleSight
from rulesets.urban_war.melee import Enemy, Melee
from rulesets.urban_war.special_rules import LARGE_RULES, Rule, name_in, rules_in

MAX_ENEMIES = 16


def rule_name(rule: Rule) -> str:
    return name_in(get_language(), rule)


@dataclass(frozen=True)
class ListedModel:
    side_key: str
    side_name: str
    model: Fielded
    name: str  # which tells it from its like

    @property
    def label(self) -> str:
        size = self.model.profile.get("size")
        if size is None:
            return self.name
        return _("%(name)s, Size %(size)d") % {"name": self.name, "size": size}


def models_seen(
    visit: Visit, sight: BattleSight, chosen: Collection[object]
) -> dict[str, ListedModel]:
    """Those in play. One that is already chosen stays, since it may fall in mid-sweep."""
    models, away = {}, _off_the_table(visit)
    for side in sight.sides:
        for which, force in ((DETACHMENT, side.detachment), (GARRISON, side.garrison)):
            names = model_names(force)
            for model in force.living if force else ():
                key = f"{side.key}.{which}.{model.key}"
                if key in chosen or (
                    side.is_fighting and (side.key, which + model.key) not in away
                ):
                    models[key] = ListedModel(side.key, side.name, model, names[model.key])
    return models


def _off_the_table(visit: Visit) -> set[tuple[str, str]]:
    """Casualties, reserves and teams that have gone, each as its team's key and its own."""
    table = table_of(visit.battle)
    game = game_of(table, visit.sides) if table else None
    if game is None or game.phase == "setup":
        return set()
    everyone = {(team.key, figure.key) for team in game.teams for figure in team.figures}
    return everyone - {(team.key, f.key) for team in game.teams for f in team.on_table(game.turn)}


class FigureForm(forms.Form):
    """A typed Size overrides the list's."""

    model = forms.ChoiceField(label=gettext_lazy("Model"), required=False)
    size = forms.IntegerField(
        label=pgettext_lazy("profile", "Size"), required=False, min_value=0, max_value=99
    )

    def __init__(
        self, data: QueryDict | None, models: dict[str, ListedModel], **options: Any
    ) -> None:
        super().__init__(data, label_suffix="", **options)
        self.models = models
        groups: dict[str, list[tuple[str, str]]] = {}
        for key, listed in models.items():
            groups.setdefault(listed.side_name, []).append((key, listed.label))
        self.offer("model", [("", _("Not from a list")), *groups.items()])

    def offer(self, name: str, choices: list[Any]) -> None:
        field = self.fields[name]
        assert isinstance(field, forms.ChoiceField)
        field.choices = choices

    @property
    def listed(self) -> ListedModel | None:
        return self.models.get(self["model"].data)

    def clean(self) -> None:
        if self.errors or self.cleaned_data["size"] is not None:
            return
        self.cleaned_data["size"] = self.listed.model.profile.get("size") if self.listed else None
        if self.cleaned_data["size"] is None:
            unrated = _("Its list gives no Size. Type one.")
            self.add_error("size", unrated if self.listed else _("Type its Size."))


class LargeForm(FigureForm):
    rules = forms.MultipleChoiceField(
        label=gettext_lazy("Its rules"),
        choices=lambda: [(rule, rule_name(rule)) for rule in LARGE_RULES],
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )
    gun = forms.BooleanField(
        label=gettext_lazy("It has no weapon that wounds by its own Strength"), required=False
    )
    metropolis = forms.BooleanField(label=gettext_lazy("We are playing Metropolis"), required=False)


class EnemyForm(FigureForm):
    behind = forms.ChoiceField(label=gettext_lazy("It touches"), required=False)
    unit = forms.BooleanField(
        label=gettext_lazy("Those two are of one unit (for Metropolis)"), required=False
    )

    def __init__(
        self, data: QueryDict | None, models: dict[str, ListedModel], key: str, keys: list[str]
    ) -> None:
        super().__init__(data, models, prefix=f"e{key}", use_required_attribute=False)
        self.key = key
        self.empty_permitted = True
        others = [(n, _("Only enemy %(number)s") % {"number": n}) for n in keys if n != key]
        self.offer("behind", [("", _("The large model")), *others])


class MeleeForm:
    """The large model, and a row for each enemy with a few to spare."""

    def __init__(
        self, query: QueryDict, models: dict[str, ListedModel], *, is_metropolis: bool
    ) -> None:
        data = query if "size" in query or "model" in query else None
        keys = [str(n) for n in range(1, MAX_ENEMIES + 1)]
        used = [int(n) for n in keys if query.get(f"e{n}-size") or query.get(f"e{n}-model")]
        keys = keys[: max([2, *used]) + 2]
        self.has_lists = bool(models)
        self.large = LargeForm(data, models, initial={"metropolis": is_metropolis})
        self.rows = [EnemyForm(data, models, key, keys) for key in keys]

    @property
    def filled(self) -> list[EnemyForm]:
        return [row for row in self.rows if row.has_changed()]

    def melee(self) -> Melee | None:
        """None until the form is sent and right."""
        if not self.large.is_bound:
            return None
        self._check_rows()
        if self.large.errors or any(row.errors for row in self.rows):
            return None
        large, listed = self.large.cleaned_data, self.large.listed
        return Melee(
            size=large["size"],
            rules=rules_in([*large["rules"], *(listed.model.rules if listed else ())]),
            enemies=tuple(
                Enemy(row.key, data["size"], data["behind"] or None, data["unit"])
                for row in self.filled
                for data in [row.cleaned_data]
            ),
            has_strength_weapon=not large["gun"],
            is_metropolis=large["metropolis"],
        )

    def _check_rows(self) -> None:
        in_contact = {row.key for row in self.filled if not row["behind"].data}
        own, chosen = self.large.listed, set()
        for row in self.filled:
            if not row.errors and row.cleaned_data["behind"] not in {"", *in_contact}:
                row.add_error("behind", _("Choose an enemy that touches the large model."))
            if row.listed and own and row.listed.side_key == own.side_key:
                row.add_error("model", _("This model is on the large model's own side."))
            elif row.listed and row["model"].data in chosen:
                row.add_error("model", _("This model is already in the melee."))
            chosen.add(row["model"].data)
