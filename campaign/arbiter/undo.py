"""Undoing one game's result.

Most often nothing else need go back. The book loses what the result caused, and the turn in play
looks after the game again.

If a map or a victory has followed from it, a turn splits in two. Its orders, rolls and other
battles go on in a new row; the undone battle and all that followed from the results stay behind in
the old one, which is abandoned.
"""

from datetime import datetime
from typing import Any

from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from battles.core.cast import name_of
from battles.core.engagement import save_settled
from battles.core.organisers import setting_of
from battles.core.reports import checked
from battles.models import Battle, LogEntry
from battles.outcome import Outcome
from campaign.arbiter import abandoning
from campaign.arbiter.lists import lists_words
from campaign.arbiter.reopening import bring_back_games, reopen, settle_for_bots
from campaign.arbiter.restoring import restore
from campaign.armies.unit_records import bring_battles_up_to_date
from campaign.models import Campaign, Contest, Event, Turn
from campaign.state import snapshots
from campaign.state.book import book_of
from campaign.state.locking import call_worker, latest_turn, lock_as_arbiter, log
from campaign.state.own_case import OwnCase, require_consent
from campaign.state.schedule import LEAST_NOTICE, deadline_for
from campaign.turns import deadlines
from campaign.turns.contests import resume_duels
from rulesets.dice import commitment
from rulesets.systems import corrections
from rulesets.systems.state import DiceRolled
from supplyline.accounts.models import User
from supplyline.phrases import listed, moment
from supplyline.refusal import Refused

# What follows a turn's games always begins with one of these, or with the dice for one.
_AFTERMATH = (
    *("forfeit", "battle_won", "battle_drawn", "casualties", "abandoned_zone"),
    *("round_closed", "score"),
)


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
    undone, zone = contest.battle, contest.value.zone
    reason = abandoning.reason_given(reason)
    present = abandoning.turn_previewed(campaign, turn_id, phase)
    old = turn_that_splits(campaign, contest)
    later = list(campaign.turns.filter(is_live=True, number__gt=old.number)) if old else []
    game = book_of(campaign).games.get(contest.game)
    number = game.round if game else contest.turn.number
    facts: dict[str, Any] = {"zone": zone} if zone else {"sides": list(contest.value.sides)}
    facts |= {"number": number, "reason": reason}
    referees, judge = setting_of(undone).referees, by
    if is_own_case(campaign, contest, by):
        proposed = outcome.model_dump(mode="json") if outcome and by in referees else None
        arguments = {"battle_id": battle_id, "reason": reason, "outcome": proposed}
        concerned = set(contest.value.sides)
        concerned |= abandoning.sides_with_results(campaign, old.number + 1) if old else set()
        judge = require_consent(campaign, by, OwnCase("undo", arguments, facts, concerned))
    referee = next((user for user in (judge, by) if user in referees), None)
    if outcome and referee is None:
        raise Refused(_("You were a side in this battle, so the others must report it."))
    if old:
        turn = _split(campaign, old, contest, present, later, by)
    else:
        turn = present
        abandoning.count_rewind(campaign)
        Battle.objects.filter(pk=undone.pk).update(version=F("version") + 1)
    if zone:
        Event.objects.create(campaign=campaign, turn=old, kind="rest_kept", data={"zone": zone})
        log(campaign, "undone", by=by, zone=zone, why=reason)
    else:
        log(campaign, "ruled_undo", by=by, **facts)
    for fact in corrections.uncount(book_of(campaign), contest.game):
        log(campaign, fact.kind, by=by, **fact.data)
    abandoning.withdraw_battle_letters(undone.pk)
    LogEntry.objects.create(battle=undone, kind="undone", actor=by)
    engagement = reopen(campaign, turn, contest, by)
    if outcome:
        outcome = checked(outcome, engagement.battle, engagement.sides)
        engagement.log("ruled", by=referee)
        engagement.settle(outcome, Battle.SettledBy.RULING, by=referee)
        save_settled([engagement])
    else:
        settle_for_bots(campaign, engagement)
    bring_battles_up_to_date(campaign)
    resume_duels(campaign)
    battle = Battle.objects.get(pk=engagement.battle.pk)
    _tell(campaign, turn, battle, [each.number for each in later], reason, by)
    call_worker(turn)
    return battle


def turn_that_splits(campaign: Campaign, contest: Contest) -> Turn | None:
    """The turn whose battles are opened again, if the one in play cannot take the game as it is."""
    has_moved_on = contest.turn.phase in (Turn.Phase.RETREATS, Turn.Phase.DONE)
    if contest.zone_id or (campaign.system.orders and has_moved_on):
        return contest.turn
    return latest_turn(campaign) if campaign.status == Campaign.Status.OVER else None


