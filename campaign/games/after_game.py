"""A player's steps after a game, and the rolls that anyone asks for."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

from django.db import transaction
from django.utils.translation import gettext as _

from battles.results.locking import typed
from campaign.games.acting import seat_to_act_for
from campaign.games.entering import Act, enter_now
from campaign.games.spending import MAX_NOTE
from campaign.state.locking import lock_campaign
from campaign.state.position import Position
from campaign.visibility.units import units_seen
from rulesets.systems import debriefs, units
from rulesets.systems.table_dice import checked_dice
from rulesets.systems.tables import Call
from supplyline.accounts.models import User
from supplyline.refusal import Refused


@dataclass(frozen=True, kw_only=True)
class AfterGameOf:
    """Each method is one write. Sent twice, from any device, it changes nothing more."""

    campaign_id: int
    player: str
    game: str
    by: User

    def say_who_fell(self, fell: Collection[str], benched: Collection[str]) -> None:
        self._enter(
            lambda system, state, dice: units.say_who_fell(
                system, state, self.game, self.player, fell, benched, dice
            )
        )

    def enter_real_dice(self, totals: Mapping[str, int]) -> None:
        self._enter(
            lambda system, state, dice: debriefs.enter_real_dice(
                system, state, self.game, self.player, totals, dice
            )
        )

    def leave_dice(self) -> None:
        self._enter(
            lambda _system, state, _dice: debriefs.leave_dice(state, self.game, self.player)
        )

    def add_merits(self, gains: units.Gains) -> None:
        self._enter(
            lambda system, state, _dice: units.add_merits(
                system, state, self.game, self.player, gains
            )
        )

    def finish(self) -> None:
        self._enter(
            lambda system, state, _dice: debriefs.finish(system, state, self.game, self.player)
        )

    @transaction.atomic
    def _enter(self, act: Act) -> None:
        campaign = lock_campaign(self.campaign_id)
        seat_to_act_for(campaign, self.player, self.by)
        enter_now(campaign, act, self.by)


@transaction.atomic
def ask_for_roll(
    *,
    campaign_id: int,
    by: User,
    dice: str = "",
    table: str = "",
    note: str = "",
    player: str = "",
    unit: str = "",
    real: int | None = None,
) -> None:
    """With a `player` the table's effects are theirs, or their `unit`'s. Else it is only logged."""
    campaign = lock_campaign(campaign_id)
    if not campaign.members.filter(user=by).exists():
        raise Refused(_("Only a member of the campaign may roll."))
    try:
        dice = "" if table else checked_dice(dice)
    except ValueError:
        raise Refused(_("Give up to 20 dice, such as d6, 2d6+1 or d66.")) from None
    call = Call("", "log", table, dice, note=" ".join(typed(note, MAX_NOTE).split()))
    if player:
        seat_to_act_for(campaign, player, by)
        known = units_seen(Position(campaign), player)
        if unit and (unit not in known or known[unit].has_left):
            raise Refused(_("There is no such unit."))
        name = known[unit].model.name if unit else ""
        call = call._replace(when="demand", player=player, unit=unit, name=name)
    elif own := campaign.players.seated().filter(user=by).first():
        call = call._replace(player=own.key)
    enter_now(
        campaign,
        lambda system, state, rolls: debriefs.ask_for_roll(system, state, call, rolls, real),
        by,
    )
