"""Step 7. A detachment in a zone that its side does not own goes to one that it does."""

from collections.abc import Mapping
from math import inf

from rulesets.facts import Fact
from rulesets.island import facts
from rulesets.island.state import Island, Player, PlayerKey, ZoneKey


def retreat_options(island: Island) -> dict[PlayerKey, list[ZoneKey]]:
    """Who must retreat, and where they may go. An empty list means that the player is out."""
    return {
        key: island.land_of(key)
        for key, player in island.players.items()
        if player.at is not None
        and (owner := island.owners.get(player.at)) != key
        and owner not in island.allies(key)
    }


def default_retreat(island: Island, player: Player) -> ZoneKey | None:
    """The HQ if owned, else the nearest owned zone, ties going to the lowest key."""
    if island.holds_hq(player):
        return player.hq
    crossed = island.geography.distances(player.at) if player.at else {}
    return min(island.land_of(player.key), key=lambda zone: crossed.get(zone, inf), default=None)


def retreat(island: Island, choices: Mapping[PlayerKey, ZoneKey]) -> tuple[Island, list[Fact]]:
    if not (leaving := retreat_options(island)):
        return island, []
    players = dict(island.players)
    events: list[Fact] = []
    for key, options in leaving.items():
        player = players[key]
        zone = choices[key] if choices.get(key) in options else default_retreat(island, player)
        players[key] = player.moved_to(zone)
        if zone is None:
            events.append(facts.WentOut(key))
        else:
            events.append(facts.Retreated(key, zone, player.at or zone))
    return island._replace(players=players), events
