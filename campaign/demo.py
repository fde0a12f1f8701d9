"""A campaign to look round on a first start: one player, six bots, a few turns in."""

from random import Random

from django.db import transaction

from campaign.armies import detachments
from campaign.maps.pierria import pierria
from campaign.models import Campaign, Turn
from campaign.people import seats
from campaign.setup import creation
from campaign.state.locking import latest_turn
from campaign.state.position import Position
from campaign.turns import advancing, bots, deadlines, orders
from rulesets.island.bots import bot_order
from rulesets.island.state import FACTIONS
from supplyline.accounts.models import User

# Mail to ".invalid" goes to the inbox in the app, and nowhere else.
PLAYER = "player@demo.invalid"
ARBITER = "arbiter@demo.invalid"
BOTS = ("Anvil", "Brass", "Cinder", "Echo", "Flint", "Gale")  # a counter shows its initial
TURNS_PLAYED = 3


@transaction.atomic
def create_demo() -> Campaign:
    arbiter = User.objects.create_superuser(ARBITER, name="Demo arbiter")
    user = User.objects.create_user(PLAYER, name="Demo player")
    campaign = creation.create(
        name="The Grey Cells of Pierria",
        chart=pierria(),
        by=arbiter,
        description="A demo against six bots. Nothing here is precious: try everything.",
        pace=Campaign.Pace.WEEKLY,
    )
    *rivals, faction = FACTIONS
    player = seats.seat(campaign, name=user.name, faction=faction, user=user)
    for name, rival in zip(BOTS, rivals, strict=True):
        seats.seat(campaign, name=name, faction=rival, user=None, is_bot=True)
    detachments.fill_empty_lists(campaign, player)
    creation.start(campaign_id=campaign.pk, by=arbiter)
    campaign.refresh_from_db()

    rng = Random()
    while (turn := latest_turn(campaign)) and turn.phase != Turn.Phase.DONE:
        bots.give_orders(campaign.pk)
        if turn.number > TURNS_PLAYED:
            break
        if turn.phase != Turn.Phase.ORDERS:
            deadlines.resolve_now(
                campaign_id=campaign.pk, turn_id=turn.pk, phase=turn.phase, by=arbiter
            )
        elif player.key in turn.initiative:
            order = bot_order(Position(campaign).island(turn.number), player.key, rng)
            orders.submit(
                campaign_id=campaign.pk,
                player_key=player.key,
                turn_id=turn.pk,
                order=order,
                by=user,
            )
        advancing.advance(campaign_id=campaign.pk)
    return campaign
