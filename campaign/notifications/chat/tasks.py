from celery import shared_task

from campaign.models import ChatPost
from campaign.notifications.chat.delivery import deliver_next
from supplyline.nudges import nudge


# Their names outlast a move, since a task may be waiting in Redis through an upgrade.
@shared_task(name="campaign.chat.tasks.deliver")
def deliver() -> None:
    """One post a task, so that a slow service never keeps letters waiting for long."""
    if deliver_next():
        nudge(deliver.name)


@shared_task(name="campaign.chat.tasks.sweep")
def sweep() -> None:
    """Find what no nudge announced: retries, lost nudges, and sends that were killed."""
    if ChatPost.objects.due().exists():
        deliver()
