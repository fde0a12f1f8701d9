"""Reading a hex game's data files, with errors that name their place."""

import json
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from importlib.resources import files
from typing import TypeVar

from pydantic import BaseModel, ValidationError

from rulesets.hexes.content import WIDEST_MAP
from rulesets.hexes.contract import ContentError, Json
from rulesets.hexes.grid import Hex
from rulesets.phrases import Phrase, phrase
from rulesets.validation import cause_of

T = TypeVar("T")
Model = TypeVar("Model", bound=BaseModel)

OFF_MAP = "-"
MOST_ERRORS = 5


def house_pack(game: str) -> Json:
    pack: Json = json.loads(files(f"rulesets.{game}").joinpath("house.json").read_bytes())
    return pack


def ground_of(pack: Json, scenario: str) -> Json:
    kept = [each for each in pack["scenarios"] if each["key"] == scenario]
    require(kept, "scenarios", phrase("there is no scenario “%(key)s”", key=scenario))
    return {**pack, "scenarios": kept}


def checked(model: type[Model], data: object) -> Model:
    """Raises ContentError with the place of each fault, as in `units[2].armour`."""
    try:
        return model.model_validate(data)
    except ValidationError as error:
        faults = error.errors()[:MOST_ERRORS]
        raise ContentError(*((_place(each["loc"]), cause_of(each)) for each in faults)) from None


def require(condition: object, place: str, cause: Phrase) -> None:
    if not condition:
        raise ContentError((place, cause))


def require_unique(keys: Iterable[str], place: str) -> None:
    for key, times in Counter(keys).items():
        require(times == 1, place, phrase("“%(key)s” is used more than once", key=key))


def read_rows(rows: Sequence[str], legend: Mapping[str, T], place: str) -> dict[Hex, T]:
    """One character a hex, in either case. Spaces are ignored, so odd rows may be indented."""
    lines = ["".join(row.split()).upper() for row in rows]
    width = len(lines[0])
    require(
        2 <= width <= WIDEST_MAP,
        f"{place}[0]",
        phrase("a row has 2 to %(most)s hexes", most=WIDEST_MAP),
    )
    ground = {}
    for row, signs in enumerate(lines):
        here = f"{place}[{row}]"
        require(
            len(signs) == width,
            here,
            phrase(
                "it has %(count)s hexes, the first row %(first)s", count=len(signs), first=width
            ),
        )
        for column, sign in enumerate(signs):
            if sign in legend:
                ground[Hex.at(column, row)] = legend[sign]
            elif sign != OFF_MAP:
                known = " ".join([*legend, OFF_MAP])
                raise ContentError(
                    (here, phrase("“%(sign)s” is not one of %(known)s", sign=sign, known=known))
                )
    return ground


def _place(path: Sequence[int | str]) -> str:
    steps = (f"[{step}]" if isinstance(step, int) else f".{step[:60]}" for step in path)
    return "".join(steps).lstrip(".") or "JSON"
