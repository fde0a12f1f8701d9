"""An army builder's file as a tree of plain values, within limits that keep reading it cheap.

XML comes out in the shape of New Recruit's JSON: an element is a dict of its attributes, with a
list for each group of children and its text in "$text".
"""

import json
import re
import zipfile
from collections.abc import Collection, Iterable
from decimal import Decimal
from typing import Any

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import DefusedXMLParser, ParseError

from battles.rosters import archives, unreadable
from battles.rosters.archives import CHUNK
from battles.rosters.notices import RosterError, gettext_noop

Tree = dict[str, Any]

MAX_DEPTH = 50
MAX_PARTS = 200_000  # elements, or JSON objects and arrays
LONGEST_TEXT = 500

# Not a typed title such as "<Chapter> Strike Force".
_XML = re.compile(r"\s*+<(?:[?!]|[\w:.-]++\s*+(?:[\w:.-]++\s*+=|/>|>\s*+(?:<|$)|$))")
_JSON = re.compile(r"\s*(?:\{\s*(?:[\"}]|$)|\[\s*(?:[\"{\[\]]|[0-9]+\s*,))")
_JSON_BRACKET = re.compile(r'(?:[^"\[\]{}]++|"(?:[^"\\]++|\\.)*+"?)*+([\[\]{}]|\Z)', re.DOTALL)
_ATTRIBUTES = ("name", "customName", "type", "number", "value", "typeName", "profileTypeName")
_GROUPS = frozenset(
    {"forces", "selections", "categories", "costs", "costLimits"}
    | {"profiles", "characteristics", "rules"}
)
_GAME_DATA = frozenset({"catalogue", "gameSystem", "dataIndex"})


def unpack(data: bytes | str) -> Tree | None:
    """The roster in a zip, XML or JSON file, or None if the data is none of these."""
    if isinstance(data, bytes):
        if archives.is_zip(data):
            return _from_zip(data)
        text = data.decode(json.detect_encoding(data), errors="replace")
    else:
        text = data.lstrip("\ufeff")
    if _JSON.match(text):
        return _from_json(text)
    if not _XML.match(text):
        return None
    # Bytes that are not Unicode go to the parser as they are, for the encoding that they declare.
    source = data if "\ufffd" in text else text
    return _from_xml([source.lstrip()])


def _from_zip(data: bytes) -> Tree:
    with archives.opened(data) as archive:
        member = _roster_in(archive)
        archives.check_members(archive, [member])
        return _from_xml(archives.chunks(archive, member))


def _roster_in(archive: zipfile.ZipFile) -> zipfile.ZipInfo:
    files = [
        member
        for member in archive.infolist()
        if not member.filename.endswith("/") and not member.filename.startswith("__MACOSX/")
    ]
    named = [member for member in files if member.filename.lower().endswith(".ros")]
    if len(named) > 1:
        raise RosterError(gettext_noop("The zip file holds several rosters. Upload only one."))
    if not named:
        unreadable.refuse_known_zip(archive.namelist())
    if len(named or files) != 1:
        message = gettext_noop("This zip file holds no roster. Unzip it and upload the list.")
        raise RosterError(message)
    return (named or files)[0]


class _Growth:
    """The XML parser's target. It keeps only what a roster is read for."""

    def __init__(self) -> None:
        self.root: Tree = {}
        self.open: list[Tree | list[Tree] | None] = []
        self.parts = 0

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        tag = tag.rpartition("}")[2]
        self.parts += 1
        _check_size(len(self.open) + 1, self.parts)
        if not self.open and tag != "roster":
            raise _no_roster([tag])
        parent = self.open[-1] if self.open else []
        if isinstance(parent, list):
            node = {key: attributes[key][:LONGEST_TEXT] for key in _ATTRIBUTES if key in attributes}
            if not self.open:
                self.root = node
            if tag == "characteristic":
                node["$text"] = ""
            parent.append(node)
            self.open.append(node)
        elif parent is not None and tag in _GROUPS:
            self.open.append(parent.setdefault(tag, []))
        else:
            self.open.append(None)

    def data(self, text: str) -> None:
        node = self.open[-1]
        if isinstance(node, dict) and "$text" in node:
            node["$text"] = (node["$text"] + text)[:LONGEST_TEXT]

    def end(self, tag: str) -> None:
        self.open.pop()


def _from_xml(chunks: Iterable[bytes | str]) -> Tree:
    growth = _Growth()
    parser = DefusedXMLParser(target=growth, forbid_dtd=True)
    pending = 0  # the parser holds all of a tag's attributes before it reports the tag
    try:
        for whole in chunks:
            for start in range(0, len(whole), CHUNK):
                chunk, parts = whole[start : start + CHUNK], growth.parts
                parser.feed(chunk)
                signs = chunk.count("=") if isinstance(chunk, str) else chunk.count(b"=")
                pending = pending + signs if growth.parts == parts else 0
                _check_size(0, pending)
        parser.close()
    except DefusedXmlException as error:
        message = gettext_noop(
            "The file declares XML entities or a DOCTYPE, which are unsafe and which no army "
            "builder writes. Save the list again from your builder."
        )
        raise RosterError(message) from error
    except (ParseError, LookupError, ValueError) as error:
        message = gettext_noop("The file's XML is damaged or cut short. Save the list again.")
        line = error.position[0] if isinstance(error, ParseError) else None
        raise RosterError(message, line) from error
    return growth.root


def _from_json(text: str) -> Tree:
    depth = parts = 0
    for match in _JSON_BRACKET.finditer(text):
        opens = match[1] in ("[", "{")
        depth += 1 if opens else -1
        parts += opens
        _check_size(depth, parts)
        if depth <= 0:
            break
    _check_size(0, text.count(",") // 3)  # long arrays of bare values
    try:
        tree = json.loads(text, parse_float=Decimal)
    except (ValueError, ArithmeticError) as error:
        message = gettext_noop("The file's JSON is damaged or cut short. Save the list again.")
        raise RosterError(message, getattr(error, "lineno", None)) from error
    if not isinstance(tree, dict):
        raise _no_roster([])
    roster = tree.get("roster")
    if not isinstance(roster, dict) or not {"forces", "costs", "gameSystemId"} & roster.keys():
        raise _no_roster(tree)
    return roster


def _check_size(depth: int, parts: int) -> None:
    if depth > MAX_DEPTH:
        message = gettext_noop(
            "The file is nested more than %(most)s levels deep, which no army list needs."
        )
        raise RosterError(message, most=MAX_DEPTH)
    if parts > MAX_PARTS:
        message = gettext_noop("The file has over %(most)s parts, too many for an army list.")
        raise RosterError(message, most=MAX_PARTS)


def _no_roster(names: Collection[str]) -> RosterError:
    unreadable.refuse_known_tree(names)
    if _GAME_DATA.intersection(names):
        message = gettext_noop(
            "This is a catalogue or other game data, not a roster. "
            "Build a list with it, and use the file that your builder saves."
        )
    else:
        message = gettext_noop(
            "This XML or JSON is not a roster. Use a .ros or .rosz file from BattleScribe, "
            "a .json file from New Recruit, or CSV."
        )
    return RosterError(message)
