"""What follows a match's last move."""

from django.dispatch import Signal

from battles.core.engagement import Engagement, save_settled
from battles.hexes import letters
from battles.models import Battle, Match
from battles.outcome import Outcome

# Sent with `match`, inside the transaction that ends it, which holds its battle's lock.
# A battle's organiser settles it here, or opens its next round.
match_ended = Signal()


def close(match: Match) -> None:
    if not match.battle.organiser:
        engagement = Engagement(match.battle, list(match.sides.values()))
        winner = match.winning_side
        engagement.settle(Outcome(winner=winner.key if winner else None), Battle.SettledBy.BOARD)
        save_settled([engagement])
    letters.ended(match)
    match_ended.send(Match, match=match)
