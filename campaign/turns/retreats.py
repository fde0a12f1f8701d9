"""Choosing where a beaten detachment goes."""

from collections.abc import Mapping

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from campaign.models import Turn
from campaign.notifications import turn_notices
from campaign.state.locking import call_worker, lock_campaign, log, touch, turn_in_phase
from campaign.state.own_case import OwnCase, require_consent
from campaign.state.position import Position
from campaign.turns.orders import seats_of_others
from rulesets.island.retreats import retreat_options
from supplyline.accounts.models import User
from supplyline.refusal import Refused


def choose(*, campaign_id: int, player_key: str, turn_id: int, zone: str, by: User) -> None:
    choose_all(campaign_id=campaign_id, turn_id=turn_id, zones={player_key: zone}, by=by)


@transaction.atomic
def choose_all(*, campaign_id: int, turn_id: int, zones: Mapping[str, str], by: User) -> None:
    """`zones` are by player. All are taken, or none."""
    campaign = lock_campaign(campaign_id)
    turn = turn_in_phase(campaign, turn_id, Turn.Phase.RETREATS)
    position = Position(campaign)
    proxied = seats_of_others(position, list(zones), by)
    options = retreat_options(position.island(turn.number))
    for key, zone in zones.items():
        retreat = turn.retreats.filter(player=position.players[key]).first()
        if retreat is None:
            raise Refused(_("That detachment has no retreat to choose."))
        if zone not in options.get(key, ()):
            raise Refused(_("A detachment can retreat only to a zone that its player owns."))
        if not retreat.zone:
            touch(campaign)
        retreat.zone, retreat.chosen_at = zone, timezone.now()
        retreat.save(update_fields=["zone", "chosen_at"])
    if rivals := [seat.key for seat in proxied if seat.user_id]:
        arguments = {"turn_id": turn_id, "zones": dict(zones)}
        case = OwnCase("retreats", arguments, {"players": rivals}, rivals, turn)
        require_consent(campaign, by, case)
    for seat in proxied:
        log(campaign, "retreat_entered", by=by, player=seat.key)
    turn_notices.acted_on(turn, by)
    call_worker(turn)
