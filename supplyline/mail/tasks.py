from celery import shared_task

from supplyline import copies
from supplyline.mail.delivery import deliver_batch
from supplyline.mail.models import Letter
from supplyline.nudges import nudge


@shared_task
def deliver() -> None:
    """Send what is due, a batch a task, so that a backlog never holds a thread for long."""
    if deliver_batch():
        nudge(deliver.name)


@shared_task
def sweep() -> None:
    """Find what no nudge announced: retries, lost nudges, and sends that were killed."""
    copies.is_real()  # even with nothing to send, so that a backup knows where it came from
    if Letter.objects.due().exists():
        deliver()
