"""Undoing one battle's result.

The turn splits in two. Its orders, rolls and other battles go on in a new row; the undone battle
and all that followed from the results stay behind in the old one, which is abandoned.
"""

from copy import copy
from datetime import datetime

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from battles.core.cast import name_of
from battles.core.engagement import Engagement, save_settled
from battles.core.organisers import setting_of
from battles.core.reports import checked
from battles.models import Battle, LogEntry, Side, new_token
from battles.outcome import Outcome
from campaign.arbiter import abandoning
from campaign.arbiter.lists import lists_words
from campaign.arbiter.restoring import restore
from campaign.models import Campaign, Contest, Event, Turn
from campaign.people.seat_battles import fights_as_bot
from campaign.state.locking import call_worker, lock_as_arbiter, log
from campaign.state.own_case import OwnCase, require_consent
from campaign.state.schedule import LEAST_NOTICE, deadline_for
from campaign.state.snapshots import Snapshot
from campaign.turns import deadlines
from campaign.turns.contests import battle_seed, resume_duels
from rulesets.dice import commitment
from supplyline.accounts.models import User
from supplyline.phrases import moment
from supplyline.refusal import Refused

# Taking a turn's results always begins with one of these.
_RESULTS = ("forfeit", "battle_won", "battle_drawn")


@transaction.atomic
def undo_result(
    *,
    campaign_id: int,
    battle_id: int,
    turn_id: int,
    phase: str,
    reason: str,
    outcome: Outcome | None = None,
    by: User,
) -> Battle:
    """Gives the battle that takes its place: open, or settled at once with `outcome`."""
    campaign = lock_as_arbiter(campaign_id, by)
    contest = _undoable(campaign, battle_id)
    undone, old = contest.battle, contest.turn
    reason = abandoning.reason_given(reason)
    present = abandoning.turn_previewed(campaign, turn_id, phase)
    referees, judge = setting_of(undone).referees, by
    if is_own_case(campaign, contest, by):
        proposed = outcome.model_dump(mode="json") if outcome and by in referees else None
        arguments = {"battle_id": battle_id, "reason": reason, "outcome": proposed}
        facts = {"zone": contest.value.zone, "number": old.number, "reason": reason}
        concerned = {*contest.value.sides, *abandoning.sides_with_results(campaign, old.number + 1)}
        judge = require_consent(campaign, by, OwnCase("undo", arguments, facts, concerned))
    referee = next((user for user in (judge, by) if user in referees), None)
    if outcome and referee is None:
        raise Refused(_("You were a side in this battle, so the others must report it."))
    later = list(campaign.turns.filter(is_live=True, number__gt=old.number))
    abandoning.abandon_from(campaign, old.number, present)
    if old.phase != Turn.Phase.BATTLES:
        restore(campaign, Snapshot.model_validate(old.before_results), old)
    turn = _carry_on(campaign, contest, timezone.now())
    abandoning.stop_duels(campaign)
    # While the battles are open, the turn's letters are still true.
    abandoning.withdraw_letters([] if old.phase == Turn.Phase.BATTLES else [old, *later])
    abandoning.withdraw_battle_letters(undone.pk)
    engagement = _reopen(campaign, turn, contest, by)
    if outcome:
        outcome = checked(outcome, engagement.battle, engagement.sides)
        engagement.log("ruled", by=referee)
        engagement.settle(outcome, Battle.SettledBy.RULING, by=referee)
    else:
        engagement.settle_if_decided()  # bots do not wait
    if engagement.battle.is_settled:
        save_settled([engagement])
    resume_duels(campaign)
    zone = contest.value.zone
    Event.objects.create(campaign=campaign, turn=old, kind="rest_kept", data={"zone": zone})
    log(campaign, "undone", by=by, zone=zone, why=reason)
    _tell(campaign, turn, engagement.battle, [each.number for each in later], reason, by)
    call_worker(turn)
    return engagement.battle


def is_own_case(campaign: Campaign, contest: Contest, arbiter: User) -> bool:
    """Whether they were a side, or more than this turn's results would go back with it."""
    sides = campaign.players.filter(key__in=contest.value.sides)
    was_a_side = sides.filter(Q(user=arbiter) | Q(former_holders=arbiter)).exists()
    return was_a_side or contest.turn.phase == Turn.Phase.DONE


def why_not(contest: Contest) -> str | None:
    """Why nobody can undo this result, or None."""
    if not contest.turn.is_live:
        return _("That result has already been undone. Nothing more was changed.")
    if not contest.battle.is_settled:
        return _("That battle has no result to undo.")
    if len(contest.value.fighting) < 2:
        return _("That battle was forfeited for want of models, so it has no other result.")
    if contest.turn.phase != Turn.Phase.BATTLES and contest.turn.before_results is None:
        return _("That turn has no record from before its results. Go back to its start instead.")
    return None


