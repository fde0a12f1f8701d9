"""What one seat can do about places now: challenge for one, name a stake, or list a purchase."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from battles.core.model_words import own_words
from campaign.reports.how_to_play.places import building_gives
from campaign.reports.place_cards import PlaceCard, PlaceCards
from campaign.reports.place_words import hindrance_words, purchase_words
from campaign.visibility.sight import CampaignSight, SeenSeat
from rulesets.systems import challenges, purchases, stakes
from rulesets.systems.book import Game
from rulesets.systems.realm import is_in_reach
from rulesets.systems.state import Purchase
from supplyline.phrases import listed


class StakeGroup(NamedTuple):
    """The places of one holder, or the free ones."""

    label: str
    rivals: list[SeenSeat]  # against whom they can be fought for
    cards: list[PlaceCard]


class Attack(NamedTuple):
    game: Game
    rivals: str
    places: list[str]
    groups: list[StakeGroup]


class Wish(NamedTuple):
    value: str  # as a form sends it
    words: str
    gives: str  # what a building does
    price: int
    hindrance: str  # as things stand
    number: int | None  # on the list


@dataclass
class PlaceOffers:
    cards: PlaceCards
    sight: CampaignSight
    seat: SeenSeat

    def __post_init__(self) -> None:
        self.system, self.state = self.cards.system, self.cards.state
        self.holder = self.state.holder(self.seat.key)
        self.listed = self.sight.purchases.get(self.seat.key)  # None if it is not the viewer's

    @cached_property
    def challenges(self) -> list[StakeGroup]:
        return self.stakes_against(challenges.legal_targets(self.system, self.state, self.seat.key))

    def stakes_against(self, rivals: list[str]) -> list[StakeGroup]:
        legal = stakes.legal_stakes(self.system, self.state, self.seat.key, rivals)
        return self._grouped(legal, rivals) if rivals else []

    @cached_property
    def attacks(self) -> list[Attack]:
        """The games whose stake they may still change."""
        state, found = self.state, []
        for battle in self.sight.battles:
            game = state.book.games.get(battle.game)
            if battle.has_begun or not (game and game.stake and self.seat.key in game.sides):
                continue
            places = stakes.stakes_for(self.system, state, game)
            if state.holder(game.stake.attacker) == self.holder and {*places} - {game.stake.place}:
                rivals = [side for side in game.sides if state.holder(side) != self.holder]
                names = listed(self.sight.seats[side].name for side in rivals)
                found.append(Attack(game, names, places, self._grouped(places, rivals)))
        return found

    @cached_property
    def market(self) -> dict[str, Any] | None:
        if self.listed is None:
            return None
        wishes = [self._wish(each) for each in self.listed.wanted]
        on_sale = [each for each in self._on_sale(self.cards.land.places) if self._is_near(each)]
        return {
            "funds": purchases.funds(self.system, self.state, self.seat.key),
            "currency": own_words(self.system.currency),
            "wishes": wishes,
            "total": sum(wish.price for wish in wishes),
            "more": [self._wish(each) for each in on_sale if each not in self.listed.wanted],
            "is_ready": self.listed.is_ready,
        }

    @property
    def open_to_me(self) -> set[str]:
        """The places that are marked on the map, and among the cards."""
        found = {card.key for group in self.challenges for card in group.cards}
        found.update(*(attack.places for attack in self.attacks))
        for purchase in self._on_sale(self.cards.land.places):
            if not (purchase.building or self._terms(purchase).why):
                found.add(purchase.place)
        return found

    def about(self, card: PlaceCard) -> dict[str, Any]:
        """For that place's panel."""
        groups = [group for group in self.challenges if card in group.cards]
        offered = {
            "rivals": groups[0].rivals if groups else [],
            "attacks": [
                attack
                for attack in self.attacks
                if card.key in attack.places and card.key != (attack.game.stake or ("",))[0]
            ],
            "wishes": [self._wish(each) for each in self._on_sale([card.key])],
        }
        return offered | {"why_not": "" if any(offered.values()) else self._why_not(card)}

    def _grouped(self, places: Iterable[str], rivals: list[str]) -> list[StakeGroup]:
        groups: dict[str, StakeGroup] = {}
        for card in sorted(map(self.cards.card, places), key=lambda c: (-c.value, c.name)):
            owner = card.owner.key if card.owner else ""
            if owner not in groups:
                against = [key for key in rivals if owner in ("", self.state.holder(key))]
                label = card.owner.name if card.owner else _("Free places")
                groups[owner] = StakeGroup(label, [self.sight.seats[key] for key in against], [])
            groups[owner].cards.append(card)
        return [groups[owner] for owner in sorted(groups)]

    def _on_sale(self, places: Iterable[str]) -> Iterable[Purchase]:
        """A building may be listed for a place that is listed before it."""
        if self.listed is None:
            return
        for place in places:
            is_own = self.cards.realm.owners.get(place) == self.holder
            may_build = is_own or Purchase(place) in self.listed.wanted
            names = [*([] if is_own else [""]), *(self.system.buildings if may_build else ())]
            for purchase in (Purchase(place, name) for name in names):
                if purchases.may_list(self.system, self.state, self.seat.key, purchase):
                    yield purchase

    def _is_near(self, purchase: Purchase, before: int | None = None) -> bool:
        """In reach, once the places that are listed before it are bought."""
        assert self.listed is not None
        bought = [each.place for each in self.listed.wanted[:before] if not each.building]
        if purchase.building:
            owner = self.cards.realm.owners.get(purchase.place)
            return owner == self.holder or purchase.place in bought
        near = stakes.near(self.system, self.state, purchase.place, self.state.round)
        is_next = any(place in bought for place in near or ())
        return is_next or is_in_reach(self.cards.realm.owners, self.holder, near)

    def _terms(self, purchase: Purchase) -> purchases.Quote:
        return purchases.terms_for(self.system, self.state, self.holder, purchase)

    def _wish(self, purchase: Purchase) -> Wish:
        assert self.listed is not None
        wanted = self.listed.wanted
        index = wanted.index(purchase) if purchase in wanted else None
        price, why, _win = self._terms(purchase)
        building = self.system.buildings.get(purchase.building)
        hindrance = hindrance_words(why) if why else ""
        if why in ("reach", "not_owned") and self._is_near(purchase, index):
            hindrance = _("It depends on a purchase higher up your list.")
        return Wish(
            value=" ".join(purchase).strip(),
            words=purchase_words(self.cards.name(purchase.place), purchase.building),
            gives=" · ".join(building_gives(building)) if building else "",
            price=price,
            hindrance=hindrance,
            number=None if index is None else index + 1,
        )

    def _why_not(self, card: PlaceCard) -> str:
        system, state = self.system, self.state
        rules = system.in_round(state.round).places
        if (
            card.is_protected
            or card.rivals
            or not (rules and stakes.has_stakes(system, state.round))
        ):
            return ""
        if card.owner and card.owner.key == self.holder:
            return ""
        if rules.stake == ("free" if card.owner else "rival"):
            if card.owner:
                return _("In this round, only free places are fought for.")
            return _("In this round, only rivals’ places are fought for.")
        if card.key in stakes.at_stake(system, state):
            return _("It has already been at stake in this round.")
        near = stakes.near(system, state, card.key, state.round)
        if not is_in_reach(self.cards.realm.footing, self.holder, near):
            return hindrance_words("reach")
        return _("You have no challenge to make, or stake to name, for it now.")
