"""The forms of the arbiter's dashboard."""

from django import forms
from django.utils.translation import gettext_lazy as _

from campaign.models import Turn


class PhaseForm(forms.Form):
    """Names the phase that the page showed, so that a stale page changes nothing."""

    turn = forms.IntegerField(widget=forms.HiddenInput)
    phase = forms.ChoiceField(choices=Turn.Phase, widget=forms.HiddenInput)


class ExtendForm(forms.Form):
    """A quick choice sends a moment with its offset; a typed one is in the arbiter's time zone."""

    until = forms.DateTimeField(
        label=_("Or choose a date and time"),
        widget=forms.DateTimeInput({"type": "datetime-local"}, format="%Y-%m-%dT%H:%M"),
    )
