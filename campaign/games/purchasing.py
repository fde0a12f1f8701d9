"""A player's secret list of purchases. Nothing that a rival can see changes with it."""

from collections.abc import Sequence

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from campaign.games.acting import seat_to_act_for
from campaign.games.entering import turn_to_act_in
from campaign.models import PurchaseList
from campaign.state.locking import call_worker, lock_campaign, touch
from campaign.state.position import Position
from rulesets.systems.corrections import Revived
from rulesets.systems.purchases import MOST_LISTED, may_list
from rulesets.systems.state import Purchase
from supplyline.accounts.models import User
from supplyline.mail.outbox import mark_read
from supplyline.refusal import Refused


@transaction.atomic
def put_on_list(
    *,
    campaign_id: int,
    turn_id: int,
    player_key: str,
    purchase: Purchase,
    index: int | None = None,
    by: User,
) -> None:
    """Adds it at the end or, with `index`, moves it there."""
    row = _lock_list(campaign_id, turn_id, player_key, by)
    wanted = list(dict.fromkeys([*row.value, purchase]))
    if index is not None:
        wanted.remove(purchase)
        wanted.insert(index, purchase)
    _save(row, wanted)


@transaction.atomic
def take_off_list(
    *, campaign_id: int, turn_id: int, player_key: str, purchase: Purchase, by: User
) -> None:
    row = _lock_list(campaign_id, turn_id, player_key, by)
    _save(row, [each for each in row.value if each != purchase])


@transaction.atomic
def replace_list(
    *, campaign_id: int, turn_id: int, player_key: str, wanted: Sequence[Purchase], by: User
) -> None:
    _save(_lock_list(campaign_id, turn_id, player_key, by), list(dict.fromkeys(wanted)))


@transaction.atomic
def set_ready(*, campaign_id: int, turn_id: int, player_key: str, is_ready: bool, by: User) -> None:
    """All may know that the round no longer waits for them. The list can still change."""
    row = _lock_list(campaign_id, turn_id, player_key, by)
    campaign = row.turn.campaign
    if row.is_ready != is_ready:
        row.is_ready = is_ready
        row.save()
        mark_read(by, campaign.get_absolute_url())
        touch(campaign)
        call_worker(row.turn)


def _lock_list(campaign_id: int, turn_id: int, key: str, by: User) -> PurchaseList:
    campaign = lock_campaign(campaign_id)
    seat = seat_to_act_for(campaign, key, by)
    if seat.user_id != by.pk and not seat.is_kept_by_arbiter:
        raise Refused(_("A list of purchases is its player’s secret."))
    turn = turn_to_act_in(campaign, turn_id)
    # A round that an undone result has opened again has shown everyone's list.
    if not campaign.system.has_purchases or turn.events.filter(kind=Revived.kind).exists():
        raise Refused(_("Purchases cannot be listed now."))
    row = turn.purchase_lists.filter(player=seat).first()
    return row or PurchaseList(turn=turn, player=seat)


def _save(row: PurchaseList, wanted: list[Purchase]) -> None:
    if len(wanted) > MOST_LISTED:
        raise Refused(_("A list holds %(most)d purchases at most.") % {"most": MOST_LISTED})
    if added := set(wanted) - set(row.value):
        campaign = row.turn.campaign
        state = Position(campaign).state(row.turn)
        if not all(may_list(campaign.system, state, row.player.key, each) for each in added):
            raise Refused(_("That cannot be bought."))
    row.wanted, row.given_at = [list(each) for each in wanted], timezone.now()
    row.save()
