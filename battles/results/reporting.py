"""Reporting, confirming, disputing and settling a battle's result."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from battles.core import letters
from battles.core.reports import (
    accounts_of,
    amends,
    checked,
    latest_reports,
    outcome_of,
    still_stands,
)
from battles.models import Battle, Report, Side
from battles.outcome import Outcome
from battles.results.disputes import LAPSES_AFTER
from battles.results.locking import Sitting, lock_battle, typed
from supplyline.accounts.models import User
from supplyline.refusal import Refused

STANDS_AFTER = timedelta(hours=72)


@transaction.atomic
def report(*, battle_id: int, side_key: str, outcome: Outcome, by: User, note: str = "") -> None:
    """Gives a side's account, or corrects it. One that differs from another's is a dispute."""
    sitting = lock_battle(battle_id, by)
    sitting.require_miniatures()
    _report(sitting, sitting.side(side_key), outcome, typed(note))


def _report(sitting: Sitting, side: Side, outcome: Outcome, note: str) -> None:
    outcome = checked(outcome, sitting.battle, sitting.sides)
    latest = latest_reports(sitting.battle)
    earlier = latest.get(side.pk)
    if earlier and outcome_of(earlier) == outcome and note in ("", earlier.note):
        return
    sitting.require_unsettled(side)
    kind = "corrected" if earlier and earlier.result is not None else "reported"
    if amends(side, outcome, latest.values()):
        kind = "amended"
    sitting.log(kind, side, winner=outcome.winner, allies=outcome.allies, note=note)
    _give_word(sitting, side, outcome, note)


@transaction.atomic
def confirm(*, battle_id: int, side_key: str, report_id: int, by: User) -> None:
    """Takes another side's account as one's own, which is also how sides end a dispute."""
    sitting = lock_battle(battle_id, by)
    side = sitting.side(side_key)
    latest = latest_reports(sitting.battle)
    named = _named(sitting, report_id)
    if side.pk in latest and latest[side.pk].result == named.result:
        return
    sitting.require_unsettled(side)
    _require_unchanged(named, latest)
    sitting.log("confirmed", side, other=named.side.key)
    _give_word(sitting, side, outcome_of(named), "")


@transaction.atomic
def dispute(*, battle_id: int, side_key: str, report_id: int, note: str, by: User) -> None:
    """Objects without giving an account. To give one, `report` it."""
    sitting = lock_battle(battle_id, by)
    side, note = sitting.side(side_key), typed(note)
    latest = latest_reports(sitting.battle)
    named = _named(sitting, report_id)
    if side.pk in latest and (latest[side.pk].result, latest[side.pk].note) == (None, note):
        return
    sitting.require_unsettled(side)
    _require_unchanged(named, latest)
    if named.side_id == side.pk:
        raise Refused(_("That is your own report. Correct it instead."))
    if not note:
        raise Refused(_("Say what is wrong with the report."))
    sitting.log("disputed", side, other=named.side.key, note=note)
    _give_word(sitting, side, None, note)


@transaction.atomic
def rule(*, battle_id: int, outcome: Outcome, by: User, note: str = "") -> None:
    sitting = lock_battle(battle_id, by)
    sitting.require_referee()
    battle, note = sitting.battle, typed(note)
    outcome = checked(outcome, battle, sitting.sides)
    if battle.settled_by == Battle.SettledBy.RULING and battle.outcome == outcome:
        return
    sitting.require_unsettled()
    sitting.log("ruled", note=note)
    sitting.engagement.settle(outcome, Battle.SettledBy.RULING, by=by)
    sitting.save()
    letters.ruling(sitting.engagement, sitting.setting, by, note)


@transaction.atomic
def uphold(*, battle_id: int, report_id: int, by: User) -> None:
    """A ruling for one side's account, exactly as the referee read it."""
    sitting = lock_battle(battle_id, by)
    sitting.require_referee()
    named = _named(sitting, report_id)
    _require_unchanged(named, latest_reports(sitting.battle))
    rule(battle_id=battle_id, outcome=Outcome.model_validate(named.result), by=by)


