"""How letters and chat posts are shared out: a sender holds each for a while, or puts it off."""

import time
from datetime import timedelta
from typing import Any, cast

from django.db import InterfaceError, OperationalError, close_old_connections
from django.utils import timezone

from supplyline.mail.models import DeliveryState, Outgoing, OutgoingQuerySet

LEASE = timedelta(minutes=5)  # far longer than one send can last under its timeouts
RETRY_MINUTES = (1, 2, 5, 15, 30, 60)  # the last repeats for as long as it takes


def claim(row: Outgoing) -> bool:
    """Take the lease, unless another worker has, or the row was withdrawn, since it was read."""
    unchanged = _only(row).due().filter(attempts=row.attempts)
    row.attempts += 1
    lease_ends = timezone.now() + LEASE
    return bool(
        unchanged.update(state=DeliveryState.SENDING, attempts=row.attempts, due_at=lease_ends)
    )


def held(row: Outgoing) -> OutgoingQuerySet[Any]:
    """If it was withdrawn meanwhile, or its lease passed to another worker, it is not ours."""
    return _only(row).filter(state=DeliveryState.SENDING, attempts=row.attempts)


def finish(row: Outgoing, **fields: Any) -> None:
    """Waits out a database restart, since what has gone and is not noted would be sent again."""
    gives_up = time.monotonic() + LEASE.total_seconds()
    while True:
        try:
            _only(row).update(**fields)
            return
        except (OperationalError, InterfaceError):
            if time.monotonic() > gives_up:
                raise
            time.sleep(0.5)
            close_old_connections()


def put_off(row: Outgoing, wait: timedelta | None = None, **fields: Any) -> None:
    wait = wait or timedelta(minutes=RETRY_MINUTES[min(row.attempts, len(RETRY_MINUTES)) - 1])
    held(row).update(state=DeliveryState.WAITING, due_at=timezone.now() + wait, **fields)


def _only(row: Outgoing) -> OutgoingQuerySet[Any]:
    return cast("OutgoingQuerySet[Any]", type(row)._default_manager.filter(pk=row.pk))
