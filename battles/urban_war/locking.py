"""The hold on a table that every write takes: its checks, its log and its saving."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext as _

from battles.core.roles import Actor
from battles.core.table_seating import game_of, has_stopped, outcome_at, runs, table_of
from battles.models import Battle, Side, Table
from battles.results.locking import Sitting, lock_battle
from battles.urban_war.wording import foul_words
from rulesets.urban_war.game import Foul, TableGame
from supplyline.refusal import Refused


@dataclass(frozen=True)
class LockedTable:
    """One person's hold on a table, under its battle's lock."""

    sitting: Sitting
    table: Table
    game: TableGame

    def side(self, key: str) -> Side:
        self.game.team(key)
        return next(side for side in self.sitting.sides if side.key == key)

    def require_host(self) -> None:
        if not self.sitting.role.is_host:
            raise Refused(_("Only the host may do that."))

    def require_runner(self, key: str, *, or_host: bool = False) -> None:
        role = self.sitting.role
        if not (runs(role, self.side(key), self.game.team(key)) or (or_host and role.is_host)):
            raise Refused(_("You may not act for that side."))

    def play(self, game: TableGame, kind: str, /, **data: Any) -> None:
        """Stores a move, unless it is a repeat that changes nothing."""
        if game == self.game:
            return
        self.table.state = game.model_dump(mode="json")
        self.note(kind, **data)
        if not self.sitting.battle.organiser:
            self._settle(game)
        elif game.phase == "scored":  # the battle's page shows the table's result
            self.sitting.save()

    def note(self, kind: str, /, **data: Any) -> None:
        """Adds to the log, which everyone reads, and saves the table."""
        sitting = self.sitting
        is_late_tick = kind == "ticked" and not sitting.battle.is_settled
        if has_stopped(sitting.battle, self.game) and not is_late_tick:
            raise Refused(_("This battle already has a result, so the table has stopped."))
        entry: dict[str, Any] = {
            "kind": kind,
            "at": timezone.now().isoformat(),
            "by_side": sitting.role.own,
            **data,
        }
        if sitting.user and not sitting.role.own:
            entry["user"] = sitting.user.pk
        self.table.log.append(entry)
        self.table.version += 1
        self.table.save()

    def _settle(self, game: TableGame) -> None:
        sitting = self.sitting
        outcome = outcome_at(game, sitting.battle, sitting.sides)
        if outcome and not (sitting.battle.is_settled and outcome == sitting.battle.outcome):
            sitting.engagement.settle(outcome, Battle.SettledBy.TABLE, by=sitting.user)
            sitting.save()


@contextmanager
def hold_table(battle_id: int, by: Actor) -> Iterator[LockedTable]:
    """Use it in a transaction. It words a foul as a refusal."""
    sitting = lock_battle(battle_id, by)
    table = table_of(sitting.battle)
    if table is None:
        raise Refused(_("This battle has no table."))
    try:
        yield LockedTable(sitting, table, game_of(table, sitting.sides))
    except Foul as foul:
        names = {side.key: side.name for side in sitting.sides}
        raise Refused(foul_words(foul, names)) from foul
