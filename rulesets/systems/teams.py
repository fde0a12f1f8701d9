"""Teams are known by their place in the system's list, so that one can be renamed."""

from collections import Counter
from collections.abc import Iterable

from rulesets.systems.realm import Holder
from rulesets.systems.system import System


def team_names(system: System) -> dict[Holder, str]:
    """By key. No player's key looks like one."""
    names = system.teams.names if system.teams else ()
    return {team_key(n): name for n, name in enumerate(names, 1)}


def is_team(holder: Holder) -> bool:
    return holder.startswith("team:")


def team_key(number: int) -> Holder:
    return f"team:{number}"


def team_number(key: Holder) -> int:
    return int(key.partition(":")[2])


def smallest_team(system: System, taken: Iterable[Holder]) -> Holder:
    """For a player who has chosen none. `taken` has each other player's."""
    sizes = Counter(taken)
    return min(team_names(system), key=sizes.__getitem__, default="")
