"""The arbiter changes the campaign by hand, or looks at its orders, with a reason that all read."""

from collections.abc import Collection, Mapping
from functools import partial

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from campaign import models
from campaign.models import Campaign, Fighter, Fortification, Retreat, Turn
from campaign.notifications import turn_letters, turn_notices
from campaign.reports.ruling_words import bar_words
from campaign.reports.wording import Narrator, order_words
from campaign.state.locking import call_worker, lock_as_arbiter, touch, turn_in_phase
from campaign.state.own_case import OwnCase, require_consent
from campaign.state.position import Position
from campaign.state.progress import orders_of
from campaign.state.waiting import to_order_now
from campaign.turns import deadlines
from campaign.visibility import sight
from rulesets.events import Event, event
from rulesets.island import rulings as rules
from rulesets.island.orders import Order, is_legal, is_waited_for, legal_orders
from rulesets.island.retreats import default_retreat, retreat_options
from rulesets.island.state import Condition, Island
from supplyline.accounts.models import User
from supplyline.mail.messages import Kind, Message
from supplyline.mail.outbox import Draft, post
from supplyline.refusal import Refused

MAX_REASON = 300


@transaction.atomic
def rule(
    *,
    campaign_id: int,
    turn_id: int,
    phase: str,
    ruling: rules.Ruling,
    reason: str,
    by: User,
) -> None:
    campaign = lock_as_arbiter(campaign_id, by)
    reason = checked_reason(reason)
    turn = turn_in_phase(campaign, turn_id, phase)
    position = Position(campaign)
    subject = position.players.get(getattr(ruling, "player", None) or "")
    if subject and subject.has_left:
        raise Refused(_("That player has left the campaign for good."))
    before = position.island(turn.number)
    pending = pending_in(turn, before)
    try:
        after, events = rules.apply_ruling(before, ruling, pending)
    except rules.Barred as barred:
        raise Refused(bar_words(barred.bar)) from None
    events[0].data.update(reason=reason)
    if isinstance(ruling, rules.TreatModel):
        events[0].data["names"] = [_treat_record(campaign, ruling)]
    act, facts = events[0]
    concerned = [facts[role] for role in ("player", "loser") if facts.get(role)]
    case = OwnCase(act, {"ruling": [*ruling], "reason": reason}, facts, concerned)
    require_consent(campaign, by, case)

    position.adopt(after, pending.contested)
    position.save()
    razed = [position.zones[key] for key in before.fortified - after.fortified]
    Fortification.objects.filter(zone__in=razed).delete()
    logged = _log(campaign, turn, events, by)
    lapsed = _mend_orders(position, turn, before, after) | _mend_retreats(position, turn, after)
    post_ruling(position, logged, _touched(before, after, events), lapsed)
    call_worker(turn)  # the turn may have nobody left to wait for, or a bot that is back in


@transaction.atomic
def look_at_orders(*, campaign_id: int, turn_id: int, reason: str, by: User) -> dict[str, Order]:
    campaign = lock_as_arbiter(campaign_id, by)
    reason = checked_reason(reason)
    turn = turn_in_phase(campaign, turn_id, Turn.Phase.ORDERS)
    if turn.open_orders:
        raise Refused(_("This turn’s orders are open, so the map already shows them."))
    position = Position(campaign)
    orders = sight.see_secret_orders(position, turn, by)
    if orders is None:
        raise Refused(_("You play in this campaign, or have played, so you may not look."))
    logged = _log(campaign, turn, [event("orders_seen", reason=reason)], by)
    post_ruling(position, logged, turn.initiative, {})
    return orders


def pending_in(turn: Turn, island: Island) -> rules.Pending:
    if turn.phase == Turn.Phase.RETREATS:
        return rules.Pending(retreating=frozenset(retreat_options(island)))
    contests = list(turn.contests.all())  # settled or not: results take effect together
    return rules.Pending(
        contested=frozenset(c.value.zone for c in contests if not c.is_event),
        prizes=frozenset(c.value.zone for c in contests if c.is_event),
        fighting=frozenset(key for c in contests for key in c.value.detachments),
    )


def checked_reason(reason: str) -> str:
    reason = " ".join(reason.split())
    if not 0 < len(reason) <= MAX_REASON:
        raise Refused(_("Give a reason, in at most %(most)d characters.") % {"most": MAX_REASON})
    return reason


