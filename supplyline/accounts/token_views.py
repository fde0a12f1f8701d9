from typing import cast

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from supplyline.accounts import tokens
from supplyline.accounts.models import User
from supplyline.name_fields import LineField
from supplyline.refusal import RefusalShown


class TokenForm(forms.Form):
    name = LineField(
        label=_("Name"), max_length=60, help_text=_("Name it after the program that will use it.")
    )


@never_cache
@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def personal_tokens(request: HttpRequest) -> HttpResponse:
    """No redirect follows a new token, since its secret would have to wait in the session."""
    user, secret = cast(User, request.user), ""
    form = TokenForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        with RefusalShown(form, "name"):
            secret = tokens.issue(user=user, name=form.cleaned_data["name"])
            form = TokenForm()
    context = {"form": form, "secret": secret, "tokens": user.tokens.all()}
    return render(request, "accounts/tokens.html", context, status=422 if form.is_bound else 200)


@login_required
@require_POST
def revoke(request: HttpRequest, token_id: int) -> HttpResponse:
    if not tokens.revoke(user=cast(User, request.user), token_id=token_id):
        raise Http404
    messages.success(request, _("The token is revoked."))
    return redirect("personal_tokens")
