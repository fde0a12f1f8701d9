"""Who may act for a seat."""

from django.utils.translation import gettext as _

from campaign.models import Campaign, Player
from campaign.state.locking import require_arbiter
from campaign.state.own_case import must_ask
from supplyline.accounts.models import User
from supplyline.refusal import Refused


def seat_to_act_for(campaign: Campaign, key: str, by: User) -> Player:
    """Its player may, and so may an arbiter. One who plays too never acts for a rival's account."""
    seat = campaign.players.seated().filter(key=key).first()
    if seat is None or seat.has_left:
        raise Refused(_("There is no such player in this campaign."))
    if seat.user_id != by.pk:
        require_arbiter(campaign, by)
        if not seat.is_kept_by_arbiter and must_ask(campaign, by):
            raise Refused(_("You play too, so you can act only for players with no account."))
    return seat
