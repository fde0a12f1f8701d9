"""What stands on the map, as plain values. Zones and sides are named by their keys."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple


class MapSide(NamedTuple):
    name: str
    colour: int
    hq: str | None = None
    at: str | None = None
    supply_route: Sequence[str] = ()  # from the detachment to the HQ
    broken_at: str | None = None  # the first zone on that route that lets nothing through


class Arrow(NamedTuple):
    side: str
    origin: str
    zone: str
    dashed: bool = False  # an order not yet carried out, or a retreat


class ZoneTag(NamedTuple):
    """A few characters on a coloured plate, such as a start zone's share of wins."""

    text: str
    colour: str


class MapRealm(NamedTuple):
    """What a system with places adds. Its owners and claimants are players or teams."""

    buildings: Mapping[str, str] = {}
    tracks: Mapping[str, tuple[str, int]] = {}  # the claimant, and their steps of influence
    needs: int = 1
    homes: Mapping[str, str] = {}  # by player
    has_teams: bool = False
    former: Mapping[str, str] = {}  # who held those that changed hands in the round, if anyone


class MapScene(NamedTuple):
    sides: Mapping[str, MapSide] = {}
    owners: Mapping[str, str] = {}
    fortified: Collection[str] = ()
    battles: Collection[str] = ()
    moves: Sequence[Arrow] = ()
    starts: Sequence[str] = ()  # numbered, on a map that is being set up
    me: str | None = None
    open_to_me: Collection[str] = ()
    ordered: str | None = None  # the zone of my pending order
    selected: str | None = None
    prizes: Collection[str] = ()  # of event battles
    tags: Mapping[str, ZoneTag] = {}
    near_misses: Sequence[tuple[str, str]] = ()  # on a map that is being set up
    realm: MapRealm | None = None
