"""The file itself: a zip of campaign.json, pictures and moves, and the limits on what is read."""

import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from os import SEEK_END
from typing import IO
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo, is_zipfile

from django.contrib.humanize.templatetags.humanize import intcomma
from django.utils.translation import gettext as _

from campaign.archive.document import DOCUMENT, read_document, write_document
from campaign.archive.limits import MB, FileLimits, require_within
from campaign.archive.values import Damaged, Json

MAX_PICTURE = 10 * MB


def pack(out: IO[bytes], document: Json, files: Iterable[tuple[str, bytes]]) -> None:
    """No clock reaches the zip, so the same campaign gives the same bytes."""
    with ZipFile(out, "w") as zipped:
        zipped.writestr(ZipInfo(DOCUMENT), write_document(document), ZIP_DEFLATED)
        for name, content in files:
            method = ZIP_STORED if name.endswith(".jpg") else ZIP_DEFLATED
            zipped.writestr(ZipInfo(name), content, method)


class Package:
    """A file that has passed every check that needs no database. The rest is read on demand."""

    def __init__(self, file: IO[bytes], limits: FileLimits) -> None:
        self._files: dict[str, ZipInfo] = {}
        is_zip = is_zipfile(file)
        size = file.seek(0, SEEK_END)
        file.seek(0)
        text = self._unzip(file, limits) if is_zip else file.read(min(size, limits.document + 1))
        if not is_zip and text.startswith(b"PK"):
            raise Damaged("zip", _("it is cut short or damaged; download it again"))
        require_within(len(text), limits.document, DOCUMENT)
        self.archive = read_document(text, self._files, limits)

    def picture(self, name: str) -> bytes:
        return self.read(name, MAX_PICTURE)

    def read(self, name: str, limit: int) -> bytes:
        return self._entry(self._files[name], limit)

    def size_of(self, name: str) -> int:
        return self._files[name].file_size if name in self._files else 0

    def _unzip(self, file: IO[bytes], limits: FileLimits) -> bytes:
        with _unzipping("zip"):
            self._zip = ZipFile(file)
        entries = self._zip.infolist()
        if len(entries) > limits.entries:
            raise Damaged(
                "zip", _("it holds more than %(most)s files") % {"most": intcomma(limits.entries)}
            )
        if sum(entry.file_size for entry in entries) > limits.unzipped:
            raise Damaged(
                "zip",
                _("it unzips to more than %(most)s MB") % {"most": intcomma(limits.unzipped // MB)},
            )
        # Unzipped and zipped again, it may have gained a folder.
        found = [entry for entry in entries if entry.filename.split("/")[-1] == DOCUMENT]
        if len(found) != 1:
            raise Damaged(
                "zip",
                _("it must hold one %(name)s, and holds %(found)s")
                % {"name": DOCUMENT, "found": len(found)},
            )
        folder = found[0].filename.removesuffix(DOCUMENT)
        self._files = {entry.filename.removeprefix(folder): entry for entry in entries}
        return self._entry(found[0], limits.document)

    def _entry(self, entry: ZipInfo, limit: int) -> bytes:
        require_within(entry.file_size, limit, entry.filename)
        if entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            raise Damaged(entry.filename, _("it must be stored or deflated, as in an ordinary zip"))
        with _unzipping(entry.filename), self._zip.open(entry) as opened:
            return opened.read(entry.file_size)


@contextmanager
def _unzipping(place: str) -> Iterator[None]:
    try:
        yield
    except (BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError):
        raise Damaged(
            place, _("it cannot be unzipped, as it is damaged or has a password")
        ) from None
