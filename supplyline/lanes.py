"""The worker's pool: threads for each queue, so that no queue can hold up another."""

from collections.abc import Callable
from functools import partial
from typing import Any

from celery.concurrency.base import BasePool
from celery.concurrency.thread import TaskPool
from django.conf import settings
from django.db import close_old_connections

from supplyline.celery import app


class Lanes(BasePool):
    body_can_be_buffer = True
    signal_safe = False

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.lanes = {queue: TaskPool(threads) for queue, threads in settings.QUEUE_THREADS.items()}

    def on_apply(self, target: Callable[..., Any], args: Any, *more: Any, **options: Any) -> Any:
        task_name = args[0]
        queue = app.amqp.router.route({}, task_name)["queue"].name
        return self.lanes[queue].on_apply(partial(_run, target), args, *more, **options)

    def on_stop(self) -> None:
        for lane in self.lanes.values():
            lane.on_stop()


def _run(target: Callable[..., Any], *args: Any, **kwargs: Any) -> Any:
    # As before a request. Else a thread would keep a connection that a database restart has cut.
    close_old_connections()
    return target(*args, **kwargs)
