"""Keeping crawlers from what is costly: by asking them, and by a ration for those who ignore it."""

from collections.abc import Callable
from functools import wraps
from threading import BoundedSemaphore
from typing import Any

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

View = Callable[..., HttpResponseBase]

# Chats and calendars obey it too, so a campaign's page, its card, invitations and feeds stay open.
ROBOTS = """\
User-agent: *
Allow: /campaigns/*/preview.png
Disallow: /campaigns/*/*/
Disallow: /campaigns/*/landing.
Disallow: /campaigns/*?
Disallow: /accounts/
Disallow: /admin/
Disallow: /api/
Disallow: /battles/
Disallow: /mail/
"""

_places = BoundedSemaphore(2)  # of a process's four or eight threads


@require_safe
@cache_control(public=True, max_age=24 * 3600)
def robots(request: HttpRequest) -> HttpResponse:
    return HttpResponse(ROBOTS, content_type="text/plain")


def rationed(view: View) -> View:
    """For a slow view, so that readers who are not signed in cannot fill every thread with it."""

    @wraps(view)
    def limited(request: HttpRequest, *args: Any, **route: Any) -> HttpResponseBase:
        if request.user.is_authenticated:
            return view(request, *args, **route)
        if not _places.acquire(blocking=False):
            words = _("The server is busy. Try again in a moment.")
            plain = "text/plain; charset=utf-8"
            busy = HttpResponse(words, plain, status=429, headers={"Retry-After": "5"})
            busy["Cache-Control"] = "no-store"
            return busy
        try:
            return view(request, *args, **route)
        finally:
            _places.release()

    return limited
