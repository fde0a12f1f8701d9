"""The attacker in a drawn game names what it is fought for."""

from django.db import transaction
from django.db.models import F
from django.utils.translation import gettext as _

from battles.core.engagement import Engagement, lists_are_open
from battles.models import Battle
from campaign.games.acting import seat_to_act_for
from campaign.games.entering import enter
from campaign.models import Contest
from campaign.state.locking import lock_campaign
from rulesets.dice import Dice
from rulesets.facts import Fact
from rulesets.systems import stakes
from rulesets.systems.state import State
from rulesets.systems.system import System
from supplyline.accounts.models import User
from supplyline.refusal import Refused


@transaction.atomic
def name_stake(
    *, campaign_id: int, turn_id: int, player_key: str, game: str, place: str, by: User
) -> None:
    campaign = lock_campaign(campaign_id)
    seat_to_act_for(campaign, player_key, by)
    rows = Contest.objects.filter(turn__campaign=campaign, turn=turn_id, game=game)
    battles = Battle.objects.filter(pk__in=rows.order_by("-pk").values("battle")[:1])
    fought = Engagement.lock_all(battles)

    def act(system: System, state: State, _dice: Dice) -> list[Fact]:
        known = state.book.games.get(game)
        if known and known.stake and known.stake.place == place:
            return []
        if any(e.battle.state != Battle.State.OPEN or lists_are_open(e.sides) for e in fought):
            raise Refused(_("The game has begun, so its stake can no longer change."))
        battles.update(version=F("version") + 1)
        return stakes.name_stake(system, state, game, player_key, place)

    enter(campaign, turn_id, act, by)
