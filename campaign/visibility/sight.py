"""What one viewer may see of a campaign, built by listing it.

The secrets are orders, retreats and purchases not yet resolved, lists, seeds still in use, and
a team's notes. Teammates see each other's orders.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date, datetime

from django.db.models import Q
from django.utils.crypto import salted_hmac

from battles.forces import Fielded, Force
from battles.models import Side
from campaign.armies.unit_records import with_records
from campaign.maps.chart import Chart
from campaign.models import Campaign, Fighter, Player, TeamNote, Turn
from campaign.models.seat_states import InSeatState
from campaign.state.position import Position
from campaign.state.progress import BattleSeen, Progress, orders_of
from campaign.state.shelves import CampaignShelf
from campaign.state.snapshots import Layout, Standing
from campaign.state.waiting import may_order
from campaign.visibility.access import Viewer
from campaign.visibility.awaiting import Duty, awaited_seats, duties_of
from campaign.visibility.team_notes import notes_seen_by
from rulesets.dice import commitment
from rulesets.island.event_battles import EventCall
from rulesets.island.forecast import Forecast, forecast
from rulesets.island.orders import Order, legal_orders
from rulesets.island.retreats import default_retreat, retreat_options
from rulesets.island.score import party_points, points
from rulesets.island.state import Condition, Island
from rulesets.systems.state import Purchase, State
from supplyline.accounts.models import User


@dataclass(frozen=True)
class SeenSeat(InSeatState):
    key: str
    name: str
    faction: str
    colour: int
    state: str
    has_account: bool
    has_won: bool
    standing: Standing | None  # None before the campaign starts
    zones: int
    holds_hq: bool
    user_id: int | None = None
    away_rounds: tuple[int, ...] = ()
    is_kept_by_arbiter: bool = False
    team: str = ""

    @property
    def holder(self) -> str:
        return self.team or self.key

    @property
    def is_out(self) -> bool:
        return self.has_left or (self.standing is not None and self.standing.at is None)


@dataclass(frozen=True)
class TurnSeen:
    id: int
    number: int
    phase: str
    open_orders: bool
    initiative: list[str]
    deadline: datetime | None
    is_called: bool
    seed_hash: str
    seed: str | None  # once the turn is done
    announced: list[EventCall]  # the event battles that open with its battles
    night: date | None = None


@dataclass(frozen=True)
class OrderChoice:
    order: Order
    forecast: Forecast


@dataclass(frozen=True)
class PurchasesSeen:
    wanted: Sequence[Purchase] = ()
    is_ready: bool = False


@dataclass(frozen=True)
class CampaignSight:
    chart: Chart
    zone_names: Mapping[str, str]
    zone_rules: Mapping[str, str]
    layout: Layout
    seats: dict[str, SeenSeat]  # best score first
    turn: TurnSeen | None
    me: SeenSeat | None
    my_models: list[str]  # the state of each model of my detachment
    my_duties: list[Duty]
    awaited: list[str]  # whom this phase is waiting for now
    referees: list[tuple[int, str]]  # each battle that waits for a ruling, with who may give it
    can_nudge: bool  # the turn waits for someone else, who has an account
    ordered: frozenset[str] = frozenset()
    open_orders: Mapping[str, Order] = field(default_factory=dict)  # empty when they are secret
    my_order: Order | None = None
    team_orders: Mapping[str, Order] = field(default_factory=dict)  # my teammates'
    team_note: TeamNote | None = None  # my team's latest
    team_points: Mapping[str, int] = field(default_factory=dict)  # on the island
    choices: list[OrderChoice] = field(default_factory=list)  # empty when I may not order now
    battles: list[BattleSeen] = field(default_factory=list)
    my_retreats: list[str] = field(default_factory=list)
    my_default_retreat: str | None = None
    my_retreat: str | None = None
    is_on_the_board: bool = False  # its battles are hex games
    state: State | None = None  # with the book, in a system that has more than orders
    # By seat: mine, and for an arbiter those of the seats that they keep.
    purchases: Mapping[str, PurchasesSeen] = field(default_factory=dict)

    @property
    def teammates(self) -> list[SeenSeat]:
        team = self.me and self.me.team
        return [s for s in self.seats.values() if team and s.team == team and s is not self.me]

    @property
    def stamp(self) -> str:
        """Follows what changes with no new version. Keyed, since a poll's address is logged."""
        state = self.my_order, self.my_retreat, self.my_models, self.my_duties, self.battles
        seen = repr((state, self.purchases, self.team_orders, self.team_note and self.team_note.pk))
        return salted_hmac("campaign.sight", seen, algorithm="sha256").hexdigest()[:16]


