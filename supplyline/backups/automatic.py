"""The backups that the site makes by itself, in its data folder."""

import shutil
import time
from pathlib import Path

from django.conf import settings
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone

from supplyline.backups.making import DRAFT, write_backup

KEPT = {"daily": 5, "before-upgrade": 3}
DAY = 24 * 3600


def daily() -> None:
    path = _path("daily", timezone.now().date())
    if not path.exists():
        _make(path)


def before_migrating(*, has_target: bool) -> Path | None:
    """Returns the file, or None if there is no site yet or nothing will change."""
    executor = MigrationExecutor(connection)
    applied = executor.loader.applied_migrations
    if not applied or not (
        has_target or executor.migration_plan(executor.loader.graph.leaf_nodes())
    ):
        return None
    # Named for the database's state, so that a start that keeps failing pushes no other out.
    path = _path("before-upgrade", len(applied))
    _make(path)
    return path


def _path(kind: str, label: object) -> Path:
    return Path(settings.DATA_DIR, "backups", f"{kind}-{label}.zip")


def _make(path: Path) -> None:
    folder = path.parent
    folder.mkdir(mode=0o700, exist_ok=True)
    for draft in folder.glob(f"{DRAFT}*"):  # of a site that was stopped in mid-backup
        if draft.stat().st_mtime < time.time() - DAY:
            shutil.rmtree(draft)
    write_backup(path)
    for kind, kept in KEPT.items():
        made = sorted(folder.glob(f"{kind}-*.zip"), key=lambda each: (each.stat().st_mtime, each))
        for old in made[:-kept]:
            old.unlink()
