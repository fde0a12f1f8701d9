"""Excel and OpenDocument spreadsheets, as the text that their cells would paste as."""

import json
import re
import subprocess
import sys
from threading import BoundedSemaphore

from battles.rosters import archives, workbook_process
from battles.rosters.notices import Notice, RosterError, gettext_noop
from battles.rosters.sheets import as_pasted, find_header
from rulesets.lettering import legible

SECONDS = 20
OLD_OFFICE = b"\xd0\xcf\x11\xe0"

_at_once = BoundedSemaphore(2)


def is_workbook(data: bytes) -> bool:
    if data.startswith(OLD_OFFICE):
        return "WordDocument".encode("utf-16-le") not in data
    if not archives.is_zip(data):
        return False
    with archives.opened(data) as archive:
        names = set(archive.namelist())
        if "mimetype" in names:
            archives.check_members(archive, [member := archive.getinfo("mimetype")])
            return b"opendocument.spreadsheet" in next(archives.chunks(archive, member), b"")
        return not names.isdisjoint({"xl/workbook.xml", "xl/workbook.bin"})


def workbook_text(data: bytes) -> tuple[str, list[Notice]]:
    """The first sheet that has a list's headings, or else the first that holds anything."""
    if archives.is_zip(data):
        with archives.opened(data) as archive:
            archives.check_members(archive, archive.infolist())
    texts = {
        name: as_pasted([[_one_line(cell) for cell in row] for row in rows])
        for name, rows in _sheets(data).items()
        if any(rows)
    }
    lists = [name for name, text in texts.items() if find_header(text)] or list(texts)
    if len(lists) < 2:
        return (texts[lists[0]] if lists else ""), []
    message = gettext_noop(
        "Only the sheet “%(name)s” was read. For “%(other)s”, copy its cells and paste them."
    )
    return texts[lists[0]], [Notice(message, name=lists[0], other=lists[1])]


def _one_line(cell: str) -> str:
    """So that a line's number is its row's."""
    return legible(re.sub(r"[\r\n]+", " ", cell))


def _sheets(data: bytes) -> dict[str, list[list[str]]]:
    command = [sys.executable, "-P", workbook_process.__file__]
    try:
        with _at_once:
            done = subprocess.run(command, input=data, capture_output=True, timeout=SECONDS)
    except subprocess.TimeoutExpired as error:
        raise _too_large() from error
    if done.returncode == workbook_process.LOCKED:
        message = gettext_noop("The spreadsheet has a password. Save it again without one.")
        raise RosterError(message)
    if done.returncode == workbook_process.DAMAGED:
        message = gettext_noop(
            "The spreadsheet is damaged or cut short. Save it again, or save it as CSV UTF-8."
        )
        raise RosterError(message)
    if done.returncode == 1:  # the installation is at fault, and not the file
        raise RuntimeError(done.stderr.decode(errors="replace"))
    if done.returncode:
        raise _too_large()
    sheets: dict[str, list[list[str]]] = json.loads(done.stdout)
    return sheets


def _too_large() -> RosterError:
    message = gettext_noop(
        "The spreadsheet is too large, or has cells very far apart. "
        "Copy the cells of the list and paste them."
    )
    return RosterError(message)
