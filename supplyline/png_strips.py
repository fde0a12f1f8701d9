"""A PNG is one compressed run of rows, so it can be decoded a strip at a time."""

import zlib
from collections.abc import Iterator
from typing import Any

from PIL import Image

_ROWS = 64  # a multiple of every factor


def is_plain(picture: Any) -> bool:
    """Eight bits a colour, in rows from top to bottom, as nearly all large ones are."""
    return (
        picture.format == "PNG"
        and [tile.args for tile in picture.tile] in (["RGB"], ["RGBA"])
        and not {"interlace", "transparency"} & {*picture.info}
    )


def reduced(data: bytes, picture: Image.Image, factor: int) -> Image.Image:
    (width, height), mode = picture.size, picture.mode
    smaller = Image.new(mode, (-(-width // factor), -(-height // factor)))
    stream, waiting = zlib.decompressobj(), b"".join(_pixel_chunks(data))
    above = bytes(width * len(mode))
    for top in range(0, height, _ROWS):
        count = min(_ROWS, height - top)
        rows = stream.decompress(waiting, count * (1 + len(above)))
        waiting = stream.unconsumed_tail
        if len(rows) < count * (1 + len(above)):
            raise EOFError
        # Each row is stored as a difference from the one above, so that one goes first.
        packed = zlib.compress(b"\0" + above + rows, 0)
        strip = Image.frombytes(mode, (width, count + 1), packed, "zip", mode)
        above = strip.crop((0, count, width, count + 1)).tobytes()
        smaller.paste(strip.crop((0, 1, width, count + 1)).reduce(factor), (0, top // factor))
    return smaller


def _pixel_chunks(data: bytes) -> Iterator[bytes]:
    place = 8
    while place < len(data):
        length = int.from_bytes(data[place : place + 4])
        if data[place + 4 : place + 8] == b"IDAT":
            yield data[place + 8 : place + 8 + length]
        place += length + 12
