from copy import copy
from typing import cast

from allauth.account.adapter import get_adapter
from allauth.account.models import EmailConfirmationHMAC
from allauth.account.views import confirm_email
from django.conf import settings
from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import translation
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from supplyline.accounts import deletion, links, ownership
from supplyline.accounts.forms import DeleteAccountForm, ProfileForm
from supplyline.accounts.models import User
from supplyline.accounts.profiles import save_profile
from supplyline.refusal import RefusalShown


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def profile(request: HttpRequest) -> HttpResponse:
    # A copy, so that a refused name does not show in the page's header.
    user = copy(cast(User, request.user))
    form = ProfileForm(request.POST if request.method == "POST" else None, instance=user)
    if form.is_valid():
        save_profile(user=user, fields=list(form.fields))
        with translation.override(user.language):
            messages.success(request, _("Your profile is saved."))
        return redirect("profile")
    verified = ownership.is_proved(user)
    seats = user.seats.exclude(name=cast(User, request.user).name).select_related("campaign")
    context = {"form": form, "verified": verified, "seats": seats}
    return render(request, "accounts/profile.html", context)


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def delete_account(request: HttpRequest) -> HttpResponse:
    user = cast(User, request.user)
    form = DeleteAccountForm(user, request.POST if request.method == "POST" else None)
    if form.is_valid():
        with RefusalShown(form):
            deletion.delete_account(user=user)
            logout(request)
            messages.success(request, _("Your account is deleted."))
            return redirect("home")
    status = 422 if form.is_bound else 200
    return render(request, "accounts/delete.html", {"form": form}, status=status)


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def sign_in_link(request: HttpRequest, token: str) -> HttpResponse:
    """Mail scanners and chat previews open links, so only the button spends one."""
    if request.method != "POST":
        if link := links.find(token):
            return render(request, "accounts/sign_in_link.html", {"owner": link.user})
    elif user := links.spend(token):
        get_adapter().login(request, user)
        wanted = request.GET.get("next", "")
        is_local = wanted.startswith("/") and url_has_allowed_host_and_scheme(wanted, None)
        return redirect(wanted if is_local else settings.LOGIN_REDIRECT_URL)
    return render(request, "accounts/sign_in_link.html", status=410)


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def confirm_address(request: HttpRequest, key: str) -> HttpResponse:
    """Only when signed in, or an address's owner could confirm it for a stranger's password."""
    found = EmailConfirmationHMAC.from_key(key)
    if found is None and request.user.is_authenticated:  # a code may just have confirmed it
        return redirect("account_email")
    if found and request.method == "POST" and found.email_address.user != request.user:
        messages.info(
            request, _("Sign in to confirm the address. With no password, ask for a code.")
        )
        return redirect_to_login(request.path)
    return cast(HttpResponse, confirm_email(request, key=key))