def see(campaign: Campaign, viewer: Viewer, shelf: CampaignShelf | None = None) -> CampaignSight:
    """About five queries, which all the campaigns on one `shelf` share."""
    shelf = shelf or CampaignShelf([campaign])
    turn = shelf.latest_turns.get(campaign.pk)
    position = Position(campaign, shelf)
    mine = viewer.player.key if viewer.player else None
    progress = Progress(position, turn, shelf.turn_shelf) if turn else None
    duties = duties_of(position, progress)
    my_duties = [duty for duty in duties if duty.awaits(viewer.user, viewer.is_arbiter)]
    island = island_seen_by(progress.island if progress else position.island(), mine)
    layout = position.layout(island)
    seats = seats_on(layout, list(position.players.values()))
    sight = CampaignSight(
        chart=position.atlas.chart,
        zone_names=position.atlas.names,
        zone_rules=position.zone_rules,
        layout=layout,
        seats=seats,
        turn=turn_seen(turn) if turn else None,
        me=seats.get(mine or ""),
        my_models=position.states_of(mine) if mine in seats and campaign.system.keeps_lists else [],
        my_duties=my_duties,
        awaited=awaited_seats(duties),
        referees=[(d.battle.id, d.referee) for d in duties if d.battle and d.referee],
        can_nudge=any(d.holds_up and d.user_id and d not in my_duties for d in duties),
        is_on_the_board=bool(campaign.game),
        team_note=notes_seen_by(campaign, viewer).first() if turn else None,
        team_points=party_points(island, points(island)) if island.teams else {},
    )
    if progress and progress.state:
        state = progress.state._replace(island=progress.state.island and island)
        sight = replace(sight, state=state, purchases=_purchases(progress, viewer))
    # With no map to look at, the last round's games stay on show when it is all over.
    if progress and (campaign.system.has_games_in(progress.turn.phase) or not island.players):
        sight = replace(sight, battles=[seen for _battle, seen in progress.battles])
    if progress and progress.turn.phase == Turn.Phase.ORDERS:
        return _with_orders(sight, progress, island, mine)
    if progress and progress.turn.phase == Turn.Phase.RETREATS:
        return _with_retreats(sight, progress, island, mine)
    return sight


def see_own_list(campaign: Campaign, viewer: Viewer) -> Force | None:
    return recorded_force(Position(campaign), viewer.player.key) if viewer.player else None


def see_open_list(position: Position, key: str) -> Force | None:
    return recorded_force(position, key) if position.campaign.system.has_open_lists else None


def recorded_force(position: Position, key: str) -> Force:
    """For a caller that has checked who is looking."""
    system, force = position.campaign.system, position.force(key)
    return with_records(system, position.book, key, force) if system.units else force


def may_see_lists(viewer: Viewer, player: Player) -> bool:
    is_mine = viewer.user is not None and player.user_id == viewer.user.pk
    return is_mine or (viewer.is_arbiter and player.is_kept_by_arbiter)


def see_lists(campaign: Campaign, viewer: Viewer, player: Player) -> tuple[Force, Force] | None:
    """The detachment and the garrison, for their player or for whoever keeps them for one."""
    if not may_see_lists(viewer, player):
        return None
    position = Position(campaign)
    return recorded_force(position, player.key), position.force(player.key, garrison=True)


def see_secret_orders(position: Position, turn: Turn, user: User) -> dict[str, Order] | None:
    """For `rulings.look_at_orders`, which logs the look. None for anyone with a stake in them."""
    if has_played(position.campaign, user):
        return None
    return {key: row.value for key, row in orders_of(position, turn).items() if not row.is_missed}


def has_played(campaign: Campaign, user: User) -> bool:
    return campaign.players.filter(Q(user=user) | Q(former_holders=user)).exists()


