"""Step 1. Each player rolls a D10, highest first; ties roll again among themselves."""

from rulesets.dice import Dice
from rulesets.facts import Fact
from rulesets.island import facts
from rulesets.island.state import Island, PlayerKey


def roll_initiative(island: Island, dice: Dice) -> tuple[list[PlayerKey], list[Fact]]:
    rolls: dict[PlayerKey, list[int]] = {player.key: [] for player in island.still_in()}
    tied = list(rolls)
    while tied:
        alike: dict[tuple[int, ...], list[PlayerKey]] = {}
        for key in tied:
            rolls[key].append(dice.roll(10, f"initiative / {key} / {len(rolls[key]) + 1}"))
            alike.setdefault(tuple(rolls[key]), []).append(key)
        tied = [key for group in alike.values() if len(group) > 1 for key in group]
    order = sorted(rolls, key=rolls.__getitem__, reverse=True)
    return order, [facts.InitiativeRolled(key, tuple(rolls[key])) for key in order]
