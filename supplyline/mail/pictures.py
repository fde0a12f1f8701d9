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
    """The painter is asked once for each recipient, so it should keep what it has drawn."""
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


def is_in_hand(letter: Letter) -> bool:
    """Whether a sender has just taken another letter with the same picture."""
    taken = Letter.objects.filter(
        enclosure=letter.enclosure_id,
        state=DeliveryState.SENDING,
        due_at__gt=timezone.now() + LEASE - LONGEST_DRAWING,
    )
    return "picture" in letter.body and taken.exists()
