from typing import Any

from allauth.account import forms as allauth_forms
from allauth.account.adapter import get_adapter
from allauth.account.models import EmailAddress
from allauth.core import context, ratelimit
from django import forms
from django.conf import settings
from django.db import transaction
from django.http import HttpRequest
from django.utils import translation
from django.utils.translation import gettext_lazy as _

from supplyline.accounts.models import Language, User, time_zones
from supplyline.name_fields import PersonField

CONTINENTS = ("Africa", "America", "Antarctica", "Asia", "Australia", "Europe")
OCEANS = ("Arctic", "Atlantic", "Indian", "Pacific")


def time_zone_choices(*also: str) -> list[tuple[str, str]]:
    """Zones named after a place, without old aliases such as `EST5EDT`."""
    names = {name for name in time_zones() if name.startswith(CONTINENTS + OCEANS)}
    return [(name, name.replace("_", " ")) for name in sorted({*names, "UTC", *also})]


class SignupForm(allauth_forms.SignupForm):
    name = PersonField(
        label=_("Name"),
        max_length=60,
        help_text=_("What other players see."),
        widget=forms.TextInput({"autocomplete": "nickname"}),
    )
    time_zone = forms.ChoiceField(
        label=_("Time zone"),
        choices=time_zone_choices,
        initial="UTC",
        required=False,
        help_text=_("Deadlines are shown in this time zone."),
    )
    field_order = ["name", "email", "password1", "time_zone"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.invited, self.is_proof = get_adapter().invited_address(context.request)
        self.initial.setdefault("email", self.invited)
        self.fields["email"].help_text = _("Other players never see it.")
        self.fields["password1"].help_text = _("At least 8 characters, and not a common one.")

    def save(self, request: HttpRequest) -> User:
        if self.is_proof and self.cleaned_data["email"] == self.invited:
            get_adapter().stash_verified_email(request, self.invited)
        user: User = super().save(request)
        return user

    def custom_signup(self, request: HttpRequest, user: User) -> None:
        language = translation.get_language().partition("-")[0]
        user.name = self.cleaned_data["name"]
        user.time_zone = self.cleaned_data["time_zone"] or "UTC"
        user.language = language if language in Language.values else Language.ENGLISH.value
        user.save()


class ChangeAddressForm(allauth_forms.AddEmailForm):
    """allauth's own form blanks an unconfirmed address, and its owner can then not sign in."""

    password = forms.CharField(
        label=_("Your password"),
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if not self.user.has_usable_password():
            del self.fields["password"]

    def clean_password(self) -> None:
        # allauth's check, so that guesses count against the same limit as at sign-in.
        adapter = get_adapter()
        typed = {"email": self.user.email, "password": self.cleaned_data["password"]}
        if adapter.authenticate(context.request, **typed) != self.user:
            raise adapter.validation_error("incorrect_password")

    def clean(self) -> None:
        if not self.errors and not ratelimit.consume(context.request, action="change_address"):
            raise forms.ValidationError(_("You have changed your address too often today."))

    def needs_confirming(self) -> bool:
        """A confirmed address gives way only to another. An unconfirmed one may be a typo."""
        return bool(EmailAddress.objects.filter(user=self.user, verified=True).exists())

    def clean_email(self) -> str:
        email: str = super().clean_email()
        if User.objects.filter(email=email).exists():
            raise forms.ValidationError(_("Another account already uses this address."))
        return email

    @transaction.atomic
    def save(self, request: HttpRequest) -> EmailAddress:
        if settings.MAIL_IS_SENT:
            get_adapter().send_mail("email_changing", self.user.email, {"user": self.user})
        if self.needs_confirming():
            return super().save(request)
        EmailAddress.objects.filter(user=self.user).delete()
        address = EmailAddress.objects.create(user=self.user, email=self.cleaned_data["email"])
        address.set_as_primary()
        if settings.MAIL_IS_SENT:
            address.send_confirmation(request)
        return address


class ProfileForm(forms.ModelForm[User]):
    class Meta:
        model = User
        fields = ["name", "language", "time_zone"]
        field_classes = {"name": PersonField}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        choices = time_zone_choices(self.instance.time_zone)
        self.fields["time_zone"].widget = forms.Select(choices=choices)


class DeleteAccountForm(forms.Form):
    address = forms.EmailField(label=_("Type your email address to confirm"))

    def __init__(self, user: User, data: Any) -> None:
        super().__init__(data)
        self.user = user

    def clean_address(self) -> str:
        if self.cleaned_data["address"].lower() != self.user.email:
            raise forms.ValidationError(_("That is not the address of this account."))
        return self.user.email
