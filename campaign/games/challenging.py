"""Making, answering and withdrawing a challenge. Doing any of them twice does it once."""

from django.db import transaction
from django.utils.translation import gettext as _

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
from supplyline.refusal import Refused


def challenge(
    *, campaign_id: int, turn_id: int, player_key: str, target: str, stake: str = "", by: User
) -> None:
    def act(system: System, state: State, _dice: Dice) -> list[Fact]:
        made = state.book.challenges.get((state.round, player_key, target))
        if made and made.status != "declined" and made.stake == stake:
            return []
        return challenges.challenge(system, state, player_key, target, stake)

    _enter_for(campaign_id, turn_id, player_key, act, by)


def accept(
    *, campaign_id: int, turn_id: int, player_key: str, challenger: str, stake: str = "", by: User
) -> None:
    """`stake` is as they were shown it. A challenge may be withdrawn, and made for another."""

    def act(system: System, state: State, dice: Dice) -> list[Fact]:
        made = state.book.challenges.get((state.round, challenger, player_key))
        if made and made.status == "accepted":
            return []
        if made and stake not in ("", made.stake):
            raise Refused(_("That challenge is now for another place. Look at it again."))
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
