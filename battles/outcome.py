"""How a battle came out, as reported or as settled."""

from operator import not_

from pydantic import Field

from battles.forces import Value


class Circumstance(Value):
    """A condition that the arbiter has named, which modifies a casualty's injury roll."""

    name: str
    modifier: int


class Outcome(Value):
    winner: str | None = None  # a side's key; None is a draw
    allies: tuple[str, ...] = ()
    # Side, then model, then which of the battle's circumstances were ticked for it.
    casualties: dict[str, dict[str, tuple[int, ...]]] = {}
    # Left out when empty, so that an account equals one that was stored without them.
    margin: str = Field("", exclude_if=not_)
    tallies: dict[str, dict[str, int]] = Field({}, exclude_if=not_)  # by side, then by name
