from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.db import DatabaseError, connection

from supplyline.backups.making import back_up
from supplyline.backups.manifest import BackupError


class Command(BaseCommand):
    help = "Writes the database, uploads and secret key to one file. The site may be running."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="it may be an older backup of this site")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        try:
            manifest = back_up(file.expanduser())
        except OSError as error:
            raise CommandError(f"The backup to {file} failed: {error}") from error
        except (BackupError, DatabaseError) as error:
            raise CommandError(error) from error
        self.stdout.write(f"Backed up the site at {manifest.address}")
        self.stdout.write(f"  Data folder: {manifest.folder}")
        self.stdout.write(
            f"  Database: {connection.display_name}, {connection.settings_dict['NAME']}"
        )
        self.stdout.write(f"Wrote {file} ({manifest.contents()}).")
        self.stdout.write("It holds every secret of the site, so keep it private.")
