"""Who holds which place. It is the sum of the deeds so far, and each is judged as it is applied.

So when a result is undone the deeds are applied afresh, and whatever rested on it lapses.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple, Protocol, Self

from rulesets.island.state import PlayerKey

PlaceKey = str
Holder = str  # a player's key or, where there are teams, a team's


class Stake(NamedTuple):
    """What a game is fought for, on the terms of its own round."""

    place: PlaceKey  # empty if there was nothing to fight for
    attacker: PlayerKey
    holders: dict[PlayerKey, Holder]  # of each side
    needs: int = 1  # wins that take it
    near: tuple[PlaceKey, ...] | None = None  # a claimant must hold one of these


class Track(NamedTuple):
    claimant: Holder
    steps: int


class Holdings(NamedTuple):
    owners: Mapping[PlaceKey, Holder]
    buildings: Mapping[PlaceKey, str]
    tracks: Mapping[PlaceKey, Track]


class StakedGame(Protocol):
    """As much of a game as a deed needs."""

    @property
    def stake(self) -> Stake | None: ...

    @property
    def victors(self) -> tuple[PlayerKey, ...]: ...

    @property
    def is_friendly(self) -> bool: ...


@dataclass
class Realm:
    owners: dict[PlaceKey, Holder] = field(default_factory=dict)
    buildings: dict[PlaceKey, str] = field(default_factory=dict)
    tracks: dict[PlaceKey, Track] = field(default_factory=dict)
    homes: dict[PlayerKey, PlaceKey] = field(default_factory=dict)
    protected: set[PlaceKey] = field(default_factory=set)
    # Reach in games is judged on these, so that it cannot matter who reports first.
    footing: dict[PlaceKey, Holder] = field(default_factory=dict)
    recent: set[str] = field(default_factory=set)  # games counted since the last close
    lapsed: set[str] = field(default_factory=set)  # causes of purchases that no longer stand
    closes: dict[int, Holdings] = field(default_factory=dict)  # by round; 0 is the start

    def copy(self) -> Self:
        return type(self)(*[part.copy() for part in vars(self).values()])

    @property
    def holdings(self) -> Holdings:
        return Holdings(dict(self.owners), dict(self.buildings), dict(self.tracks))

    def places_of(self, holder: Holder) -> list[PlaceKey]:
        return [place for place, owner in self.owners.items() if owner == holder]

    def hand_over(self, place: PlaceKey, holder: Holder) -> None:
        self.tracks.pop(place, None)
        _put(self.owners, place, holder)


def is_in_reach(
    owners: Mapping[PlaceKey, Holder], holder: Holder, near: tuple[PlaceKey, ...] | None
) -> bool:
    """Whoever holds nothing may claim anywhere, so that nobody is ever out."""
    if near is None or any(owners.get(place) == holder for place in near):
        return True
    return holder not in owners.values()


Games = Mapping[str, StakedGame]


class Deal(NamedTuple):
    places: Mapping[PlaceKey, Holder]
    homes: Mapping[PlayerKey, PlaceKey]
    is_protected: bool

    def apply(self, realm: Realm, cause: str, games: Games) -> None:
        for place, holder in self.places.items():
            Gift(place, holder).apply(realm, cause, games)
        realm.homes |= self.homes
        if self.is_protected:
            realm.protected |= set(self.homes.values())
        realm.closes.setdefault(0, realm.holdings)


class Gift(NamedTuple):
    place: PlaceKey
    holder: Holder  # empty to make it free

    def apply(self, realm: Realm, cause: str, games: Games) -> None:
        if realm.owners.get(self.place) != self.holder:
            realm.protected.discard(self.place)
        realm.hand_over(self.place, self.holder)
        _put(realm.footing, self.place, self.holder)


class Works(NamedTuple):
    """A ruling on what stands in a place."""

    place: PlaceKey
    building: str  # empty to clear it

    def apply(self, realm: Realm, cause: str, games: Games) -> None:
        _put(realm.buildings, self.place, self.building)


class Departure(NamedTuple):
    holder: Holder

    def apply(self, realm: Realm, cause: str, games: Games) -> None:
        for place in realm.places_of(self.holder):
            Gift(place, "").apply(realm, cause, games)
        realm.tracks = {p: t for p, t in realm.tracks.items() if t.claimant != self.holder}


class Fight(NamedTuple):
    """Its cause is the game's key. It goes by the result as that now stands."""

    def apply(self, realm: Realm, cause: str, games: Games) -> None:
        realm.recent.add(cause)
        game = games.get(cause)
        if not (game and game.victors and game.stake) or game.is_friendly:
            return
        place, _attacker, holders, needs, near = game.stake
        winner, owner = holders[game.victors[0]], realm.owners.get(place)
        # A corrected result may have given it to someone who was not at this table.
        if not place or place in realm.protected or owner not in (None, *holders.values()):
            return
        claimant, steps = realm.tracks.get(place) or (winner, 0)
        if claimant != winner:
            steps -= 1
        elif owner != winner and is_in_reach(realm.footing, winner, near):
            steps += 1
        if claimant == winner and steps >= needs:
            realm.hand_over(place, winner)
        elif steps:
            realm.tracks[place] = Track(claimant, steps)
        else:
            realm.tracks.pop(place, None)


class Sale(NamedTuple):
    place: PlaceKey
    holder: Holder
    former: Holder = ""
    building: str = ""
    win: tuple[str, PlayerKey] | None = None  # the game, and its winner, that let them take it
    near: tuple[PlaceKey, ...] | None = None

    def apply(self, realm: Realm, cause: str, games: Games) -> None:
        if not self._stands(realm, games):
            realm.lapsed.add(cause)
        elif self.building:
            realm.buildings[self.place] = self.building
        else:
            realm.hand_over(self.place, self.holder)

    def _stands(self, realm: Realm, games: Games) -> bool:
        owner = realm.owners.get(self.place, "")
        if self.building:
            return owner == self.holder and self.place not in realm.buildings
        if self.win and not (self.win[0] in games and self.win[1] in games[self.win[0]].victors):
            return False
        return owner == self.former and is_in_reach(realm.owners, self.holder, self.near)


class Close(NamedTuple):
    round: int

    def apply(self, realm: Realm, cause: str, games: Games) -> None:
        realm.closes[self.round] = realm.holdings
        realm.footing, realm.recent = dict(realm.owners), set()


Deed = Deal | Gift | Works | Departure | Fight | Sale | Close


def realm_of(deeds: Mapping[str, Deed], games: Games) -> Realm:
    realm = Realm()
    for cause, deed in deeds.items():
        deed.apply(realm, cause, games)
    return realm


def _put(by_place: dict[PlaceKey, str], place: PlaceKey, value: str) -> None:
    if value:
        by_place[place] = value
    else:
        by_place.pop(place, None)
