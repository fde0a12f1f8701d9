"""Find the zones' names among the properties of a file's features."""

import re
from collections import defaultdict
from collections.abc import Sequence

from campaign.maps.chart import MAX_ZONE_NAME
from campaign.maps.errors import Item, MapWarning
from campaign.maps.features import Feature
from rulesets.lettering import legible

_NAME = "name|nom|nombre|nome|naam|nazwa|title|titre|label|libell[eé]|名称|名前"
_IS_NAME = re.compile(rf"({_NAME}|zone|n03_004)(_\d)?")
_MENTIONS_NAME = re.compile(rf"{_NAME}|nm$|名")
_NEVER_NAME = re.compile(r"#[0-9a-f]{3,8}$|https?:|\d{4}-\d\d-\d\d", re.IGNORECASE)
_STYLE = re.compile(r"fill|stroke|colou?r|style|marker")
_LONGEST = MAX_ZONE_NAME - 7  # leaves room for " (2000)"


def clean(value: object) -> str:
    """One line of composed text, with nothing in it that a database or a page would refuse."""
    text = re.sub(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]", " ", str(value)[:400])
    return legible(text)[:_LONGEST].strip()


def find_names(features: Sequence[Feature]) -> tuple[list[str], list[MapWarning]]:
    """A unique name for each feature, and warnings about those that had to be made up."""
    columns: dict[str, dict[int, str]] = defaultdict(dict)
    for feature in features:
        for key, value in feature.properties.items():
            if not isinstance(value, bool) and (text := clean(value)):
                columns[key.strip().lower()].setdefault(feature.number, text)
    scores = {key: _score(key, list(column.values())) for key, column in columns.items()}
    best = max(scores, key=scores.__getitem__, default="")
    given = columns[best] if scores.get(best, 0) > 0 else {}

    taken = {name.casefold() for name in given.values()}
    used: set[str] = set()
    names: list[str] = []
    unnamed: list[Item] = []
    repeated: list[Item] = []
    for feature in features:
        name = stem = given.get(feature.number) or f"Zone {feature.number}"
        if feature.number not in given or name.casefold() in used:
            copy = 1
            while name.casefold() in taken:
                copy += 1
                name = f"{stem} ({copy})"
            fixes = repeated if feature.number in given else unnamed
            fixes.append(Item(name=name, number=feature.number))
        taken.add(name.casefold())
        used.add(name.casefold())
        names.append(name)

    warnings = []
    if unnamed:
        warnings.append(MapWarning.about("unnamed", unnamed))
    if repeated:
        warnings.append(MapWarning.about("repeated", repeated))
    return names, warnings


def _score(key: str, values: list[str]) -> float:
    """How many zones a property tells apart, weighted by how much it looks like a name."""
    distinct = {value for value in values if not _NEVER_NAME.match(value)}
    if not distinct or _STYLE.search(key):
        return 0
    text = "".join(distinct)
    letters = sum(map(str.isalpha, text)) / len(text)
    told = 0.1 if len(distinct) == 1 < len(values) else len(distinct)
    if _IS_NAME.fullmatch(key):
        return told * (2 + 2 * letters)
    if _MENTIONS_NAME.search(key):
        return told * (0.5 + 1.5 * letters)
    if len(distinct) == 1:
        return 0
    terse_or_wordy = text.isupper() or len(text) > 40 * len(distinct)
    return told * letters * (0.5 if terse_or_wordy else 1)
