"""Pictures that users upload, drawn afresh so that nothing but their pixels is kept.

A phone's photo is 200 MB of pixels. So one is decoded at a time, at the smallest size that its
format allows, and shrunk in strips, which needs no second copy.
"""

import ctypes
import math
import sys
import zlib
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from typing import Any

from django.conf import settings
from django.core.files import File
from django.utils.translation import gettext as _
from PIL import ExifTags, Image, ImageOps, UnidentifiedImageError

from supplyline import heic_tiles, png_strips
from supplyline.refusal import Refused

FORMATS = ("JPEG", "PNG", "WEBP")
# HEIC goes by its ending: an iPhone that is not offered the type sends a lighter JPEG itself.
ACCEPT = "image/jpeg,image/png,image/webp,.heic,.heif"
CONTENT_TYPE = "image/jpeg"
MEGAPIXELS = 52  # a "50 megapixel" phone camera gives a little more than 50
_LONGEST_SIDE = 30_000
_MEMORY = 165 * 10**6  # what a decoder may take, in bytes
_STRIP = 250_000  # pixels
_HEIC_BRANDS = (b"ftypheic", b"ftypheix", b"ftyphevc", b"ftypmif1", b"ftypmsf1")

# A thread and not a lock, because each thread holds on to the memory that it has freed.
_decoder = ThreadPoolExecutor(max_workers=1, thread_name_prefix="pictures")

Size = tuple[int, int]


class _TooManyPixels(Exception):
    def __init__(self, megapixels: int) -> None:
        self.megapixels = megapixels


class _TooLong(Exception):
    pass


def clean_picture(upload: "File[bytes]", longest_side: int) -> bytes:
    """An upright JPEG with no metadata, shrunk to fit. Slow, so call it outside transactions."""
    if upload.size > settings.UPLOAD_LIMIT:
        raise Refused(
            _("This picture is larger than %(limit)d MB. Save a smaller copy.")
            % {"limit": settings.UPLOAD_LIMIT // 2**20}
        )
    try:
        return _decoder.submit(_redrawn, upload, longest_side).result()
    except (Image.DecompressionBombError, _TooManyPixels) as error:
        message = _("This picture has more than %(limit)d million pixels. Save a smaller copy.")
        raise Refused(message % {"limit": getattr(error, "megapixels", MEGAPIXELS)}) from None
    except _TooLong:
        message = _("This picture has a side of more than 30,000 pixels. Save a smaller copy.")
        raise Refused(message) from None
    except UnidentifiedImageError:
        raise Refused(_("This file is not a JPEG, PNG, WebP or HEIC picture.")) from None
    except (OSError, SyntaxError, ValueError, EOFError, IndexError, RuntimeError, zlib.error):
        raise Refused(_("This picture is damaged or incomplete, and cannot be read.")) from None


def _release_memory() -> None:
    """glibc keeps what was freed, and the next photo's pixels would come on top of it."""
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)


def _redrawn(upload: "File[bytes]", longest_side: int) -> bytes:
    _release_memory()
    upload.seek(0)
    data = upload.read()
    fresh = (_from_heic if data[4:12] in _HEIC_BRANDS else _from_others)(data, longest_side)
    _release_memory()
    encoded = BytesIO()
    fresh.save(encoded, "JPEG", quality=85, optimize=True)
    return encoded.getvalue()


def _from_others(data: bytes, longest_side: int) -> Image.Image:
    picture: Image.Image = Image.open(BytesIO(data), formats=FORMATS)
    _check_size(picture.size, _bytes_a_pixel(picture, data))
    size = _fitted(picture.size, longest_side)
    picture.draft(None, size)  # a JPEG is decoded at a half, a quarter or an eighth of its size
    is_still_webp = picture.format == "WEBP" and not _is_animation(data)
    if png_strips.is_plain(picture):
        pixels = png_strips.reduced(data, picture, _factor(picture.size, longest_side))
    else:
        pixels = _webp_at(data, size) if is_still_webp else picture
    fresh = _shrunk(pixels.crop, pixels.size, size)
    turn = Image.Image.getexif(picture).get(ExifTags.Base.Orientation)  # a PNG's own decodes it
    picture.close()
    if turn in range(2, 9):
        fresh.getexif()[ExifTags.Base.Orientation] = turn
        ImageOps.exif_transpose(fresh, in_place=True)
    return fresh


def _is_animation(webp: bytes) -> bool:
    return webp[12:16] == b"VP8X" and bool(webp[20] & 2)


