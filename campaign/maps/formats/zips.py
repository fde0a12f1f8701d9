"""A zipped map, of which no more is unzipped than a plain file may hold."""

import io
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager

from battles.rosters.notices import gettext_noop
from campaign.maps.errors import MapError
from campaign.maps.features import MAX_BYTES

_MOST_FILES = 2000


class ZippedMap:
    def __init__(self, data: bytes) -> None:
        # Counted first, because zipfile makes an object for every entry as it opens.
        if data.count(b"PK\x01\x02") > _MOST_FILES:
            raise MapError(gettext_noop("The zip file holds more than 2,000 files."))
        with _unzipping():
            self._archive = zipfile.ZipFile(io.BytesIO(data))
        self._left = MAX_BYTES
        self._members = {
            member.filename: member
            for member in self._archive.infolist()
            if "/._" not in f"/{member.filename}"  # what a Mac adds beside each file
        }

    def ending(self, *endings: str) -> list[str]:
        wanted = tuple(ending.lower() for ending in endings)
        return [name for name in self._members if f"/{name}".lower().endswith(wanted)]

    def read(self, name: str) -> bytes:
        member = self._members[name]
        # The other methods unzip without bound in a single step.
        if member.flag_bits & 1 or member.compress_type not in (
            zipfile.ZIP_STORED,
            zipfile.ZIP_DEFLATED,
        ):
            raise MapError(
                gettext_noop(
                    "The zip file has a password or an unusual compression. Make a plain zip of it."
                )
            )
        with _unzipping(), self._archive.open(member) as stream:
            data = stream.read(self._left + 1)
        self._left -= len(data)
        if self._left < 0:
            raise MapError(
                gettext_noop(
                    "The map is larger than 10 MB when unzipped. Simplify its outlines and try "
                    "again."
                )
            )
        return data


@contextmanager
def _unzipping() -> Iterator[None]:
    try:
        yield
    except (
        zipfile.BadZipFile,
        zlib.error,
        EOFError,
        NotImplementedError,
        OverflowError,
        ValueError,
    ):
        raise MapError(
            gettext_noop("The zip file is damaged or cut short. Export the map again.")
        ) from None
