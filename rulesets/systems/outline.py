"""The keys of a system as a tree, read from its type. Forms and the reference are made from it."""

from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any, Literal, NamedTuple

from rulesets.island.state import InjuryTable
from rulesets.systems.key_words import words_for
from rulesets.systems.system import System

ANY = "*"  # in a path, for one entry of many
Path = tuple[str, ...]
Shape = Literal[
    "group",  # of other keys
    "named",  # groups, each under a name of the arbiter's
    "listed",  # groups in order
    "number",
    "flag",
    "text",
    "amount",
    "choice",
    "choices",
    "texts",
    "amounts",  # each under a cause, or a counter's name
    "settings",  # a phase's changes
]


class Key(NamedTuple):
    path: Path
    shape: Shape
    default: Any = None
    is_required: bool = False
    may_be_absent: bool = False  # and then the campaign lacks the thing
    least: int | None = None  # of a number, or of a length
    most: int | None = None
    choices: tuple[str, ...] = ()
    keys: tuple["Key", ...] = ()  # of a group; or, for many groups, just one that stands for each

    @property
    def name(self) -> str:
        return self.path[-1]

    @property
    def dotted(self) -> str:
        return ".".join(self.path)

    @property
    def has_entries(self) -> bool:
        return self.shape in ("named", "listed")

    def descendants(self) -> Iterator["Key"]:
        for key in self.keys:
            yield key
            yield from key.descendants()

    def under(self, name: str) -> "Key | None":
        if self.has_entries:
            return self.keys[0]
        return next((key for key in self.keys if key.name == name), None)


@cache
def outline() -> Key:
    return _key((), _schema(), is_required=True)


def json_schema() -> dict[str, Any]:
    """For editors. The reader takes a little more: keys in any case, and one word for a list."""
    schema = _schema()
    _describe(schema, ())
    return {"$schema": "http://json-schema.org/draft-07/schema#", **schema}


def _schema() -> dict[str, Any]:
    schema = System.model_json_schema()
    known = schema.pop("$defs")
    fates = {fate: {"type": "integer", "default": n} for fate, n in InjuryTable()._asdict().items()}
    known["InjuryTable"] = {"type": "object", "properties": fates}
    return {**_inlined(schema, known), "title": "A Supplyline campaign system"}


def _inlined(schema: Mapping[str, Any], known: Mapping[str, Any]) -> dict[str, Any]:
    """With no references, and no nulls, which TOML lacks."""
    found = {word: value for word, value in schema.items() if word not in ("title", "description")}
    if choices := found.pop("anyOf", None):
        (found["$ref"],) = (each for each in choices if each != {"type": "null"})
    if inner := found.pop("$ref", None):
        inner = known[inner.rpartition("/")[2]] if isinstance(inner, str) else inner
        return _inlined({**inner, **found}, known)
    if "properties" in found:
        found["properties"] = {k: _inlined(v, known) for k, v in found["properties"].items()}
        found["additionalProperties"] = False
    for word in ("items", "additionalProperties"):
        if isinstance(found.get(word), dict):
            found[word] = _inlined(found[word], known)
    return found


def _describe(schema: dict[str, Any], path: Path) -> None:
    if "properties" in schema or schema.get("default") is None:
        schema.pop("default", None)
    for name, inner in schema.get("properties", {}).items():
        words = words_for((*path, name))
        inner["title"] = words.label.text
        inner |= {"description": words.help.text} if words.help else {}
        _describe(inner, (*path, name))
    if entry := _entry(schema):
        _describe(entry, (*path, ANY))


def _entry(schema: Mapping[str, Any]) -> dict[str, Any] | None:
    inner = schema.get("items") or schema.get("additionalProperties")
    return inner if isinstance(inner, dict) and "properties" in inner else None


def _key(path: Path, schema: Mapping[str, Any], *, is_required: bool = False) -> Key:
    keys = tuple(
        _key((*path, name), inner, is_required=name in schema.get("required", ()))
        for name, inner in schema.get("properties", {}).items()
        if (*path, name) != ("format",)
    )
    if entry := _entry(schema):
        keys = (_key((*path, ANY), entry, is_required=True),)
    least, most = (
        next((schema[w] for w in schema if w.startswith(end)), None) for end in ("min", "max")
    )
    return Key(
        path,
        _shape(schema),
        schema.get("default"),
        is_required,
        "default" in schema and schema["default"] is None,
        least,
        most,
        tuple(schema.get("items", schema).get("enum", ())),
        keys,
    )


def _shape(schema: Mapping[str, Any]) -> Shape:
    match schema["type"]:
        case "object" if "properties" in schema:
            return "group"
        case "object" if _entry(schema):
            return "named"
        case "object":
            return "amounts" if isinstance(schema["additionalProperties"], dict) else "settings"
        case "array" if _entry(schema):
            return "listed"
        case "array":
            return "choices" if "enum" in schema["items"] else "texts"
        case "integer":
            return "number"
        case "boolean":
            return "flag"
        case "string":
            return "choice" if "enum" in schema else "text"
    return "amount"
