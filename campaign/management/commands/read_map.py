import json
from argparse import ArgumentParser
from dataclasses import fields
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from campaign.maps.errors import MapError
from campaign.maps.features import MAX_BYTES
from campaign.maps.mapfile import read_map
from campaign.maps.zoning import ZoneChoices


class Command(BaseCommand):
    help = "Print the zones, borders, sea routes and warnings of a map file, as JSON."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--name-by", default="", help="the property that names the zones")
        parser.add_argument("--group-by", default="", help="the property that groups shapes")
        parser.add_argument("--layer", default="", help="the only layer to read")
        parser.add_argument("--sea", default="", choices=["keep", "drop"])

    def handle(self, *args: Any, **options: Any) -> None:
        file: Path = options["file"]
        choices = ZoneChoices(**{f.name: options[f.name] for f in fields(ZoneChoices)})
        try:
            with file.open("rb") as stream:
                chart = read_map(stream.read(MAX_BYTES + 1), choices=choices).chart
        except OSError as error:
            raise CommandError(f"{file}: {error.strerror}.") from None
        except MapError as error:
            raise CommandError(f"{file}: {error}") from None
        names = {zone.key: zone.name for zone in chart.zones}
        reading = {
            "zones": list(names.values()),
            "borders": sorted(sorted((names[a], names[b])) for a, b in chart.borders),
            "sea_routes": sorted(sorted((names[a], names[b])) for a, b in chart.sea_routes),
            "warnings": [str(warning) for warning in chart.warnings],
        }
        self.stdout.write(json.dumps(reading, ensure_ascii=False))