@transaction.atomic
def roll_for_it(*, battle_id: int, by: User) -> None:
    sitting = lock_battle(battle_id, by)
    sitting.require_referee()
    if sitting.battle.settled_by == Battle.SettledBy.DICE:
        return
    sitting.require_unsettled()
    sitting.log("dice_ordered")
    sitting.engagement.settle_by_dice(by=by)
    sitting.save()
    letters.ruling(sitting.engagement, sitting.setting, by, "")


@transaction.atomic
def make_void(*, battle_id: int, by: User) -> None:
    sitting = lock_battle(battle_id, by)
    sitting.require_referee()
    if sitting.battle.is_void:
        return
    sitting.require_unsettled()
    if sitting.setting.is_on_a_map:
        raise Refused(_("A battle for a zone must have a result."))
    sitting.log("ruled", note="")
    sitting.engagement.settle(Outcome(), Battle.SettledBy.VOID, by=by)
    sitting.save()
    letters.ruling(sitting.engagement, sitting.setting, by, "")


@transaction.atomic
def enter(*, battle_id: int, outcome: Outcome, by: User) -> None:
    """An arbiter's entry for the table. In their own or their team's battle it is only a report."""
    sitting = lock_battle(battle_id, by)
    role, team = sitting.role, sitting.setting.teams.get(by.pk)
    fighting = {side.key for side in sitting.engagement.fighting}
    if not role.is_arbiter:
        raise Refused(_("Only an arbiter may enter a result for the table."))
    if role.is_referee:
        rule(battle_id=battle_id, outcome=outcome, by=by)
    elif keys := [key for key in role.acts_for if key in fighting]:
        report(battle_id=battle_id, side_key=keys[0], outcome=outcome, by=by)
    elif mates := [s for s in sitting.engagement.fighting if s.team and s.team == team]:
        sitting.require_miniatures()
        _report(sitting, mates[0], outcome, "")
    else:
        raise Refused(_("You were a side in this battle, so the others must report it."))


def _named(sitting: Sitting, report_id: int) -> Report:
    named = sitting.battle.reports.filter(pk=report_id, result__isnull=False).first()
    if named is None:
        raise Refused(_("This battle has no such report."))
    return named


def _require_unchanged(named: Report, latest: dict[int, Report]) -> None:
    if not still_stands(named, latest):
        raise Refused(_("That report has been changed since you read it. Look at it again."))


def _give_word(sitting: Sitting, side: Side, outcome: Outcome | None, note: str) -> None:
    """Adds a report, then works out the battle's state from every side's latest one."""
    battle, engagement = sitting.battle, sitting.engagement
    result = outcome and outcome.model_dump(mode="json")
    Report.objects.create(battle=battle, side=side, result=result, note=note)
    latest = latest_reports(battle)
    is_agreed = len(accounts_of(latest.values())) == 1
    spoken = {each.party for each in sitting.sides if each.pk in latest}
    has_own_part = battle.lists != Battle.Lists.OPTIONAL  # their casualties, which last
    for each in sitting.sides:
        each.is_locked = True
        has_spoken = each.pk in latest if has_own_part else each.party in spoken
        each.has_confirmed = is_agreed and has_spoken
    awaited = [each for each in sitting.sides if each.must_confirm and not each.has_confirmed]
    if outcome is None or not is_agreed:
        is_news = battle.state != Battle.State.DISPUTED
        if is_news:
            battle.state, battle.stands_at = Battle.State.DISPUTED, timezone.now() + LAPSES_AFTER
        if is_news and outcome is not None:
            sitting.log("accounts_differ")
        sitting.save()
        letters.dispute(engagement, sitting.setting, side, sitting.account, note)
    elif not awaited and (len(spoken) > 1 or sitting.role.is_arbiter):
        how = Battle.SettledBy.CONFIRMED if len(spoken) > 1 else Battle.SettledBy.ENTERED
        engagement.settle(outcome, how, by=sitting.user)
        sitting.save()
    elif battle.state == Battle.State.REPORTED and battle.result == result:
        sitting.save()
    else:
        battle.state, battle.result = Battle.State.REPORTED, result
        battle.stands_at = timezone.now() + STANDS_AFTER
        sitting.save()
        letters.to_confirm(engagement, sitting.setting, side, awaited, note)
