"""A campaign of each preset, in its second round."""

from campaign.games import challenging, purchasing
from campaign.state.position import Position
from rulesets.systems import challenges, stakes
from rulesets.systems.files import preset
from tests.campaign.club import Club


def one_round_in(key):
    club = Club(4, system=preset(key))
    club.enlist("p1", "Ann", "Bo")
    if club.campaign.system.orders:
        club.play(p1="scout bog")
    elif "challenge" in club.campaign.system.games.sources:
        _challenge(club)
    if club.campaign.system.has_purchases:
        purchasing.set_ready(is_ready=True, **_seat(club, "p1"))
    while club.turn.number == 1:
        for game in club.book.open_games():
            club.report(game, game.sides[0])
        if club.turn.number == 1:
            club.call_time()
    return club


def _challenge(club):
    system, state = club.campaign.system, Position(club.campaign).state(club.turn)
    key, target = next(
        (key, other) for key in club.users for other in challenges.legal_targets(system, state, key)
    )
    stake = min(stakes.legal_stakes(system, state, key, (key, target)), default="")
    challenging.challenge(target=target, stake=stake, **_seat(club, key))
    challenging.accept(challenger=key, **_seat(club, target))


def _seat(club, key):
    by = club.user(key)
    return {"campaign_id": club.id, "turn_id": club.turn.pk, "player_key": key, "by": by}
