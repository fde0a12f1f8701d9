"""The form that calls an event battle."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from campaign.models import Contest
from campaign.visibility.sight import CampaignSight
from campaign.web.fields import zones_with_owners


class EventBattleForm(forms.Form):
    """Its cleaned data is what `event_battles.call` takes."""

    scenario = forms.ChoiceField(
        label=_("Scenario"),
        choices=Contest.Scenario,
        initial=Contest.Scenario.SPRAWL,
        widget=forms.RadioSelect,
    )
    players = forms.MultipleChoiceField(
        label=_("Players"),
        widget=forms.CheckboxSelectMultiple,
        help_text=_("Two to nine. Sprawl Splash is made for four to seven."),
        error_messages={"required": _("Tick the players who take part.")},
    )
    zone = forms.ChoiceField(
        label=_("The prize"),
        help_text=_("Any zone but an HQ in its founder’s hands."),
        error_messages={"invalid_choice": _("That zone cannot be the prize. Choose another.")},
    )

    def __init__(self, sight: CampaignSight, data: Any = None, *, is_urban_war: bool) -> None:
        super().__init__(data)
        if not is_urban_war:
            self.fields["scenario"] = forms.ChoiceField(
                choices=[(Contest.Scenario.OPEN, "")],
                initial=Contest.Scenario.OPEN,
                widget=forms.HiddenInput,
            )
            self.fields["players"].help_text = _("Two to nine.")
        if sight.is_on_the_board:
            self.fields["scenario"].widget = forms.HiddenInput()
            self.fields["players"].help_text = _("Two to nine. They fight duels on the hex board.")
        seats = sorted(sight.seats.values(), key=lambda seat: seat.name.casefold())
        players = [(seat.key, seat.name) for seat in seats if not seat.is_out]
        hqs = {seat.standing.hq for seat in seats if seat.standing and seat.holds_hq}
        zones = [("", str(_("Choose a zone")))]
        zones += [(key, name) for key, name in zones_with_owners(sight) if key not in hqs]
        self.fields["players"].choices = players  # type: ignore[attr-defined]
        self.fields["zone"].choices = zones  # type: ignore[attr-defined]
