"""States as JSON. A state is a frozen dataclass, whose field `ground` holds what never changes."""

from collections.abc import Callable
from typing import Generic

from pydantic import TypeAdapter

from rulesets.hexes.contract import Json, State


class Format(Generic[State]):
    """Annotate the ground as `pydantic.InstanceOf[...]`, so that it is passed through as it is.

    The first upgrade turns version 1 into version 2, and so on. A new field with a default needs
    none.
    """

    def __init__(self, state: type[State], *upgrades: Callable[[Json], Json]) -> None:
        self._adapter = TypeAdapter(state)
        self._upgrades = upgrades
        self._version = len(upgrades) + 1

    def dump(self, state: State) -> Json:
        fields = self._adapter.dump_python(state, mode="json", exclude={"ground"})
        return {"version": self._version, **fields}

    def load(self, ground: object, dumped: Json) -> State:
        if dumped.get("version") not in range(1, self._version + 1):
            raise ValueError(f"a state of version {dumped.get('version')} cannot be read")
        for upgrade in self._upgrades[dumped["version"] - 1 :]:
            dumped = upgrade(dumped)
        return self._adapter.validate_python({**dumped, "ground": ground})
