import os
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError
from django.db import DatabaseError

from supplyline import copies, secret_key
from supplyline.backups.manifest import BackupError
from supplyline.backups.restoring import restore


class Command(BaseCommand):
    help = "Restores a backup into this site's database and data folder. Stop the site first."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--replace", action="store_true", help="lose the data that is there")

    def handle(self, *args: Any, file: Path, replace: bool, **options: Any) -> None:
        try:
            manifest = restore(file.expanduser(), replace=replace)
        except (BackupError, DatabaseError, OSError) as error:
            raise CommandError(error) from error
        self.stdout.write(f"Restored the site as it was at {manifest.made_at:%Y-%m-%d %H:%M} UTC.")
        self.stdout.write(f"It is in {settings.DATA_DIR} ({manifest.contents()}).")
        if copies.belongs_elsewhere():
            where = "Here" if copies.is_known_copy() else f"At any address but {manifest.address}"
            self.stdout.write(
                f"{where}, it counts as a copy: it sends no mail or chat post, and reads no "
                f"mailbox. {copies.HOW_TO_END}"
            )
        chosen = os.environ.get("SECRET_KEY")
        if chosen and chosen != secret_key.kept_in(settings.DATA_DIR):
            self.stderr.write(
                "SECRET_KEY is not the backup's key, so old links and sign-ins will not work. "
                f"Unset it, or set it to the text of {settings.DATA_DIR / 'secret_key'}."
            )
