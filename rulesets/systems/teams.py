"""Teams are known by their place in the system's list, so that one can be renamed."""

from collections import Counter
from collections.abc import Iterable

from rulesets.systems.realm import Holder
from rulesets.systems.system import System


def team_names(system: System) -> dict[Holder, str]:
    """By key. No player's key looks like one."""
    names = system.teams.names if system.teams else ()
    return {f"team:{n}": name for n, name in enumerate(names, 1)}


def smallest_team(system: System, taken: Iterable[Holder]) -> Holder:
    """For a player who has chosen none. `taken` has each other player's."""
    sizes = Counter(taken)
    return min(team_names(system), key=sizes.__getitem__, default="")
