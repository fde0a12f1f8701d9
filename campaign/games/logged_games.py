"""Logging a game that has been played: it is made and reported in one write."""

from collections.abc import Sequence

from django.db import transaction
from django.utils.translation import gettext as _

from battles.core.reports import checked, latest_reports, outcome_of
from battles.models import Battle
from battles.outcome import Outcome
from battles.results import reporting
from campaign.games.acting import seat_to_act_for
from campaign.games.entering import enter
from campaign.models import Campaign, Contest
from campaign.state.book import book_of
from campaign.state.locking import lock_campaign
from rulesets.systems import games
from supplyline.accounts.models import User
from supplyline.refusal import Refused


@transaction.atomic
def log_game(
    *,
    campaign_id: int,
    turn_id: int,
    player_key: str,
    opponents: Sequence[str],
    outcome: Outcome,
    seen: int,
    stake: str = "",
    by: User,
) -> Battle:
    """`seen` is the book's serial when the form was drawn.

    A game that these players already have is reported, and not made a second time.
    """
    campaign = lock_campaign(campaign_id)
    seat_to_act_for(campaign, player_key, by)
    sides = [player_key, *opponents]
    battle = _theirs_already(campaign, sides, outcome, seen)
    if battle is None:
        made = enter(
            campaign,
            turn_id,
            lambda system, state, dice: games.log_game(system, state, sides, dice, stake),
            by,
        )
        battle = made.contests[-1].battle
    elif battle.is_settled:
        return battle
    if battle.sides.filter(key=player_key).exclude(user=None).exclude(user=by).exists():
        reporting.enter(battle_id=battle.pk, outcome=outcome, by=by)
    else:
        reporting.report(battle_id=battle.pk, side_key=player_key, outcome=outcome, by=by)
    battle.refresh_from_db()
    return battle


def _theirs_already(
    campaign: Campaign, sides: Sequence[str], outcome: Outcome, seen: int
) -> Battle | None:
    """One that waits to be played, or this very one, logged by a rival or on another device."""
    theirs = {
        key: game.source == "log" and int(key.removeprefix("g")) > seen
        for key, game in book_of(campaign).games.items()
        if sorted(game.sides) == sorted(sides) and not game.zone
    }
    rows = Contest.objects.filter(turn__campaign=campaign, turn__is_live=True, game__in=theirs)
    battles = {row.game: row.battle for row in rows.select_related("battle").order_by("pk")}
    unplayed = differing = None
    for key, battle in battles.items():
        if battle.is_settled and not theirs[key]:
            continue
        fought = list(battle.sides.all())
        accounts = {each.side.key: outcome_of(each) for each in latest_reports(battle).values()}
        is_news = theirs[key] or sides[0] not in accounts
        if is_news and checked(outcome, battle, fought) in accounts.values():
            return battle
        if battle.state == Battle.State.OPEN:
            unplayed = unplayed or battle
        elif sides[0] not in accounts and not battle.is_settled:
            differing = battle
    if differing and not unplayed:
        raise Refused(
            _("A different result between you has been reported. Confirm or dispute that first.")
        )
    return unplayed
