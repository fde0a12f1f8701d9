"""The writes that end a game: the counts, the reveal, and the result's way into the battle."""

from collections.abc import Mapping, Sequence

from django.db import transaction
from django.utils.translation import gettext as _

from battles.core.engagement import Engagement
from battles.core.roles import Actor
from battles.core.table_seating import outcome_at, scored_outcome
from battles.outcome import Outcome
from battles.results import reporting
from battles.results.preparations import fingerprint
from battles.urban_war.locking import hold_table
from rulesets.urban_war import scoring, turns
from supplyline.refusal import Refused


@transaction.atomic
def score_now(*, battle_id: int, by: Actor) -> None:
    with hold_table(battle_id, by) as hold:
        hold.require_host()
        hold.play(turns.score_now(hold.game), "ended", turn=hold.game.turn)


@transaction.atomic
def resume(*, battle_id: int, by: Actor) -> None:
    with hold_table(battle_id, by) as hold:
        hold.require_host()
        hold.play(turns.resume(hold.game), "resumed", turn=hold.game.turn)


@transaction.atomic
def count(*, battle_id: int, side_key: str, counts: Sequence[int], by: Actor) -> None:
    with hold_table(battle_id, by) as hold:
        hold.require_runner(side_key, or_host=True)
        before = hold.game.team(side_key).counts
        hold.play(
            scoring.count(hold.game, side_key, counts),
            "recounted" if hold.game.phase == "scored" else "near",
            side=side_key,
            counts=list(counts),
            before=list(before or ()),
            is_correction=before is not None,
        )


@transaction.atomic
def reveal(*, battle_id: int, by: Actor) -> None:
    with hold_table(battle_id, by) as hold:
        hold.require_host()
        hold.play(scoring.reveal(hold.game, hold.table.cards), "revealed")


@transaction.atomic
def name_winner(*, battle_id: int, winner: str, by: Actor) -> None:
    """An empty key is a draw."""
    with hold_table(battle_id, by) as hold:
        hold.require_host()
        game = scoring.name_winner(hold.game, winner)
        if winner and not hold.side(winner).is_fighting:
            raise Refused(_("The winner must be a side that fought in this battle."))
        hold.play(game, "claimed" if winner else "drawn", winner=winner)


@transaction.atomic
def tick(*, battle_id: int, side_key: str, ticks: Mapping[str, Sequence[int]], by: Actor) -> None:
    """Sets the circumstances of each casualty that is named, until its own side has agreed."""
    with hold_table(battle_id, by) as hold:
        hold.require_runner(side_key, or_host=True)
        if (side := hold.side(side_key)).has_confirmed:
            words = _("%(side)s has agreed to the result, so correct it on the battle page.")
            raise Refused(words % {"side": side.name})
        team, known = hold.game.team(side_key), range(len(hold.sitting.battle.circumstances))
        for key, ticked in ticks.items():
            if not set(ticked) <= set(known):
                raise Refused(_("That is not one of this battle's circumstances."))
            if (figure := team.figure(key)).is_down:
                team = team.with_figure(figure.but(circumstances=tuple(sorted(set(ticked)))))
        hold.play(hold.game.with_team(team), "ticked", side=side_key)


def seal_of(outcome: Outcome) -> str:
    """What agreeing carries, so that it cannot land on a result that was corrected since."""
    return fingerprint(outcome.model_dump_json())


@transaction.atomic
def send_result(*, battle_id: int, seen: str, by: Actor) -> None:
    """Reports the table's result as one's own. The last side to do so settles the battle."""
    with hold_table(battle_id, by) as hold:
        sitting = hold.sitting
        outcome = outcome_at(hold.game, sitting.battle, sitting.sides)
        if outcome is None or sitting.user is None:
            raise Refused(_("The table has no result to send yet."))
        if seen != seal_of(outcome):
            raise Refused(_("The result has been corrected since you read it. Look at it again."))
        if sitting.role.own:
            reporting.report(
                battle_id=battle_id, side_key=sitting.role.own, outcome=outcome, by=sitting.user
            )
        else:
            reporting.enter(battle_id=battle_id, outcome=outcome, by=sitting.user)


def unsent_results(engagements: Sequence[Engagement]) -> dict[int, Outcome]:
    """By battle: what was scored at a table, though no side has reported it."""
    scored = {each.battle.pk: scored_outcome(each.battle, each.sides) for each in engagements}
    return {battle_id: outcome for battle_id, outcome in scored.items() if outcome}
