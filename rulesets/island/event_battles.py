"""House rules for battles that no order made: the arbiter's, with a prize, and skirmishes."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from rulesets.facts import Fact
from rulesets.island import facts
from rulesets.island.aftermath import apply_results, take_losses
from rulesets.island.contests import ContestedZone, are_opposed
from rulesets.island.state import Island, PlayerKey, ZoneKey
from rulesets.results import Result

Fought = tuple[ContestedZone, Result]

_CHANGES_OF_HANDS = (facts.Conquered, facts.HqFell, facts.HqRetaken)


class EventCall(NamedTuple):
    """An event battle, as the arbiter called it."""

    zone: ZoneKey
    sides: list[PlayerKey]
    scenario: str
    serial: int = 0  # so that one called off and called again has new dice


def may_be_prize(island: Island, zone: ZoneKey) -> bool:
    """An HQ in its founder's hands falls only to someone who beats its garrison."""
    owner = island.owners.get(zone)
    return owner is None or island.players[owner].hq != zone


def event_contest(
    island: Island, zone: ZoneKey, chosen: Iterable[PlayerKey]
) -> ContestedZone | None:
    """Call this after the supply check. None if the prize or the players have gone.

    Nobody moves, so there is no garrison and no cover, and no supply line is cut.
    """
    sides = tuple(sorted({player.key for player in island.still_in()}.intersection(chosen)))
    if not are_opposed(island, sides) or not may_be_prize(island, zone):
        return None
    return skirmish(island, sides)._replace(zone=zone)


def skirmish(island: Island, sides: Sequence[PlayerKey]) -> ContestedZone:
    """The terms of a game that is fought for no zone."""
    forfeits = tuple(side for side in sides if island.players[side].is_wiped_out)
    return ContestedZone("", tuple(sides), tuple(sides), None, None, None, forfeits)


def apply_battles(
    island: Island, ordinary: Sequence[Fought], called: Iterable[Fought]
) -> tuple[Island, list[Fact]]:
    """The contested zones change hands first, and then the prizes."""
    results = {contest.zone: result for contest, result in ordinary}
    island, events = apply_results(island, [contest for contest, _ in ordinary], results)
    for contest, result in called:
        island, told = _award(island, contest, result)
        events += told
    return island, events


def apply_skirmish(island: Island, result: Result) -> tuple[Island, list[Fact]]:
    """Nobody moves, and the casualties last."""
    players = dict(island.players)
    events: list[Fact] = []
    for side, losses in _worse_modifiers(island, result).items():
        players[side], fallen = take_losses(players[side], losses)
        if fallen:
            events.append(facts.Fell(side, "", fallen))
    return island._replace(players=players), events


def _award(island: Island, contest: ContestedZone, result: Result) -> tuple[Island, list[Fact]]:
    zone = contest.zone
    result = result._replace(casualties=_worse_modifiers(island, result))
    after, events = apply_results(island, [contest], {zone: result})
    if after.owners.get(zone) != island.owners.get(zone) and not may_be_prize(island, zone):
        after = after._replace(owners=island.owners)
        events = [told for told in events if not isinstance(told, _CHANGES_OF_HANDS)]
        events.append(facts.PrizeWithheld(island.owners[zone], zone))
    return after, [replace(told, is_event=True) for told in events]  # type: ignore[type-var]


def _worse_modifiers(island: Island, result: Result) -> dict[PlayerKey, Mapping[str, int]]:
    """A model that falls twice in a turn rolls once, with the lower of its two modifiers."""
    losses: dict[PlayerKey, Mapping[str, int]] = {}
    for side, fallen in result.casualties.items():
        models = island.players[side].models
        down = {key: model.modifier for key, model in models.items() if model.state == "casualty"}
        losses[side] = {key: min(now, down.get(key, now)) for key, now in fallen.items()}
    return losses
