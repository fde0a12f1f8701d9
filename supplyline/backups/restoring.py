"""Puts a backup in the site's place: all of it, or nothing."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from zipfile import ZipFile

from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.management import call_command
from django.core.management.commands import migrate
from django.db import DatabaseError, connection, transaction

from supplyline import copies, folder_locks
from supplyline.backups import rows, schema
from supplyline.backups.manifest import (
    DAMAGE,
    MANIFEST,
    SECRET_KEY,
    UPLOADS,
    VERSION,
    BackupError,
    Manifest,
    Versioned,
    member_of,
)


def restore(path: Path, *, replace: bool) -> Manifest:
    with (
        _site_stopped(),
        tempfile.TemporaryDirectory(dir=settings.DATA_DIR, prefix=".restore-") as name,
    ):
        folder = Path(name)
        manifest = _unpack(path, folder)
        has_data = schema.has_data()
        if not replace and (has_data or _files_in(Path(settings.MEDIA_ROOT))):
            raise BackupError(
                "This site already has data. To lose it and restore the backup, add --replace."
            )
        is_going_back = has_data and _has_our_key(folder) and not copies.belongs_elsewhere()
        _load(manifest, folder)
        _move_in(folder)
        # Django's own command, since ours would back up the backup.
        call_command(migrate.Command(), interactive=False, verbosity=0)
        if is_going_back:
            copies.declare_real()
        else:
            copies.note_restore()
    return manifest


@contextmanager
def _site_stopped() -> Iterator[None]:
    try:
        with folder_locks.with_site_stopped(settings.DATA_DIR):
            if _has_other_clients():
                raise BackupError(
                    "A running site is using this database, so nothing was changed. "
                    "Stop it first, or set DATABASE_URL to another database."
                )
            yield
    except folder_locks.FolderInUse:
        raise BackupError(
            f"A site is running in {settings.DATA_DIR}, so nothing was changed. "
            "Stop it first, or set DATA_DIR to another folder."
        ) from None


def _has_other_clients() -> bool:
    """A site's processes need not share a data folder if they share PostgreSQL."""
    if connection.vendor != "postgresql":
        return False
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT 1 FROM pg_stat_activity WHERE datname = current_database() "
            "AND application_name = 'supplyline' AND pid <> pg_backend_pid()"
        )
        return bool(cursor.fetchone())


def _has_our_key(folder: Path) -> bool:
    ours = Path(settings.DATA_DIR, "secret_key")
    return ours.exists() and ours.read_bytes().strip() == (folder / SECRET_KEY).read_bytes()


def _unpack(path: Path, folder: Path) -> Manifest:
    """Unpacking checks every member against its checksum, before anything is changed."""
    try:
        with ZipFile(path) as archive:
            text = archive.read(MANIFEST)
            if (version := Versioned.model_validate_json(text).version) > VERSION:
                raise BackupError(
                    f"The backup was made by a newer Supplyline: its format is {version}, "
                    f"and this one reads up to {VERSION}. Upgrade first."
                )
            manifest = Manifest.model_validate_json(text)
            schema.refuse_newer(manifest.migrations, "The backup")
            uploads = (UPLOADS + name for name in manifest.uploads)
            archive.extractall(folder, [SECRET_KEY, *map(member_of, manifest.tables), *uploads])
    except DAMAGE as error:
        raise BackupError(f"{path} is damaged, or is not a backup of a site: {error}") from error
    return manifest


def _load(manifest: Manifest, folder: Path) -> None:
    """Both databases roll back dropped tables too. SQLite's checks must go off beforehand."""
    place = "the tables"
    try:
        with connection.constraint_checks_disabled(), transaction.atomic():
            models = schema.rebuild(manifest.migrations)
            if odd := sorted(set(models) ^ set(manifest.tables)):
                raise ValueError(f"{odd[0]} is missing, or is not of its migrations")
            for place, table in manifest.tables.items():
                with (folder / member_of(place)).open("rb") as lines:
                    rows.load(models[place], table, lines)
            place = "the links between tables"
            connection.check_constraints()
    except (DatabaseError, KeyError, TypeError, ValidationError, ValueError) as error:
        raise BackupError(f"Nothing was changed, as {place} failed to load: {error}") from error


def _move_in(folder: Path) -> None:
    """File by file, since the uploads folder may be a link or a disk of its own."""
    (folder / SECRET_KEY).chmod(0o600)
    (folder / SECRET_KEY).replace(settings.DATA_DIR / "secret_key")
    uploads = Path(settings.MEDIA_ROOT)
    for old in _files_in(uploads):
        old.unlink()
    for new in _files_in(folder / UPLOADS):
        target = uploads / new.relative_to(folder / UPLOADS)
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.move(new, target)


def _files_in(folder: Path) -> list[Path]:
    return [path for path in folder.rglob("*") if path.is_file()]
