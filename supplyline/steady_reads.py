"""Reading many tables as they stood at one moment, while others go on writing."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection


@contextmanager
def steady_reads() -> Iterator[None]:
    """Not `atomic`, which our settings have take SQLite's write lock."""
    if connection.in_atomic_block:  # the caller's transaction must not be ended here
        yield
        return
    mode = "DEFERRED" if connection.vendor == "sqlite" else "ISOLATION LEVEL REPEATABLE READ"
    with connection.cursor() as cursor:
        cursor.execute(f"BEGIN {mode}")
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")
