"""Renaming a seat, and giving up a seat, the role of arbiter or a whole campaign."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from battles.core.cast import name_of
from campaign.models import Campaign, Player
from campaign.people.leaving import Fate
from supplyline.accounts.models import User
from supplyline.name_fields import LineField, PersonField


class SeatNameForm(forms.Form):
    name = PersonField(
        label=_("Name in this campaign"), max_length=60, help_text=_("What other players see.")
    )

    def __init__(self, player: Player | None, data: Any) -> None:
        super().__init__(data, initial={"name": player and player.name}, auto_id="seat-%s")


class FateForm(forms.Form):
    fate = forms.ChoiceField(label=_("What becomes of the seat?"), widget=forms.RadioSelect)
    order = forms.ChoiceField(
        label=_("An order is saved for this turn"),
        choices=[("keep", _("Keep it")), ("clear", _("Clear it"))],
        widget=forms.RadioSelect,
        help_text=_("It stays secret either way. Withdrawing a seat always clears its order."),
    )

    def __init__(self, data: Any, campaign: Campaign, *, is_arbiter: bool, has_order: bool) -> None:
        super().__init__(data)
        fates: list[tuple[str, Any]] = [
            (Fate.WITHDRAWN, _("Withdraw it for good: its unplayed games are called off.")),
            (Fate.KEPT, Fate.KEPT.label),
            (Fate.BOT, _("Give it to a bot, whose games the dice can settle.")),
        ]
        if campaign.system.orders:
            fates = [fate for fate in Fate.choices if is_arbiter or fate[0] != Fate.WITHDRAWN]
        if campaign.system.orders and campaign.system.teams:
            label = _(
                "Withdraw it for good: its zones go to a teammate, and its battles are conceded."
            )
            fates = [(fate, label if fate == Fate.WITHDRAWN else words) for fate, words in fates]
        self.fields["fate"].choices = fates  # type: ignore[attr-defined]
        if campaign.status != Campaign.Status.RUNNING:
            del self.fields["fate"]
        if not has_order:
            del self.fields["order"]

    def choices(self) -> dict[str, Any]:
        data = self.cleaned_data
        return {"fate": data.get("fate", Fate.KEPT), "keep_order": data.get("order") != "clear"}


class HeirForm(forms.Form):
    heir = forms.TypedChoiceField(label=_("The new arbiter"), coerce=int)

    def __init__(self, campaign: Campaign, me: User, data: Any) -> None:
        super().__init__(data)
        others = campaign.members.exclude(user=me).order_by("user__name")
        seats = list(campaign.players.seated())
        self.heirs = [
            (each.pk, name_of(each.user, seats)) for each in others.select_related("user")
        ]
        self.fields["heir"].choices = [("", _("Choose someone")), *self.heirs]  # type: ignore[attr-defined]


class DeleteForm(forms.Form):
    name = LineField(label=_("Type the campaign’s name to confirm"), max_length=200)

    def __init__(self, campaign: Campaign, data: Any) -> None:
        super().__init__(data)
        self.campaign = campaign

    def clean_name(self) -> str:
        typed: str = self.cleaned_data["name"]
        if typed.casefold().split() != self.campaign.name.casefold().split():
            raise forms.ValidationError(_("That is not this campaign’s name."))
        return typed
