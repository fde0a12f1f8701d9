"""Zip files, opened within limits that hold whatever their headers say."""

import io
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from copy import copy

from battles.rosters.notices import RosterError, gettext_noop

MAX_UNZIPPED = 50 * 1024 * 1024
MAX_FILES = 2_000
CHUNK = 1024 * 1024


def is_zip(data: bytes | str) -> bool:
    return isinstance(data, bytes) and data.startswith((b"PK\x03\x04", b"PK\x05\x06"))


@contextmanager
def opened(data: bytes) -> Iterator[zipfile.ZipFile]:
    # Counted before the directory is read, which takes memory for each entry.
    if data.count(b"PK\x01\x02") > MAX_FILES:
        message = gettext_noop("The zip file holds over %(most)s files, too many for an army list.")
        raise RosterError(message, most=MAX_FILES)
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            yield archive
    except (
        zipfile.BadZipFile,
        zlib.error,
        EOFError,
        NotImplementedError,
        OverflowError,
        ValueError,
    ) as error:
        message = gettext_noop(
            "The zip file is damaged or cut short. Save the list again, as a roster or as CSV."
        )
        raise RosterError(message) from error


def check_members(archive: zipfile.ZipFile, members: Iterable[zipfile.ZipInfo]) -> None:
    """Refuses what cannot be unzipped, or is too large once it is."""
    size = 0
    for member in members:
        if member.flag_bits & 1:
            raise encrypted()
        # The other methods unzip without bound in a single step.
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            message = gettext_noop(
                "The zip file is compressed in a way that we do not read. "
                "Unzip it and use its roster."
            )
            raise RosterError(message)
        for chunk in chunks(archive, member):
            size += len(chunk)
            if size > MAX_UNZIPPED:
                message = gettext_noop(
                    "The file is over 50 MB when unzipped, too large for an army list."
                )
                raise RosterError(message)


def chunks(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> Iterator[bytes]:
    member = copy(member)
    member.file_size = 2 * MAX_UNZIPPED  # the header may lie, so we count for ourselves
    with archive.open(member) as stream:
        while chunk := stream.read(CHUNK):
            yield chunk


def encrypted() -> RosterError:
    return RosterError(
        gettext_noop("The zip file is encrypted. Save the list again with no password.")
    )
