import json
import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from campaign.mail_parsing.message import MAX_BYTES, MailError, NoHeaders, read_body, read_message
from campaign.mail_parsing.understanding import Misread, understand
from campaign.maps import features
from campaign.maps.errors import MapError
from campaign.maps.mapfile import read_map
from campaign.maps.pierria import pierria


class Command(BaseCommand):
    help = "Print the order that a mail gives, or why it gives none, as JSON."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", help="a mail or its bare text; - for standard input")
        parser.add_argument("--map", required=True, help='a map file, or "pierria"')

    def handle(self, *args: Any, **options: Any) -> None:
        file, place = options["file"], options["map"]
        raw = sys.stdin.buffer.read(MAX_BYTES + 1) if file == "-" else _read(file, MAX_BYTES)
        try:
            is_ours = place.lower() == "pierria"
            chart = pierria() if is_ours else read_map(_read(place, features.MAX_BYTES)).chart
            reading = _reading(raw, {zone.key: zone.name for zone in chart.zones})
        except MapError as error:
            raise CommandError(f"{place}: {error}") from None
        except MailError as error:
            raise CommandError(f"{file}: {error}") from None
        self.stdout.write(json.dumps(reading, ensure_ascii=False))


def _read(file: str, limit: int) -> bytes:
    try:
        with Path(file).open("rb") as stream:
            return stream.read(limit + 1)
    except OSError as error:
        raise CommandError(f"{file}: {error.strerror}.") from None


def _reading(raw: bytes, names: dict[str, str]) -> dict[str, object]:
    try:
        mail = read_message(raw)
    except NoHeaders:
        text, writer = read_body(raw), ""
    else:
        if mail.is_automatic:
            return {"order": None, "reason": "This is an automatic reply, a bounce or list mail."}
        text, writer = mail.text, mail.sender_name
    found = understand(text, names, writer=writer)
    if isinstance(found, Misread):
        return {"order": None, "reason": str(found)}
    return {"order": [found.verb, names[found.zone]] if found.zone else [found.verb]}
