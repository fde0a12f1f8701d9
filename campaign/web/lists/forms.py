"""The link to a list that is kept elsewhere."""

from django import forms
from django.core.validators import URLValidator
from django.utils.translation import gettext_lazy as _


class WebAddressField(forms.URLField):
    default_validators = [URLValidator(schemes=["http", "https"])]
    widget = forms.TextInput({"inputmode": "url", "autocapitalize": "off"})


class ListLinkForm(forms.Form):
    address = WebAddressField(
        label=_("Link to a list kept elsewhere"),
        required=False,
        max_length=500,
        assume_scheme="https",
        help_text=_("Whoever can see your games can follow it. Leave it empty to remove it."),
        error_messages={"invalid": _("Give an address that begins with https:// or http://.")},
    )
