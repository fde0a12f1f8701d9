"""Set-up: each player gets a random start zone, with their HQ and detachment in it."""

from collections.abc import Mapping, Sequence
from itertools import combinations

from rulesets.dice import Dice, shuffled
from rulesets.island.state import Geography, Island, Options, Player, PlayerKey, ZoneKey

Starts = Mapping[PlayerKey, ZoneKey]


def land(
    geography: Geography,
    options: Options,
    players: Sequence[PlayerKey],
    starts: Sequence[ZoneKey],
    dice: Dice,
) -> Island:
    hqs = draw_starts(players, starts, dice)
    return Island(
        geography,
        options,
        players={key: Player(key, hq=zone, at=zone) for key, zone in hqs.items()},
        owners={zone: key for key, zone in hqs.items()},
    )


def draw_starts(players: Sequence[PlayerKey], starts: Sequence[ZoneKey], dice: Dice) -> Starts:
    starts = sorted(set(starts))  # a zone listed twice must not get two HQs
    if len(starts) < len(players):
        raise ValueError(f"{len(players)} players need as many start zones, not {len(starts)}")
    return dict(zip(players, shuffled(starts, dice, "start"), strict=False))


def gathered(
    geography: Geography, drawn: Starts, assigned: Starts, teams: Mapping[PlayerKey, str]
) -> Starts:
    """Rivals swap their drawn starts while that brings teammates closer, which makes a front."""
    hqs = {**assigned, **drawn}
    if not teams:
        return hqs
    # The short way across the centre would make every start seem as near as any other.
    borders = ((zone, other) for zone, near in geography.neighbours.items() for other in near)
    coast = Geography.from_borders(
        "", (b for b in borders if geography.centre not in b), hqs.values()
    )
    crossed, far = {zone: coast.distances(zone) for zone in hqs.values()}, len(coast.neighbours)

    def apart(key: PlayerKey, zone: ZoneKey) -> int:
        mates = (hq for other, hq in hqs.items() if other != key and teams[other] == teams[key])
        return sum(crossed[zone].get(hq, far) ** 2 for hq in mates)

    has_swapped = True
    while has_swapped:
        has_swapped = False
        for one, other in combinations(drawn, 2):
            here, there = hqs[one], hqs[other]
            now = apart(one, here) + apart(other, there)
            if teams[one] != teams[other] and apart(one, there) + apart(other, here) < now:
                hqs[one], hqs[other], has_swapped = there, here, True
    return hqs
