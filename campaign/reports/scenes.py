"""The map at one moment, as anyone may see it: what the replay and the pictures draw."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Literal

from battles.forces import Value
from campaign.drawing.scene import Arrow, MapRealm, MapScene, MapSide
from campaign.models import Campaign, Event, Turn
from campaign.reports.place_cards import still_at_stake
from campaign.reports.teams import team_looks
from campaign.state.position import Position as Rows
from campaign.state.snapshots import Layout
from rulesets.systems.state import State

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
    realm: MapRealm | None = None  # in a system with places
    worth: dict[str, int] = {}  # of each holder's places

    @property
    def points(self) -> dict[str, int]:
        return self.worth or {key: here.points for key, here in self.layout.players.items()}

    def position(self, seats: Mapping[str, tuple[str, int]]) -> MapScene:
        """`seats` gives each key's name and colour."""
        if self.realm:
            sides = {key: MapSide(*seats[key]) for key in sorted(seats)}
            return MapScene(sides, self.layout.owners, battles=self.battles, realm=self.realm)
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


def realm_scene(campaign: Campaign, state: State) -> Scene:
    """A round that is over shows what was fought for in it. Round 0 is the start. No query."""
    system, land, realm = campaign.system, state.land, state.book.realm
    assert system.places and land
    is_over = state.stage == "done"
    fought = (game.stake.place for game in state.book.games_in(state.round) if game.stake)
    staked = filter(None, fought) if is_over else still_at_stake(system, state)
    worth = Counter(dict.fromkeys(map(state.holder, state.still_in()), 0))
    for place, holder in realm.owners.items():
        worth[holder] += land.worth(place, realm.buildings.get(place, ""))
    began = realm.closes.get(state.round - 1) if system.teams else None
    return Scene(
        campaign_id=campaign.pk,
        number=state.round,
        moment="landing" if state.round == 0 else "done" if is_over else "battles",
        layout=Layout(owners=realm.owners, fortified={}, players={}),
        battles=tuple(sorted(staked)),
        worth=worth,
        realm=MapRealm(
            buildings=realm.buildings,
            tracks=realm.tracks,
            needs=system.places.needs,
            homes={
                key: place
                for key, place in realm.homes.items()
                if realm.owners.get(place) == state.holder(key)
            },
            has_teams=bool(system.teams),
            former={
                place: began.owners.get(place, "")
                for place, holder in realm.owners.items()
                if began and began.owners.get(place) != holder
            },
        ),
    )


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
    stored = Turn.objects.values_list(snapshot, flat=True).get(pk=turn.pk)
    return stored and stored["layout"]


def _zones(events: Iterable[Event], kind: str) -> tuple[str, ...]:
    return tuple(event.data["zone"] for event in events if event.kind == kind)
