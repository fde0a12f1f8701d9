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

T = TypeVar("T")
Model = TypeVar("Model", bound=BaseModel)

OFF_MAP = "-"
MOST_ERRORS = 5


def house_pack(game: str) -> Json:
    pack: Json = json.loads(files(f"rulesets.{game}").joinpath("house.json").read_bytes())
    return pack


def ground_of(pack: Json, scenario: str) -> Json:
    kept = [each for each in pack["scenarios"] if each["key"] == scenario]
    require(kept, "scenarios", f"there is no scenario “{scenario}”")
    return {**pack, "scenarios": kept}


def checked(model: type[Model], data: object) -> Model:
    """Raises ContentError with the place of each fault, as in `units[2].armour`."""
    try:
        return model.model_validate(data)
    except ValidationError as error:
        faults = [
            f"{_place(fault['loc'])}: {fault['msg'].removeprefix('Value error, ')}"
            for fault in error.errors()[:MOST_ERRORS]
        ]
        raise ContentError("; ".join(faults)) from None


def require(condition: object, place: str, cause: str) -> None:
    if not condition:
        raise ContentError(f"{place}: {cause}")


def require_unique(keys: Iterable[str], place: str) -> None:
    for key, times in Counter(keys).items():
        require(times == 1, place, f"“{key}” is used more than once")


def read_rows(rows: Sequence[str], legend: Mapping[str, T], place: str) -> dict[Hex, T]:
    """One character a hex, in either case. Spaces are ignored, so odd rows may be indented."""
    lines = ["".join(row.split()).upper() for row in rows]
    width = len(lines[0])
    require(2 <= width <= WIDEST_MAP, f"{place}[0]", f"a row has 2 to {WIDEST_MAP} hexes")
    ground = {}
    for row, signs in enumerate(lines):
        here = f"{place}[{row}]"
        require(len(signs) == width, here, f"it has {len(signs)} hexes, the first row {width}")
        for column, sign in enumerate(signs):
            if sign in legend:
                ground[Hex.at(column, row)] = legend[sign]
            elif sign != OFF_MAP:
                raise ContentError(f"{here}: “{sign}” is not one of {' '.join(legend)} {OFF_MAP}")
    return ground


def _place(path: Sequence[int | str]) -> str:
    steps = (f"[{step}]" if isinstance(step, int) else f".{step[:60]}" for step in path)
    return "".join(steps).lstrip(".") or "the file"
