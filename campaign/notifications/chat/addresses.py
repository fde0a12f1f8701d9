"""Which URLs the server may post to. It is asked when one is saved, and before every post."""

import re
from types import ModuleType
from urllib.parse import urlsplit

from django.conf import settings
from django.utils.translation import gettext as _

from campaign.notifications.chat import discord, slack
from supplyline.refusal import Refused

# No credentials, spaces, backslashes or escapes, on which two URL parsers might disagree.
_URL = re.compile(r"(https?://[a-z0-9.:\[\]-]+)(/[\w/?=-]*)", re.ASCII | re.IGNORECASE)


def service_of(url: str) -> ModuleType:
    """The module that speaks to this webhook, if the operator allows it."""
    parts = _URL.fullmatch(url)
    if parts and _origin(parts[1]) not in map(_origin, settings.CHAT_HOSTS):
        raise Refused(
            _("This site posts only to these addresses: %(hosts)s.")
            % {"hosts": ", ".join(map(_origin, settings.CHAT_HOSTS))}
        )
    for service in (discord, slack):
        if parts and service.PATH.fullmatch(parts[2]):
            return service
    raise Refused(_("That is not a Discord or Slack webhook URL. Copy it whole, and add nothing."))


def host_of(url: str) -> str:
    return urlsplit(url).hostname or ""


def _origin(entry: str) -> str:
    origin = entry.strip().lower().rstrip("/")
    origin = origin if "://" in origin else f"https://{origin}"
    return origin.removesuffix(":443" if origin.startswith("https:") else ":80")
