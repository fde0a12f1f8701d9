"""The parts of the campaign page that places bring: their cards, and one place's panel."""

from typing import Any

from campaign.models import Campaign
from campaign.reports.place_cards import PlaceCard, PlaceCards
from campaign.visibility.sight import CampaignSight, SeenSeat
from campaign.web.places.land import land_section
from campaign.web.places.offers import PlaceOffers


def cards_seen(campaign: Campaign, sight: CampaignSight) -> PlaceCards | None:
    if not (sight.state and sight.state.land):
        return None
    return PlaceCards(campaign.system, sight.state, sight.zone_names, sight.seats)


def offers_to(
    campaign: Campaign, sight: CampaignSight, seat: SeenSeat | None
) -> PlaceOffers | None:
    cards = cards_seen(campaign, sight)
    if not (cards and seat) or seat.is_out or campaign.status == Campaign.Status.OVER:
        return None
    return PlaceOffers(cards, sight, seat)


def place_sections(
    campaign: Campaign, sight: CampaignSight, offers: PlaceOffers | None, key: str
) -> dict[str, Any]:
    """`key` is of the place whose panel is open, if any is."""
    cards = offers.cards if offers else cards_seen(campaign, sight)
    open_to_me = offers.open_to_me if offers else set()
    land = land_section(campaign, sight, open_to_me, key)
    if cards is None:
        return land
    mine = cards.state.holder(sight.me.key) if sight.me else None

    def order(card: PlaceCard) -> tuple[Any, ...]:
        owner = card.owner
        group = (owner.key != mine, owner.name) if owner else (True, "")
        return *group, not card.is_protected, -card.value, card.name

    return {
        "cards": [] if campaign.system.has_map else sorted(cards, key=order),
        **land,
        "open_to_me": open_to_me,
        "holder": mine,
        "place": panel_of(campaign, sight, offers, key),
    }


def panel_of(
    campaign: Campaign, sight: CampaignSight, offers: PlaceOffers | None, key: str
) -> dict[str, Any] | None:
    cards = offers.cards if offers else cards_seen(campaign, sight)
    if cards is None or key not in cards.land.places:
        return None
    card, games = cards.card(key), cards.state.book.games
    staked = {game.key for game in games.values() if game.stake and game.stake.place == key}
    neighbours = cards.land.geography.neighbours.get(key, ())
    return {
        "card": card,
        "influence": cards.influence(card),
        "rules": sight.zone_rules.get(key, ""),
        "battles": [b for b in sight.battles if b.game in staked and b.state != "settled"],
        "neighbours": sorted((cards.name(other), other) for other in neighbours),
        "offered": offers.about(card) if offers else {},
    }
