"""A model is in every snapshot and every battle, so the file holds it once, under "models".

A list names it by its place there. In memory too, all its copies are one object.
"""

import json
from collections.abc import Iterator, Sequence
from typing import Any

from campaign.archive.values import Json

SNAPSHOTS = ("opening", "before_results", "closing")
COLUMNS = ("detachment", "garrison")
_GROUPS = ("models", "resting")


class ModelTable:
    def __init__(self) -> None:
        self._by_text: dict[str, Json] = {}

    def one_of(self, model: Json) -> Json:
        """The copy that stands for all that equal it. It must never be changed."""
        return self._by_text.setdefault(json.dumps(model, sort_keys=True), model)

    def shared(self, force: Json) -> Json:
        groups = (group for group in _GROUPS if group in force)
        return force | {group: [self.one_of(m) for m in force[group]] for group in groups}


def by_number(document: Json) -> None:
    """Lists only the models that the document's forces hold, so none that was withheld."""
    places: dict[int, int] = {}
    models: list[Json] = []
    document["models"] = models

    def place_of(model: Json) -> int:
        if id(model) not in places:
            places[id(model)] = len(models)
            models.append(model)
        return places[id(model)]

    for holder, column in forces_in(document):
        force = holder[column]  # it may be another snapshot's too
        groups = (group for group in _GROUPS if group in force)
        holder[column] = force | {group: list(map(place_of, force[group])) for group in groups}


def size_in_full(document: Json) -> int:
    """What the models would take if each number were written out."""
    table = document.get("models")
    sizes = [len(json.dumps(model)) for model in table] if isinstance(table, list) else []
    return sum(
        sizes[entry]
        for holder, column in forces_in(document)
        for group in _GROUPS
        for entry in _list(holder[column].get(group))
        if isinstance(entry, int) and 0 <= entry < len(sizes)
    )


def forces_in(document: Json) -> Iterator[tuple[Json, str]]:
    """Where each list is, in battles and in snapshots. It passes over whatever is out of shape."""
    holders = records_in(document, "sides")
    for turn in records_in(document, "turns"):
        for name in SNAPSHOTS:
            lists = _object(_object(turn.get(name)).get("lists"))
            holders += [_object(lists[key]) for key in sorted(lists)]
    for holder in holders:
        yield from ((holder, c) for c in COLUMNS if isinstance(holder.get(c), dict))


def records_in(whole: Json, name: str) -> list[Json]:
    return [each for each in _list(whole.get(name)) if isinstance(each, dict)]


def _object(value: Any) -> Json:
    return value if isinstance(value, dict) else {}


def _list(value: Any) -> Sequence[Any]:
    return value if isinstance(value, list) else ()
