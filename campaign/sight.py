"""The one door for secrets: what one viewer may see of a campaign, built by listing it.

The secrets are orders and retreats not yet resolved, lists, and seeds still in use.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime
from itertools import groupby

from django.db.models import F, Q

from battles.forces import Fielded, Force
from battles.models import Side
from battles.online.series_sight import side_to_move
from campaign.access import Viewer
from campaign.maps.chart import Chart
from campaign.models import Campaign, Fighter, Player, Turn
from campaign.models.turns import EventCall
from campaign.orders import orders_of
from campaign.position import Position
from campaign.snapshots import Layout, Standing
from campaign.waiting import holds_up, may_order, to_order_now
from campaign.writing import latest_turn
from rulesets.dice import commitment
from rulesets.island.forecast import Forecast, forecast
from rulesets.island.orders import Order, legal_orders
from rulesets.island.retreats import default_retreat, retreat_options
from rulesets.island.state import Condition, Island
from supplyline.accounts.models import User


@dataclass(frozen=True)
class Seat:
    key: str
    name: str
    faction: str
    colour: int
    is_bot: bool
    has_account: bool
    has_won: bool
    standing: Standing | None  # None before the campaign starts
    zones: int
    holds_hq: bool
    has_left: bool = False
    is_vacant: bool = False
    is_covered: bool = False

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


@dataclass(frozen=True)
class BattleSeen:
    id: int
    zone: str
    state: str
    sides: list[str]
    awaits: list[str]  # the sides that have yet to fight it, or to confirm its result
    winner: str | None  # once settled
    stands_at: datetime | None
    is_event: bool
    scenario: str  # an event's
    has_table: bool
    has_date: bool  # when and where are for its sides, on its own page
    to_move: str | None = None  # while a duel is being fought on the hex board

    @property
    def awaits_ruling(self) -> bool:
        """It is disputed, or reported with no other side that could confirm it."""
        return self.state == "disputed" or (self.state == "reported" and not self.awaits)


@dataclass(frozen=True)
class Choice:
    order: Order
    forecast: Forecast


@dataclass(frozen=True)
class Sight:
    chart: Chart
    zone_names: Mapping[str, str]
    zone_rules: Mapping[str, str]
    layout: Layout
    seats: dict[str, Seat]  # best score first
    turn: TurnSeen | None
    me: Seat | None
    my_models: list[str]  # the state of each model of my detachment
    awaited: list[str] = field(default_factory=list)  # whom this phase is waiting for now
    ordered: frozenset[str] = frozenset()
    open_orders: Mapping[str, Order] = field(default_factory=dict)  # empty when they are secret
    my_order: Order | None = None
    choices: list[Choice] = field(default_factory=list)  # empty when I may not order now
    battles: list[BattleSeen] = field(default_factory=list)
    my_retreats: list[str] = field(default_factory=list)
    my_default_retreat: str | None = None
    my_retreat: str | None = None
    is_on_the_board: bool = False  # its battles are hex games

    @property
    def movers(self) -> str:
        return ".".join(battle.to_move for battle in self.battles if battle.to_move)


def see(campaign: Campaign, viewer: Viewer) -> Sight:
    """Five queries, and two more when the map is not cached."""
    turn = latest_turn(campaign)
    position = Position(campaign)
    mine = viewer.player.key if viewer.player else None
    island = island_seen_by(position.island(turn.number if turn else 1), mine)
    layout = position.layout(island)
    seats = seats_on(layout, list(position.players.values()))
    sight = Sight(
        chart=position.atlas.chart,
        zone_names=position.atlas.names,
        zone_rules={key: zone.rules for key, zone in position.zones.items() if zone.rules},
        layout=layout,
        seats=seats,
        turn=turn_seen(turn) if turn else None,
        me=seats.get(mine or ""),
        my_models=position.states_of(mine) if mine in seats else [],
        is_on_the_board=bool(campaign.game),
    )
    if turn and turn.phase == Turn.Phase.ORDERS:
        return _with_orders(sight, position, island, turn, mine)
    if turn and turn.phase == Turn.Phase.BATTLES:
        battles = battles_of(turn)
        awaited = sorted({key for battle in battles for key in battle.awaits})
        return replace(sight, battles=battles, awaited=awaited)
    if turn and turn.phase == Turn.Phase.RETREATS:
        return _with_retreats(sight, position, island, turn, mine)
    return sight


def see_own_list(campaign: Campaign, viewer: Viewer) -> Force | None:
    return Position(campaign).force(viewer.player.key) if viewer.player else None


def may_see_lists(viewer: Viewer, player: Player) -> bool:
    is_mine = viewer.user is not None and player.user_id == viewer.user.pk
    return is_mine or (viewer.is_arbiter and player.is_kept_by_arbiter)


def see_lists(campaign: Campaign, viewer: Viewer, player: Player) -> tuple[Force, Force] | None:
    """The detachment and the garrison, for their player or for whoever keeps them for one."""
    if not may_see_lists(viewer, player):
        return None
    position = Position(campaign)
    return position.force(player.key), position.force(player.key, garrison=True)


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
        (key, str(number)): {"state": state, "arm": arm, "leg": leg}
        for key, number, state, arm, leg in rows.values_list(
            "player__key", "number", "state", "arm", "leg"
        )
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


def seats_on(layout: Layout, players: list[Player]) -> dict[str, Seat]:
    owners = list(layout.owners.values())
    seats = []
    for player in players:
        standing = layout.players.get(player.key)
        seats.append(
            Seat(
                key=player.key,
                name=player.name,
                faction=player.faction,
                colour=player.colour,
                is_bot=player.is_bot,
                has_account=player.user_id is not None,
                has_won=player.has_won,
                has_left=player.has_left,
                is_vacant=player.is_vacant,
                is_covered=player.is_covered,
                standing=standing,
                zones=owners.count(player.key),
                holds_hq=standing is not None and layout.owners.get(standing.hq) == player.key,
            )
        )
    seats.sort(key=lambda s: (s.is_out, -s.standing.points if s.standing else 0, not s.has_won))
    return {seat.key: seat for seat in seats}


def _seed_is_spent(turn: Turn) -> bool:
    """An abandoned turn's seed is used again, until its replay is over."""
    if turn.is_live:
        return turn.phase == Turn.Phase.DONE
    over = Turn.objects.filter(campaign=turn.campaign_id, is_live=True, phase=Turn.Phase.DONE)
    return over.filter(seed=turn.seed).exists()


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
        seed=turn.seed if _seed_is_spent(turn) else None,
        announced=turn.event_calls,
    )


