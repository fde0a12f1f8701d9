"""A phone saves HEIC as a grid of tiles. Decoded one by one, they need a fraction of the memory.

pillow_heif decodes only whole pictures, so this calls the libheif that it brings.
"""

import ctypes
from contextlib import ExitStack
from ctypes import byref, c_char_p, c_int, c_size_t, c_uint8, c_uint32, c_void_p
from functools import cache
from itertools import product
from typing import Any

from PIL import Image

_RGB, _INTERLEAVED = 1, 10  # libheif's numbers for a colour space, and for its layout and channel
_LARGEST_TILE = 2048


class _Error(ctypes.Structure):
    _fields_ = [("code", c_int), ("subcode", c_int), ("message", c_char_p)]


class _Tiling(ctypes.Structure):
    _fields_ = [
        ("version", c_int),
        *((name, c_uint32) for name in ("columns", "rows", "tile_width", "tile_height")),
        *((name, c_uint32) for name in ("width", "height", "top", "left")),
        ("unused", c_uint8 * 256),  # further dimensions, and room for what a later version adds
    ]


@cache
def _libheif() -> Any:
    """None where a library's own libraries cannot be reached through it, as on Windows."""
    import _pillow_heif

    library = ctypes.CDLL(_pillow_heif.__file__)
    if not hasattr(library, "heif_image_handle_decode_image_tile"):
        return None
    library.heif_context_alloc.restype = library.heif_image_get_plane_readonly.restype = c_void_p
    for call in (
        library.heif_context_read_from_memory_without_copy,
        library.heif_context_get_primary_image_handle,
        library.heif_image_handle_get_image_tiling,
        library.heif_image_handle_decode_image_tile,
    ):
        call.restype, call.errcheck = _Error, _raise
    return library


def _raise(error: Any, _call: Any, _arguments: Any) -> Any:
    if error.code:
        raise ValueError(error.message)


def is_tiled(photo: Any) -> bool:
    tiling = photo.info.get("tiling")
    if not tiling or photo.has_alpha:
        return False
    sides = tiling["tile_width"], tiling["tile_height"]
    return all(side % 8 == 0 and side <= _LARGEST_TILE for side in sides) and bool(_libheif())


def reduced(data: bytes, whole: tuple[int, int], factor: int) -> Image.Image:
    """Upright. The factor is 1, 2, 4 or 8."""
    heif, handle, tiling = _libheif(), c_void_p(), _Tiling(version=1)
    with ExitStack() as held:
        context = c_void_p(heif.heif_context_alloc())
        held.callback(heif.heif_context_free, context)
        heif.heif_context_read_from_memory_without_copy(context, data, c_size_t(len(data)), None)
        heif.heif_context_get_primary_image_handle(context, byref(handle))
        held.callback(heif.heif_image_handle_release, handle)
        heif.heif_image_handle_get_image_tiling(handle, 1, byref(tiling))
        picture = Image.new("RGB", (max(1, whole[0] // factor), max(1, whole[1] // factor)))
        # Turning can bring the padding to the front. libheif says when, but not how much.
        left = tiling.left and tiling.columns * tiling.tile_width - tiling.width
        top = tiling.top and tiling.rows * tiling.tile_height - tiling.height
        for column, row in product(range(tiling.columns), range(tiling.rows)):
            x, y = column * tiling.tile_width - left, row * tiling.tile_height - top
            picture.paste(_tile(handle, column, row).reduce(factor), (x // factor, y // factor))
    return picture


def _tile(handle: c_void_p, column: int, row: int) -> Image.Image:
    heif, tile, stride = _libheif(), c_void_p(), c_int()
    heif.heif_image_handle_decode_image_tile(
        handle, byref(tile), _RGB, _INTERLEAVED, None, column, row
    )
    try:
        width = heif.heif_image_get_width(tile, _INTERLEAVED)
        height = heif.heif_image_get_height(tile, _INTERLEAVED)
        plane = heif.heif_image_get_plane_readonly(tile, _INTERLEAVED, byref(stride))
        if not plane:
            raise ValueError("no pixels")
        pixels = ctypes.string_at(plane, stride.value * height)
        return Image.frombytes("RGB", (width, height), pixels, "raw", "RGB", stride.value)
    finally:
        heif.heif_image_release(tile)
