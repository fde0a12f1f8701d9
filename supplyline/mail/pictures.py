"""A letter names its picture, and whichever app registered that name draws it when it is wanted."""

import logging
from collections.abc import Callable, Mapping
from datetime import timedelta
from typing import Any

from django.utils import timezone, translation

from supplyline.mail.leases import LEASE
from supplyline.mail.models import DeliveryState, Letter

logger = logging.getLogger(__name__)

Painter = Callable[[Mapping[str, Any]], bytes | None]  # a PNG, or None if its subject has gone

LONGEST_DRAWING = timedelta(seconds=10)  # so that a killed sender holds up no other letter for long

_painters: dict[str, Painter] = {}


def register(name: str, painter: Painter) -> None:
    """The inbox asks for each reader, so the painter should keep what it has drawn."""
    _painters[name] = painter


def png_of(letter: Letter) -> bytes | None:
    picture = letter.message.picture
    if picture is None:
        return None
    try:
        with translation.override(letter.language):
            return _painters[picture.painter](picture.subject)
    except Exception:  # the words matter more than the picture
        logger.exception("The picture of letter %s could not be drawn.", letter.pk)
        return None


class Easel:
    """One sender's last picture, since the letters that share it come one after another."""

    def __init__(self) -> None:
        self._of: tuple[int, str] | None = None
        self._png: bytes | None = None

    def png_of(self, letter: Letter) -> bytes | None:
        if "picture" not in letter.body:
            return None
        if not self._holds(letter):
            self._png = png_of(letter)
            self._of = (letter.enclosure_id, letter.language) if letter.enclosure_id else None
        return self._png

    def is_elsewhere(self, letter: Letter) -> bool:
        """Whether another sender has just taken a letter with the same picture."""
        if "picture" not in letter.body or self._holds(letter):
            return False
        return Letter.objects.filter(
            enclosure=letter.enclosure_id,
            state=DeliveryState.SENDING,
            due_at__gt=timezone.now() + LEASE - LONGEST_DRAWING,
        ).exists()

    def _holds(self, letter: Letter) -> bool:
        return self._of == (letter.enclosure_id, letter.language)