def is_own_case(campaign: Campaign, contest: Contest, arbiter: User) -> bool:
    """Whether they or their team were a side, or more than this turn's results would go back."""
    played = campaign.players.filter(key__in=contest.value.sides)
    sides = played | campaign.players.filter(team__in=played.exclude(team="").values("team"))
    was_a_side = sides.filter(Q(user=arbiter) | Q(former_holders=arbiter)).exists()
    return was_a_side or contest.turn.phase == Turn.Phase.DONE


def why_not(contest: Contest) -> str | None:
    """Why nobody can undo this result, or None."""
    if not contest.turn.is_live or contest.is_replaced:
        return _("That result has already been undone. Nothing more was changed.")
    if not contest.battle.is_settled:
        return _("That battle has no result to undo.")
    if len(contest.value.fighting) < 2:
        return _("That battle was forfeited for want of models, so it has no other result.")
    turn = contest.turn
    if not contest.zone_id and contest.game not in book_of(turn.campaign).games:
        return _("That game was called off, so it has no result to undo.")
    is_mapped = turn.campaign.system.orders and turn.phase in (Turn.Phase.RETREATS, Turn.Phase.DONE)
    if is_mapped and turn.before_results is None:
        return _("That turn has no record from before its results. Go back to its start instead.")
    return None


def aftermath(turn: Turn) -> QuerySet[Event]:
    """All that the turn has logged since it took its battles' results."""
    first = turn.events.filter(kind__in=_AFTERMATH).first()
    if first is None:
        return turn.events.none()
    kept = turn.events.filter(pk__lt=first.pk).exclude(kind=DiceRolled.kind).last()
    return turn.events.filter(pk__gt=kept.pk if kept else 0)


def _undoable(campaign: Campaign, battle_id: int) -> Contest:
    contest = Contest.objects.filter(turn__campaign=campaign, battle=battle_id).first()
    if contest is None:
        raise Refused(_("There is no such battle."))
    if reason := why_not(contest):
        raise Refused(reason)
    return contest


def _split(
    campaign: Campaign, old: Turn, contest: Contest, present: Turn, later: list[Turn], by: User
) -> Turn:
    was_closed = old.phase != Turn.Phase.BATTLES
    abandoning.abandon_from(campaign, old.number, present)
    if was_closed:
        restore(campaign, snapshots.read(campaign.pk, old.before_results or old.opening), old)
    turn = _carry_on(campaign, old, contest, timezone.now())
    # While the battles are open, the turn's letters are still true.
    abandoning.withdraw_letters([old, *later] if was_closed else [])
    bring_back_games(campaign, turn, later, by)
    abandoning.stop_duels(campaign)
    # Or it would take new games, and wait for another club night or for the arbiter's word.
    is_fixed = campaign.pace in (Campaign.Pace.CALENDAR, Campaign.Pace.WORD)
    if was_closed and (is_fixed or campaign.system.has_free_games):
        log(campaign, corrections.Revived.kind)
    return turn


def _carry_on(campaign: Campaign, old: Turn, contest: Contest, now: datetime) -> Turn:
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
    old.purchase_lists.update(turn=turn)
    old.contests.exclude(pk=contest.pk).update(turn=turn)
    # The battles share a deadline, and none of them may lose time by this.
    promised = old.deadline if old.phase == Turn.Phase.BATTLES else None
    fresh = deadline_for(campaign, turn, now) or (promised and now + LEAST_NOTICE)
    if fresh:
        deadlines.move_deadline(turn, max(fresh, promised or fresh), now)
    return turn


def _tell(
    campaign: Campaign, turn: Turn, battle: Battle, later: list[int], reason: str, by: User
) -> None:
    seats, sides = list(campaign.players.seated()), list(battle.sides.order_by("pk"))

    def words() -> tuple[str, list[str]]:
        facts = {"campaign": campaign.name, "why": reason, "name": name_of(by, seats)}
        facts |= {"zone": battle.place, "sides": listed(side.name for side in sides)}
        if battle.contest.zone_id:
            subject = _("%(campaign)s: the result in %(zone)s is undone")
            paragraphs = [_("%(name)s undid the result in %(zone)s. The reason: %(why)s") % facts]
        else:
            subject = _("%(campaign)s: the result between %(sides)s is undone")
            said = _("%(name)s undid the result between %(sides)s. The reason: %(why)s")
            paragraphs = [said % facts]
        if campaign.system.orders:
            kept = _("The orders of turn %(turn)d and its other battles still count.")
            paragraphs.append(kept % {"turn": turn.number})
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
            if battle.deadline:
                paragraphs.append(_("Fight by %(when)s.") % {"when": moment(battle.deadline)})
        return subject % facts, paragraphs

    abandoning.tell_members(campaign, words)
