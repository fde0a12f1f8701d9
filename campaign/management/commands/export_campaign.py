from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from campaign.archive.exporting import export_campaign
from campaign.models import Campaign
from campaign.visibility.access import Viewer


class Command(BaseCommand):
    help = "Writes a campaign's file, as an arbiter with no seat would download it."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("campaign", type=int, help="the number in the campaign's address")
        parser.add_argument("file", type=Path, help="the zip to write, which must not exist")

    def handle(self, *args: Any, **options: Any) -> None:
        campaign = Campaign.objects.filter(pk=options["campaign"]).first()
        if campaign is None:
            raise CommandError(f"There is no campaign {options['campaign']}.")
        try:
            with options["file"].open("xb") as out:
                export_campaign(campaign, Viewer(None, is_member=True, is_arbiter=True), out)
        except OSError as error:
            raise CommandError(error) from error
        self.stdout.write(f"Wrote {campaign.name} to {options['file']}.")
