"""Where django-allauth meets this site: its mail goes through the outbox, in our words."""

from typing import Any
from urllib.parse import urlsplit
from uuid import uuid4

from allauth.account.adapter import DefaultAccountAdapter
from allauth.account.models import EmailAddress
from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from supplyline.accounts.models import User
from supplyline.mail import outbox
from supplyline.mail.messages import Kind, Link, Message


class AccountAdapter(DefaultAccountAdapter):
    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        # A reset opens the account under its present address, so a pending one gets none.
        if template_prefix.endswith("/password_reset_key") and email != context["user"].email:
            return

        def compose() -> Message:
            return self.compose(template_prefix, context)

        draft = outbox.Draft(
            key=f"account/{uuid4()}",
            kind=Kind.ACCOUNT,
            compose=compose,
            user=context.get("user"),
            address=email,
            language=get_language(),
        )
        outbox.post([draft])

    def compose(self, template_prefix: str, context: dict[str, Any]) -> Message:
        """Keep only the path of allauth's URLs, since their host is the request's."""
        not_you = _("If this was not you, you can ignore this email.")
        match template_prefix.removeprefix("account/email/"):
            case "login_code":
                # Not in the subject, which is kept after the letter has gone.
                code = _("Your sign-in code is %(code)s") % {"code": context["code"]}
                how = _("Type it on the page where you asked for it, within 15 minutes.")
                return Message(_("Your Supplyline sign-in code"), [code, how, not_you])
            case "password_reset_key":
                return Message(
                    _("Choose a new Supplyline password"),
                    [_("Someone asked to reset the password of your account."), not_you],
                    link=Link(_("Choose a password"), urlsplit(context["password_reset_url"]).path),
                )
            case "email_confirmation" | "email_confirmation_signup":
                return Message(
                    _("Confirm your address for Supplyline"),
                    [_("Someone gave this address for their Supplyline account."), not_you],
                    link=Link(_("Confirm my address"), urlsplit(context["activate_url"]).path),
                )
            case "account_already_exists":
                return Message(
                    _("You already have a Supplyline account"),
                    [_("Someone tried to sign up with this address."), not_you],
                    link=Link(_("Sign in"), reverse("account_login")),
                )
            case "email_changing":
                return Message(
                    _("The address of your Supplyline account is changing"),
                    [
                        _("Someone signed in to your account has asked to change its address."),
                        _(
                            "If this was not you, reset your password now. That cancels a change "
                            "that is not yet confirmed. Otherwise, tell the site's admin."
                        ),
                    ],
                    link=Link(_("Reset your password"), reverse("account_reset_password")),
                )
        raise ValueError(f"No letter is written for allauth's {template_prefix}.")

    def invited_address(self, request: HttpRequest) -> tuple[str, bool]:
        """Where the invitation that led here was sent, and whether to hold it proves that."""
        return "", False

    def should_send_confirmation_mail(
        self, request: HttpRequest, email_address: EmailAddress, signup: bool
    ) -> bool:
        # With no mail server, a newcomer would be told to wait for an email that never comes.
        return bool(settings.MAIL_IS_SENT) or not signup

    def confirm_email(self, request: HttpRequest, email_address: EmailAddress) -> bool:
        # allauth minds only verified rivals, but an unverified address is a login here too.
        if User.objects.filter(email=email_address.email).exclude(pk=email_address.user_id):
            messages.error(request, _("Another account already uses this address."))
            return False
        return bool(super().confirm_email(request, email_address))

    def add_message(
        self,
        request: HttpRequest,
        level: int,
        message_template: str = "",
        *args: Any,
        **kwargs: Any,
    ) -> None:
        # The page that follows says as much.
        if not message_template.endswith(("/logged_in.txt", "/login_code_sent.txt")):
            super().add_message(request, level, message_template, *args, **kwargs)
