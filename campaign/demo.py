"""Campaigns to look round on a first start: one player against bots, a few rounds in."""

from random import Random
from typing import Any

from dateutil.relativedelta import TH, relativedelta
from django.db import transaction
from django.utils import timezone

from battles.models import Battle
from battles.outcome import Outcome
from battles.results import reporting
from campaign.armies import detachments
from campaign.maps.pierria import pierria
from campaign.models import Campaign, Turn
from campaign.people import seats
from campaign.setup import creation, options
from campaign.state.locking import latest_turn
from campaign.state.position import Position
from campaign.turns import advancing, bots, deadlines, orders
from rulesets.island.bots import bot_order
from rulesets.island.state import FACTIONS
from rulesets.systems.files import preset
from supplyline.accounts.models import User

# Mail to ".invalid" goes to the inbox in the app, and nowhere else.
PLAYER = "player@demo.invalid"
ARBITER = "arbiter@demo.invalid"
BOTS = ("Anvil", "Brass", "Cinder", "Echo", "Flint", "Gale")  # a counter shows its initial
ARMIES = ("Dwarfs", "Elves", "Orcs", "Undead", "Knights", "Goblins", "Giants", "Pirates")
TURNS_PLAYED, ROUNDS_PLAYED = 3, 2


@transaction.atomic
def create_demo() -> Campaign:
    arbiter = User.objects.create_superuser(ARBITER, name="Demo arbiter")
    user = User.objects.create_user(PLAYER, name="Demo player")
    island = _island(arbiter, user)
    _league(arbiter, user)
    return island


def _league(arbiter: User, user: User) -> None:
    campaign = creation.create(
        name="The winter league",
        system=preset("league"),
        by=arbiter,
        description="A demo league, for any game. Report your game against a bot as you please.",
        table_game="",
        pace=Campaign.Pace.WORD,
    )
    player = seats.seat(campaign, name=user.name, faction=ARMIES[0], user=user)
    for name, army in zip((*BOTS, "Halberd"), ARMIES[1:], strict=True):
        seats.seat(campaign, name=name, faction=army, user=None, is_bot=True)
    by: dict[str, Any] = {"campaign_id": campaign.pk, "by": arbiter}
    creation.start(**by)
    for number in range(1, ROUNDS_PLAYED + 1):
        turn = campaign.turns.get(number=number)
        battle = Battle.objects.get(contest__turn=turn, sides__key=player.key)
        tallies = {
            side.key: {"victory points": 11 + number if side.key == player.key else 4 * number}
            for side in battle.sides.all()
        }
        won = Outcome(winner=player.key, tallies=tallies)
        reporting.report(battle_id=battle.pk, side_key=player.key, outcome=won, by=user)
        advancing.advance(campaign_id=campaign.pk)
        deadlines.resolve_now(turn_id=turn.pk, phase=turn.phase, **by)
        advancing.advance(campaign_id=campaign.pk)
    thursday = timezone.localdate() + relativedelta(days=2, weekday=TH)
    options.change(values={"pace": Campaign.Pace.CALENDAR.value, "first_night": thursday}, **by)
    advancing.advance(campaign_id=campaign.pk)


def _island(arbiter: User, user: User) -> Campaign:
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
