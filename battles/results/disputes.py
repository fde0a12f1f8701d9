"""How a dispute ends if the sides never agree and no referee rules."""

from datetime import timedelta

from battles.core.engagement import Engagement
from battles.core.losses import tolls_of
from battles.core.reports import latest_reports, outcome_of
from battles.models import Battle
from battles.outcome import Outcome

LAPSES_AFTER = timedelta(days=7)


def lapse(engagement: Engagement, *, is_drawn: bool) -> None:
    """Only what every account agrees on stands, so no side's word outweighs another's.

    If that leaves no winner the dice decide, unless such a battle `is_drawn`. A logged game may
    never have been played, so it is void.
    """
    fighting = {side.pk for side in engagement.fighting}
    reports = latest_reports(engagement.battle).values()
    words = [outcome_of(report) for report in reports if report.side_id in fighting]
    # To object with no account of one's own is to agree to nothing.
    accounts = [account for account in words if account] if all(words) else []
    winners = {account.winner for account in accounts}
    engagement.log("dispute_lapsed")
    if len(winners) == 1:
        allies = set.intersection(*(set(account.allies) for account in accounts))
        margins = {account.margin for account in accounts}
        agreed = Outcome(
            winner=winners.pop(),
            allies=tuple(sorted(allies)),
            margin="" if len(margins) > 1 else margins.pop(),
            tallies=_tallies_in_all(accounts),
        )
    elif engagement.battle.is_logged:
        engagement.settle(Outcome(), Battle.SettledBy.VOID)
        return
    elif is_drawn:
        agreed = Outcome()
    else:
        engagement.settle_by_dice()
        return
    fallen = _fallen_in_all(accounts)
    for side, toll in tolls_of(engagement.battle, engagement.sides).items():
        # What fell in play is no side's word, so it takes every account to strike it out.
        for model, ticked in toll.detachment.items():
            if not accounts or any(model in each.casualties.get(side, {}) for each in accounts):
                fallen.setdefault(side, {}).setdefault(model, ticked)
    engagement.settle(agreed.model_copy(update={"casualties": fallen}), Battle.SettledBy.LAPSED)


def _tallies_in_all(accounts: list[Outcome]) -> dict[str, dict[str, int]]:
    """Each is the least that any account allows."""
    return {
        side: {name: min(a.tallies.get(side, {}).get(name, 0) for a in accounts) for name in given}
        for account in accounts
        for side, given in account.tallies.items()
    }


def _fallen_in_all(accounts: list[Outcome]) -> dict[str, dict[str, tuple[int, ...]]]:
    fallen: dict[str, dict[str, tuple[int, ...]]] = {}
    for side, models in accounts[0].casualties.items() if accounts else ():
        lists = [account.casualties.get(side, {}) for account in accounts]
        for model, ticked in models.items():
            if all(model in each for each in lists):
                shared = tuple(n for n in ticked if all(n in each[model] for each in lists))
                fallen.setdefault(side, {})[model] = shared
    return fallen
