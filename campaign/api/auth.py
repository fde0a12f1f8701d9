"""Who is calling. Only a token counts: a session would let another site's page call for us."""

from collections.abc import Callable
from functools import wraps
from typing import Any, cast

from django.http import HttpRequest, HttpResponseBase
from django.utils import timezone, translation
from django.utils.cache import add_never_cache_headers
from ninja.security import HttpBearer

from supplyline.accounts import tokens
from supplyline.accounts.models import User

View = Callable[..., HttpResponseBase]


class TokenAuth(HttpBearer):
    def authenticate(self, request: HttpRequest, token: str) -> User | None:
        if user := tokens.owner_of(token.strip()):
            translation.activate(user.language)
            timezone.activate(user.time_zone)
        return user


def caller(request: HttpRequest) -> User:
    return cast(User, request.auth)  # type: ignore[attr-defined]


def for_one_caller(view: View) -> View:
    """Threads are reused, so the caller's language and time zone end with their answer."""

    @wraps(view)
    def answer(request: HttpRequest, **route: Any) -> HttpResponseBase:
        with translation.override(translation.get_language()), timezone.override(None):
            response = view(request, **route)
            response["Content-Language"] = translation.get_language()
        add_never_cache_headers(response)
        return response

    return answer
