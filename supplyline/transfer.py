"""Middleware for what crosses the wire: compressed responses, and a cap on requests."""

import gzip
from collections.abc import Callable
from functools import lru_cache

from django.conf import settings
from django.http import FileResponse, HttpRequest, HttpResponse, HttpResponseBase
from django.middleware.gzip import GZipMiddleware
from django.utils.cache import patch_vary_headers
from django.utils.translation import gettext as _

View = Callable[[HttpRequest], HttpResponseBase]


class CompressText(GZipMiddleware):
    """Compresses pages and whitenoise's files, but not pictures, ranges or empty bodies."""

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        kind = response.get("Content-Type", "").partition(";")[0]
        is_text = kind.startswith("text/") or kind.endswith(("json", "xml"))
        if not is_text or request.method == "HEAD" or response.status_code in (206, 304, 416):
            return response
        is_static = request.path_info.startswith(settings.STATIC_URL)
        if not (is_static and isinstance(response, FileResponse)):
            return super().process_response(request, response)
        patch_vary_headers(response, ["Accept-Encoding"])
        if "gzip" in request.headers.get("Accept-Encoding", ""):
            body = _compressed_once(response.getvalue())
            response.streaming_content = [body]
            response["Content-Encoding"], response["Content-Length"] = "gzip", len(body)
        return response


# whitenoise serves only .gz files that collectstatic has written, and this site collects nothing.
_compressed_once = lru_cache(maxsize=256)(gzip.compress)


def refuse_huge_bodies(get_response: View) -> View:
    """Answers from the declared length, before the body is parsed."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        length = request.headers.get("Content-Length", "")
        limit, stated = settings.BODY_LIMIT, settings.UPLOAD_LIMIT
        if request.path_info == "/campaigns/import/":
            limit = stated = settings.CAMPAIGN_FILE_LIMIT
        if length.isdecimal() and float(length) > limit:
            message = _(
                "That upload is too large: the limit is %(limit)d MB. "
                "Go back and choose a smaller file."
            ) % {"limit": stated // 2**20}
            return HttpResponse(message, content_type="text/plain; charset=utf-8", status=413)
        return get_response(request)

    return middleware
