"""What the sides say happened. A side's latest report is its word; older ones stay on record."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _

from battles.core.teammates import for_teams, parties
from battles.models import Battle, Report, Side
from battles.outcome import Outcome
from supplyline.refusal import Refused

MOST_TALLY = 1_000_000


@dataclass(frozen=True)
class Version:
    """A result, with the reports of the sides that hold to it, oldest first."""

    outcome: Outcome | None  # None: they dispute, and give no account of their own
    reports: tuple[Report, ...]


def latest_reports(battle: Battle) -> dict[int, Report]:
    """By the id of the side. An amendment takes the place of the account that it amends."""
    latest: dict[int, Report] = {}
    for report in battle.reports.select_related("side"):
        if amends(report.side, outcome_of(report), latest.values()):
            latest = {}
        latest[report.side_id] = report
    return latest


def amends(side: Side, outcome: Outcome | None, latest: Collection[Report]) -> bool:
    """It changes only circumstances, and none of a side that has given its word: no dispute."""
    accounts = accounts_of(latest)
    held = accounts[0].outcome if len(accounts) == 1 else None
    if outcome is None or held is None or not is_amendment(outcome, held):
        return False
    others = [report.side.key for report in latest if report.side_id != side.pk]
    return all(outcome.casualties.get(key) == held.casualties.get(key) for key in others)


def is_amendment(one: Outcome | None, other: Outcome | None) -> bool:
    """The two differ in circumstances, and in nothing else."""
    if one is None or other is None or one == other:
        return False
    fallen = [{key: set(models) for key, models in o.casualties.items()} for o in (one, other)]
    wins = [(o.winner, set(o.allies), o.margin, o.tallies) for o in (one, other)]
    return wins[0] == wins[1] and fallen[0] == fallen[1]


def still_stands(report: Report, latest: Mapping[int, Report]) -> bool:
    return report.side_id in latest and latest[report.side_id].result == report.result


def outcome_of(report: Report) -> Outcome | None:
    return None if report.result is None else Outcome.model_validate(report.result)


def accounts_of(reports: Iterable[Report]) -> list[Version]:
    accounts: list[Version] = []
    for report in sorted(reports, key=lambda report: report.pk):
        outcome = outcome_of(report)
        for n, account in enumerate(accounts):
            if account.outcome == outcome:
                accounts[n] = Version(outcome, (*account.reports, report))
                break
        else:
            accounts.append(Version(outcome, (report,)))
    return accounts


def checked(outcome: Outcome, battle: Battle, sides: Sequence[Side]) -> Outcome:
    """Refuses what cannot have happened. Two accounts that mean the same come out equal."""
    fighting = {side.key: side for side in sides if side.is_fighting}
    if outcome.winner is not None and outcome.winner not in fighting:
        raise Refused(_("The winner must be a side that fought in this battle."))
    outcome = for_teams(outcome, sides)
    allies = set(outcome.allies) - {outcome.winner}
    if allies and outcome.winner is None:
        raise Refused(_("A draw has no allies. Choose the side that claims the win, or no ally."))
    is_across = len(parties(s for s in sides if s.key in (outcome.winner, *allies))) > 1
    if is_across and len(parties(sides)) < 3:
        raise Refused(_("It takes three sides for two of them to ally."))
    if not allies <= fighting.keys():
        raise Refused(_("An ally must be a side that fought in this battle."))
    circumstances = set(range(len(battle.circumstances)))
    casualties = {}
    for key, fallen in sorted(outcome.casualties.items()):
        force = fighting[key].detachment_force if key in fighting else None
        living = [model.key for model in force.living] if force else []
        if not fallen.keys() <= set(living):
            raise Refused(_("Only a living model of a detachment that fought can be a casualty."))
        if not all(circumstances.issuperset(ticked) for ticked in fallen.values()):
            raise Refused(_("That is not one of this battle's circumstances."))
        if fallen:
            casualties[key] = {m: tuple(sorted(set(fallen[m]))) for m in living if m in fallen}
    if outcome.margin and outcome.margin not in battle.margins:
        raise Refused(_("That is not one of this campaign’s margins."))
    return Outcome(
        winner=outcome.winner,
        allies=tuple(sorted(allies)),
        casualties=casualties,
        margin=outcome.margin if outcome.winner else "",
        tallies=_checked_tallies(outcome.tallies, battle.tallies, fighting.keys()),
    )


def _checked_tallies(
    tallies: Mapping[str, Mapping[str, int]], names: Sequence[str], keys: Collection[str]
) -> dict[str, dict[str, int]]:
    """Once any is given, one that is left out is 0."""
    for key, given in tallies.items():
        if given and not (key in keys and given.keys() <= set(names)):
            raise Refused(_("That is not one of this battle’s tallies."))
        if any(abs(number) > MOST_TALLY for number in given.values()):
            raise Refused(_("A tally is a whole number up to a million."))
    if not any(tallies.values()):
        return {}
    return {key: {name: tallies.get(key, {}).get(name, 0) for name in names} for key in keys}
