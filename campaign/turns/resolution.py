"""Loads a turn, lets `rulesets.systems.rounds.advance` carry it on, and stores what comes of it."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime
from random import Random

from django.db.models import Min

from battles.models import Battle
from campaign import models
from campaign.armies.unit_records import bring_battles_up_to_date
from campaign.models import Campaign, Contest, Injury, Retreat, Turn
from campaign.notifications import round_notices, turn_notices
from campaign.people.cover import cover_the_missing
from campaign.people.latecomers import land_latecomers
from campaign.state import snapshots
from campaign.state.land import purchases_of
from campaign.state.locking import touch, wake_worker
from campaign.state.position import Position
from campaign.state.schedule import night_after
from campaign.turns import deadlines, next_rules
from campaign.turns.contests import (
    call_off_battles,
    open_battles,
    result_of,
    with_endings,
    with_lists,
)
from rulesets.dice import SeededDice, child_seed
from rulesets.events import Event, event
from rulesets.facts import Fact
from rulesets.island.facts import CutOff
from rulesets.island.state import Island
from rulesets.systems import rounds
from rulesets.systems.bots import bot_stakes
from rulesets.systems.orders import choosers
from rulesets.systems.stakes import Staked
from rulesets.systems.state import Inputs, RoundStep, State
from supplyline.accounts.models import User


class Resolution:
    """One run, under the campaign's lock: `run`, `open_turn` or `take`, and then `commit`."""

    def __init__(self, position: Position, turn: Turn | None, now: datetime) -> None:
        self.position = position
        self.campaign = position.campaign
        self.system = self.campaign.system
        self.now = now
        self.turn = turn  # the turn being resolved; None as the campaign starts
        self.next_turn: Turn | None = None
        self.contests: list[Contest] = []
        if turn and self.system.has_games_in(turn.phase):
            rows = turn.contests.select_related("battle").order_by("pk")
            self.contests = list(rows.annotate(reported_at=Min("battle__reports__at")))
        self.state = position.state(turn, self.contests)
        self.orders: Mapping[str, models.Order] = {}
        self.facts: list[Fact] = []
        self.events: list[models.Event] = []
        self.has_moved_on = False  # to another phase
        self.by: User | None = None  # whose act it took

    @property
    def island(self) -> Island:
        return self.state.island or self.position.island()

    @property
    def dice(self) -> SeededDice:
        turn = self.next_turn or self.turn
        assert turn is not None
        return SeededDice(turn.seed)

    def run(self, *, time_is_up: bool, may_hurry: bool, retreats: Mapping[str, str]) -> None:
        """Goes on until it needs the players again. The arguments are for the present phase."""
        turn = self.turn
        assert turn is not None
        while True:
            inputs = self._inputs(turn, time_is_up, may_hurry)._replace(retreats=retreats)
            step = rounds.advance(self.system, self.state, inputs, self.dice)
            self._store(turn, step)
            if step.awaiting or turn.phase == Turn.Phase.DONE:
                break
            time_is_up, may_hurry = False, True
        seen = [c.pk for c in self.contests if c.battle.is_settled and not c.is_taken]
        Contest.objects.filter(pk__in=seen).update(is_taken=True)
        if turn.phase == Turn.Phase.DONE and not self.state.winners and self.state.still_in():
            has_new_rules = bool(self.campaign.next_rules)
            if has_new_rules:
                self.state, facts, events = next_rules.adopt(self.position, self.state)
                self.system = self.campaign.system
                self._enter_facts(turn, facts, None)
                self._record(turn, events)
            self.open_turn(turn.number + 1, None if has_new_rules else turn.closing)

    def take(self, facts: Sequence[Fact], by: User | None) -> None:
        """Enters what someone has done, once the rules have allowed it."""
        assert self.turn is not None
        self.by = by
        self._store(self.turn, RoundStep(self.state.after(facts), list(facts)), by)

    def open_turn(self, number: int, snapshot: dict[str, object] | None = None) -> None:
        """`snapshot` is of the present position, if the caller has one at hand."""
        campaign, landed = self.campaign, list[Event]()
        state = rounds.next_round(self.system, self.state._replace(round=number - 1))
        if state.island:
            island, landed = land_latecomers(self.position, state.island)
            state = state._replace(island=island)
        self.state = state._replace(seats=self.position.entrants(number))
        earlier = campaign.turns.filter(number=number).last() if campaign.rewinds else None
        self.next_turn = turn = Turn(
            campaign=campaign,
            number=number,
            # A replayed turn keeps its seed, so that going back cannot fish for better rolls.
            seed=(earlier and earlier.seed) or child_seed(campaign.seed, f"turn / {number}"),
            open_orders=bool(self.system.orders and self.system.orders.open_orders),
            opened_at=self.now,
            needs_worker=True,
            opening=self._snapshot(self.island) if landed or not snapshot else snapshot,
        )
        if campaign.pace == Campaign.Pace.CALENDAR:
            last = self.turn or campaign.turns.filter(is_live=True, number=number - 1).first()
            turn.night = night_after(campaign, last.night if last else None, self.now)
        step = rounds.advance(self.system, self.state, Inputs(), self.dice)
        self.state, turn.initiative = step.state, list(step.state.initiative)
        turn.phase = step.state.stage
        deadlines.start_clock(campaign, turn, self.now)
        for each in filter(None, (self.turn, turn)):
            each.save()
        self._carry_games(turn)
        wording = {} if state.island else {"is_round": True}
        self._record(turn, [event("replayed", number=number, **wording)] if earlier else [])
        self._enter_facts(turn, step.events, None)
        self._record(turn, landed)

    def commit(self) -> None:
        position, turn = self.position, self.turn
        if not (self.events or self.has_moved_on or self.next_turn):
            return
        position.save()
        if turn and not self.next_turn:
            turn.save()
        models.Event.objects.bulk_create(self.events)
        touch(self.campaign, "status")
        if self.system.units and self.facts:
            before, now = position.book.happenings, self.state.book.happenings
            changed = (before.get(cause) or now[cause] for cause in before.keys() ^ now.keys())
            if players := {happening.player for happening in changed}:
                bring_battles_up_to_date(self.campaign, self.state.book, players)
        position.book = self.state.book  # so that the letters count what has just been earned
        if turn and self.has_moved_on:
            Injury.objects.bulk_create(self._injuries(turn))
            turn_notices.withdraw_reminders(self.campaign)
        if turn:
            round_notices.withdraw_challenges(turn, self.facts)
        if turn and not (self.has_moved_on or self.next_turn):
            round_notices.in_the_round(position, self.state, turn, self.facts, self.by)
        elif self.state.island:
            self._tell_the_island()
        else:
            round_notices.moved_on(position, self.state, turn, self.next_turn)
        if any(isinstance(fact, rounds.Overdue) for fact in self.facts) and turn:
            turn_notices.battles_overdue(position, turn)
        if self.next_turn:
            wake_worker(self.campaign.pk)

    def _snapshot(self, island: Island) -> snapshots.Json:
        return snapshots.keep(self.campaign.pk, self.position.snapshot(island))

    def _tell_the_island(self) -> None:
        position, turn, opened = self.position, self.turn, self.next_turn
        # Results are told with the retreats that they lead to, when the turn closes.
        if turn and self.has_moved_on and turn.phase != Turn.Phase.RETREATS:
            turn_notices.turn_report(position, turn, self.contests, opened)
        elif opened and not turn:
            first = turn_notices.first_asked(position, opened)
            turn_notices.turn_open(position, opened, first)
            # A replayed turn is announced by the rollback.
            if opened.open_orders and not self.campaign.rewinds:
                turn_notices.landed(
                    position, self.island, opened, set(self.island.players) - set(first)
                )

    def _inputs(self, turn: Turn, time_is_up: bool, may_hurry: bool) -> Inputs:
        current = {contest.game: contest for contest in self.contests}  # an undone one's is older
        reported = {
            key: getattr(contest, "reported_at", None) or contest.battle.settled_at
            for key, contest in current.items()
        }
        players = self.position.players.values()
        results = {key: result_of(c.battle) for key, c in current.items() if c.battle.is_settled}
        if self.system.units:
            battles = {key: contest.battle for key, contest in current.items()}
            results = with_lists(results, battles, self.state.book)
        lists = purchases_of(turn, players) if self.system.has_purchases else {}
        is_fixed = self.campaign.pace in (Campaign.Pace.CALENDAR, Campaign.Pace.WORD)
        return Inputs(
            time_is_up=time_is_up,
            may_end_early=may_hurry and (turn.phase == Turn.Phase.ORDERS or not is_fixed),
            results=results,
            reported={key: moment.timestamp() for key, moment in reported.items() if moment},
            orders={key: None if o.is_missed else o.value for key, o in self.orders.items()},
            announced=turn.event_calls,
            purchases={key: row.value for key, row in lists.items()},
            ready=[key for key, row in lists.items() if row.is_ready],
        )

    def _store(self, turn: Turn, step: RoundStep, by: User | None = None) -> None:
        before, self.state = self.state, step.state
        has_moved_on = step.state.stage != before.stage
        covered: list[Event] = []
        if has_moved_on and before.island:
            covered = self._store_island(turn, before, step)
        if has_moved_on:
            self.has_moved_on, turn.phase = True, step.state.stage
        if has_moved_on or any(isinstance(fact, rounds.Overtime) for fact in step.events):
            turn.is_called = turn.needs_worker = False
            deadlines.start_clock(self.campaign, turn, self.now)
            if any(not contest.battle.is_settled for contest in self.contests):
                deadlines.date_battles(turn)
        elif any(isinstance(fact, rounds.Overdue) for fact in step.events):
            deadlines.stop_clock(turn, self.now)
        self._enter_facts(turn, step.events, by)
        self._record(turn, covered)
        if has_moved_on and before.stage == "orders":
            turn.announced = []
        if has_moved_on and turn.phase == Turn.Phase.RETREATS:
            players = [self.position.players[key] for key in choosers(self.state, self.island)]
            Retreat.objects.bulk_create(Retreat(turn=turn, player=player) for player in players)
            turn_notices.retreat_due(self.position, self.island, turn, players)
        elif has_moved_on and turn.phase == Turn.Phase.DONE:
            turn.closed_at, turn.closing = self.now, self._snapshot(self.island)
            for key in self.state.winners:
                self.position.change(self.position.players[key], has_won=True)
            if self.state.winners or not self.state.still_in():
                self.campaign.status = Campaign.Status.OVER

    def _store_island(self, turn: Turn, before: State, step: RoundStep) -> list[Event]:
        """Gives the events of the cover that missed orders have led to."""
        position, players = self.position, self.position.players
        assert before.island is not None
        if before.stage != "orders":
            fought = [c for c in self.contests if c.battle.settled_by != Battle.SettledBy.VOID]
            if before.stage == "battles" and self.contests:
                turn.before_results = self._snapshot(before.island)
            for key in {k for c in fought if c.battle.is_settled for k in c.value.detachments}:
                position.change(players[key].detachment, has_fought=True)
            position.adopt(self.island)
            return []
        away = before.island.away
        models.Order.objects.bulk_create(
            models.Order(turn=turn, player=players[key], verb="hold", is_missed=key not in away)
            for key in turn.initiative
            if key not in self.orders and not players[key].has_left
        )
        covered = cover_the_missing(position, before.island, turn)
        self.state = self.state._replace(seats=position.entrants(turn.number))
        games = self.state.book.games
        position.adopt(
            self.island, [games[k].zone for k in self.state.contests if games[k].source == "orders"]
        )
        cut_off = {fact.player for fact in step.events if isinstance(fact, CutOff)}
        supplied = {player.key for player in before.island.still_in()} - cut_off
        for key in self.island.players:
            position.change(players[key].supply_line, is_supplied=key in supplied)
            position.change(players[key].detachment, has_fought=False)
        return covered

    def _enter_facts(self, turn: Turn, facts: Sequence[Fact], by: User | None) -> None:
        facts = [*facts, *self._name_bots_stakes(facts)]
        self.facts += facts
        call_off_battles(self.contests, facts)
        opened = open_battles(self.position, turn, self.state, facts)
        if turn is self.turn:
            self.contests += opened
        self._record(turn, with_endings(facts, self.contests), by)

    def _name_bots_stakes(self, facts: Sequence[Fact]) -> list[Fact]:
        """As the game is made, so that its first letter gives the stake that stands."""
        book = self.state.book
        dealt = [book.games[f.game] for f in facts if isinstance(f, Staked) and f.is_dealt]
        if not dealt:
            return []
        bots = [key for key, seat in self.state.seats.items() if seat.is_automatic]
        rng = Random(child_seed(self.campaign.seed, f"bots / stakes / {book.serial}"))
        named = bot_stakes(self.system, self.state, dealt, bots, rng)
        self.state = self.state.after(named)
        return named

    def _carry_games(self, turn: Turn) -> None:
        """The turn in play looks after every open game. The book knows which round each is of."""
        keys = [game.key for game in self.state.book.open_games() if game.round < turn.number]
        if keys and self.turn:
            rows = self.turn.contests.filter(game__in=keys, zone=None).order_by("pk")
            carried = set(dict(rows.values_list("game", "pk")).values())
            Contest.objects.filter(pk__in=carried).update(turn=turn)
            deadlines.date_battles(turn)
            self.contests = [contest for contest in self.contests if contest.pk not in carried]

    def _record(self, turn: Turn, events: Iterable[Event], by: User | None = None) -> None:
        for kind, data in events:
            # A model's name is kept with the event, since its list may be rewritten later.
            if keys := data.get("models") or ("model" in data and [data["model"]]):
                names = {f.key: f.name for f in self.position.fighters[data["player"]]}
                data = {**data, "names": [names[key] for key in keys]}
            self.events.append(
                models.Event(
                    campaign=self.campaign, turn=turn, kind=kind, data=data, actor=by, at=self.now
                )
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
