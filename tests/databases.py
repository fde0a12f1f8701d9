"""Quicker ways to make and to empty the test database than Django's own."""

import hashlib
import sqlite3
from contextlib import closing, contextmanager
from pathlib import Path
from uuid import uuid4

from django.conf import settings
from django.db import connection, transaction

ROOT = Path(__file__).parents[1]
FILLED_BY_MIGRATE = {"auth_permission", "django_content_type"}


@contextmanager
def migrated_once(folder):
    """Around the making of an SQLite database: starts from the last one made from these sources.

    Migrating takes longer than most files of tests do.
    """
    sources = [ROOT / "requirements-dev.txt"]
    for package in ("battles", "campaign", "supplyline"):
        sources += sorted((ROOT / package).rglob("migrations/*.py"))
    digest = hashlib.sha256(b"".join(path.read_bytes() for path in sources)).hexdigest()
    kept, database = folder / f"{digest}.sqlite3", connection.settings_dict["TEST"]["NAME"]
    if is_kept := kept.exists():
        Path(database).write_bytes(kept.read_bytes())
    yield
    if not is_kept:
        for outdated in set(folder.glob("*.sqlite3")) - {kept}:
            outdated.unlink(missing_ok=True)
        draft = folder / uuid4().hex  # another worker may be doing the same
        with closing(sqlite3.connect(database)) as source, closing(sqlite3.connect(draft)) as copy:
            source.backup(copy)
        draft.replace(kept)


def empty_tables():
    """After a test that commits. TRUNCATE, which Django uses, rewrites every table's files."""
    names = {*connection.introspection.django_table_names(), settings.CACHES["default"]["LOCATION"]}
    tables = [connection.ops.quote_name(name) for name in sorted(names - FILLED_BY_MIGRATE)]
    with transaction.atomic(), connection.cursor() as cursor:
        if connection.vendor == "postgresql":  # a live server may still be answering
            cursor.execute(f"LOCK TABLE {', '.join(tables)} IN EXCLUSIVE MODE")
        for table in tables:
            cursor.execute(f"DELETE FROM {table}")


def hang_up_others():
    """An earlier test's live server keeps its connections, and would pass for a running site."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute(
                "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity "
                "WHERE datname = current_database() AND pid <> pg_backend_pid() "
                "AND application_name = 'supplyline'"
            )
