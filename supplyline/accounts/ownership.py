"""Anyone can sign up with any address, so an account goes to whoever proves the address theirs."""

from typing import Any

from allauth.account.models import EmailAddress
from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.dispatch import Signal
from django.http import HttpRequest
from django.utils.translation import gettext as _

from supplyline.accounts.models import SignInLink, User

# Sent with `user`, in the transaction. Each app closes the ways into the account that it keeps.
reclaimed = Signal()


def is_proved(user: User, address: str = "") -> bool:
    mine = EmailAddress.objects.filter(user=user, verified=True)
    return bool(mine.filter(email=address or user.email).exists())


@transaction.atomic
def prove(*, user: User) -> None:
    """For someone who is signed in and has the account's mail too, so nobody is put out."""
    User.objects.select_for_update(no_key=True).get(pk=user.pk)
    proved = {"verified": True, "primary": True}
    EmailAddress.objects.update_or_create(user=user, email=user.email, defaults=proved)


@transaction.atomic
def reclaim(*, user: User, address: str, keep_password: bool = False) -> None:
    """Leaves one way in: `address`. A new password, or none, also ends every session."""
    User.objects.select_for_update(no_key=True).get(pk=user.pk)
    if not keep_password:
        user.set_unusable_password()
    user.email = address
    user.save(update_fields=["password", "email"])
    EmailAddress.objects.filter(user=user).exclude(email=address).delete()
    user.tokens.all().delete()
    SignInLink.objects.filter(user=user).delete()
    prove(user=user)
    reclaimed.send(User, user=user)


def on_password_reset(*, request: HttpRequest, user: User, **_signal: Any) -> None:
    reclaim(user=user, address=user.email, keep_password=True)
    messages.info(
        request, _("Other devices are signed out, and any tokens and calendar feed have stopped.")
    )


def on_authenticated(
    *, request: HttpRequest, user: User, method: str, email: str | None = None, **_signal: Any
) -> None:
    """allauth sends this once a code is right, and before it signs its reader in."""
    if method != "code" or not email or is_proved(user, email):
        return
    others = User.objects.exclude(pk=user.pk)
    is_ours = email == user.email or EmailAddress.objects.filter(user=user, email=email).exists()
    if not is_ours or others.filter(email=email).exists():
        raise PermissionDenied  # the account has moved to another address since the code was sent
    reclaim(user=user, address=email)
    messages.info(
        request,
        _(
            "Your address is now confirmed. Anyone could have signed up with it, so the earlier "
            "password, tokens and calendar feed have stopped, and other devices are signed out. "
            "You can set a password in your profile."
        ),
    )
