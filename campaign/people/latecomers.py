"""Putting a late joiner on the island, or giving them a home among the cards."""

from django.utils.translation import gettext as _

from campaign.models import Campaign, Headquarters, Player, Turn
from campaign.notifications import seat_notices, turn_notices
from campaign.state import snapshots
from campaign.state.land import add_homes
from campaign.state.locking import call_worker, latest_turn, log
from campaign.state.position import Position
from campaign.state.waiting import to_order_now
from rulesets.events import Event, event
from rulesets.island import state
from rulesets.island.comings import free_zones
from rulesets.systems.stakes import at_stake
from supplyline.refusal import Refused


def land_latecomers(
    position: Position, island: state.Island, open_turn: Turn | None = None
) -> tuple[state.Island, list[Event]]:
    """Lands each seat of `position` that `island.players` lacks, and mails its player.

    Call it under the campaign's lock. The caller saves `position` and records the events.
    A seat that has landed before keeps its HQ if that zone is free, and its models are fit again.
    A seat that has left, or finds no free zone, stays off the island.
    """
    late = [row for key, row in position.players.items() if key not in island.players]
    if not late:
        return island, []
    wishes = {row.key: _strike_camp(position, row) or row.landing_zone for row in late}
    events = []
    for row in sorted(late, key=lambda row: not wishes[row.key]):
        free = free_zones(island, position.atlas.chart.starts, row.team)
        if row.has_left or not free:
            continue
        zone = wishes[row.key] if wishes[row.key] in free else free[0]
        row.headquarters = Headquarters.objects.create(player=row, zone=position.zones[zone])
        models = {f.key: state.FIT for f in position.fighters[row.key] if not f.in_garrison}
        island = island._replace(
            players={**island.players, row.key: state.Player(row.key, zone, zone, models)},
            owners={**island.owners, zone: row.key},
        )
        events.append(event("landed_late", player=row.key, zone=zone))
        seat_notices.landed(position.campaign, row, position.atlas.names[zone], open_turn)
    position.adopt(island)
    return island, events


def zones_on_offer(position: Position, team: str = "") -> list[str]:
    """Best first. Empty if those who already wait to land need all that are free."""
    if not position.campaign.system.orders:
        return []
    island = position.island()
    waiting = [p for k, p in position.players.items() if k not in island.players and not p.has_left]
    free = free_zones(island, position.atlas.chart.starts, team)
    promised = {player.landing_zone for player in waiting}
    return [zone for zone in free if zone not in promised] if len(free) > len(waiting) else []


def reserve(campaign: Campaign, zone: str = "", team: str = "") -> str:
    """The zone that a latecomer will land in, unless someone takes it first."""
    if not campaign.system.orders:
        return ""
    free = zones_on_offer(Position(campaign), team)
    if not free:
        raise Refused(
            _("No zone is free to land in. A new player can still take over another's seat.")
        )
    if zone and zone not in free:
        raise Refused(_("A player can land only in an empty zone that is no HQ, nor the centre."))
    return zone or free[0]


def land_if_ordering(campaign: Campaign) -> None:
    """In any later phase the next turn lands them. Here they go last, so no open order moves."""
    turn = latest_turn(campaign)
    if turn and campaign.system.places and not campaign.system.teams:
        _make_homes(campaign, turn)
    if turn and not campaign.system.orders:
        call_worker(turn)  # it enrols them, and pairs them if someone else has no game
    if turn is None or turn.phase != Turn.Phase.ORDERS:
        return
    position = Position(campaign)
    island, events = land_latecomers(position, position.island(turn.number), turn)
    position.save()
    now = snapshots.keep(campaign.pk, position.snapshot(island))
    keys = [data["player"] for _kind, data in events]
    for kind, data in events:
        key = data["player"]
        turn.initiative.append(key)
        turn.opening["layout"]["owners"][data["zone"]] = key
        turn.opening["layout"]["players"][key] = now["layout"]["players"][key]
        turn.opening["lists"][key] = now["lists"][key]
        log(campaign, kind, **data)
    turn.save(update_fields=["initiative", "opening"])
    awaited = to_order_now(island, turn, set(turn.orders.values_list("player__key", flat=True)))
    turn_notices.turn_open(position, turn, [key for key in keys if key in awaited])
    call_worker(turn)


def _make_homes(campaign: Campaign, turn: Turn) -> None:
    """Or a latecomer could be dealt the best place that is left, and keep it for good."""
    state = Position(campaign).state(turn)
    taken = state.book.realm.owners.keys() | at_stake(campaign.system, state)
    free = [key for key in state.land.places if key not in taken] if state.land else []
    add_homes(campaign, len(set(state.still_in()) - state.book.dealt), free)


def _strike_camp(position: Position, row: Player) -> str:
    """Takes away what is left of an earlier landing, and gives its zone."""
    if not hasattr(row, "headquarters"):
        return ""
    zone = next(key for key, z in position.zones.items() if z.pk == row.headquarters.zone_id)
    row.headquarters.delete()
    Player.headquarters.related.set_cached_value(row, None)
    position.change(row, bonus=0)
    position.change(row.detachment, zone_id=None, has_fought=False)
    position.change(row.supply_line, is_supplied=True, route=[], broken_at="")
    return zone
