"""Bytes as text, where the file does not say how it is encoded."""

import chardet

from battles.rosters.reading import ENCODINGS


def encoding_of(data: bytes) -> str:
    return chardet.detect(data, include_encodings=ENCODINGS)["encoding"] or "utf-8"


def decoded(data: bytes) -> str:
    return data.decode(encoding_of(data), errors="replace").lstrip("\ufeff")
