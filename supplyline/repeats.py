"""A form that is sent twice acts once, and the second send gets the first one's answer.

Django masks the CSRF token afresh for each page, so every form has a token of its own already.
static/js/taps.js adds `tap`, which changes once the browser has had its answer.
"""

import json
import secrets
import time
import zlib
from base64 import b64decode, b64encode
from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta
from hashlib import sha256, shake_256
from typing import Any, TypeVar

from django.conf import settings
from django.db import transaction
from django.db.models import Q
from django.http import HttpRequest, HttpResponse, HttpResponseBase, UnreadablePostError
from django.middleware.csrf import CSRF_TOKEN_LENGTH
from django.shortcuts import render
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.deprecation import MiddlewareMixin

from supplyline.models import Receipt

KEPT_FOR = timedelta(hours=1)
PATIENCE = timedelta(seconds=30)  # how long after the first send a second still waits for it
PAUSE_SECONDS = 0.05
_SALT = 16
_CLAIMED = "supplyline.sending"

View = TypeVar("View", bound=Callable[..., HttpResponseBase])


@dataclass(frozen=True)
class Sending:
    """Digests of one POST. No table holds its token, so only its sender can make them again."""

    form: str
    name: str
    key: str

    def seal(self, answer: dict[str, Any]) -> str:
        """An answer may hold a secret, such as a new API token."""
        salt, packed = secrets.token_bytes(_SALT), zlib.compress(json.dumps(answer).encode(), 1)
        return b64encode(salt + self._veil(salt, packed)).decode()

    def unseal(self, sealed: str) -> Any:
        data = b64decode(sealed)
        return json.loads(zlib.decompress(self._veil(data[:_SALT], data[_SALT:])))

    def _veil(self, salt: bytes, data: bytes) -> bytes:
        """SHAKE-256 as a stream cipher, since the standard library has no other."""
        stream = shake_256(self.key.encode() + salt).digest(len(data))
        return (int.from_bytes(data) ^ int.from_bytes(stream)).to_bytes(len(data))


def takes_forms(view: View) -> View:
    """Marks a page that has no CSRF check. Other such views read the raw body themselves."""
    view.takes_forms = True  # type: ignore[attr-defined]
    return view


class AnswerOnce(MiddlewareMixin):
    """It stands outside the session's middleware, so that an answer is kept with its cookies."""

    def process_view(
        self, request: HttpRequest, view: Callable[..., Any], args: Any, kwargs: Any
    ) -> HttpResponse | None:
        is_page = getattr(view, "takes_forms", not getattr(view, "csrf_exempt", False))
        if request.method != "POST" or not is_page:
            return None
        if (sending := _sending(request)) is None:
            return None
        while True:
            receipt, is_first = Receipt.objects.get_or_create(
                sending=sending.name, defaults={"form": sending.form}
            )
            if is_first:
                request.META[_CLAIMED] = sending, receipt
                return None
            if receipt.sealed_answer:
                return _again(request, sending.unseal(receipt.sealed_answer))
            if timezone.now() - receipt.at > PATIENCE:
                return render(request, "already_sent.html", status=409)
            time.sleep(PAUSE_SECONDS)

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        if _CLAIMED in request.META:
            sending, receipt = request.META.pop(_CLAIMED)
            if isinstance(response, HttpResponse) and response.status_code < 400:
                _keep(receipt, sending.seal(_answer(request, response)))
            else:
                receipt.delete()  # a refusal or a download changed nothing, and may be tried again
        return response


def _sending(request: HttpRequest) -> Sending | None:
    try:
        token = request.POST.get("csrfmiddlewaretoken", "")
    except UnreadablePostError:  # the sender hung up, and the CSRF check will refuse it
        return None
    if len(token) != CSRF_TOKEN_LENGTH:  # a program that sends the bare cookie drew no form
        return None
    files = []
    for field, uploads in request.FILES.lists():
        for upload in uploads:
            content = sha256()
            for chunk in upload.chunks():
                content.update(chunk)
            files.append((field, upload.name, content.hexdigest()))
            upload.seek(0)
    whole = json.dumps([request.get_full_path(), sorted(request.POST.lists()), files])
    form = json.dumps([token, request.POST.get("tap")])
    return Sending(_digest("form", form), _digest("name", whole), _digest("key", whole))


def _digest(purpose: str, text: str) -> str:
    return salted_hmac(f"supplyline.repeats.{purpose}", text, algorithm="sha256").hexdigest()


def _browser(cookies: dict[str, str]) -> list[str]:
    return [
        cookies.get(settings.SESSION_COOKIE_NAME, ""),
        cookies.get(settings.CSRF_COOKIE_NAME, ""),
    ]


def _answer(request: HttpRequest, response: HttpResponse) -> dict[str, Any]:
    given = {name: cookie.value for name, cookie in response.cookies.items()}
    return {
        # Signing in changes the cookies, and the second click may come with either set.
        "browsers": [_browser(request.COOKIES), _browser(request.COOKIES | given)],
        "status": response.status_code,
        "headers": dict(response.headers),
        "cookies": [cookie.OutputString() for cookie in response.cookies.values()],
        "body": response.content.decode("latin-1"),
    }


def _again(request: HttpRequest, answer: dict[str, Any]) -> HttpResponse | None:
    if _browser(request.COOKIES) not in answer["browsers"]:
        return None  # such as whoever presses Back on a shared computer, after a sign-out
    body = answer["body"].encode("latin-1")
    response = HttpResponse(body, status=answer["status"], headers=answer["headers"])
    for cookie in answer["cookies"]:
        response.cookies.load(cookie)
    return response


@transaction.atomic
def _keep(receipt: Receipt, sealed_answer: str) -> None:
    """Only a form's last send is kept, so that going back to an earlier choice is a new act."""
    overtaken = Q(form=receipt.form, at__lt=receipt.at) & ~Q(sealed_answer="")
    Receipt.objects.filter(overtaken | Q(at__lt=timezone.now() - KEPT_FOR)).delete()
    Receipt.objects.filter(pk=receipt.pk).update(sealed_answer=sealed_answer)
