"""The island at one moment, as anyone may see it: what the replay and the pictures draw."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Literal

from battles.forces import Value
from campaign.drawing.scene import Arrow, MapScene, MapSide
from campaign.models import Campaign, Event, Turn
from campaign.reports.teams import team_looks
from campaign.state.position import Position as Rows
from campaign.state.snapshots import Layout

Moment = Literal["landing", "orders", "battles", "retreats", "done"]


class Scene(Value):
    """Letters keep one, since a turn may have gone on by the time they are sent. It has no name."""

    campaign_id: int
    number: int
    moment: Moment
    layout: Layout
    moves: tuple[Arrow, ...] = ()
    battles: tuple[str, ...] = ()
    prizes: tuple[str, ...] = ()
    is_live: bool = True

    def position(self, seats: Mapping[str, tuple[str, int]]) -> MapScene:
        """`seats` gives each key's name and colour."""
        sides = {
            key: MapSide(*seats[key], here.hq, here.at, here.route, here.broken_at)
            for key, here in sorted(self.layout.players.items())
        }
        moves = [move for move in self.moves if move.side in sides]
        owners, works = self.layout.owners, self.layout.fortified
        return MapScene(sides, owners, works, self.battles, moves, prizes=self.prizes)


def scene_from(turn: Turn, layout: Layout, events: Sequence[Event]) -> Scene:
    return Scene(
        campaign_id=turn.campaign_id,
        number=turn.number,
        moment=turn.phase,
        layout=layout,
        moves=tuple(
            Arrow(e.data["player"], e.data["origin"], e.data["zone"], e.kind == "retreat")
            for e in events
            if e.kind in ("scout", "fall_back", "retreat")
        ),
        battles=_zones(events, "contested"),
        prizes=_zones(events, "event_opened"),
        is_live=turn.is_live,
    )


def scene_of(campaign: Campaign, turn: Turn, events: Sequence[Event]) -> Scene:
    return scene_from(turn, layout_of(campaign, turn), events)


def landing(first: Turn) -> Scene:
    layout = Layout.model_validate(_stored(first, "opening"))
    return Scene(campaign_id=first.campaign_id, number=0, moment="landing", layout=layout)


def layout_of(campaign: Campaign, turn: Turn) -> Layout:
    """As the turn closed or, for the turn in play, as things stand."""
    if closing := _stored(turn, "closing"):
        return Layout.model_validate(closing)
    rows = Rows(campaign)
    return rows.layout(rows.island(turn.number))


def liveries(campaign: Campaign) -> dict[str, tuple[str, int]]:
    """Every seat's name and colour, those who have left included, and then every team's."""
    seats = campaign.players.order_by("pk").values_list("key", "name", "colour")
    return {key: (name, colour) for key, name, colour in (*seats, *team_looks(campaign).values())}


def _stored(turn: Turn, snapshot: str) -> object:
    # The rest of a snapshot is every player's lists, which stay in the database.
    return Turn.objects.values_list(f"{snapshot}__layout", flat=True).get(pk=turn.pk)


def _zones(events: Iterable[Event], kind: str) -> tuple[str, ...]:
    return tuple(event.data["zone"] for event in events if event.kind == kind)
