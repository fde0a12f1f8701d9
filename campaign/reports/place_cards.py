"""Each place as it is read: on its card, in its panel, on a battle's page and in the API."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from django.utils.translation import gettext as _

from battles.core.model_words import own_words
from campaign.models import Player
from campaign.reports.place_words import holder_names, place_name, yields_words
from campaign.state.colours import HUES
from campaign.state.position import Position
from campaign.visibility.sight import SeenSeat
from rulesets.systems.book import Game
from rulesets.systems.realm import Holdings, Stake
from rulesets.systems.stakes import at_stake
from rulesets.systems.state import State
from rulesets.systems.system import System
from supplyline.mail.messages import Section
from supplyline.phrases import listed


class Owner(NamedTuple):
    """A player or a team."""

    key: str
    name: str
    colour: int


class PlaceCard(NamedTuple):
    key: str
    name: str
    kind: str  # empty if the name says it
    value: int  # with its building's
    yields: str
    boon: str
    owner: Owner | None
    building: str
    is_protected: bool
    claimant: Owner | None
    steps: int  # of the claimant's influence
    rivals: str  # between whom it is at stake

    @property
    def terms(self) -> str:
        parts = [self.kind, self.building, _("worth %(value)s") % {"value": self.value}]
        parts.append(self.yields and _("each round: %(gains)s") % {"gains": self.yields})
        return " · ".join(filter(None, parts))


@dataclass
class PlaceCards:
    """No query. All may see what it tells."""

    system: System
    state: State
    names: Mapping[str, str]
    seats: Mapping[str, Player | SeenSeat]

    def __post_init__(self) -> None:
        assert self.state.land is not None
        self.land, self.realm = self.state.land, self.state.book.realm

    @cached_property
    def owners(self) -> dict[str, Owner]:
        names = holder_names(self.system, {key: seat.name for key, seat in self.seats.items()})
        colours = {key: seat.colour for key, seat in self.seats.items()}
        for key, entrant in self.state.seats.items():
            if entrant.team:  # as on the map: its members' hue, in the first pattern
                colours[entrant.team] = colours[key] % HUES
        return {key: Owner(key, name, colours.get(key, 0)) for key, name in names.items()}

    def __iter__(self) -> Iterator[PlaceCard]:
        return map(self.card, self.land.places)

    def name(self, key: str) -> str:
        return place_name(self.names[key])

    def card(self, key: str) -> PlaceCard:
        land, realm, name = self.land, self.realm, self.name(key)
        kind, building = own_words(land.places[key].kind), realm.buildings.get(key, "")
        yields = [land.yields(key), *([land.yields(key, building)] if building else [])]
        claimant, steps = realm.tracks.get(key, ("", 0))
        return PlaceCard(
            key=key,
            name=name,
            kind="" if name.casefold().startswith(kind.casefold()) else kind,
            value=land.worth(key, building),
            yields=" + ".join(yields_words(each) for each in yields if each),
            boon=own_words(land.terms[key].boon),
            owner=self.owners.get(realm.owners.get(key, "")),
            building=own_words(building),
            is_protected=key in realm.protected,
            claimant=self.owners.get(claimant),
            steps=steps,
            rivals=listed(self.seats[side].name for side in self._at_stake.get(key, ())),
        )

    def describe(self, key: str) -> list[str]:
        """What someone must know before they fight for it."""
        card = self.card(key)
        held = _("Held by %(player)s") % {"player": card.owner.name} if card.owner else _("Free")
        return [f"{held} · {card.terms}", *filter(None, [card.boon, self.influence(card)])]

    def influence(self, card: PlaceCard) -> str:
        if not (card.claimant and self.system.places):
            return ""
        words = {"holder": card.claimant.name, "steps": card.steps}
        return _("Influence: %(steps)d of %(needs)d, for %(holder)s.") % (
            words | {"needs": self.system.places.needs}
        )

    def briefing(self, game: Game) -> list[Section]:
        """The stake and each side's boons. A game that is over shows them as its round began."""
        is_open, realm = game.status == "open", self.realm
        held = realm.holdings if is_open else realm.closes.get(game.round - 1, realm.holdings)
        sections = [self._stake(game, game.stake)] if game.stake and game.stake.place else []
        for holder in dict.fromkeys(map(self.state.holder, game.sides)):
            title = _("Boons of %(holder)s") % {"holder": self.owners[holder].name}
            sections.append(Section(title, self._boons(holder, held)))
        return [section for section in sections if section.lines]

    def _stake(self, game: Game, stake: Stake) -> Section:
        lines = self.describe(stake.place)
        if game.is_friendly:
            lines.append(_("This game was a friendly, so the place was not at stake."))
        elif game.status == "open":
            lines.append(_("%(player)s attacks.") % {"player": self.seats[stake.attacker].name})
        return Section(_("At stake: %(place)s") % {"place": self.name(stake.place)}, lines)

    def _boons(self, holder: str, held: Holdings) -> list[str]:
        """Places of one kind share a line."""
        sources: dict[str, list[str]] = {}
        for key, terms in self.land.terms.items():
            if terms.boon and held.owners.get(key) == holder:
                sources.setdefault(terms.boon, []).append(key)
        return [
            _("%(label)s: %(value)s") % {"label": self._sources(keys), "value": own_words(boon)}
            for boon, keys in sources.items()
        ]

    def _sources(self, keys: list[str]) -> str:
        kinds = Counter(self.land.places[key].kind for key in keys)
        if "" in kinds or not (keys[1:] or self.system.has_map):
            return listed(map(self.name, keys))
        return listed(f"{own_words(kind)} ×{count}" for kind, count in kinds.items())

    @cached_property
    def _at_stake(self) -> dict[str, tuple[str, ...]]:
        return still_at_stake(self.system, self.state)


def still_at_stake(system: System, state: State) -> dict[str, tuple[str, ...]]:
    """Without those that this round's results have settled."""
    if state.stage == "done":
        return {}
    book = state.book
    games = book.games.values()
    open_for = {game.stake.place for game in games if game.stake and game.status == "open"}
    over = {g.stake.place for g in book.games_in(state.round) if g.stake} - open_for
    over |= {g.stake.place for g in games if g.stake and g.key in book.realm.recent} - open_for
    return {key: sides for key, sides in at_stake(system, state).items() if key not in over}


def cards_at(position: Position, state: State) -> PlaceCards | None:
    system, names = position.campaign.system, position.atlas.names
    return PlaceCards(system, state, names, position.players) if state.land else None
