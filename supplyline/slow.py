"""The site's own tasks for the slow queue."""

from celery import shared_task

from supplyline.backups import automatic


@shared_task
def back_up_daily() -> None:
    automatic.daily()
