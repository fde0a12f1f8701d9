"""Replies that a mail service posts to us, through django-anymail."""

import logging
from collections.abc import Callable
from typing import Any

from anymail import urls
from anymail.exceptions import AnymailConfigurationError
from anymail.signals import inbound
from anymail.webhooks.base import AnymailBasicAuthMixin
from django.conf import settings
from django.dispatch import receiver
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import URLPattern, include, path
from django.views.decorators.csrf import csrf_exempt

from campaign.mail_parsing.message import MailError
from campaign.replies.receiving import receive

logger = logging.getLogger(__name__)


@receiver(inbound)
def on_inbound(event: Any, **_signal: Any) -> None:
    """Any other failure answers 500, so that the service posts the message again."""
    if event.message is None:
        return
    try:
        receive(event.message.as_bytes(), [event.message.envelope_recipient or ""])
    except MailError as error:
        logger.warning("A posted message is unreadable: %s", error)


def _only_with_secret(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Without one, anymail would take a post from anyone."""

    @csrf_exempt
    def guarded(request: HttpRequest, *route: str) -> HttpResponse:
        if not settings.ANYMAIL.get("WEBHOOK_SECRET"):
            raise Http404
        try:
            return view(request, *route)
        except AnymailConfigurationError as error:
            logger.warning("A mail service that is not set up was posted to: %s", error)
            raise Http404 from error

    return guarded


_services = [
    URLPattern(route.pattern, _only_with_secret(route.callback))
    for route in urls.urlpatterns
    if route.name.endswith("_inbound_webhook")
    and issubclass(route.callback.view_class, AnymailBasicAuthMixin)
]
urlpatterns = [path("anymail/", include(_services))]
