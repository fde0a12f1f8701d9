from battles.hexes import hosting, moves
from battles.hexes.presence import matches
from rulesets.games import game_of


def teaching(host, game, opponent="here"):
    """A match of that game's first scenario."""
    pack = game_of(game).house_pack()
    scenario = pack["scenarios"][0]["key"]
    return hosting.host_match(
        by=host, game=game, pack=pack, scenario=scenario, side="a", opponent=opponent
    )


def act(match, action):
    moves.act(match_id=match.pk, number=match.number, action_key=action.key, by=match.battle.host)
    return matches().get(pk=match.pk)
