"""One form for each kind of ruling, and one for a look at the orders."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

from django import forms
from django.utils.translation import gettext_lazy as _

from battles.core.model_words import told_apart, with_wounds
from battles.forces import Fielded
from campaign.arbiter.rulings import MAX_REASON
from campaign.visibility.sight import CampaignSight
from campaign.web.fields import zones_with_owners
from rulesets.island import rulings as rules

Seen = Mapping[str, list[Fielded]]


class ReasonForm(forms.Form):
    kind: ClassVar[str] = "look"

    reason = forms.CharField(
        label=_("Reason"),
        max_length=MAX_REASON,
        help_text=_("Everyone in the campaign can read it."),
        error_messages={"required": _("Give a reason.")},
    )

    def __init__(self, data: Any = None) -> None:
        super().__init__(data, auto_id=f"{self.kind}-%s")
        self.fields["reason"] = self.fields.pop("reason")  # last


class RulingForm(ReasonForm):
    title: ClassVar[Any]
    about: ClassVar[Any]

    def __init__(self, sight: CampaignSight, seen: Seen, data: Any = None) -> None:
        super().__init__(data)
        self.sight, self.seen = sight, seen
        for name, choices in self.offers().items():
            self.fields[name].choices = [("", _("Choose one")), *choices]  # type: ignore[attr-defined]

    def offers(self) -> dict[str, list[Any]]:
        raise NotImplementedError

    def ruling(self) -> rules.Ruling:
        raise NotImplementedError

    def players(self) -> list[tuple[str, str]]:
        seats = sorted(self.sight.seats.values(), key=lambda seat: seat.name.casefold())
        return [(seat.key, seat.name) for seat in seats if seat.standing and not seat.has_left]


class ZoneForm(RulingForm):
    kind = "zone"
    title = _("Give a zone")
    about = _(
        "A detachment that stands there goes to its HQ, or to its nearest zone. A player with "
        "no zone left is out, and one who is given a zone is back in."
    )
    NOBODY = "-"

    zone = forms.ChoiceField(label=_("Zone"))
    player = forms.ChoiceField(label=_("New owner"))

    def offers(self) -> dict[str, list[Any]]:
        return {
            "zone": zones_with_owners(self.sight),
            "player": [*self.players(), (self.NOBODY, _("Nobody"))],
        }

    def ruling(self) -> rules.Ruling:
        player = self.cleaned_data["player"]
        return rules.GiveZone(self.cleaned_data["zone"], None if player == self.NOBODY else player)


class MoveForm(RulingForm):
    kind = "move"
    title = _("Move a detachment")
    about = _("It can go to any zone that its player owns.")

    player = forms.ChoiceField(label=_("Player"))
    zone = forms.ChoiceField(label=_("To"))

    def offers(self) -> dict[str, list[Any]]:
        if self.sight.team_points:
            self.about = _("It can go to any zone that its team owns.")  # type: ignore[misc]
        owned = [
            zone for zone in zones_with_owners(self.sight) if zone[0] in self.sight.layout.owners
        ]
        return {"player": self.players(), "zone": owned}

    def ruling(self) -> rules.Ruling:
        return rules.MoveDetachment(self.cleaned_data["player"], self.cleaned_data["zone"])


class WorksForm(RulingForm):
    kind = "works"
    title = _("Add or remove works")
    about = _("A zone whose works are removed can be fortified again.")

    zone = forms.ChoiceField(label=_("Zone"))
    change = forms.ChoiceField(
        label=_("Works"),
        choices=[("add", _("Add them")), ("remove", _("Remove them"))],
        initial="add",
        widget=forms.RadioSelect,
    )

    def offers(self) -> dict[str, list[Any]]:
        return {"zone": zones_with_owners(self.sight)}

    def ruling(self) -> rules.Ruling:
        return rules.SetWorks(self.cleaned_data["zone"], self.cleaned_data["change"] == "add")


class ModelForm(RulingForm):
    kind = "model"
    title = _("Heal or wound a model")
    about = _(
        "Lists are secret, so these are the models seen in each player’s last battle. A ruling "
        "on one that has left its list since does nothing. Supply undoes wounds and deaths."
    )

    model = forms.ChoiceField(label=_("Model"))
    treatment = forms.ChoiceField(
        label=_("What happens"),
        choices=[
            ("heal", _("Heal it: no wounds, and no injury roll to make")),
            ("arm", _("An arm wound")),
            ("leg", _("A leg wound")),
            ("kill", _("Kill it")),
            ("revive", _("Revive it, with the wounds that it had")),
        ],
        widget=forms.RadioSelect,
    )

    def offers(self) -> dict[str, list[Any]]:
        groups = [
            (name, _choices(key, self.seen[key]))
            for key, name in self.players()
            if self.seen.get(key)
        ]
        return {"model": groups}

    def ruling(self) -> rules.Ruling:
        player, model = self.cleaned_data["model"].split()
        return rules.TreatModel(player, model, self.cleaned_data["treatment"])


class PointsForm(RulingForm):
    kind = "points"
    title = _("Adjust points")
    about = _("It lasts for the whole campaign. Nobody wins until the turn is scored.")

    player = forms.ChoiceField(label=_("Player"))
    amount = forms.IntegerField(
        label=_("Points to add"),
        help_text=_("A negative number takes points away."),
        min_value=-rules.MOST_POINTS,
        max_value=rules.MOST_POINTS,
    )

    def offers(self) -> dict[str, list[Any]]:
        return {"player": self.players()}

    def ruling(self) -> rules.Ruling:
        return rules.AdjustPoints(self.cleaned_data["player"], self.cleaned_data["amount"])


FORMS = (ZoneForm, MoveForm, WorksForm, ModelForm, PointsForm)


def _choices(player: str, models: Sequence[Fielded]) -> list[tuple[str, str]]:
    names = told_apart({model.key: model.name for model in models})
    for model in models:
        if model.state != "fit":
            state = _("dead") if model.state == "dead" else _("casualty")
            names[model.key] += f" · {state}"
    return [(f"{player} {model.key}", with_wounds(names[model.key], model)) for model in models]
