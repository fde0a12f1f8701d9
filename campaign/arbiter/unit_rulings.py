"""Rulings on units' records, and on rolls. Each goes into the book, with a reason that all read."""

from collections.abc import Sequence
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from campaign.arbiter.rulings import checked_reason, post_ruling
from campaign.games.entering import Act, enter_now
from campaign.models import Campaign
from campaign.state.locking import lock_as_arbiter
from campaign.state.own_case import OwnCase, require_consent
from campaign.state.position import Position
from campaign.visibility.units import units_seen
from rulesets.dice import Dice
from rulesets.facts import Fact
from rulesets.systems import debriefs, units
from rulesets.systems.state import State
from rulesets.systems.system import System
from supplyline.accounts.models import User
from supplyline.refusal import Refused


@transaction.atomic
def rule_on_unit(
    *, campaign_id: int, player_key: str, unit: str, change: dict[str, Any], reason: str, by: User
) -> None:
    """`change` has some of the effects of a `UnitRuled`."""
    campaign = lock_as_arbiter(campaign_id, by)
    reason, position = checked_reason(reason), Position(campaign)
    known = units_seen(position, player_key) if player_key in position.players else {}
    if unit not in known:
        raise Refused(_("There is no such unit."))
    ruling = units.UnitRuled(player_key, unit, known[unit].model.name, reason, **change)
    arguments = {"player_key": player_key, "unit": unit, "change": change, "reason": reason}
    _rule(
        campaign,
        lambda system, state, _dice: units.rule_on_unit(system, state, ruling),
        arguments,
        by,
    )


@transaction.atomic
def strike_roll(*, campaign_id: int, cause: str, reason: str, by: User) -> None:
    campaign = lock_as_arbiter(campaign_id, by)
    reason = checked_reason(reason)
    arguments = {"cause": cause, "reason": reason}
    _rule(
        campaign,
        lambda _system, state, _dice: [debriefs.strike(state, cause, reason)],
        arguments,
        by,
    )


def _rule(campaign: Campaign, decide: Act, arguments: dict[str, Any], by: User) -> None:
    def act(system: System, state: State, dice: Dice) -> Sequence[Fact]:
        [fact] = decide(system, state, dice)
        told = {**fact.data, "reason": arguments["reason"]}
        require_consent(campaign, by, OwnCase(fact.kind, arguments, told, [told["player"]]))
        return [fact]

    resolution = enter_now(campaign, act, by)
    [line] = resolution.events
    post_ruling(resolution.position, [line], [line.data["player"]], {})
