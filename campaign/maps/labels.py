"""Find the zones' names among the properties of a file's features."""

import re
from collections import defaultdict
from collections.abc import Sequence

from campaign.maps.chart import MAX_ZONE_NAME
from campaign.maps.errors import Item, MapWarning
from campaign.maps.features import Feature
from rulesets.lettering import legible

Column = dict[int, str]

_NAME = "name|nom|nombre|nome|naam|nazwa|title|titre|label|libell[eé]|名称|名前"
_IS_NAME = re.compile(rf"({_NAME}|zone|n03_004)(_\d)?")
_MENTIONS_NAME = re.compile(rf"{_NAME}|nm$|名")
# Keys that say what kind of place a zone is, and so hold its name if no other does.
_PLACE = re.compile(
    r"(territor(y|ies|io)|territoire|r[eé]gion|provin(ce|cia|z)|district|county|area|sector|secteur"
    r"|hex|tile|place|location|lieu|site|town|city|ville|planet|system|country|pays|state|gebiet"
    r"|地域|地名|領地|地区|エリア|ゾーン)"
)
# Keys that say who holds a zone or what it is like, though each value may differ.
_NOT_THE_ZONE = re.compile(
    r"owne[rd]|player|faction|control|(held|ruled|claimed).?by|holder|ruler|\bteam|army|\bside\b"
    r"|author|editor|\buser|propri[eé]taire|joueur|spieler|besitzer|所有|プレイヤー|勢力"
)
_PROSE = re.compile(r"descri|notes?$|comment|rules?$|bonus|terrain|folder|説明")
_NEVER_NAME = re.compile(r"#[0-9a-f]{3,8}$|https?:|\d{4}-\d\d-\d\d", re.IGNORECASE)
_STYLE = re.compile(r"fill|stroke|colou?r|style|marker")
_LONGEST = MAX_ZONE_NAME - 7  # leaves room for " (2000)"


def clean(value: object) -> str:
    """One line of composed text, with nothing in it that a database or a page would refuse."""
    text = re.sub(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]", " ", str(value)[:400])
    return legible(text)[:_LONGEST].strip()


def columns_of(features: Sequence[Feature]) -> dict[str, Column]:
    """Each property's values as text, by feature. Keys that differ only in case are one."""
    columns: dict[str, Column] = defaultdict(dict)
    keys = {key: key_of(key) for key in {key for each in features for key in each.properties}}
    for feature in features:
        for key, value in feature.properties.items():
            whole = int(value) if isinstance(value, float) and value.is_integer() else value
            if not isinstance(whole, bool | float) and (text := clean(whole)):
                columns[keys[key]].setdefault(feature.number, text)
    return dict(columns)


def key_of(written: str) -> str:
    return clean(written.lower())


def naming_key(columns: dict[str, Column]) -> str:
    """The property that holds the zones' names, or "" if none seems to."""
    scores = {key: _score(key, list(column.values())) for key, column in columns.items()}
    best = max(scores, key=scores.__getitem__, default="")
    return best if scores.get(best, 0) > 0 else ""


def labelled(key: str, column: Column) -> Column:
    """A bare number is no name, so state 7 is “State 7”."""
    if _MENTIONS_NAME.search(key) or not all(value.isdigit() for value in column.values()):
        return column
    word = "Zone" if key == "id" else key.capitalize()
    return {number: clean(f"{word} {value}") for number, value in column.items()}


def unique_names(features: Sequence[Feature], given: Column) -> tuple[list[str], list[MapWarning]]:
    """A name for each feature, and warnings about those that had to be made up."""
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
    if not distinct or _STYLE.search(key) or _NOT_THE_ZONE.search(key.replace("_", " ")):
        return 0
    text = "".join(distinct)
    letters = sum(map(str.isalpha, text)) / len(text)
    told = 0.1 if len(distinct) == 1 < len(values) else len(distinct)
    if _IS_NAME.fullmatch(key):
        return told * (2 + 2 * letters)
    if _MENTIONS_NAME.search(key):
        return told * (0.5 + 1.5 * letters)
    if len(distinct) == 1 or (len(values) > 20 and 4 * len(distinct) < len(values)):
        return 0  # it sorts the features into kinds
    if _PLACE.fullmatch(key):
        return told * letters * 1.7
    terse_or_wordy = text.isupper() or len(text) > 40 * len(distinct)
    return told * letters * (0.5 if terse_or_wordy else 1) * (0.5 if _PROSE.search(key) else 1)
