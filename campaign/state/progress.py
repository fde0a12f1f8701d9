"""How far a turn has got: its orders, battles and retreats, each read once."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from itertools import groupby
from typing import Any

from battles.core.engagement import lists_are_open
from battles.core.wording import stands_when
from battles.models import Battle, Side
from campaign.models import Order, PurchaseList, Turn
from campaign.state.position import Position
from campaign.state.shelves import TurnShelf
from rulesets.systems.state import State


@dataclass(frozen=True)
class BattleSeen:
    """What all may know of a battle. When and where its sides meet is for them alone."""

    id: int
    zone: str
    state: str
    sides: list[str]
    awaits: list[str]  # the sides that have yet to fight it, or to confirm its result
    winner: str | None  # once settled
    stands_at: datetime | None  # when a report or a dispute ends by itself
    is_event: bool
    scenario: str  # an event's
    has_table: bool
    is_scored: bool  # at its table
    has_date: bool
    to_accept: list[str]  # the sides that have yet to accept a proposed date
    game: str  # its key in the book
    winners: tuple[str, ...]  # with the winner's allies
    is_void: bool
    deadline: datetime | None
    has_begun: bool  # every list is locked, or it is reported
    to_move: str | None = None  # while a duel is being fought on the hex board
    teams: Mapping[str, str] = field(default_factory=dict)  # of the sides that have one

    def rivals_of(self, key: str | None) -> list[str]:
        """Every side, for someone who is not one."""
        own = self.teams.get(key or "", key)
        return [side for side in self.sides if self.teams.get(side, side) != own]

    def sharing(self, key: str | None) -> int:
        """How many sides are this one or its teammates."""
        return len(self.sides) - len(self.rivals_of(key))


class Progress:
    """It holds secret orders, so only `campaign.visibility.sight` may show it to anyone."""

    def __init__(self, position: Position, turn: Turn, shelf: TurnShelf | None = None) -> None:
        self.position, self.turn = position, turn
        self.island = position.island(turn.number)
        self._shelf = shelf or TurnShelf([turn])

    @cached_property
    def state(self) -> State | None:
        """None where orders make every game and nothing is counted, which saves a query."""
        system = self.position.campaign.system
        return self.position.state(self.turn) if system.has_free_games or system.counters else None

    @cached_property
    def orders(self) -> dict[str, Order]:
        return {self.position.keys[row.player_id]: row for row in self._shelf.orders[self.turn.pk]}

    @cached_property
    def purchases(self) -> dict[str, PurchaseList]:
        if not self.position.campaign.system.has_purchases:
            return {}
        keys, rows = self.position.keys, self._shelf.purchases[self.turn.pk]
        return {keys[row.player_id]: row for row in rows if row.player_id in keys}

    @cached_property
    def retreats(self) -> dict[str, str]:
        """The zone is empty until it is chosen."""
        rows = self._shelf.retreats[self.turn.pk]
        return {self.position.keys[row.player_id]: row.zone for row in rows}

    @cached_property
    def battles(self) -> list[tuple[Battle, BattleSeen]]:
        return _battles(self._shelf.sides[self.turn.pk])


def battles_of(turn: Turn) -> list[BattleSeen]:
    return [seen for _battle, seen in _battles(TurnShelf([turn]).sides[turn.pk])]


def _battles(sides: list[Any]) -> list[tuple[Battle, BattleSeen]]:
    battles = []
    for battle, group in groupby(sides, key=lambda side: side.battle):
        present = list(group)
        outcome = battle.outcome if battle.is_settled else None
        meeting, to_move = getattr(battle, "meeting", None), getattr(present[0], "to_move", None)
        seen = BattleSeen(
            id=battle.pk,
            zone=battle.contest.value.zone,
            state=battle.state,
            sides=[side.key for side in present],
            awaits=[side.key for side in present if _holds_up(battle, side, to_move)],
            winner=outcome.winner if outcome else None,
            stands_at=stands_when(battle),
            is_event=battle.contest.is_event,
            scenario=battle.contest.scenario,
            has_table=present[0].table_phase is not None,
            is_scored=present[0].table_phase == "scored",
            has_date=meeting is not None and meeting.is_agreed(present),
            to_accept=[side.key for side in meeting.to_accept(present)] if meeting else [],
            game=battle.contest.game,
            winners=(outcome.winner, *outcome.allies) if outcome and outcome.winner else (),
            is_void=battle.settled_by == Battle.SettledBy.VOID,
            deadline=battle.deadline,
            has_begun=battle.state != Battle.State.OPEN or lists_are_open(present),
            to_move=to_move,
            teams={side.key: side.team for side in present if side.team},
        )
        battles.append((battle, seen))
    return battles


def _holds_up(battle: Battle, side: Side, to_move: str | None) -> bool:
    if side.is_bot or not side.is_fighting:
        return False
    if battle.game and battle.state == Battle.State.OPEN:
        return side.key == to_move or not side.is_locked
    if battle.state == Battle.State.REPORTED:
        return side.must_confirm and not side.has_confirmed
    return battle.state == Battle.State.OPEN


def orders_of(position: Position, turn: Turn) -> dict[str, Order]:
    return {position.keys[order.player_id]: order for order in turn.orders.all()}
