"""Settings that name a server, and may hold its password. No error here quotes one."""

import os
import re
from collections.abc import Collection
from urllib.parse import quote

from django.core.exceptions import ImproperlyConfigured

# The last @ before the options ends the password, so that it may hold / # ? and @ as typed.
_URL = re.compile(
    r"""(?P<scheme>[\w+]+)://
    (?:(?P<login>(?!/)(?:(?!\?\w+=).)*)@)?
    (?P<hosts>[^/?\#]*)
    (?P<rest>.*)""",
    re.VERBOSE,
)
_HOST = re.compile(r"(\[[0-9a-fA-F:.]+\]|[\w.%-]*)(:(?P<port>[0-9]{0,5}))?")


def server_url(name: str, schemes: Collection[str]) -> str:
    """The environment variable in the form that URL parsers expect, or "" if it is not set."""
    if not (text := os.environ.get(name, "").strip()):
        return ""
    url = _URL.fullmatch(text)
    if not url or url["scheme"].lower() not in schemes:
        starts = ", ".join(f"{scheme}://" for scheme in schemes)
        raise ImproperlyConfigured(f"{name} must begin with one of {starts}.")
    hosts = [_HOST.fullmatch(host) for host in url["hosts"].split(",")]
    if not all(host and int(host["port"] or 0) <= 65535 for host in hosts):
        raise ImproperlyConfigured(
            f"{name} must have the form {url['scheme']}://user:password@host:port, "
            "where the port is a number. If the password has a ?, write it as %3F."
        )
    login = ""
    if url["login"]:
        user, colon, password = url["login"].partition(":")
        login = f"{quote(user, safe='%')}{colon}{quote(password, safe='%')}@"
    return f"{url['scheme'].lower()}://{login}{url['hosts']}{url['rest']}"
