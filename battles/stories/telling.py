"""The writes of a story. They stay open once a battle or its campaign is over."""

import secrets
from collections.abc import Collection, Sequence
from hashlib import sha256

from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.core.files.uploadedfile import UploadedFile
from django.db import transaction
from django.utils.translation import gettext as _

from battles.core.organisers import Setting, announce_change, setting_of
from battles.core.roles import Role, role_of
from battles.models import Battle, Photo, Story
from battles.results.locking import typed
from supplyline.accounts.models import User
from supplyline.pictures import clean_picture
from supplyline.refusal import Refused

MAX_STORY = 10_000
PHOTOS_A_BATTLE = 30
PHOTOS_AT_ONCE = 5
LONGEST_SIDE = 1600


def may_remove_any(role: Role, setting: Setting) -> bool:
    """In a game with no campaign, the host stands for the arbiter."""
    return role.is_arbiter or (role.is_host and setting.host_id is not None)


def may_tell(role: Role, setting: Setting) -> bool:
    return role.own is not None or may_remove_any(role, setting)


def tell(
    *,
    battle_id: int,
    text: str,
    uploads: Sequence[UploadedFile] = (),
    dropped: Collection[int] = (),
    by: User,
) -> None:
    """Writes or rewrites one's own story. All of it is kept, or none."""
    text = typed(text, MAX_STORY)
    if len(uploads) > PHOTOS_AT_ONCE:
        raise Refused(_("Add at most %(limit)d photos at a time.") % {"limit": PHOTOS_AT_ONCE})
    # Pictures are slow, so they are made and stored before the lock is taken.
    pictures = {sha256(picture).hexdigest(): picture for picture in map(_cleaned, uploads)}
    files: dict[str, str] = {}
    kept: set[str] = set()
    try:
        for digest, picture in pictures.items():
            name = f"photos/{secrets.token_hex(16)}.jpg"
            files[digest] = default_storage.save(name, ContentFile(picture))
        kept = _write(battle_id, text, files, dropped, by)
    finally:
        for digest in files.keys() - kept:
            default_storage.delete(files[digest])


@transaction.atomic
def remove(*, battle_id: int, story_id: int, photo_id: int | None = None, by: User) -> None:
    """Removes a story with its photos, or one photo of it."""
    role, setting = _lock(battle_id, by)
    story = Story.objects.filter(battle=battle_id, pk=story_id).first()
    if story is None:
        return
    if story.author_id != by.pk and not may_remove_any(role, setting):
        raise Refused(_("Only its author or an arbiter may remove a story."))
    if photo_id is not None:
        story.photos.filter(pk=photo_id).delete()
    if photo_id is None or not (story.text or story.photos.exists()):
        story.delete()
    announce_change(battle_id)


def _cleaned(upload: UploadedFile) -> bytes:
    try:
        return clean_picture(upload, LONGEST_SIDE)
    except Refused as refused:
        raise Refused(_("%(file)s: %(error)s") % {"file": upload.name, "error": refused}) from None


@transaction.atomic
def _write(
    battle_id: int, text: str, files: dict[str, str], dropped: Collection[int], by: User
) -> set[str]:
    """Gives the digests of the files that now have a row."""
    if not may_tell(*_lock(battle_id, by)):
        raise Refused(_("Only this battle's sides and the arbiters may tell its story."))
    story, _new = Story.objects.update_or_create(
        battle_id=battle_id, author=by, defaults={"text": text}
    )
    story.photos.filter(pk__in=dropped).delete()
    had = set(story.photos.values_list("digest", flat=True))
    new = [digest for digest in files if digest not in had]
    if not (text or had or new):
        raise Refused(_("Write something or add a photo."))
    room = PHOTOS_A_BATTLE - Photo.objects.filter(story__battle=battle_id).count()
    if len(new) > room:
        raise Refused(
            _("A battle holds %(limit)d photos at most. Places left: %(room)d.")
            % {"limit": PHOTOS_A_BATTLE, "room": room}
        )
    Photo.objects.bulk_create(Photo(story=story, file=files[each], digest=each) for each in new)
    announce_change(battle_id)
    return set(new)


def _lock(battle_id: int, by: User) -> tuple[Role, Setting]:
    battle = Battle.objects.select_for_update().filter(pk=battle_id).first()
    if battle is None:
        raise Refused(_("There is no such battle."))
    setting = setting_of(battle)
    return role_of(by, list(battle.sides.all()), setting), setting
