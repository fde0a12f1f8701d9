"""The Celery app. Its options are the CELERY_* names in the settings."""

import os

from celery import Celery
from celery.signals import setup_logging, worker_init

from supplyline import folder_locks

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "supplyline.settings")

app = Celery("supplyline")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.set_default()
app.autodiscover_tasks()
app.autodiscover_tasks(related_name="slow")


@setup_logging.connect
def _leave_logging_to_django(**_signal: object) -> None:
    """With no receiver, Celery would put its own level in place of LOG_LEVEL."""


@worker_init.connect
def _hold_the_data_folder(**_signal: object) -> None:
    folder_locks.hold("worker")
