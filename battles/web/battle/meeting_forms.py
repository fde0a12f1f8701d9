from datetime import datetime
from typing import Any

from django import forms
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from battles.models.meetings import MAX_VENUE
from battles.results.locking import MAX_TEXT
from supplyline.name_fields import LineField


class LocalTimeField(forms.DateTimeField):
    """Django refuses a time at a clock change, but does not say which way the clocks go."""

    widget = forms.DateTimeInput({"type": "datetime-local"}, format="%Y-%m-%dT%H:%M")

    def to_python(self, value: Any) -> datetime | None:
        try:
            return super().to_python(value)
        except forms.ValidationError as error:
            if error.code != "ambiguous_timezone" or not error.params:
                raise
            local = error.params["datetime"].replace(tzinfo=timezone.get_current_timezone())
            if local.utcoffset() < local.replace(fold=1).utcoffset():
                words = gettext(
                    "The clocks go forward in %(zone)s that night, so %(time)s does not exist. "
                    "Choose another time."
                )
            else:
                words = gettext(
                    "The clocks go back in %(zone)s that night, so %(time)s comes twice. "
                    "Choose another time."
                )
            facts = {"zone": timezone.get_current_timezone_name(), "time": f"{local:%H:%M}"}
            raise forms.ValidationError(words % facts) from error


class ProposalForm(forms.Form):
    at = LocalTimeField(label=_("Date and time"))
    venue = LineField(label=_("Where to meet"), max_length=MAX_VENUE, required=False)

    def __init__(self, data: Any = None, **kwargs: Any) -> None:
        super().__init__(data, auto_id="meeting-%s", **kwargs)
        self.fields["at"].help_text = gettext(
            "In your time zone, %(zone)s. The others see it in theirs."
        ) % {"zone": timezone.get_current_timezone_name()}


class RemarkForm(forms.Form):
    # The write checks the length, since a browser sends a line break as two characters.
    text = forms.CharField(
        label=_("Your message"), widget=forms.Textarea({"rows": 2, "maxlength": MAX_TEXT})
    )

    def __init__(self, data: Any = None, **kwargs: Any) -> None:
        super().__init__(data, auto_id="meeting-%s", **kwargs)


class AnswerForm(forms.Form):
    proposal = forms.IntegerField()
