"""How letters and chat posts are shared out: a sender holds each for a while, or puts it off."""

import time
from datetime import timedelta
from typing import Any

from django.db import InterfaceError, OperationalError, close_old_connections
from django.db.models import QuerySet
from django.utils import timezone

from supplyline.mail.models import State

LEASE = timedelta(minutes=5)  # far longer than one send can last under its timeouts
RETRY_MINUTES = (1, 2, 5, 15, 30, 60)  # the last repeats for as long as it takes


def claim(row: Any) -> bool:
    """Take the lease, unless another worker has, or the row was withdrawn, since it was read."""
    unchanged = type(row).objects.due().filter(pk=row.pk, attempts=row.attempts)
    row.attempts += 1
    lease_ends = timezone.now() + LEASE
    return bool(unchanged.update(state=State.SENDING, attempts=row.attempts, due_at=lease_ends))


def held(row: Any) -> QuerySet[Any]:
    """If it was withdrawn meanwhile, or its lease passed to another worker, it is not ours."""
    rows: QuerySet[Any] = type(row).objects.all()
    return rows.filter(pk=row.pk, state=State.SENDING, attempts=row.attempts)


def finish(row: Any, **fields: Any) -> None:
    """Waits out a database restart, since what has gone and is not noted would be sent again."""
    gives_up = time.monotonic() + LEASE.total_seconds()
    while True:
        try:
            type(row).objects.filter(pk=row.pk).update(**fields)
            return
        except (OperationalError, InterfaceError):
            if time.monotonic() > gives_up:
                raise
            time.sleep(0.5)
            close_old_connections()


def put_off(row: Any, wait: timedelta | None = None, **fields: Any) -> None:
    wait = wait or timedelta(minutes=RETRY_MINUTES[min(row.attempts, len(RETRY_MINUTES)) - 1])
    held(row).update(state=State.WAITING, due_at=timezone.now() + wait, **fields)
