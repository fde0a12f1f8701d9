"""From what a viewer may see to what is drawn on the map."""

from collections.abc import Iterable, Mapping, Sequence

from campaign.drawing.scene import Arrow, MapScene, MapSide
from campaign.reports.wording import ToldEvent
from campaign.state.progress import BattleSeen
from campaign.state.snapshots import Layout
from campaign.visibility.sight import CampaignSight, SeenSeat


def position_of(
    layout: Layout,
    seats: Mapping[str, SeenSeat],
    battles: Sequence[BattleSeen],
    lines: Iterable[ToldEvent],
) -> MapScene:
    """The moves among `lines` become arrows."""
    sides = {
        key: MapSide(seat.name, seat.colour, here.hq, here.at, here.route, here.broken_at)
        for key, seat in sorted(seats.items())
        if (here := seat.standing)
    }
    moves = [
        Arrow(line.data["player"], line.data["origin"], line.data["zone"], line.kind == "retreat")
        for line in lines
        if line.kind in ("scout", "fall_back", "retreat")
    ]
    contested = [battle.zone for battle in battles if battle.zone and not battle.is_event]
    prizes = [battle.zone for battle in battles if battle.is_event]
    return MapScene(sides, layout.owners, layout.fortified, contested, moves, prizes=prizes)


def present_position(sight: CampaignSight, news: list[ToldEvent]) -> MapScene:
    if sight.turn is None:
        return MapScene(starts=sight.chart.starts)
    unsettled = [battle for battle in sight.battles if battle.state != "settled"]
    moved = news if sight.turn.phase == "battles" else []
    position = position_of(sight.layout, sight.seats, unsettled, moved)
    mine = sight.me.key if sight.me else None
    orders = {**sight.open_orders, **sight.team_orders}
    if mine and sight.my_order:
        orders[mine] = sight.my_order
    bound_for = {key: order.zone for key, order in orders.items() if order.verb != "fortify"}
    if mine and sight.my_retreat:
        bound_for[mine] = sight.my_retreat
    pending = [
        Arrow(key, origin, zone, dashed=True)
        for key, zone in bound_for.items()
        if zone and (origin := position.sides[key].at)
    ]
    frontier = [c.order.zone for c in sight.choices if c.order.verb == "scout" and c.order.zone]
    return position._replace(
        moves=[*position.moves, *pending],
        prizes=[*position.prizes, *(called.zone for called in sight.turn.announced)],
        me=mine,
        open_to_me=frontier or sight.my_retreats,
        ordered=sight.my_order.zone if sight.my_order else sight.my_retreat,
    )
