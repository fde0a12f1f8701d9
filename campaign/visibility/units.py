"""What everyone may know of a player's units."""

from decimal import Decimal
from typing import NamedTuple

from battles.forces import Fielded
from campaign.armies.unit_records import record_of
from campaign.state.position import Position
from campaign.visibility.sight import see_open_list
from rulesets.systems.careers import Career, careers_of


class SeenUnit(NamedTuple):
    model: Fielded  # of a unit that is in no open list, only its name and its record
    career: Career
    has_left: bool = False  # it is known to be out of the list


def units_seen(position: Position, player: str) -> dict[str, SeenUnit]:
    """By key: those of an open list in its order, and then any other that has a record."""
    rules = position.campaign.system.units
    if rules is None:
        return {}
    careers = {key: each for (_, key), each in careers_of(position.book.happenings, player).items()}
    force = see_open_list(position, player)
    seen = {
        m.key: SeenUnit(m, careers.get(m.key) or Career()) for m in (force.models if force else ())
    }
    for key in sorted(careers.keys() - seen.keys(), key=lambda key: (len(key), key)):
        career = careers[key]
        model = Fielded(
            key=key,
            name=career.name,
            points=Decimal(0),
            state="dead" if career.is_dead else "fit",
            record=record_of(rules, career, {}),
        )
        seen[key] = SeenUnit(model, career, has_left=force is not None)
    return seen
