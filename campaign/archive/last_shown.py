"""Puts the lists that battles last showed in place of those that the exporter may not see."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from typing import NamedTuple

from battles.forces import Fielded, Model
from campaign.archive.model_table import COLUMNS, SNAPSHOTS, ModelTable
from campaign.archive.schema import key_of
from campaign.archive.values import Json

UNHURT = {"state": "fit", "marks": []}
UNLISTED: Json = {"models": [], "extras": []}


class Showing(NamedTuple):
    """A side whose lists were shown, and the turn in which they were."""

    turn: Json
    side: Json


def put_last_shown(document: Json, hidden: Collection[str], table: ModelTable) -> None:
    """`hidden` are the players whose lists the exporter may not see."""
    turns = {turn["key"]: turn for turn in document["turns"]}
    document["lists_as_last_revealed"] = sorted(hidden)

    fought_in = {contest["battle"]: turns[contest["turn"]] for contest in document["contests"]}
    closed = {side["battle"] for side in document["sides"] if not side["is_locked"]}
    showings: dict[str, list[Showing]] = defaultdict(list)
    for side in document["sides"]:
        if side["battle"] not in closed:
            showings[side["key"]].append(Showing(fought_in[side["battle"]], side))
    for key in hidden:
        _present(document, key, showings[key])
        for turn in turns.values():
            _snapshots(turn, key, showings[key], table)
    for side in document["sides"]:
        if side["battle"] in closed and side["key"] in hidden:
            _unshown(side, fought_in[side["battle"]], showings[side["key"]], table)
    document["fighters"].sort(key=lambda fighter: (fighter["player"], fighter["number"]))
    known = {key_of("fighters", fighter) for fighter in document["fighters"]}
    document["injuries"] = [roll for roll in document["injuries"] if roll["fighter"] in known]


def _last(showings: Iterable[Showing], column: str) -> Json:
    forces = [showing.side[column] for showing in showings if showing.side[column] is not None]
    last = {**UNLISTED, **forces[-1]} if forces else UNLISTED
    return {"models": [*last["models"], *last.get("resting", ())], "extras": last["extras"]}


def _up_to(showings: Iterable[Showing], turn: Json, *, inclusive: bool) -> list[Showing]:
    return [
        showing
        for showing in showings
        if (showing.turn["is_live"] and showing.turn["number"] < turn["number"])
        or (inclusive and showing.turn is turn)
    ]


def _with_wounds(shown: Json, actual: Json, table: ModelTable) -> Json:
    """Wounds are in the log. Only a fit model can be dropped, so a missing one counts as fit."""
    now = {model["key"]: model for model in actual.get("models", ())}
    models = []
    for model in shown["models"]:
        wounds = {name: now.get(model["key"], {}).get(name, fit) for name, fit in UNHURT.items()}
        models.append(model if wounds.items() <= model.items() else table.one_of(model | wounds))
    return {"models": models, "extras": shown["extras"]}


def _present(document: Json, key: str, showings: list[Showing]) -> None:
    """Every model that was ever shown is on record, and those of the last lists serve."""
    actual = {str(f["number"]): f for f in document["fighters"] if f["player"] == key}
    live = [showing for showing in showings if showing.turn["is_live"]]
    last = {column: _last(live, column) for column in COLUMNS}
    earlier = [(column, each.side[column], True) for each in showings for column in COLUMNS]
    latest = {
        model["key"]: (column, is_retired, position, model)
        for column, force, is_retired in [*earlier, *((c, last[c], False) for c in COLUMNS)]
        for position, model in enumerate((force or {}).get("models", ()))
    }
    fighters = {}
    for column, is_retired, position, model in latest.values():
        is_serving = column == "detachment" and not is_retired
        now = actual.get(model["key"], {}) if is_serving else {}
        fighters[model["key"]] = {
            **Fielded.model_validate(model).model_dump(include=set(Model.model_fields)),
            "columns": model.get("columns", []),
            **{name: now.get(name, fit) for name, fit in (UNHURT | {"modifier": 0}).items()},
            "player": key,
            "number": int(model["key"]),
            "position": position,
            "in_garrison": column == "garrison",
            "is_retired": is_retired,
            "is_abandoned": False,
        }
    others = [fighter for fighter in document["fighters"] if fighter["player"] != key]
    document["fighters"] = [*others, *fighters.values()]
    detachment = next(each for each in document["detachments"] if each["player"] == key)
    detachment["extras"] = last["detachment"]["extras"]
    detachment["garrison_extras"] = last["garrison"]["extras"]


def _snapshots(turn: Json, key: str, showings: list[Showing], table: ModelTable) -> None:
    for name in SNAPSHOTS:
        if not turn[name] or key not in turn[name]["lists"]:
            continue
        actual = turn[name]["lists"][key]
        known = _up_to(showings, turn, inclusive=name != "opening")
        lists = {c: _with_wounds(_last(known, c), actual[c], table) for c in COLUMNS}
        keys = {model["key"] for model in lists["detachment"]["models"]}
        modifiers = {model: n for model, n in actual["modifiers"].items() if model in keys}
        # With no last number, since that counts the models enlisted in secret.
        turn[name]["lists"][key] = {**lists, "modifiers": modifiers}


def _unshown(side: Json, turn: Json, showings: list[Showing], table: ModelTable) -> None:
    """Its lock is lifted, so that its player can enter the true list again."""
    known = _up_to(showings, turn, inclusive=True)
    for column in COLUMNS:
        if side[column] is not None:
            side[column] = _with_wounds(_last(known, column), side[column], table)
    side["is_locked"] = side["is_bot"] or side["forfeits"]
