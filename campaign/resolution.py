"""Carries a turn through the rules, step by step, until it needs the players again."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime

from campaign import deadlines, models, notices
from campaign.contests import open_battles, result_of, with_endings
from campaign.cover import cover_the_missing
from campaign.latecomers import land_latecomers
from campaign.models import Campaign, Contest, Injury, Retreat, Turn
from campaign.models.turns import EventCall
from campaign.position import Position
from campaign.writing import touch, wake_worker
from rulesets.dice import SeededDice, child_seed
from rulesets.events import Event, event
from rulesets.island import contests as rules
from rulesets.island.comings import withdraw
from rulesets.island.event_battles import apply_battles, event_contest
from rulesets.island.initiative import roll_initiative
from rulesets.island.movement import resolve_orders
from rulesets.island.orders import is_waited_for
from rulesets.island.retreats import retreat, retreat_options
from rulesets.island.score import score, winners


class Resolution:
    """One run, under the campaign's lock: call the step that is due, then `commit`."""

    def __init__(self, position: Position, turn: Turn | None, now: datetime) -> None:
        self.position = position
        self.campaign = position.campaign
        self.now = now
        self.island = position.island(turn.number if turn else 1)
        self.turn = turn  # the turn being resolved; None as the campaign starts
        self.next_turn: Turn | None = None
        self.contests: list[Contest] = []
        self.events: list[models.Event] = []

    @property
    def is_won(self) -> bool:
        """Once the battles' results are in. Where a detachment retreats to scores nothing."""
        return bool(winners(retreat(self.island, {})[0]))

    def move(self, turn: Turn, stored: Mapping[str, models.Order]) -> None:
        position = self.position
        models.Order.objects.bulk_create(
            models.Order(turn=turn, player=position.players[key], verb="hold", is_missed=True)
            for key in turn.initiative
            if key not in stored and not position.players[key].has_left
        )
        covered = cover_the_missing(position, self.island, turn)
        orders = {key: order.value for key, order in stored.items() if not order.is_missed}
        movement = resolve_orders(self.island, orders, SeededDice(turn.seed), turn.initiative)
        self.island = movement.island
        position.adopt(self.island, [contest.zone for contest in movement.contests])
        for key in self.island.players:
            position.change(position.players[key].supply_line, is_supplied=key in movement.supplied)
            position.change(position.players[key].detachment, has_fought=False)
        self._record(turn, movement.events + covered)
        self._enter(turn, Turn.Phase.BATTLES)
        called = self._take_announced(turn)
        self.contests = open_battles(position, turn, movement.contests, movement.events, called)
        if all(contest.battle.is_settled for contest in self.contests):
            self.conclude_battles(turn, self.contests)

    def conclude_battles(self, turn: Turn, contests: Sequence[Contest]) -> None:
        position = self.position
        if contests:
            turn.before_results = position.snapshot(self.island)
        ordinary = [(c.value, result_of(c.battle)) for c in contests if not c.is_event]
        called = [(c.value, result_of(c.battle)) for c in contests if c.is_event]
        self.island, events = apply_battles(self.island, ordinary, called)
        events = with_endings(events, contests)
        gone = [key for key, player in position.players.items() if player.has_left]
        for key in gone:  # they may have won a battle before they left
            won = self.island.zones_of(key)
            events += [event("abandoned_zone", player=key, zone=zone) for zone in won]
        self.island = withdraw(self.island, gone)
        position.adopt(self.island)
        for key in {key for contest in contests for key in contest.value.detachments}:
            position.change(position.players[key].detachment, has_fought=True)
        self._record(turn, events)
        choosers = [
            position.players[key]
            for key, zones in retreat_options(self.island).items()
            if len(zones) > 1
            and is_waited_for(self.island, self.island.players[key])
            and not position.players[key].bot_orders
        ]
        if choosers and not self.is_won:
            Retreat.objects.bulk_create(Retreat(turn=turn, player=player) for player in choosers)
            self._enter(turn, Turn.Phase.RETREATS)
            notices.retreat_due(position, self.island, turn, choosers)
        else:
            self.close(turn, {})

    def close(self, turn: Turn, retreats: Mapping[str, str]) -> None:
        self.island, events = retreat(self.island, retreats)
        self.position.adopt(self.island)
        won, scored = score(self.island)
        self._record(turn, events + scored)
        self._enter(turn, Turn.Phase.DONE)
        turn.closed_at = self.now
        turn.closing = self.position.snapshot(self.island)
        for key in won:
            self.position.change(self.position.players[key], has_won=True)
        if won:
            self.campaign.status = Campaign.Status.OVER
        else:
            self.land_and_open(turn.number + 1, turn.closing)

    def land_and_open(self, number: int, snapshot: dict[str, object] | None = None) -> None:
        """`snapshot` is of the present position, if the caller has one at hand."""
        self.island, landed = land_latecomers(self.position, self.island)
        if landed or snapshot is None:
            snapshot = self.position.snapshot(self.island)
        self.open_turn(number, snapshot)
        assert self.next_turn is not None
        self._record(self.next_turn, landed)

    def open_turn(self, number: int, opening: dict[str, object]) -> None:
        turns = self.campaign.turns
        earlier = turns.filter(number=number).last() if self.campaign.rewinds else None
        # A replayed turn keeps its seed, so that going back cannot fish for better rolls.
        seed = (earlier and earlier.seed) or child_seed(self.campaign.seed, f"turn / {number}")
        initiative, events = roll_initiative(self.island, SeededDice(seed))
        if earlier:
            events.insert(0, event("replayed", number=number))
        self.next_turn = Turn(
            campaign=self.campaign,
            number=number,
            seed=seed,
            open_orders=self.campaign.open_orders,
            initiative=initiative,
            opened_at=self.now,
            needs_worker=True,
            opening=opening,
        )
        deadlines.start_clock(self.campaign, self.next_turn, self.now)
        self._record(self.next_turn, events)

    def commit(self) -> None:
        position = self.position
        position.save()
        for turn in filter(None, (self.turn, self.next_turn)):
            turn.save()
        models.Event.objects.bulk_create(self.events)
        touch(self.campaign, "status")
        if self.turn:
            Injury.objects.bulk_create(self._injuries(self.turn))
            notices.withdraw_reminders(self.campaign)
            # Results are told with the retreats that they lead to, when the turn closes.
            if self.turn.phase != Turn.Phase.RETREATS:
                notices.turn_report(position, self.turn, self.contests, self.next_turn)
        elif self.next_turn:
            first = notices.first_asked(position, self.next_turn)
            notices.turn_open(position, self.next_turn, first)
            # A replayed turn is announced by the rollback.
            if self.next_turn.open_orders and not self.campaign.rewinds:
                waiting = set(self.island.players) - set(first)
                notices.landed(position, self.island, self.next_turn, waiting)
        if self.next_turn:
            wake_worker(self.campaign.pk)

    def _take_announced(self, turn: Turn) -> list[tuple[rules.Contest, EventCall]]:
        """The event battles that can still be fought, now that the orders are carried out."""
        called = []
        for call in turn.event_calls:
            contest = event_contest(self.island, call.zone, call.sides)
            if contest:
                called.append((contest, call))
            kind = "event_opened" if contest else "event_lapsed"
            self._record(turn, [event(kind, zone=call.zone, sides=call.sides)])
        turn.announced = []
        return called

    def _enter(self, turn: Turn, phase: Turn.Phase) -> None:
        turn.phase = phase
        turn.is_called = turn.needs_worker = False
        deadlines.start_clock(self.campaign, turn, self.now)

    def _record(self, turn: Turn, events: Iterable[Event]) -> None:
        for kind, data in events:
            # A model's name is kept with the event, since its list may be rewritten later.
            if keys := data.get("models") or ("model" in data and [data["model"]]):
                names = {f.key: f.name for f in self.position.fighters[data["player"]]}
                data = {**data, "names": [names[key] for key in keys]}
            self.events.append(
                models.Event(campaign=self.campaign, turn=turn, kind=kind, data=data, at=self.now)
            )

    def _injuries(self, turn: Turn) -> Iterable[Injury]:
        for row in self.events:
            if row.kind == "injury":
                data = row.data
                fighters = self.position.fighters[data["player"]]
                fighter = next(f for f in fighters if f.key == data["model"])
                yield Injury(
                    fighter=fighter,
                    turn=turn,
                    name=fighter.name,
                    die=data["die"],
                    modifier=data["modifier"],
                    fate=data["fate"],
                )
