"""What people send for a list that is not one we can read: its name, and what to send instead."""

import re
from collections.abc import Collection

from battles.rosters.notices import RosterError, gettext_noop

PDF = gettext_noop(
    "This is a PDF, which we cannot read. Export the list from your builder as text, "
    "or copy its text and paste it."
)
PICTURE = gettext_noop(
    "This is a picture, and we cannot read the words in it. "
    "Export the list from your builder as text, or type it."
)
DOCUMENT = gettext_noop("This is a word processor's document. Copy the list in it and paste it.")
APPLE = gettext_noop(
    "This is a Numbers or Pages file. Export it as Excel or CSV, or copy the list and paste it."
)
PAGE = gettext_noop(
    "This is a web page. Export the list from your builder as text, "
    "or copy it from the page and paste it."
)
ARCHIVE = gettext_noop("This is an archive that we cannot open. Unpack it and upload the list.")
LINK = gettext_noop(
    "This is a link, and we do not fetch lists from other sites. "
    "Open it, export the list as text, and paste that."
)
CODE = gettext_noop(
    "This is an army code, which only its builder can read. "
    "Load it there, export the list as text, and paste that."
)
SAVED = gettext_noop(
    "This is a file that %(builder)s saves for itself. "
    "Open it there, export the list as text, and paste that."
)
MAP = gettext_noop("This is a map, not an army list. Upload the list that your builder exports.")

_BY_START = (
    (re.compile(rb"\s*%PDF"), PDF),
    (re.compile(rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\0|RIFF....WEBP|\0...ftyp", re.S), PICTURE),
    (re.compile(rb"\{\\rtf|\xd0\xcf\x11\xe0"), DOCUMENT),
    (re.compile(rb"Rar!\x1a|7z\xbc\xaf|\x1f\x8b"), ARCHIVE),
)
_BY_TEXT = (
    (re.compile(r"<?https?://\S+"), LINK),
    (re.compile(r"(?=.*[A-Z])(?=.*[a-z])[A-Za-z0-9+/=%_-]{40,}"), CODE),
)
_BY_FILE = (
    (re.compile(r"word/document\.xml|content\.xml"), DOCUMENT),
    (re.compile(r"Index/.*\.iwa|Index\.zip"), APPLE),
    (re.compile(r".*\.(?:kml|shp)", re.I), MAP),
)
_HTML = re.compile(r"\s*(?:<\?xml[^>]*>\s*)?<(?:!doctype html|html|head|body|table|div)\b", re.I)


def refuse_known(data: bytes | str) -> None:
    start = data[:2000] if isinstance(data, bytes) else data[:2000].encode(errors="replace")
    text = start.decode("utf-8-sig", errors="replace").strip()
    for signature, message in _BY_START:
        if signature.match(start):
            raise RosterError(message)
    if _HTML.match(text):
        raise RosterError(PAGE)
    for pattern, message in _BY_TEXT:
        if len(data) < 2000 and pattern.fullmatch(text):
            raise RosterError(message)


def refuse_known_zip(names: Collection[str]) -> None:
    for pattern, message in _BY_FILE:
        if any(map(pattern.fullmatch, names)):
            raise RosterError(message)


def refuse_known_tree(keys: Collection[str]) -> None:
    """`keys` are a JSON object's, or the name of an XML root."""
    if "armyId" in keys or "armyIds" in keys or ("gameSystem" in keys and "list" in keys):
        raise RosterError(SAVED, builder="Army Forge")
    if "characters" in keys and "core" in keys:
        raise RosterError(SAVED, builder="Old World Builder")
    if any(key in keys for key in ("features", "arcs", "kml")):
        raise RosterError(MAP)
