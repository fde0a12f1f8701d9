"""Step 8. Points are derived from the map and the rulings, never kept as a running total."""

from collections import Counter
from collections.abc import Mapping

from rulesets.facts import Fact
from rulesets.island import facts
from rulesets.island.state import Island, PlayerKey


def points(island: Island) -> dict[PlayerKey, int]:
    options, centre, owners = island.options, island.geography.centre, island.owners
    totals = {
        key: player.bonus + player.earned - (owners.get(player.hq) != key) * options.hq_penalty
        for key, player in island.players.items()
    }
    for owner in owners.values():
        totals[owner] += 1
    if centre in owners:
        totals[owners[centre]] += options.centre_points - 1
    return totals


def party_points(island: Island, totals: Mapping[PlayerKey, int]) -> Mapping[str, int]:
    """Of each team where there are any, and otherwise of each player."""
    if not island.teams:
        return totals
    found = Counter(island.team_earned)
    for key, player in island.players.items():
        found[island.party(key)] += totals[key] - player.earned
    return found


def winners(island: Island, totals: Mapping[PlayerKey, int]) -> list[PlayerKey]:
    """Who has won at the end of this turn: usually nobody yet."""
    scores, still_in = party_points(island, totals), [p.key for p in island.still_in()]
    parties = map(island.party, still_in) if island.teams else still_in
    standing = {party: scores[party] for party in parties}
    best = max(standing.values(), default=0)
    limit = island.options.turn_limit
    out_of_time = limit is not None and island.turn >= limit
    if not (best >= island.options.points_to_win or len(standing) == 1 or out_of_time):
        return []
    leaders = {party for party, total in standing.items() if total == best}
    holder = island.party(island.owners.get(island.geography.centre, ""))
    won = {holder} & leaders or leaders
    return sorted(key for key in still_in if island.party(key) in won)


def score(island: Island) -> tuple[list[PlayerKey], list[Fact]]:
    totals = points(island)
    won = winners(island, totals)
    scores = party_points(island, totals)
    events: list[Fact] = [facts.Scored(totals, dict(scores) if island.teams else None)]
    if won:
        teams = sorted({island.teams[key] for key in won if key in island.teams})
        events.append(facts.Victory(tuple(won), scores[island.party(won[0])], tuple(teams)))
    return won, events