def _treat_record(campaign: Campaign, ruling: rules.TreatModel) -> str:
    """Gives the name that the model was seen under.

    One that has left its list since is treated all the same, so that nothing shows that it has.
    """
    seen = sight.see_fielded(campaign).get(ruling.player, [])
    model = next((model for model in seen if model.key == ruling.model), None)
    if model is None:
        raise Refused(_("Only a model that was seen in its player’s last battle can be chosen."))
    condition = Condition(model.state, model.marks)
    Fighter.objects.filter(
        player__campaign=campaign, player__key=ruling.player, number=model.key, is_retired=True
    ).update(**rules.treated(condition, ruling.treatment)._asdict())
    return model.name


def _log(campaign: Campaign, turn: Turn, events: list[Event], by: User) -> list[models.Event]:
    touch(campaign)
    return models.Event.objects.bulk_create(
        models.Event(campaign=campaign, turn=turn, kind=kind, data=data, actor=by)
        for kind, data in events
    )


def _mend_orders(position: Position, turn: Turn, before: Island, after: Island) -> dict[str, Order]:
    """Gives the orders that became holds. They still count as given, or the change would show."""
    if turn.phase != Turn.Phase.ORDERS:
        return {}
    stored = orders_of(position, turn)
    went_next = to_order_now(before, turn, stored)
    still_in = [player.key for player in after.still_in()]
    turn.initiative = [key for key in dict.fromkeys(turn.initiative + still_in) if key in still_in]
    turn.save(update_fields=["initiative"])
    turn.orders.exclude(player__key__in=still_in).delete()
    lapsed = {
        key: order.value
        for key, order in stored.items()
        if key in still_in and not is_legal(after, after.players[key], order.value)
    }
    turn.orders.filter(player__key__in=lapsed).update(verb="hold", zone="")
    if called := [key for key in to_order_now(after, turn, stored) if key not in went_next]:
        if turn.open_orders:
            deadlines.start_clock(position.campaign, turn, timezone.now())
            deadlines.save_clock(turn)
        turn_notices.turn_open(position, turn, called)
    return lapsed


def _mend_retreats(position: Position, turn: Turn, after: Island) -> dict[str, str]:
    """Asks only those who have a choice. Gives the new place for each choice that lapsed."""
    if turn.phase != Turn.Phase.RETREATS:
        return {}
    options = retreat_options(after)
    choosers = [
        key
        for key, zones in options.items()
        if zones[1:]
        and is_waited_for(after, after.players[key])
        and not position.players[key].bot_orders
    ]
    chosen = dict(turn.retreats.values_list("player__key", "zone"))
    lapsed = {
        key: default_retreat(after, after.players[key]) or ""
        for key, zone in chosen.items()
        if zone and options[key] and zone not in options[key]
    }
    for key, zone in lapsed.items():
        turn.retreats.filter(player__key=key).update(zone=zone)
    turn.retreats.filter(player__key__in=[k for k in chosen if not options[k][1:]]).delete()
    turn.retreats.filter(zone="").exclude(player__key__in=choosers).delete()
    if asked := [position.players[key] for key in choosers if key not in chosen]:
        Retreat.objects.bulk_create(Retreat(turn=turn, player=player) for player in asked)
        turn_notices.retreat_due(position, after, turn, asked)
    return lapsed


def _touched(before: Island, after: Island, events: list[Event]) -> set[str]:
    """Those named, and those who lose an order to choose from, whichever they did choose."""
    named = {data.get(role) for _kind, data in events for role in ("player", "loser")}
    return {
        key
        for key in after.players
        if key in named or set(legal_orders(before, key)) - set(legal_orders(after, key))
    }


def post_ruling(
    position: Position,
    logged: list[models.Event],
    keys: Collection[str],
    lapsed: Mapping[str, Order | str],
) -> None:
    """A secret changes the body of its owner's letter, and never who gets one or its subject."""
    campaign, zones = position.campaign, position.atlas.names
    narrator = Narrator(
        position.campaign.system,
        {key: player.name for key, player in position.players.items()},
        zones,
    )

    def compose(key: str) -> Message:
        paragraphs = [line.text for line in narrator.tell(logged)]
        match lapsed.get(key):
            case Order() as order:
                text = _("Your order, “%(order)s”, is no longer possible, so it is now a hold.")
                paragraphs.append(text % {"order": order_words(order, zones)})
            case str(zone):
                text = _("You can no longer retreat where you chose, so it is now %(zone)s.")
                paragraphs.append(text % {"zone": zones[zone]})
        subject = _("%(campaign)s: a ruling by the arbiter") % {"campaign": campaign.name}
        return Message(subject, paragraphs, link=turn_letters.map_link(campaign))

    post(
        Draft(f"ruling:{logged[0].pk}:{key}", Kind.NOTICE, partial(compose, key), user)
        for key in sorted(keys)
        if (user := position.players[key].user)
    )
