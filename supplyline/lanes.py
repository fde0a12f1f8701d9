"""The worker's pool: threads for each queue, so that no queue can hold up another.

Celery's own way is a worker for each queue, which the one-process site cannot have. A pool learns
a task's name only from undocumented arguments, so pyproject.toml caps Celery at the tested series.
"""

from collections.abc import Callable
from functools import partial
from typing import Any

from celery.concurrency.base import BasePool, apply_target
from celery.concurrency.thread import TaskPool
from django.conf import settings
from django.db import close_old_connections

from supplyline.celery import app

SUCCESS = 0, None, 0.0  # as Celery's tracer has it: no failure, no result, no time


class Lanes(BasePool):
    body_can_be_buffer = True
    signal_safe = False

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.lanes = {queue: TaskPool(threads) for queue, threads in settings.QUEUE_THREADS.items()}
        self.waiting: set[tuple[str, bytes]] = set()

    def on_apply(self, target: Callable[..., Any], args: Any, *more: Any, **options: Any) -> Any:
        name, _id, _request, arguments, *_encoding = args
        lane, task = self.lanes[app.amqp.router.route({}, name)["queue"].name], (name, arguments)
        # Sweeps ask again for all that is still due. The twin that waits will find the same work.
        if task in self.waiting:
            return apply_target(lambda *_args: SUCCESS, args, *more, **options)
        self.waiting.add(task)
        accept = options["accept_callback"]

        def begin(*when: Any) -> None:
            self.waiting.remove(task)  # first, since the rest can fail with the broker
            accept(*when)

        options["accept_callback"] = begin
        return lane.on_apply(partial(_run, target), args, *more, **options)

    def on_stop(self) -> None:
        for lane in self.lanes.values():
            lane.on_stop()


def _run(target: Callable[..., Any], *args: Any, **kwargs: Any) -> Any:
    # As before a request. Else a thread would keep a connection that a database restart has cut.
    close_old_connections()
    return target(*args, **kwargs)
