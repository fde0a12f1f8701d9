"""Tasks for the slow queue, which has threads of its own. Each may run twice, late or never."""

from celery import shared_task

from campaign.archive import arriving
from campaign.fairness import trials
from campaign.people import invitations


@shared_task
def play_chunk(trial_id: int, played: int) -> None:
    trials.carry_on(trial_id=trial_id, played=played)


@shared_task
def sweep() -> None:
    trials.find_lost()
    invitations.forget_old_addresses()
    arriving.discard_abandoned()
