"""Every failure has one shape: a code for the program, and a sentence for its author."""

import sys

from django.db import InterfaceError, OperationalError
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.utils.translation import gettext as _
from django.views import defaults
from ninja import NinjaAPI
from ninja.errors import AuthenticationError, HttpError, ValidationError
from pydantic import BaseModel

from supplyline.refusal import Refused


class Error(BaseModel):
    code: str
    message: str
    fields: dict[str, str] = {}


class Forbidden(Exception):
    """The caller may look, but has no seat from which to do this."""


FAILURES = dict.fromkeys((400, 401, 403, 404, 409, 422, 500, 503), Error)


def answer(request: HttpRequest, error: Exception | type[Exception]) -> HttpResponse:
    match error:
        case AuthenticationError():
            message = _("Send a valid personal token in the Authorization header, after “Bearer”.")
            response = _failure(401, "unauthenticated", message)
            response["WWW-Authenticate"] = "Bearer"
            return response
        case Forbidden():
            return _failure(403, "forbidden", _("You have no seat from which to do this."))
        case Http404():
            return _failure(404, "not_found", _("There is nothing here that you may see."))
        case Refused():
            return _failure(409, "refused", str(error))
        case ValidationError():
            fields = {".".join(map(str, each["loc"])): each["msg"] for each in error.errors}
            return _failure(422, "invalid", _("Some fields are missing or not valid."), fields)
    return _failure(400, "unreadable", _("The body of the request is not valid JSON."))


def server_error(request: HttpRequest) -> HttpResponse:
    """The site's handler500, since a failure may also come from outside the API's own views."""
    if not request.path_info.startswith("/api/"):
        return defaults.server_error(request)
    if isinstance(sys.exception(), OperationalError | InterfaceError | OSError):
        message = _("The site cannot read or save data just now. Try again later.")
        return _failure(503, "unavailable", message)
    return _failure(500, "server_error", _("Something broke on our side"))


def handle_errors(api: NinjaAPI) -> None:
    for kind in (HttpError, Forbidden, Http404, Refused, ValidationError):
        api.add_exception_handler(kind, answer)


def _failure(
    status: int, code: str, message: str, fields: dict[str, str] | None = None
) -> HttpResponse:
    error = Error(code=code, message=message, fields=fields or {})
    return JsonResponse(error.model_dump(), status=status)
