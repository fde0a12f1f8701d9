"""A battle's stories, the form for one's own, and the only way to a photo."""

from typing import Any

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.http import require_http_methods, require_safe

from battles.core.cast import name_of
from battles.models import Photo
from battles.stories import telling
from battles.visibility.access import Visit, for_watchers
from supplyline import pictures
from supplyline.refusal import RefusalShown

LIMITS = {
    "text": telling.MAX_STORY,
    "at_once": telling.PHOTOS_AT_ONCE,
    "photos": telling.PHOTOS_A_BATTLE,
    "accept": pictures.ACCEPT,
}


def album(visit: Visit) -> dict[str, Any]:
    """What `battles/stories/album.html` needs."""
    stories = list(visit.battle.stories.select_related("author").prefetch_related("photos"))
    user, seats = visit.user, [*visit.sides, *visit.setting.seats]
    return {
        "battle_id": visit.battle.pk,
        "stories": stories,
        "told": [(story, story.author_name or name_of(story.author, seats)) for story in stories],
        "own": next((story for story in stories if user and story.author_id == user.pk), None),
        "may_tell": _may_tell(visit),
        "may_remove_any": telling.may_remove_any(visit.role, visit.setting),
    }


@never_cache
@require_safe
@for_watchers
def stories_page(request: HttpRequest, visit: Visit) -> HttpResponse:
    return render(request, "battles/stories/stories.html", _context(visit))


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
@for_watchers
def write(request: HttpRequest, visit: Visit) -> HttpResponse:
    if not _may_tell(visit):
        raise PermissionDenied
    context: dict[str, Any] = {**_context(visit), "limits": LIMITS}
    own = context["album"]["own"]
    if request.method != "POST":
        return render(request, "battles/stories/write.html", context | {"text": own and own.text})
    text, uploads = request.POST.get("text", ""), request.FILES.getlist("photos")
    ticked = request.POST.getlist("drop")
    dropped = [photo.pk for photo in own.photos.all() if str(photo.pk) in ticked] if own else []
    with RefusalShown() as refusal:
        telling.tell(
            battle_id=visit.battle.pk, text=text, uploads=uploads, dropped=dropped, by=visit.account
        )
        messages.success(request, _("Your story is saved."))
        return redirect("battle_stories", visit.battle.pk)
    context |= {"text": text, "dropped": dropped, "refusal": refusal.text, "sent": bool(uploads)}
    return render(request, "battles/stories/write.html", context, status=422)


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
@for_watchers
def remove(request: HttpRequest, visit: Visit, story_id: int) -> HttpResponse:
    story = visit.battle.stories.filter(pk=story_id).first()
    if story is None:  # as after a double tap
        return redirect("battle_stories", visit.battle.pk)
    if story.author != visit.account and not telling.may_remove_any(visit.role, visit.setting):
        raise PermissionDenied
    if request.method != "POST":
        return render(request, "battles/stories/remove.html", _context(visit) | {"story": story})
    photos = {str(photo.pk): photo.pk for photo in story.photos.all()}
    asked = request.POST.get("photo", "")
    if not asked or asked in photos:
        with RefusalShown(request):
            telling.remove(
                battle_id=story.battle_id,
                story_id=story.pk,
                photo_id=photos.get(asked),
                by=visit.account,
            )
            done = _("The photo is removed.") if asked else _("The story is removed.")
            messages.success(request, done)
    return redirect("battle_stories", visit.battle.pk)


@require_safe
@for_watchers
@cache_control(private=True, max_age=3600)
def photo(request: HttpRequest, visit: Visit, photo_id: int) -> FileResponse:
    found = get_object_or_404(Photo, pk=photo_id, story__battle=visit.battle)
    try:
        return FileResponse(
            found.file.open(), content_type=pictures.CONTENT_TYPE, filename=f"photo-{found.pk}.jpg"
        )
    except FileNotFoundError:  # a database restored without its uploads
        raise Http404 from None


def _may_tell(visit: Visit) -> bool:
    """A guest has no account to come back and edit with."""
    return visit.guest is None and telling.may_tell(visit.role, visit.setting)


def _context(visit: Visit) -> dict[str, Any]:
    battle = visit.battle
    return {
        "place": battle.name_with(visit.sides),
        "battle_title": battle.title_with(visit.sides),
        "back": battle.get_absolute_url(),
        "album": album(visit),
    }
