"""Writes a backup while the site runs."""

import tempfile
from collections.abc import Iterator
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from django.conf import settings
from django.utils import timezone

from supplyline import copies
from supplyline.backups import rows, schema
from supplyline.backups.manifest import (
    DAMAGE,
    MANIFEST,
    SECRET_KEY,
    UPLOADS,
    VERSION,
    BackupError,
    Manifest,
    member_of,
)
from supplyline.steady_reads import steady_reads

DRAFT = ".backup-"


def back_up(path: Path) -> Manifest:
    """Replaces only an older backup of this same site."""
    if path.exists():
        _require_ours(path)
    return write_backup(path)


def _require_ours(path: Path) -> None:
    try:
        with ZipFile(path) as archive:
            old = Manifest.model_validate_json(archive.read(MANIFEST))
            has_our_key = archive.read(SECRET_KEY).decode() == settings.SECRET_KEY
    except (*DAMAGE, IsADirectoryError):
        raise BackupError(f"{path} exists and is not a backup. Choose another name.") from None
    # A restored copy has the real site's key too.
    is_from_here = (old.folder, old.folder_mark) == (str(settings.DATA_DIR), copies.folder_mark())
    if not has_our_key or (not is_from_here and copies.belongs_elsewhere()):
        which = f" ({old.address}, in {old.folder})" if old.folder else ""
        raise BackupError(
            f"{path} is the backup of another site{which}, so it was left alone. This site is in "
            f"{settings.DATA_DIR}. Set DATA_DIR if you meant the other, or choose another name."
        )


def write_backup(path: Path) -> Manifest:
    # A private draft, so that a failure leaves last night's backup whole.
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=DRAFT) as folder:
        draft = Path(folder, "draft")
        draft.touch(mode=0o600)
        with ZipFile(draft, "w", ZIP_DEFLATED, strict_timestamps=False) as archive, steady_reads():
            manifest = _fill(archive)
        draft.replace(path)
    return manifest


def _fill(archive: ZipFile) -> Manifest:
    made_at = timezone.now()
    migrations, models = schema.applied()  # the first read, which fixes the snapshot
    # A file is stored before its row, so every file that the snapshot names is whole by now.
    uploads = list(_add_uploads(archive))
    tables = {}
    for name, model in sorted(models.items()):
        with archive.open(member_of(name), "w", force_zip64=True) as file:
            tables[name] = rows.write(model, file)
    manifest = Manifest(
        version=VERSION,
        made_at=made_at,
        migrations=migrations,
        tables=tables,
        uploads=uploads,
        address=settings.SITE_URL,
        folder=str(settings.DATA_DIR),
        folder_mark=copies.folder_mark(),
    )
    archive.writestr(SECRET_KEY, settings.SECRET_KEY)
    archive.writestr(MANIFEST, manifest.model_dump_json(indent=1))
    return manifest


def _add_uploads(archive: ZipFile) -> Iterator[str]:
    root = Path(settings.MEDIA_ROOT)
    for path in sorted(filter(Path.is_file, root.rglob("*"))):
        name = path.relative_to(root).as_posix()
        try:
            archive.write(path, UPLOADS + name, ZIP_STORED)
        except FileNotFoundError:  # Its owner has just removed it.
            continue
        yield name
