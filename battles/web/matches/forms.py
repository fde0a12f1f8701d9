from datetime import timedelta
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from battles.hexes.wording import word
from rulesets.hexes.contract import Listing
from supplyline.name_fields import PersonField


class MatchForm(forms.Form):
    side = forms.ChoiceField(label=_("Your side"), widget=forms.RadioSelect, initial="a")
    opponent = forms.ChoiceField(
        label=_("Your opponent"),
        widget=forms.RadioSelect,
        initial="bot",
        choices=[
            ("bot", _("A bot")),
            ("invited", _("Someone I invite by link")),
            ("here", _("Someone at this screen")),
        ],
    )
    time_limit = forms.TypedChoiceField(
        label=_("Time for each decision"),
        help_text=_("Whoever runs out of time loses. There is no limit for two at one screen."),
        required=False,
        coerce=lambda minutes: timedelta(minutes=int(minutes)),
        empty_value=None,
        choices=[
            ("", _("No limit")),
            ("5", _("Five minutes")),
            ("60", _("One hour")),
            ("1440", _("One day")),
            ("4320", _("Three days")),
            ("10080", _("One week")),
        ],
    )

    def __init__(self, listing: Listing, data: Any) -> None:
        super().__init__(data)
        side: Any = self.fields["side"]
        side.choices = [(key, word(name)) for key, name in listing.sides.items()]


class JoinMatchForm(forms.Form):
    name = PersonField(label=_("Your name"), max_length=60)


class PackForm(forms.Form):
    file = forms.FileField(label=_("Pack file"), widget=forms.FileInput({"accept": ".json"}))
