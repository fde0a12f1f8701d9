"""House rules for a player who joins after the landings, or who leaves before the end."""

from collections.abc import Collection

from rulesets.island.state import Island, PlayerKey, ZoneKey


def free_zones(island: Island, starts: Collection[ZoneKey], team: str = "") -> list[ZoneKey]:
    """Where a latecomer may land, best first: start zones, then those far from every rival."""
    geography = island.geography
    held = {*island.owners, *(player.at for player in island.still_in())}
    barred = {*held, geography.centre, *(player.hq for player in island.players.values())}
    held -= {zone for zone, owner in island.owners.items() if island.party(owner) == team}
    usual = min((geography.to_centre.get(start, 0) for start in starts), default=0)
    nearest = geography.distances(*filter(None, held))

    def rank(zone: ZoneKey) -> tuple[bool, int, int, ZoneKey]:
        head_start = max(usual - geography.to_centre[zone], 0)
        # A step nearer the centre than the others began costs as much as a step nearer a rival.
        return zone not in starts, head_start - nearest.get(zone, 0), head_start, zone

    return sorted(geography.to_centre.keys() - barred, key=rank)


def withdraw(island: Island, keys: Collection[PlayerKey]) -> Island:
    """Their zones go to a teammate, or become nobody's. Their works stay, as all works do."""
    staying = [player.key for player in island.still_in() if player.key not in keys]
    heirs = {key: next((k for k in staying if k in island.allies(key)), "") for key in keys}
    owners = {zone: heirs.get(owner, owner) for zone, owner in island.owners.items()}
    return island._replace(
        players={k: p._replace(at=None) if k in keys else p for k, p in island.players.items()},
        owners={zone: owner for zone, owner in owners.items() if owner},
    )
