"""A campaign's places, the stakes that I may name, and my secret purchases."""

from typing import Any

from django.db import transaction
from django.http import HttpRequest
from ninja import Field, Router, Schema, Status

from campaign.api.campaigns import Json, admitted, my_seat
from campaign.api.errors import FAILURES
from campaign.api.rounds import DONE
from campaign.api.schemas import Input, Key, Note
from campaign.games import purchasing, staking
from campaign.visibility.sight import see
from campaign.web.places.sections import cards_seen, offers_to
from rulesets.systems.purchases import MOST_LISTED
from rulesets.systems.state import Purchase

router = Router(tags=["places"])


class Place(Schema):
    key: str
    name: str
    kind: str
    value: int = Field(description="With its building's")
    yields: dict[str, int | str] = Field(description="By counter, without its building's")
    boon: str
    holder: str | None = Field(description="A player's key, or a team's")
    building: str | None
    is_protected: bool
    claimant: str | None
    influence: int = Field(description="The claimant's steps")
    borders: list[str]


class Wish(Input):
    place: Key
    building: Note = Field("", description="Empty to buy the place itself")


class Places(Schema):
    places: list[Place]
    challenges: dict[str, list[str]] = Field(description="By rival, what I may challenge for")
    attacks: dict[str, list[str]] = Field(description="By game, what I may name as its stake")
    purchases: list[Wish] = Field(description="My secret list, the most wanted first")
    is_ready: bool = Field(description="The round does not wait for my list")


class StakeNamed(Input):
    turn_id: int
    game: Key
    place: Key


class PurchasesListed(Input):
    turn_id: int
    purchases: list[Wish] = Field(max_length=MOST_LISTED)
    is_ready: bool = True


@router.get("/{int:campaign_id}/places", response={200: Places, **FAILURES})
def the_places(request: HttpRequest, campaign_id: int) -> Json:
    campaign, viewer = admitted(request, campaign_id)
    sight = see(campaign, viewer)
    cards, offers = cards_seen(campaign, sight), offers_to(campaign, sight, sight.me)
    listed = offers.listed if offers else None
    challenges: dict[str, list[str]] = {}
    for group in offers.challenges if offers else ():
        for rival in group.rivals:
            challenges.setdefault(rival.key, []).extend(card.key for card in group.cards)
    places: list[dict[str, Any]] = (
        [
            {
                **card._asdict(),
                "kind": cards.land.places[card.key].kind,
                "yields": cards.land.yields(card.key),
                "holder": card.owner and card.owner.key,
                "building": cards.realm.buildings.get(card.key),
                "claimant": card.claimant and card.claimant.key,
                "influence": card.steps,
                "borders": cards.land.geography.neighbours.get(card.key, ()),
            }
            for card in cards
        ]
        if cards
        else []
    )
    return {
        "places": places,
        "challenges": challenges,
        "attacks": {attack.game.key: attack.places for attack in offers.attacks} if offers else {},
        "purchases": [each._asdict() for each in listed.wanted] if listed else [],
        "is_ready": bool(listed and listed.is_ready),
    }


@router.post("/{int:campaign_id}/stake", response=DONE)
def name_a_stake(request: HttpRequest, campaign_id: int, body: StakeNamed) -> Status[None]:
    staking.name_stake(**body.model_dump(), **my_seat(request, campaign_id))
    return Status(204, None)


@router.post("/{int:campaign_id}/purchases", response=DONE)
def list_purchases(request: HttpRequest, campaign_id: int, body: PurchasesListed) -> Status[None]:
    """It replaces my list for this round."""
    seat = {"turn_id": body.turn_id, **my_seat(request, campaign_id)}
    with transaction.atomic():
        wanted = [Purchase(each.place, each.building) for each in body.purchases]
        purchasing.replace_list(wanted=wanted, **seat)
        purchasing.set_ready(is_ready=body.is_ready, **seat)
    return Status(204, None)
