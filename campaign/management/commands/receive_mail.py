import logging
import sys
from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from campaign.mail_parsing.message import MAX_BYTES, MailError
from campaign.replies.receiving import receive

logger = logging.getLogger(__name__)

# From sysexits.h, which mail servers go by.
EX_DATAERR, EX_TEMPFAIL = 65, 75


class Command(BaseCommand):
    help = "Act on one mail, read from standard input."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--recipient", default="", help="the address on the envelope")

    def handle(self, *args: Any, recipient: str, **options: Any) -> str:
        # Mail that is ignored succeeds too: a bounce would be an answer.
        try:
            return receive(sys.stdin.buffer.read(MAX_BYTES + 1), [recipient])
        except MailError as error:
            raise CommandError(str(error), returncode=EX_DATAERR) from error
        except Exception as error:
            logger.exception("A piped mail failed.")
            raise CommandError("Try again later.", returncode=EX_TEMPFAIL) from error
