"""Step 6. What the battles' results do to the map and to the detachments."""

from collections.abc import Iterable, Mapping

from rulesets.facts import Fact
from rulesets.island import facts
from rulesets.island.contests import ContestedZone, are_opposed, change_hands
from rulesets.island.state import Condition, Island, ModelKey, Player, PlayerKey, ZoneKey
from rulesets.results import DRAW, Result


def apply_results(
    island: Island, contests: Iterable[ContestedZone], results: Mapping[ZoneKey, Result]
) -> tuple[Island, list[Fact]]:
    owners = dict(island.owners)
    players = dict(island.players)
    events: list[Fact] = []
    for contest in contests:
        zone = contest.zone
        result = results.get(zone, DRAW)
        winner = _winner(island, contest, result)
        events += [facts.Forfeited(side, zone) for side in contest.forfeits]
        if winner is None:
            events.append(facts.BattleDrawn(zone, contest.sides))
        else:
            allies = _allies(island, contest, result, winner)
            beaten = [side for side in contest.sides if side != winner and side not in allies]
            events.append(facts.BattleWon(winner, zone, tuple(allies), tuple(beaten)))
            if owners.get(zone) != (taker := island.heir(zone, winner)):
                events += change_hands(island, zone, taker, facts.Conquered)
                owners[zone] = taker
        # A garrison is always at full strength, so only detachments keep their losses.
        for side in contest.detachments:
            players[side], fallen = take_losses(players[side], result.casualties.get(side, {}))
            if fallen:
                events.append(facts.Fell(side, zone, fallen))
    return island._replace(owners=owners, players=players), events


def _winner(island: Island, contest: ContestedZone, result: Result) -> PlayerKey | None:
    fighting = contest.fighting
    if result.winner is not None and result.winner not in contest.sides:
        raise ValueError(f"{result.winner} is not a side in the battle for {contest.zone}")
    if not are_opposed(island, fighting):
        return fighting[0] if fighting else None
    if result.winner in contest.forfeits:
        raise ValueError(f"{result.winner} has no living model, and forfeits in {contest.zone}")
    return result.winner


def _allies(
    island: Island, contest: ContestedZone, result: Result, winner: PlayerKey
) -> list[PlayerKey]:
    """It takes three sides for two of them to ally. A team wins as one."""
    if len(contest.sides) < 3:
        return []
    won = {island.party(side) for side in contest.fighting if side in result.winners}
    won.add(island.party(winner))
    return [side for side in contest.sides if island.party(side) in won and side != winner]


def take_losses(
    player: Player, losses: Mapping[ModelKey, int]
) -> tuple[Player, tuple[ModelKey, ...]]:
    fallen = {
        key: Condition("casualty", model.marks, losses[key])
        for key, model in player.models.items()
        if key in losses and model.state != "dead"
    }
    return player._replace(models={**player.models, **fallen}), tuple(fallen)
