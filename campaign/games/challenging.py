"""Making, answering and withdrawing a challenge. Doing any of them twice does it once."""

from django.db import transaction

from campaign.games.acting import seat_to_act_for
from campaign.games.entering import Act, enter
from campaign.state.locking import lock_campaign
from rulesets.dice import Dice
from rulesets.facts import Fact
from rulesets.systems import challenges
from rulesets.systems.state import State
from rulesets.systems.system import System
from supplyline.accounts.models import User
from supplyline.mail.outbox import mark_read


def challenge(*, campaign_id: int, turn_id: int, player_key: str, target: str, by: User) -> None:
    def act(system: System, state: State, _dice: Dice) -> list[Fact]:
        if _status(state, player_key, target) in ("open", "accepted"):
            return []
        return challenges.challenge(system, state, player_key, target)

    _enter_for(campaign_id, turn_id, player_key, act, by)


def accept(*, campaign_id: int, turn_id: int, player_key: str, challenger: str, by: User) -> None:
    def act(system: System, state: State, dice: Dice) -> list[Fact]:
        if _status(state, challenger, player_key) == "accepted":
            return []
        return challenges.accept(system, state, challenger, player_key, dice)

    _enter_for(campaign_id, turn_id, player_key, act, by)


def decline(*, campaign_id: int, turn_id: int, player_key: str, challenger: str, by: User) -> None:
    def act(system: System, state: State, _dice: Dice) -> list[Fact]:
        if _status(state, challenger, player_key) == "declined":
            return []
        return challenges.decline(system, state, challenger, player_key)

    _enter_for(campaign_id, turn_id, player_key, act, by)


def withdraw(*, campaign_id: int, turn_id: int, player_key: str, target: str, by: User) -> None:
    def act(system: System, state: State, _dice: Dice) -> list[Fact]:
        if _status(state, player_key, target) is None:
            return []
        return challenges.withdraw(system, state, player_key, target)

    _enter_for(campaign_id, turn_id, player_key, act, by)


@transaction.atomic
def _enter_for(campaign_id: int, turn_id: int, key: str, act: Act, by: User) -> None:
    campaign = lock_campaign(campaign_id)
    if seat_to_act_for(campaign, key, by).user_id == by.pk:
        mark_read(by, campaign.get_absolute_url())
    enter(campaign, turn_id, act, by)


def _status(state: State, challenger: str, target: str) -> str | None:
    made = state.book.challenges.get((state.round, challenger, target))
    return made.status if made else None
