"""The casualties of a detachment that is cut off roll on the system's `cut_off` table."""

from rulesets.dice import Dice
from rulesets.facts import Fact
from rulesets.island.facts import Fate, InjuryRolled
from rulesets.island.state import ARM, LEG, Condition, ModelKey, PlayerKey, without_mark
from rulesets.island.supply import Injure, injury_label
from rulesets.systems import tables
from rulesets.systems.state import State
from rulesets.systems.system import System

_FATES: dict[str, Fate] = {ARM: "arm", LEG: "leg", "": "unharmed"}


def injuring(system: System, state: State) -> Injure:
    def injure(
        player: PlayerKey, key: ModelKey, model: Condition, dice: Dice
    ) -> tuple[Condition, list[Fact]]:
        name, table = system.cut_off_table
        if name not in system.tables:  # the island's own has a fact and a label of its own
            die = dice.roll(10, injury_label(player, key))
            row = table.row_for(die + model.modifier)
            fate = "dead" if row.dead else _FATES[row.mark]
            told: list[Fact] = [InjuryRolled(player, key, die, model.modifier, fate)]
            return _after(model, row.dead, row.mark), told
        cause = f"round {state.round} / {injury_label(player, key)}"
        unit = state.names.get((player, key), f"#{key}")
        call = tables.Call(cause, "cut_off", name, "", player, key, unit, modifier=model.modifier)
        told = tables.roll(system, state, call, dice, marks=model.marks)
        rolled = told[-1]
        assert isinstance(rolled, tables.TableRolled)
        return _after(model, rolled.is_dead, rolled.mark, rolled.cured), told

    return injure


def _after(model: Condition, is_dead: bool, mark: str, cured: str = "") -> Condition:
    marks = without_mark(model.marks, cured) + (mark,) * bool(mark)
    return Condition("dead" if is_dead else "fit", marks)