def _bytes_a_pixel(picture: Any, data: bytes) -> float:
    if picture.format == "WEBP" and _is_animation(data):
        return 16  # Pillow holds four copies of a frame
    if picture.info.get("progressive") and picture.format != "PNG":
        samples = [across * down for _id, across, down, _table in picture.layer]
        return float(2 * sum(samples) / max(1, *samples))  # each is kept until the last scan
    is_whole = picture.format == "PNG" and not png_strips.is_plain(picture)
    return 4 if is_whole and picture.mode not in ("1", "L", "P") else 3


def _webp_at(data: bytes, size: Size) -> Image.Image:
    """libwebp can shrink as it decodes, which Pillow never asks of it."""
    from webp import WebPDecoderConfig, ffi, lib  # type: ignore[attr-defined]

    config, pixels = WebPDecoderConfig.new().ptr, bytearray(4 * size[0] * size[1])
    # The binding does not name use_scaling, scaled_width and scaled_height; libwebp's ABI puts
    # them here.
    ffi.cast("int *", ffi.addressof(config.options))[7:10] = [1, *size]
    config.output.colorspace, config.output.is_external_memory = lib.MODE_RGBA, 1
    target, buffer = config.output.u.RGBA, ffi.from_buffer("uint8_t[]", pixels)
    target.rgba, target.stride, target.size = buffer, 4 * size[0], len(pixels)
    if lib.WebPDecode(data, len(data), config) != lib.VP8_STATUS_OK:
        raise OSError("WebP")
    return Image.frombuffer("RGBA", size, pixels, "raw", "RGBA", 0, 1)


def _from_heic(data: bytes, longest_side: int) -> Image.Image:
    """libheif turns it upright. Its Pillow plugin would copy all the pixels once more."""
    import pillow_heif

    photo = pillow_heif.open_heif(BytesIO(data), remove_stride=False)
    if heic_tiles.is_tiled(photo):
        _check_size(photo.size, 1)
        smaller = heic_tiles.reduced(data, photo.size, _factor(photo.size, longest_side))
        return _shrunk(smaller.crop, smaller.size, _fitted(photo.size, longest_side))
    _check_size(photo.size, _heic_bytes_a_pixel(photo))
    pixels, stride, mode = memoryview(photo.data), photo.stride, photo.mode

    def crop(box: tuple[int, int, int, int]) -> Image.Image:
        _left, top, width, bottom = box
        rows = bytes(pixels[top * stride : bottom * stride])
        return Image.frombytes(mode, (width, bottom - top), rows, "raw", mode, stride)

    return _shrunk(crop, photo.size, _fitted(photo.size, longest_side))


def _heic_bytes_a_pixel(photo: Any) -> float:
    """As measured. Cameras write 4:2:0 with no transparency."""
    colour = 6.5 if photo.info.get("chroma") == 420 else 10
    return (colour + (3.5 if photo.has_alpha else 0)) * (1 if photo.info["bit_depth"] <= 8 else 1.7)


def _check_size(size: Size, bytes_a_pixel: float) -> None:
    """Known from the header alone."""
    most = min(MEGAPIXELS, int(_MEMORY / max(bytes_a_pixel, 1) / 10**6))
    if size[0] * size[1] > most * 10**6:
        raise _TooManyPixels(most)
    if max(size) > _LONGEST_SIDE:
        raise _TooLong


def _factor(size: Size, longest_side: int) -> int:
    """How many times smaller it can be decoded, and still have the longest side."""
    return next((n for n in (8, 4, 2) if max(size) >= n * longest_side), 1)


def _fitted(size: Size, longest_side: int) -> Size:
    scale = min(1, longest_side / max(size))
    return max(1, round(size[0] * scale)), max(1, round(size[1] * scale))


def _shrunk(
    crop: Callable[[tuple[int, int, int, int]], Image.Image], whole: Size, size: Size
) -> Image.Image:
    """A new image inherits no location, comment or profile, and is white where this was clear."""
    fresh = Image.new("RGB", size, "white")
    width, height = whole
    scale = height / size[1]
    rows = math.ceil(_STRIP / width / scale)
    margin = math.ceil(2 * scale) + 1  # as far as the filter looks, so that no seam shows
    for first in range(0, size[1], rows):
        last = min(first + rows, size[1])
        top = max(0, int(first * scale) - margin)
        strip = crop((0, top, width, min(height, int(last * scale) + margin)))
        if strip.mode == "I;16":  # converting would clip its greys to white
            strip = strip.point(lambda grey: grey / 256)
        strip = strip.convert("RGBA" if strip.has_transparency_data else "RGB")
        box = (0, first * scale - top, width, min(last * scale, height) - top)
        strip = strip.resize((size[0], last - first), Image.Resampling.BICUBIC, box)
        fresh.paste(strip, (0, first), strip if strip.mode == "RGBA" else None)
    return fresh