def aftermath(turn: Turn) -> QuerySet[Event]:
    """All that the turn has logged since it took its battles' results."""
    first = turn.events.filter(kind__in=_RESULTS).first()
    return turn.events.filter(pk__gte=first.pk) if first else turn.events.none()


def _undoable(campaign: Campaign, battle_id: int) -> Contest:
    contest = Contest.objects.filter(turn__campaign=campaign, battle=battle_id).first()
    if contest is None:
        raise Refused(_("There is no such battle."))
    if reason := why_not(contest):
        raise Refused(reason)
    return contest


def _carry_on(campaign: Campaign, contest: Contest, now: datetime) -> Turn:
    old = contest.turn
    turn = Turn.objects.create(
        campaign=campaign,
        number=old.number,
        phase=Turn.Phase.BATTLES,
        seed=old.seed,
        open_orders=old.open_orders,
        initiative=old.initiative,
        opened_at=old.opened_at,
        night=old.night,
        opening=old.opening,
    )
    old.events.exclude(pk__in=aftermath(old)).update(turn=turn)
    old.orders.update(turn=turn)
    old.injuries.update(turn=turn)
    old.contests.exclude(pk=contest.pk).update(turn=turn)
    # The battles share a deadline, and none of them may lose time by this.
    promised = old.deadline if old.phase == Turn.Phase.BATTLES else None
    fresh = deadline_for(campaign, turn, now) or (promised and now + LEAST_NOTICE)
    if fresh:
        deadlines.move_deadline(turn, max(fresh, promised or fresh), now)
    return turn


def _reopen(campaign: Campaign, turn: Turn, contest: Contest, by: User) -> Engagement:
    """The same forces, still locked since all have seen them, with new dice."""
    undone = contest.battle
    battle = copy(undone)
    battle.pk = battle.result = battle.settled_at = battle.stands_at = None
    battle.state, battle.settled_by, battle.version = Battle.State.OPEN, "", 0
    battle.opened_at, battle.deadline = timezone.now(), turn.deadline
    battle.seed = battle_seed(campaign, turn, f"{contest.value.zone} / undone")
    battle.watch_token, battle.join_token = new_token(), new_token()
    battle.save()
    players = {player.key: player for player in campaign.players.all()}
    sides = list(undone.sides.all())
    for side in sides:
        side.pk, side.battle = None, battle
        player = players[side.key]  # the seat may have changed hands since
        side.name, side.user_id = player.name, player.user_id
        side.is_bot = fights_as_bot(player)
        side.has_conceded, side.wants_dice = player.has_left, player.is_covered
        side.has_confirmed = side.is_beaten = False
        side.lost = []
    Side.objects.bulk_create(sides)
    Contest.objects.create(
        turn=turn,
        game=contest.game,
        zone_id=contest.zone_id,
        battle=battle,
        terms=contest.terms,
        is_event=contest.is_event,
        scenario=contest.scenario,
    )
    LogEntry.objects.create(battle=undone, kind="undone", actor=by)
    LogEntry.objects.create(battle=battle, kind="reopened", actor=by)
    return Engagement(battle, sides)


def _tell(
    campaign: Campaign, turn: Turn, battle: Battle, later: list[int], reason: str, by: User
) -> None:
    facts = {"campaign": campaign.name, "zone": battle.place, "why": reason}
    seats = list(campaign.players.seated())

    def words() -> tuple[str, list[str]]:
        paragraphs = [
            _("%(name)s undid the result in %(zone)s. The reason: %(why)s")
            % {**facts, "name": name_of(by, seats)},
            _("The orders of turn %(turn)d and its other battles still count.")
            % {"turn": turn.number},
        ]
        if later:
            paragraphs += [
                _("Play from turn %(turn)d on is abandoned.") % {"turn": min(later)},
                lists_words(),
            ]
        if battle.is_settled:
            paragraphs.append(_("The battle already has its new result."))
        else:
            paragraphs.append(
                _("The battle is open again. The hash of its new dice seed is %(hash)s.")
                % {"hash": commitment(battle.seed)}
            )
            if turn.deadline:
                paragraphs.append(_("Fight by %(when)s.") % {"when": moment(turn.deadline)})
        return _("%(campaign)s: the result in %(zone)s is undone") % facts, paragraphs

    abandoning.tell_members(campaign, words)
