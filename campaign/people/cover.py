"""A bot stands in for a player who is away. The seat, its lists and its mail stay theirs."""

from collections import defaultdict
from itertools import takewhile

from django.db import transaction
from django.utils.translation import gettext as _

from campaign.models import Campaign, Order, Player, SeatState, Turn
from campaign.notifications import seat_notices
from campaign.people import seat_battles, seats
from campaign.state.locking import call_worker, latest_turn, lock_campaign, log, require_arbiter
from campaign.state.own_case import OwnCase, require_consent, seats_away
from campaign.state.position import Position
from rulesets.events import Event, event
from rulesets.island.orders import is_waited_for
from rulesets.island.retreats import default_retreat
from rulesets.island.state import Island
from supplyline.accounts.models import User
from supplyline.refusal import Refused


@transaction.atomic
def set_cover(*, campaign_id: int, player_key: str, is_covered: bool, by: User) -> None:
    """By the player or an arbiter. An order that the bot has given stays until it is changed."""
    campaign = lock_campaign(campaign_id)
    player = seats.seat_at(campaign, player_key)
    if player.user_id != by.pk:
        require_arbiter(campaign, by)
    turn = latest_turn(campaign)
    if turn is None or campaign.status != Campaign.Status.RUNNING:
        raise Refused(_("A bot can cover only while the campaign is running."))
    if player.user is None and is_covered:  # an imported seat may come under cover
        raise Refused(_("A bot covers only for a player with an account."))
    if player.is_covered == is_covered:
        return
    if player.user not in (None, by) and not (is_covered and player_key in seats_away(campaign)):
        arguments = {"player_key": player_key, "is_covered": is_covered}
        facts = {"player": player_key, "is_covered": is_covered}
        require_consent(campaign, by, OwnCase("cover", arguments, facts, [player_key]))
    player.state = SeatState.COVERED if is_covered else SeatState.PLAYED
    player.save(update_fields=["state"])
    kind = "covered" if is_covered else "uncovered"
    log(campaign, kind, by=by, player=player.key)
    if player.user != by:
        seat_notices.tell(campaign, kind, [player.user])
    seat_battles.offer_dice(player)
    if is_covered:
        retreat_by_default(campaign, turn, player)
    call_worker(turn)


def retreat_by_default(campaign: Campaign, turn: Turn, player: Player) -> None:
    unchosen = turn.retreats.filter(player=player, zone="")
    if turn.phase == Turn.Phase.RETREATS and unchosen.exists():
        island = Position(campaign).island(turn.number)
        unchosen.update(zone=default_retreat(island, island.players[player.key]) or "")


def cover_the_missing(position: Position, island: Island, turn: Turn) -> list[Event]:
    """Once the turn's missed orders are stored: warns each such player, or covers for them."""
    campaign, limit = position.campaign, position.campaign.cover_after
    if not limit:
        return []
    recent = Order.objects.filter(
        turn__campaign=campaign, turn__is_live=True, turn__number__gt=turn.number - limit
    )
    record: dict[int, list[bool]] = defaultdict(list)
    for player_id, missed in recent.order_by("-turn__number").values_list("player", "is_missed"):
        record[player_id].append(missed)
    events, warned, covered = [], [], []
    for key in turn.initiative:
        player = position.players[key]
        run = len(list(takewhile(bool, record[player.pk])))
        is_expected = player.user and is_waited_for(island, island.players[key])
        if not run or not is_expected or player.is_covered:
            continue
        if run < limit:
            warned.append((player, limit - run))
        else:
            position.change(player, state=SeatState.COVERED)
            covered.append(player.user)
            events.append(event("covered_missing", player=key))
    seat_notices.missed(campaign, warned)
    seat_notices.tell(campaign, "covered", covered)
    return events
