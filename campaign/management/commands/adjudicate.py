import io
import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.utils.translation import gettext as _

from rulesets.island.cases import Case, read_case, unknown_keys
from rulesets.systems.adjudication import adjudicate


class Command(BaseCommand):
    help = "Resolves island turns, one JSON case a line, and prints one JSON line for each."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE", help="the cases, or - for standard input")

    def handle(self, *args: Any, **options: Any) -> None:
        lines = io.StringIO(_read(options["file"]), newline=None)
        for number, line in enumerate(lines, start=1):
            if not line.strip():
                continue
            try:
                case = read_case(line.rstrip())
                outcome = adjudicate(case)
            except ValueError as error:
                raise CommandError(
                    _("Line %(number)d: %(cause)s") % {"number": number, "cause": error}
                ) from None
            for key in unknown_keys(case):
                self.stderr.write(
                    _("Line %(number)d: the unknown key “%(key)s” was ignored.")
                    % {"number": number, "key": key}
                )
            for zone in _overruled(case, outcome):
                self.stderr.write(
                    _("Line %(number)d: a forfeit decides %(zone)s, so its result was ignored.")
                    % {"number": number, "zone": zone}
                )
            self.stdout.write(json.dumps(outcome))


def _overruled(case: Case, outcome: dict[str, Any]) -> Iterator[str]:
    """The zones that did not go where their written results say. Only a forfeit does that."""
    before = case.island().owners
    after = {zone: key for key, player in outcome["players"].items() for zone in player["zones"]}
    for zone in outcome["battles"]:
        result = case.results.get(zone)
        if result and after.get(zone) != (result.winner or before.get(zone)):
            yield zone


def _read(file: str) -> str:
    try:
        data = sys.stdin.buffer.read() if file == "-" else Path(file).read_bytes()
        return data.decode(json.detect_encoding(data))
    except OSError as error:
        raise CommandError(
            _("%(file)s cannot be read: %(cause)s") % {"file": file, "cause": error.strerror}
        ) from None
    except UnicodeDecodeError as error:
        number = error.object.count(b"\n", 0, error.start) + 1
        raise CommandError(
            _("Line %(number)d is not UTF-8 text. Save the file as UTF-8.") % {"number": number}
        ) from None
