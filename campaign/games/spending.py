"""A player spends some of a counter, and says on what."""

from django.db import transaction
from django.utils.translation import gettext as _

from battles.results.locking import typed
from campaign.games.acting import seat_to_act_for
from campaign.games.entering import enter
from campaign.state.locking import lock_campaign
from rulesets.dice import Dice
from rulesets.facts import Fact
from rulesets.systems import counters
from rulesets.systems.state import State
from rulesets.systems.system import System
from supplyline.accounts.models import User
from supplyline.refusal import Refused

MAX_NOTE = 200


@transaction.atomic
def spend(
    *,
    campaign_id: int,
    turn_id: int,
    player_key: str,
    counter: str,
    amount: int,
    note: str,
    seen: int,
    by: User,
    for_team: bool = False,
) -> None:
    """`seen` is how often the purse had been spent from when the form was drawn.

    So no second device, and no teammate, spends the same thing again.
    """
    campaign = lock_campaign(campaign_id)
    seat = seat_to_act_for(campaign, player_key, by)
    if for_team and not (seat.team and seat.user_id == by.pk):
        raise Refused(_("Only its own players can spend from a team’s purse."))
    purse = seat.team if for_team else player_key
    note = " ".join(typed(note, MAX_NOTE).split())
    if not note:
        raise Refused(_("Say what it is spent on."))

    def act(system: System, state: State, _dice: Dice) -> list[Fact]:
        since = spendings(state, purse)[seen:]
        if (counter, -amount, note) in [(s.counter, s.amount, s.note) for s in since]:
            return []
        return [counters.spend(system, state, purse, counter, amount, note)]

    enter(campaign, turn_id, act, by)


def spendings(state: State, key: str) -> list[counters.Spent]:
    causes = (posting.cause for posting in state.book.ledger.values())
    return [each for each in causes if isinstance(each, counters.Spent) and each.player == key]
