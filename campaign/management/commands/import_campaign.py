from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser

from campaign.archive.importing import import_campaign
from campaign.archive.limits import UNLIMITED
from supplyline.accounts.models import User
from supplyline.refusal import Refused


class Command(BaseCommand):
    help = "Opens a campaign file as a new, paused campaign."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--arbiter", required=True, help="the address of an account here")

    def handle(self, *args: Any, **options: Any) -> None:
        arbiter = User.objects.filter(email__iexact=options["arbiter"], is_active=True).first()
        if arbiter is None:
            raise CommandError(f"No account has the address {options['arbiter']}.")
        try:
            with options["file"].open("rb") as file:
                campaign = import_campaign(file=file, by=arbiter, limits=UNLIMITED)
        except (OSError, Refused) as error:
            raise CommandError(error) from error
        self.stdout.write(
            f"Imported {campaign.name}. Players: {campaign.players.count()}. "
            f"Turns: {campaign.turns.count()}.\n{settings.SITE_URL}{campaign.get_absolute_url()}"
        )
