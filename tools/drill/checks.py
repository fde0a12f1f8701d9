"""What must hold after the faults. Each check takes plain values and lists what is wrong."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import NamedTuple


class Move(NamedTuple):
    """An order, or the choice of a retreat."""

    campaign: str
    turn: int
    player: str
    verb: str
    zone: str


class Arrival(NamedTuple):
    message_id: str
    address: str


def orders_used(accepted: Sequence[Move], carried_out: Collection[Move]) -> Iterator[str]:
    for move, times in Counter(accepted).items():
        if move not in carried_out:
            yield f"Accepted, but not carried out: {move}."
        elif times > 1:
            yield f"Accepted, and then asked for again: {move}."


def resolved_once(scored: Mapping[str, Sequence[int]], turns: int) -> Iterator[str]:
    """`scored` has, for each campaign, the turn's number each time that one was scored."""
    for campaign, numbers in scored.items():
        for number in sorted({*numbers, *range(1, turns + 1)}):
            if (times := numbers.count(number)) != (number <= turns):
                yield f"{campaign}: turn {number} was resolved {times} times."


def same_endings(
    undisturbed: Mapping[str, Mapping[str, object]], found: Mapping[str, Mapping[str, object]]
) -> Iterator[str]:
    for campaign, parts in undisturbed.items():
        if unlike := [part for part in parts if found.get(campaign, {}).get(part) != parts[part]]:
            yield f"{campaign} differs from its undisturbed run in: {', '.join(unlike)}."


def mail_arrived(
    posted: Collection[Arrival],
    withdrawn: Collection[Arrival],
    arrivals: Sequence[Arrival],
    killed_in_mid_send: Sequence[str],
) -> Iterator[str]:
    """A letter may come once more for each kill that caught its Message-ID in mid-send."""
    counts = Counter(arrivals)
    for letter in posted:
        if letter not in counts and letter not in withdrawn:
            yield f"Never arrived: {letter}."
    for arrival, times in counts.items():
        if arrival not in posted:
            yield f"Arrived with a Message-ID that no letter to that address has: {arrival}."
        elif times > 1 + killed_in_mid_send.count(arrival.message_id):
            yield f"Arrived {times} times, which no kill in mid-send explains: {arrival}."
