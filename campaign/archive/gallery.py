"""The pictures of a campaign file: from storage into the zip, and back by way of cleaning."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from hashlib import sha256
from typing import NamedTuple

from django.core.files.base import ContentFile
from django.core.files.storage import default_storage

from battles.stories import telling
from campaign.archive.packing import Package
from campaign.archive.values import Damaged, Json
from campaign.state import map_pictures as backgrounds
from supplyline.pictures import clean_picture
from supplyline.refusal import Refused

MAP = "map.jpg"


class Kept(NamedTuple):
    path: str  # in storage
    digest: str


class Pictures(NamedTuple):
    photos: dict[str, Kept]  # by their names in the zip
    background: str  # the digest of the map's, if it has one


def name_files(document: Json) -> dict[str, str]:
    """Gives each picture its name in the zip, and returns where each is stored."""
    document["photos"] = [p for p in document["photos"] if default_storage.exists(p["file"])]
    paths = {}
    if digest := document["campaign"]["map_picture"]:
        paths[MAP], document["campaign"]["map_picture"] = backgrounds.path_of(digest), MAP
    for n, photo in enumerate(document["photos"], 1):
        name = f"photos/{n}.jpg"
        paths[name], photo["file"] = photo["file"], name
    return paths


def stored(paths: dict[str, str]) -> Iterator[tuple[str, bytes]]:
    for name, path in paths.items():
        with default_storage.open(path) as file:
            yield name, file.read()


@contextmanager
def kept(package: Package) -> Iterator[Pictures]:
    """Stores each picture afresh, and removes them all if the import then fails."""
    pictures: dict[str, Kept] = {}
    background = ""
    try:
        for photo in package.archive.photos:
            picture = _cleaned(package, photo.file, telling.LONGEST_SIDE)
            path = default_storage.save(f"photos/{secrets.token_hex(16)}.jpg", ContentFile(picture))
            pictures[photo.file] = Kept(path, sha256(picture).hexdigest())
        if name := package.archive.campaign.map_picture:
            background = backgrounds.store(_cleaned(package, name, backgrounds.LONGEST_SIDE))
        yield Pictures(pictures, background)
    except BaseException:
        for each in pictures.values():
            default_storage.delete(each.path)
        backgrounds.release(background)
        raise


def _cleaned(package: Package, name: str, longest_side: int) -> bytes:
    try:
        return clean_picture(ContentFile(package.picture(name)), longest_side)
    except Refused as refused:
        raise Damaged(name, str(refused)) from None
