from typing import Any

from django.core.management.base import CommandError
from django.core.management.commands import migrate

from supplyline.backups import automatic
from supplyline.backups.manifest import BackupError


class Command(migrate.Command):
    """Django's, with a backup first."""

    def handle(self, *args: Any, **options: Any) -> None:
        if not (options["plan"] or options["check_unapplied"]):
            try:
                path = automatic.before_migrating(has_target=bool(options["app_label"]))
            except (BackupError, OSError) as error:
                raise CommandError(
                    f"The database was left as it is, since it could not be backed up: {error}"
                ) from error
            if path:
                self.stdout.write(f"Backed up the site to {path}, before changing its database.")
        super().handle(*args, **options)
