"""Celery's side of a match. Its queue is its own, so no bot holds up a campaign's turn."""

from contextlib import suppress

from celery import shared_task

from battles.hexes import bots, clock
from supplyline.nudges import nudge
from supplyline.refusal import Refused


@shared_task
def play_bot(match_id: int) -> None:
    with suppress(Refused):  # deleted while the task waited
        bots.run(match_id)


@shared_task
def read_clock(match_id: int) -> None:
    with suppress(Refused):
        clock.read(match_id=match_id)


@shared_task
def sweep() -> None:
    for match_id in clock.due():
        nudge(read_clock.name, match_id)
    for match_id in bots.waiting():
        nudge(play_bot.name, match_id)