def battles_of(turn: Turn) -> list[BattleSeen]:
    rows = Side.objects.filter(battle__contest__turn=turn)
    rows = rows.select_related("battle__contest", "battle__meeting")
    rows = rows.annotate(table_id=F("battle__table"), to_move=side_to_move())
    sides = rows.defer("detachment", "garrison").order_by("battle_id", "pk")
    battles = []
    for battle, group in groupby(sides, key=lambda side: side.battle):
        present = list(group)
        outcome = battle.outcome if battle.is_settled else None
        battles.append(
            BattleSeen(
                id=battle.pk,
                zone=battle.contest.value.zone,
                state=battle.state,
                sides=[side.key for side in present],
                awaits=[side.key for side in present if holds_up(battle, side, side.to_move)],
                winner=outcome.winner if outcome else None,
                stands_at=battle.stands_at,
                is_event=battle.contest.is_event,
                scenario=battle.contest.scenario,
                has_table=present[0].table_id is not None,
                has_date=hasattr(battle, "meeting") and battle.meeting.is_agreed(present),
                to_move=present[0].to_move,
            )
        )
    return battles


def _with_orders(
    sight: Sight, position: Position, island: Island, turn: Turn, mine: str | None
) -> Sight:
    stored = orders_of(position, turn)
    given = {key: order.value for key, order in stored.items() if not order.is_missed}
    choices = []
    if mine is not None and may_order(island, turn, stored, mine):
        choices = [Choice(o, forecast(island, mine, o)) for o in legal_orders(island, mine)]
    return replace(
        sight,
        awaited=to_order_now(island, turn, stored),
        ordered=frozenset(given),
        open_orders=given if turn.open_orders else {},
        my_order=given.get(mine or ""),
        choices=choices,
    )


def _with_retreats(
    sight: Sight, position: Position, island: Island, turn: Turn, mine: str | None
) -> Sight:
    chosen = {position.keys[row.player_id]: row.zone for row in turn.retreats.order_by("pk")}
    sight = replace(sight, awaited=[key for key, zone in chosen.items() if not zone])
    if mine not in chosen:
        return sight
    return replace(
        sight,
        my_retreats=retreat_options(island).get(mine, []),
        my_default_retreat=default_retreat(island, island.players[mine]),
        my_retreat=chosen[mine] or None,
    )