def see_fielded(campaign: Campaign) -> dict[str, list[Fielded]]:
    """Each detachment as its last open lists showed it, with what all know has befallen it.

    A model that has left its list since is not told from one that has stayed.
    """
    shown = Side.objects.filter(
        battle__contest__turn__campaign=campaign,
        battle__contest__turn__is_live=True,
        detachment__isnull=False,
    ).exclude(battle__sides__is_locked=False)
    latest = dict(shown.order_by("pk").values_list("key", "pk"))
    rows = Fighter.objects.filter(player__campaign=campaign, is_abandoned=False)
    now = {
        (key, str(number)): {"state": state, "marks": tuple(marks)}
        for key, number, state, marks in rows.values_list("player__key", "number", "state", "marks")
    }
    return {
        key: [
            model.model_copy(update=now.get((key, model.key)))
            for model in Force.model_validate(force).models
        ]
        for key, force in shown.filter(pk__in=latest.values()).values_list("key", "detachment")
    }


def see_options(campaign: Campaign) -> dict[str, tuple[list[Order], list[str]]]:
    """Each player's legal orders and places of retreat, which anyone can work out from the map."""
    island = island_seen_by(Position(campaign).island(), None)
    retreats = retreat_options(island)
    return {key: (legal_orders(island, key), retreats.get(key, [])) for key in island.players}


def island_seen_by(island: Island, key: str | None) -> Island:
    """Of a rival's list, only this shows: that all of it is dead."""
    players = {
        other: player._replace(models={"": Condition("dead")} if player.is_wiped_out else {})
        for other, player in island.players.items()
    }
    if key in players:
        players[key] = island.players[key]
    return island._replace(players=players)


def seats_on(layout: Layout, players: list[Player]) -> dict[str, SeenSeat]:
    owners = list(layout.owners.values())
    seats = []
    for player in players:
        standing = layout.players.get(player.key)
        seats.append(
            SeenSeat(
                key=player.key,
                name=player.name,
                faction=player.faction,
                colour=player.colour,
                state=player.state,
                has_account=player.user_id is not None,
                has_won=player.has_won,
                user_id=player.user_id,
                away_rounds=tuple(player.away_rounds),
                is_kept_by_arbiter=player.is_kept_by_arbiter,
                team=player.team,
                standing=standing,
                zones=owners.count(player.key),
                holds_hq=standing is not None and layout.owners.get(standing.hq) == player.key,
            )
        )
    seats.sort(key=lambda s: (s.is_out, -s.standing.points if s.standing else 0, not s.has_won))
    return {seat.key: seat for seat in seats}


def open_seed(turn: Turn) -> str | None:
    """Once it is spent. An abandoned turn's seed is used again, until its replay is over."""
    if turn.is_live:
        return turn.seed if turn.phase == Turn.Phase.DONE else None
    over = Turn.objects.filter(campaign=turn.campaign_id, is_live=True, phase=Turn.Phase.DONE)
    return turn.seed if over.filter(seed=turn.seed).exists() else None


def turn_seen(turn: Turn) -> TurnSeen:
    return TurnSeen(
        id=turn.pk,
        number=turn.number,
        phase=turn.phase,
        open_orders=turn.open_orders,
        initiative=turn.initiative,
        deadline=turn.deadline,
        is_called=turn.is_called,
        seed_hash=commitment(turn.seed),
        seed=open_seed(turn),
        announced=turn.event_calls,
        night=turn.night,
    )


def _purchases(progress: Progress, viewer: Viewer) -> dict[str, PurchasesSeen]:
    if not progress.position.campaign.system.has_purchases:
        return {}
    rows = progress.purchases
    return {
        key: PurchasesSeen(rows[key].value, rows[key].is_ready) if key in rows else PurchasesSeen()
        for key, player in progress.position.players.items()
        if may_see_lists(viewer, player)
    }


def _with_orders(
    sight: CampaignSight, progress: Progress, island: Island, mine: str | None
) -> CampaignSight:
    turn, stored = progress.turn, progress.orders
    given = {key: order.value for key, order in stored.items() if not order.is_missed}
    choices = []
    if mine is not None and may_order(island, turn, stored, mine):
        choices = [OrderChoice(o, forecast(island, mine, o)) for o in legal_orders(island, mine)]
    return replace(
        sight,
        ordered=frozenset(given),
        open_orders=given if turn.open_orders else {},
        my_order=given.get(mine or ""),
        team_orders={seat.key: given[seat.key] for seat in sight.teammates if seat.key in given},
        choices=choices,
    )


def _with_retreats(
    sight: CampaignSight, progress: Progress, island: Island, mine: str | None
) -> CampaignSight:
    if mine not in progress.retreats:
        return sight
    return replace(
        sight,
        my_retreats=retreat_options(island).get(mine, []),
        my_default_retreat=default_retreat(island, island.players[mine]),
        my_retreat=progress.retreats[mine] or None,
    )
