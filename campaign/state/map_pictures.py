"""Maps' background pictures. A file is named by its SHA-256, so copies of a map share it."""

import base64
import hashlib
from typing import Any

from django.contrib.auth.models import AnonymousUser
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.db import transaction
from django.db.models import Q
from django.db.models.signals import post_delete
from django.dispatch import receiver

from campaign.drawing.terrain import picture_url
from campaign.maps.chart import Chart
from campaign.models import Campaign, KeptMap
from supplyline.accounts.models import User
from supplyline.pictures import CONTENT_TYPE, clean_picture

LONGEST_SIDE = 2000


def digest_of(picture: bytes) -> str:
    return hashlib.sha256(picture).hexdigest()


def cleaned(picture: bytes) -> bytes:
    """One that this server has stored is clean already, and would only lose by a second pass."""
    if default_storage.exists(path_of(digest_of(picture))):
        return picture
    return clean_picture(ContentFile(picture), LONGEST_SIDE)


def store(picture: bytes) -> str:
    """Takes a cleaned picture, and gives what `Chart.picture` holds."""
    digest = digest_of(picture)
    if not default_storage.exists(path_of(digest)):
        default_storage.save(path_of(digest), ContentFile(picture))
    return digest


def read(digest: str) -> bytes:
    with default_storage.open(path_of(digest)) as file:
        return bytes(file.read())


def embed(svg: str, chart: Chart) -> str:
    """A drawing of the chart that needs no server, for a download or a mail."""
    if not chart.picture:
        return svg
    data = f"data:{CONTENT_TYPE};base64,{base64.b64encode(read(chart.picture)).decode()}"
    return svg.replace(f'<image href="{picture_url(chart)}"', f'<image href="{data}"')


def may_see(user: User | AnonymousUser, digest: str) -> bool:
    open_to_them = Q(is_public=True) | Q(members__user=user.pk or 0)
    return (
        Campaign.objects.filter(open_to_them, map_picture=digest).exists()
        or KeptMap.objects.filter(owner=user.pk or 0, picture=digest).exists()
    )


def release(digest: str) -> None:
    """Deletes the file after this transaction, unless a map still shows it."""

    def delete() -> None:
        users = Campaign.objects.filter(map_picture=digest), KeptMap.objects.filter(picture=digest)
        if not any(rows.exists() for rows in users):
            default_storage.delete(path_of(digest))

    if digest:
        transaction.on_commit(delete, robust=True)


@receiver(post_delete, sender=KeptMap)
@receiver(post_delete, sender=Campaign)
def _deleted(instance: KeptMap | Campaign, **_signal: Any) -> None:
    release(instance.picture if isinstance(instance, KeptMap) else instance.map_picture)


def path_of(digest: str) -> str:
    return f"maps/{digest}.jpg"
