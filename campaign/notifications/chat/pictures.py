"""A post's map: as a file to attach, or at an address that shows that picture and no other."""

import logging
from ipaddress import ip_address
from urllib.parse import urlsplit

from django.conf import settings
from django.core.signing import Signer
from django.urls import reverse
from django.utils import translation

from campaign.models import ChatPost
from campaign.reports.pictures import paint
from supplyline.site import absolute

logger = logging.getLogger(__name__)

_PRIVATE = (".localhost", ".local", ".lan", ".home", ".home.arpa", ".internal", ".test")


def png_of(post: ChatPost) -> bytes | None:
    picture = post.message.picture
    try:
        with translation.override(post.language):
            return paint(picture.subject) if picture else None
    except Exception:  # the words matter more than the picture
        logger.exception("The picture of chat post %s could not be drawn.", post.pk)
        return None


def signature(post_id: int) -> str:
    return Signer(salt="campaign.chat.picture").signature(str(post_id))


def public_url(post: ChatPost) -> str | None:
    path = reverse("chat_picture", args=[post.pk, signature(post.pk)])
    return absolute(path) if site_is_public() else None


def site_is_public() -> bool:
    host = urlsplit(settings.SITE_URL).hostname or ""
    try:
        return ip_address(host).is_global
    except ValueError:
        return "." in host and not host.endswith(_PRIVATE)
