"""What a monitor or a container's health check asks."""

import logging
import os
import tempfile
from uuid import uuid4

from django.conf import settings
from django.core.cache import cache
from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

logger = logging.getLogger(__name__)

ROOM = 256 * 1024  # bytes, for a turn's writes


@require_safe
@never_cache
def healthz(request: HttpRequest) -> HttpResponse:
    """200 while an order could be saved. Pages work without the broker."""
    try:
        _write_a_file()
    except OSError as error:
        return _failure("data folder full or not writable", error)
    try:
        _write_a_row()
    except DatabaseError as error:
        return _failure("database unavailable", error)
    return HttpResponse("ok\n", content_type="text/plain")


def _write_a_file() -> None:
    """On a full disk, a single row may still fit in space that the database already has."""
    with tempfile.TemporaryFile(dir=settings.DATA_DIR) as file:
        file.write(os.urandom(ROOM))


def _write_a_row() -> None:
    key = f"healthz-{uuid4()}"
    if not cache.add(key, True):  # the cache swallows the database's own error
        raise DatabaseError("it takes no write")
    cache.delete(key)


def _failure(what: str, error: Exception) -> HttpResponse:
    logger.error("The health check failed, %s: %s", what, error)
    return HttpResponse(f"{what}\n", content_type="text/plain", status=503)
