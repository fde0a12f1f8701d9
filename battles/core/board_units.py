"""The units that a side of an organised battle brings to the board."""

from battles.core.catalogue import ready_made, unit_types
from battles.forces import Fielded, Force
from battles.models import Battle, Side
from rulesets.hexes.contract import Json


def units_of(battle: Battle, pack: Json, side: Side) -> list[Fielded]:
    """Before any loss. A list that an export withheld is played by a ready-made one."""
    lists = (
        ("d", side.detachment_force, side.detachment_limit),
        ("g", side.garrison_force, side.garrison_limit),
    )
    units: list[Fielded] = []
    for mark, force, limit in lists:
        if force is None:
            continue
        kinds = unit_types(battle.game, pack, garrison=mark == "g")
        if force.models:
            units += [model for model in force.living if model.type in kinds]
        else:
            made = Force.fresh(ready_made(kinds.values(), limit)).models
            units += [model.model_copy(update={"key": mark + model.key}) for model in made]
    return units
