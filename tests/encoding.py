"""Pictures as the bytes of a file."""

from io import BytesIO

import pillow_heif


def encoded(picture, kind, **options):
    saved = BytesIO()
    if kind == "HEIF":
        pillow_heif.register_heif_opener()
    picture.save(saved, kind, **options)
    return saved.getvalue()
