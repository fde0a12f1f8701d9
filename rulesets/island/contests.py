"""Steps 3 and 4. A zone with one side in it is taken; with more, it is fought for."""

from collections.abc import Sequence
from typing import NamedTuple

from rulesets.dice import Dice
from rulesets.facts import Fact
from rulesets.island import facts
from rulesets.island.state import Island, PlayerKey, ZoneKey


class ContestedZone(NamedTuple):
    zone: ZoneKey
    sides: tuple[PlayerKey, ...]
    detachments: tuple[PlayerKey, ...]  # the sides whose detachment is here
    garrison: PlayerKey | None  # the founder, defending their HQ
    stand_in: PlayerKey | None  # an absent owner, playing a copy of their garrison
    cover: PlayerKey | None  # the owner of the works, or else a teammate, if a side
    forfeits: tuple[PlayerKey, ...]  # the sides with no living model

    @property
    def fighting(self) -> tuple[PlayerKey, ...]:
        return tuple(side for side in self.sides if side not in self.forfeits)


def occupy(island: Island) -> tuple[Island, list[Fact]]:
    """Unopposed zones go to the detachment that stands there alone."""
    owners = dict(island.owners)
    events = []
    for zone, sides in _sides_by_zone(island).items():
        if owners.get(zone) != sides[0] and not are_opposed(island, sides):
            taker = island.heir(zone, min(sides))
            if owners.get(zone) != taker:
                events += change_hands(island, zone, taker, facts.Taken)
                owners[zone] = taker
    return island._replace(owners=owners) if events else island, events


def are_opposed(island: Island, sides: Sequence[PlayerKey]) -> bool:
    """Teammates in one zone are one side."""
    return len(sides) > 1 and (not island.teams or len(set(map(island.party, sides))) > 1)


def contested_zones(island: Island) -> frozenset[ZoneKey]:
    return frozenset(_opposed_by_zone(island))


def find_contests(island: Island) -> list[ContestedZone]:
    """Call this after the supply check, since injuries and replacements decide who forfeits."""
    return [_contest(island, z, sorted(sides)) for z, sides in _opposed_by_zone(island).items()]


def roll_cover(contest: ContestedZone, dice: Dice) -> facts.CoverRolled:
    assert contest.cover is not None
    die = dice.roll(10, f"cover / {contest.zone}")
    return facts.CoverRolled(contest.cover, contest.zone, die, pieces=(die + 1) // 2)


def change_hands(
    island: Island, zone: ZoneKey, taker: PlayerKey, how: type[facts.Taken | facts.Conquered]
) -> list[Fact]:
    """What there is to tell when `taker` gets a zone that was not theirs."""
    loser = island.owners.get(zone)
    events: list[Fact] = [how(taker, zone, loser)]
    if loser is not None and island.players[loser].hq == zone:
        events.append(facts.HqFell(loser, zone, taker))
    if island.players[taker].hq == zone:
        events.append(facts.HqRetaken(taker, zone))
    return events


def _opposed_by_zone(island: Island) -> dict[ZoneKey, list[PlayerKey]]:
    found = _sides_by_zone(island).items()
    return {zone: sides for zone, sides in found if len(sides) > 1 and are_opposed(island, sides)}


def _sides_by_zone(island: Island) -> dict[ZoneKey, list[PlayerKey]]:
    sides: dict[ZoneKey, list[PlayerKey]] = {}
    for player in island.players.values():
        if player.at is not None:
            sides.setdefault(player.at, []).append(player.key)
    for zone, present in sides.items():
        owner = island.owners.get(zone)
        if owner is None or owner in present or not island.options.garrison:
            continue
        is_guarded = island.teams and island.party(owner) in map(island.party, present)
        if island.players[owner].hq == zone or (island.options.owner_defends and not is_guarded):
            present.append(owner)
    return sides


def _contest(island: Island, zone: ZoneKey, sides: list[PlayerKey]) -> ContestedZone:
    owner = island.owners.get(zone)
    defender = island.players[owner] if owner in sides else None
    garrison = owner if defender and defender.hq == zone and island.options.garrison else None
    present = tuple(side for side in sides if island.players[side].at == zone)
    guards = [side for side in sides if owner and side in island.allies(owner)]
    guard = owner if defender else next(iter(guards), None)
    return ContestedZone(
        zone=zone,
        sides=tuple(sides),
        detachments=present,
        garrison=garrison,
        stand_in=owner if defender and not garrison and owner not in present else None,
        cover=guard if zone in island.fortified else None,
        forfeits=tuple(
            side for side in present if side != garrison and island.players[side].is_wiped_out
        ),
    )
