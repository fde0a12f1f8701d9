"""Inviting people, and taking a seat."""

import re
import unicodedata
from collections.abc import Sequence
from typing import Any

from django import forms
from django.core.validators import validate_email
from django.utils.translation import gettext_lazy as _

from campaign.models import Campaign
from campaign.people.invitations import MOST_AT_ONCE, Role
from campaign.web.fields import ArmyField, FactionField
from campaign.web.teams.forms import team_field
from supplyline.name_fields import PersonField

_LONGEST_ADDRESS = 254


class PlayingForm(forms.Form):
    plays = forms.BooleanField(
        label=_("I will play too"),
        required=False,
        help_text=_("You then see no rival’s secrets, and others judge your own games."),
    )
    faction = ArmyField()


class JoinForm(forms.Form):
    name = PersonField(label=_("Name"), max_length=60, help_text=_("What other players see."))
    faction = ArmyField()
    is_for_arbiters = False

    def __init__(self, campaign: Campaign, data: Any = None, **kwargs: Any) -> None:
        super().__init__(data, **kwargs)
        if campaign.is_urban_war:
            self.fields["faction"] = FactionField()
        if campaign.system.teams and (self.is_for_arbiters or campaign.players_choose_teams):
            self.fields["team"] = team_field(campaign)


class SeatForm(JoinForm):
    kind = forms.ChoiceField(label=_("Who is it for?"), initial="guest", widget=forms.RadioSelect)
    field_order = ["kind"]
    is_for_arbiters = True

    def __init__(
        self,
        campaign: Campaign,
        data: Any = None,
        *,
        is_seated: bool,
        zones: Sequence[tuple[str, str]] = (),
        **kwargs: Any,
    ) -> None:
        """`zones` are those where a latecomer may land."""
        super().__init__(campaign, data, **kwargs)
        if zones:
            self.fields["zone"] = forms.ChoiceField(
                label=_("Where do they land?"),
                required=False,
                choices=[("", _("The fairest free zone")), *zones],
            )
        kinds = [
            ("guest", _("Someone with no account: you enter their orders")),
            ("bot", _("A bot")),
            *([] if is_seated else [("own", _("Me"))]),
        ]
        self.fields["kind"].choices = kinds  # type: ignore[attr-defined]


class RoleForm(forms.Form):
    role = forms.ChoiceField(label=_("Role"))

    def __init__(self, campaign: Campaign, data: Any = None, **kwargs: Any) -> None:
        super().__init__(data, **kwargs)
        has_seats = campaign.status != Campaign.Status.OVER
        roles = [role for role in Role.choices if has_seats or role[0] != Role.PLAYER]
        self.fields["role"].choices = roles  # type: ignore[attr-defined]


class InviteForm(RoleForm):
    addresses = forms.CharField(
        label=_("Email addresses"),
        max_length=20_000,
        widget=forms.Textarea({"rows": 3, "autocapitalize": "off", "spellcheck": "false"}),
        help_text=_("Type or paste several at once. Each gets a link that works once."),
    )
    field_order = ["addresses"]

    def clean_addresses(self) -> list[str]:
        addresses = _addresses_in(self.cleaned_data["addresses"])
        if len(addresses) > MOST_AT_ONCE:
            message = _("Invite at most %(limit)d people at once.")
            raise forms.ValidationError(message % {"limit": MOST_AT_ONCE})
        if wrong := [address for address in addresses if not _is_address(address)]:
            message = _("“%(typed)s” is not an email address.")
            raise forms.ValidationError([message % {"typed": typed} for typed in wrong])
        if not addresses:
            raise forms.ValidationError(_("Give at least one email address."))
        return addresses


def _addresses_in(typed: str) -> list[str]:
    """Also as mail programs copy them: "Doe, Jo" <jo@example.org>."""
    text = re.sub(r'"[^"@]*"\s*<', "<", unicodedata.normalize("NFKC", typed).lower())
    found = []
    for entry in re.split(r"[,;、|/\r\n]", text):
        words = [w.strip("\"'.()").removeprefix("mailto:") for w in re.split(r"[\s<>]", entry)]
        found += [word for word in words if word and ("@" in word or "<" not in entry)]
    return list(dict.fromkeys(found))


def _is_address(typed: str) -> bool:
    try:
        validate_email(typed)
    except forms.ValidationError:
        return False
    return len(typed) <= _LONGEST_ADDRESS
