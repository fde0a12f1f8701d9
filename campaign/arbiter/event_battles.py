"""The arbiter calls an event battle, or calls it off."""

from collections.abc import Collection
from datetime import datetime

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from battles.core.engagement import Engagement
from battles.models import Battle
from campaign.models import Campaign, Contest, Turn
from campaign.notifications import turn_notices
from campaign.state.locking import call_worker, lock_as_arbiter, log, turn_in_phase
from campaign.state.own_case import OwnCase, require_consent
from campaign.state.position import Position
from campaign.state.schedule import LEAST_NOTICE, deadline_for
from campaign.turns import deadlines
from campaign.turns.contests import open_battles
from rulesets.island.contests import are_opposed
from rulesets.island.event_battles import EventCall, event_contest, may_be_prize
from rulesets.island.facts import EventOpened
from rulesets.island.state import Island
from rulesets.systems.book import battle_key
from supplyline.accounts.models import User
from supplyline.mail.outbox import withdraw
from supplyline.refusal import Refused

SIDES = range(2, 10)
USUAL_SIDES = range(4, 8)


@transaction.atomic
def call(
    *,
    campaign_id: int,
    turn_id: int,
    phase: str,
    zone: str,
    players: Collection[str],
    scenario: str = Contest.Scenario.SPRAWL,
    by: User,
) -> None:
    """During the orders it is announced, and opens with the turn's battles; after, at once."""
    campaign = lock_as_arbiter(campaign_id, by)
    turn = turn_in_phase(campaign, turn_id, phase)
    if turn.phase not in (Turn.Phase.ORDERS, Turn.Phase.BATTLES):
        raise Refused(_("This turn’s battles are over. Call it once the next turn opens."))
    position = Position(campaign)
    island = position.island(turn.number)
    if campaign.game:
        scenario = Contest.Scenario.OPEN  # the others need a table
    called = EventCall(zone, sorted(set(players)), str(scenario), campaign.version)
    _check(island, called)
    if earlier := _called_for(turn, zone):
        if (earlier.sides, earlier.scenario) == (called.sides, called.scenario):
            return  # a double click
        raise Refused(_("That zone is already the prize of an event battle in this turn."))
    arguments = {"turn_id": turn_id, "phase": phase, "zone": zone, "players": called.sides}
    arguments["scenario"] = called.scenario
    facts = {"zone": zone, "sides": called.sides}
    require_consent(campaign, by, OwnCase("call_event", arguments, facts, called.sides, turn))
    log(campaign, "event_called", by=by, zone=zone, sides=called.sides, scenario=called.scenario)
    if turn.phase == Turn.Phase.ORDERS:
        turn.announced = [*turn.announced, called._asdict()]
        turn.save(update_fields=["announced"])
        turn_notices.event_called(position, turn, called, None)
        return
    terms = event_contest(island, zone, called.sides)
    assert terms is not None
    opened = [EventOpened(zone, terms.sides)]
    key = battle_key(turn.number, zone, is_event=True)
    state = position.state(turn).after(opened)._replace(contests={key: terms})
    [contest] = open_battles(position, turn, state, opened, [called])
    if not contest.battle.is_settled:
        _leave_time(campaign, turn, timezone.now(), by)
    turn_notices.event_called(position, turn, called, contest.battle)


@transaction.atomic
def call_off(*, campaign_id: int, turn_id: int, phase: str, zone: str, by: User) -> None:
    """The battle goes, with its table. The campaign's log keeps the record."""
    campaign = lock_as_arbiter(campaign_id, by)
    turn = turn_in_phase(campaign, turn_id, phase)
    called = _called_for(turn, zone)
    if called is None:
        raise Refused(_("No event battle is called for that zone."))
    if turn.phase == Turn.Phase.ORDERS:
        turn.announced = [each._asdict() for each in turn.event_calls if each.zone != zone]
        turn.save(update_fields=["announced"])
    else:
        contest = turn.contests.get(is_event=True, zone__key=zone)
        [engagement] = Engagement.lock_all(Battle.objects.filter(pk=contest.battle_id))
        battle = engagement.battle
        if battle.state != Battle.State.OPEN:
            raise Refused(_("That battle has a result, so it is too late to call it off."))
        for side in engagement.sides:
            withdraw(f"battle/{battle.pk}/dice/{side.key}")
        contest.delete()
        battle.delete()
        call_worker(turn)  # the turn may have been waiting for nothing else
    arguments = {"turn_id": turn_id, "phase": phase, "zone": zone}
    require_consent(
        campaign, by, OwnCase("call_off", arguments, {"zone": zone}, called.sides, turn)
    )
    log(campaign, "event_called_off", by=by, zone=zone, sides=called.sides)
    turn_notices.event_called_off(Position(campaign), turn, called)


def _check(island: Island, called: EventCall) -> None:
    if called.scenario not in Contest.Scenario.values:
        raise Refused(_("Choose one of the scenarios."))
    if called.zone not in island.geography.neighbours:
        raise Refused(_("There is no such zone on this map."))
    if not may_be_prize(island, called.zone):
        raise Refused(_("An HQ in its founder’s hands cannot be the prize."))
    if not {player.key for player in island.still_in()}.issuperset(called.sides):
        raise Refused(_("Only players who are still in the campaign can take part."))
    if len(called.sides) not in SIDES:
        raise Refused(
            _("An event battle takes %(least)d to %(most)d players, and you chose %(count)d.")
            % {"least": SIDES[0], "most": SIDES[-1], "count": len(called.sides)}
        )
    if not are_opposed(island, called.sides):
        raise Refused(_("Teammates cannot play against each other."))


def _called_for(turn: Turn, zone: str) -> EventCall | None:
    if contest := turn.contests.filter(is_event=True, zone__key=zone).first():
        return EventCall(zone, list(contest.value.sides), contest.scenario)
    return next((called for called in turn.event_calls if called.zone == zone), None)


def _leave_time(campaign: Campaign, turn: Turn, now: datetime, by: User) -> None:
    """A turn's battles share one deadline, so it moves to give this one the usual time."""
    until = deadline_for(campaign, turn, now) or (turn.deadline and now + LEAST_NOTICE)
    turn.is_called = False
    if until and (turn.deadline is None or turn.deadline < until):
        deadlines.move_deadline(turn, until, now)
        log(campaign, "deadline_moved", by=by, deadline=until.isoformat())
        turn_notices.clock_changed(campaign, turn, "moved")
    else:
        turn.save(update_fields=["is_called"])
