"""What two players do in a round with no orders, before the arbiter has their game rolled for."""

from random import Random
from typing import Any

from django.db import transaction

from campaign.games import challenging, purchasing
from campaign.models import Turn
from campaign.state.position import Position
from rulesets.systems import challenges, stakes
from rulesets.systems.bots import bot_purchases


def lacks_a_game(turn: Turn) -> bool:
    return "challenge" in turn.campaign.system.games.sources and not turn.contests.exists()


@transaction.atomic
def challenge(turn: Turn) -> None:
    """The first who may makes one, and it is accepted."""
    system, position = turn.campaign.system, Position(turn.campaign)
    state, players = position.state(turn), position.players
    key, target = next(
        (key, target) for key in players for target in challenges.legal_targets(system, state, key)
    )
    stake = min(stakes.legal_stakes(system, state, key, (key, target)), default="")
    challenging.challenge(**_seat(turn, position, key), target=target, stake=stake)
    challenging.accept(**_seat(turn, position, target), challenger=key, stake=stake)


@transaction.atomic
def list_purchases(turn: Turn) -> None:
    system, position = turn.campaign.system, Position(turn.campaign)
    for key in position.players:
        rng = Random(f"{turn.campaign.seed} / {turn.number} / {key}")
        wanted = bot_purchases(system, position.state(turn), key, rng)
        purchasing.replace_list(**_seat(turn, position, key), wanted=wanted)
        purchasing.set_ready(**_seat(turn, position, key), is_ready=True)


def _seat(turn: Turn, position: Position, key: str) -> dict[str, Any]:
    by = position.players[key].user
    return {"campaign_id": turn.campaign_id, "turn_id": turn.pk, "player_key": key, "by": by}
