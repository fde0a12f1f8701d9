"""Telling the real site from a copy of it, which must not speak to its players.

A site may change its address, as a laptop does on each Wi-Fi, or its data folder, as after a lost
disk. With both changed it is a copy, whether restored or copied by hand, until its admin objects.
"""

import logging
import os
import socket
from pathlib import Path

from django.conf import settings
from django.db import connection

from supplyline import folder_locks, secret_key, site
from supplyline.models import Whereabouts

logger = logging.getLogger(__name__)

HOW_TO_END = (
    "If it is the real one now, say so on the status page of the admin panel, "
    "or run the command this_is_the_real_site."
)


def is_real() -> bool:
    """Workers ask before they send or fetch anything. Only they are sure of the address."""
    here = _here()
    last, _new = Whereabouts.objects.get_or_create(pk=1, defaults=here)
    if last.is_copy:
        return False
    # A loopback address names another place on each computer.
    is_same_address = last.address == here["address"] and (
        last.computer == here["computer"] or not site.is_loopback()
    )
    if is_same_address or _is_in_this_folder(last):
        if any(getattr(last, name) != value for name, value in here.items()):
            Whereabouts.objects.update(**here)
        return True
    # Not if the admin has spoken since the row was read.
    if Whereabouts.objects.filter(folder=last.folder, address=last.address).update(is_copy=True):
        logger.warning(
            "This site is a copy of the one at %s, so it sends no mail or chat post, and reads "
            "no mailbox. %s",
            last.address,
            HOW_TO_END,
        )
    return False


def is_known_copy() -> bool:
    return Whereabouts.objects.filter(is_copy=True).exists()


def belongs_elsewhere() -> bool:
    """Whether the database is a copy's, or last ran in another folder. It may be unmigrated."""
    if Whereabouts._meta.db_table not in connection.introspection.table_names():
        return False
    return any(last.is_copy or not _is_in_this_folder(last) for last in Whereabouts.objects.all())


def declare_real() -> None:
    Whereabouts.objects.update_or_create(pk=1, defaults={**_here(), "is_copy": False})


def note_restore() -> None:
    """It is a copy at any address if the backup names none, or the original still runs here."""
    last, _new = Whereabouts.objects.get_or_create(pk=1, defaults={"is_copy": True})
    original = Path(last.folder)
    is_beside = last.folder and original != settings.DATA_DIR and os.access(original, os.W_OK)
    if is_beside and folder_locks.is_in_use(original):
        last.is_copy = True
        last.save()


def folder_mark() -> str:
    """No backup restores it, so it tells this data folder from any other."""
    return secret_key.kept_in(settings.DATA_DIR, "folder_mark")


def _here() -> dict[str, str]:
    return {
        "address": settings.SITE_URL,
        "computer": socket.gethostname(),
        "folder": str(settings.DATA_DIR),
        "folder_mark": folder_mark(),
    }


def _is_in_this_folder(last: Whereabouts) -> bool:
    return (last.folder, last.folder_mark) == (str(settings.DATA_DIR), folder_mark())
