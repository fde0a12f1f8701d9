"""Who is using the data folder, so that no second server or restore runs under a live site.

Each lock is an empty SQLite file. SQLite has shared and exclusive locks on Windows, macOS and
Linux alike, and the system frees them when a process dies, so none is ever stale.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import Literal, get_args

from django.conf import settings

Part = Literal["web", "worker"]

_held: dict[Part, sqlite3.Connection] = {}


class FolderInUse(Exception):
    pass


def hold(part: Part, *, alone: bool = False) -> None:
    """For as long as this process lives. It ends here if the folder is not to be had."""
    if part not in _held:
        try:
            _held[part] = _lock(settings.DATA_DIR, part, alone=alone)
        except FolderInUse:
            raise SystemExit(
                f"The data folder {settings.DATA_DIR} is in use, by a running site or a restore. "
                "Stop that first, or choose another folder."
            ) from None


@contextmanager
def with_site_stopped(folder: Path) -> Iterator[None]:
    """Raises FolderInUse if a site runs there, and lets none start meanwhile."""
    with ExitStack() as locks:
        for part in get_args(Part):
            locks.enter_context(closing(_lock(folder, part, alone=True)))
        yield


def is_in_use(folder: Path) -> bool:
    try:
        with with_site_stopped(folder):
            return False
    except FolderInUse:
        return True


def _lock(folder: Path, part: Part, *, alone: bool) -> sqlite3.Connection:
    path = folder / f"{part}.lock"
    lock = sqlite3.connect(path, timeout=1, isolation_level=None, check_same_thread=False)
    try:
        lock.execute("PRAGMA journal_mode=OFF")  # nothing is written, so a full disk is no bar
        lock.execute("BEGIN EXCLUSIVE" if alone else "BEGIN")
        lock.execute("SELECT count(*) FROM sqlite_master").fetchall()
    except sqlite3.OperationalError as error:
        lock.close()
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            raise FolderInUse from None
        raise
    return lock
