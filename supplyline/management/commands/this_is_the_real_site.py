from typing import Any

from django.core.management.base import BaseCommand

from supplyline import copies


class Command(BaseCommand):
    help = "Lets a restored or moved site send mail and chat posts, and read its mailbox."

    def handle(self, *args: Any, **options: Any) -> None:
        copies.declare_real()
        self.stdout.write("This is the real site now. The mail and posts that waited will go.")
