"""The one way in which someone's act gets into the book."""

from collections.abc import Callable, Sequence

from django.utils import timezone
from django.utils.translation import gettext as _

from campaign.models import Campaign, Turn
from campaign.state.locking import call_worker, latest_turn
from campaign.state.position import Position
from campaign.turns.resolution import Resolution
from rulesets.dice import Dice
from rulesets.facts import Fact
from rulesets.systems.state import NotAllowed, State
from rulesets.systems.system import System
from supplyline.accounts.models import User
from supplyline.refusal import Refused

Act = Callable[[System, State, Dice], Sequence[Fact]]


def enter(campaign: Campaign, turn_id: int, act: Act, by: User | None) -> Resolution:
    """Under the campaign's lock. `act` asks the rules, and its facts open or call off battles.

    `turn_id` is the turn that the sender's page showed.
    """
    turn = turn_to_act_in(campaign, turn_id)
    resolution = Resolution(Position(campaign), turn, timezone.now())
    try:
        facts = act(campaign.system, resolution.state, resolution.dice)
    except NotAllowed as barred:
        raise Refused(barred.why.worded(_)) from None
    resolution.take(facts, by)
    resolution.commit()
    call_worker(turn)
    return resolution


def turn_to_act_in(campaign: Campaign, turn_id: int) -> Turn:
    turn = latest_turn(campaign)
    if turn is None or campaign.status != Campaign.Status.RUNNING:
        raise Refused(_("The campaign is not running."))
    if turn.pk != turn_id:
        message = _("Too late: the campaign has moved on to round %(round)d. Nothing was changed.")
        raise Refused(message % {"round": turn.number})
    return turn


def enter_now(campaign: Campaign, act: Act, by: User | None) -> Resolution:
    """For an act that means the same in whichever round it arrives."""
    turn = latest_turn(campaign)
    return enter(campaign, turn.pk if turn else 0, act, by)
