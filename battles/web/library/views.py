"""The library's pages. Each reaches a list only through its owner."""

from collections.abc import Callable
from functools import wraps
from typing import Any, cast

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from battles.editor.steps import Editor
from battles.forces import Force
from battles.library import kept_lists
from battles.library.download import csv_download
from battles.library.samples import sample_forces
from supplyline.accounts.models import User
from supplyline.refusal import RefusalShown

View = Callable[..., HttpResponse]
shows_a_form = require_http_methods(["GET", "HEAD", "POST"])


def for_owner(view: View) -> View:
    """Hands the view the signed-in user, and keeps its answer out of caches."""

    @wraps(view)
    def owned(request: HttpRequest, **keys: Any) -> HttpResponse:
        return view(request, cast(User, request.user), **keys)

    return never_cache(login_required(owned))


@require_safe
@for_owner
def library(request: HttpRequest, user: User) -> HttpResponse:
    context = {
        "lists": kept_lists.lists_of(user),
        "most": kept_lists.MAX_LISTS,
        "full": kept_lists.why_full(user),
        "samples": sample_forces(),
    }
    return render(request, "battles/library/library.html", context)


@shows_a_form
@for_owner
def new(request: HttpRequest, user: User) -> HttpResponse:
    editor = Editor()
    if request.method == "POST" and (roster := editor.submit(request.POST, request.FILES)):
        with RefusalShown(editor.refuse):
            kept = kept_lists.keep(roster=roster, name=roster.name, by=user)
            messages.success(request, _("The list is saved."))
            return redirect(kept.get_absolute_url() + ("" if roster.name else "?rename=1"))
    return _editor_page(request, editor, full=kept_lists.why_full(user))


@shows_a_form
@for_owner
def edit(request: HttpRequest, user: User, list_id: int) -> HttpResponse:
    kept = kept_lists.own_list(user, list_id)
    editor = Editor(roster=kept.roster)
    if request.method == "POST" and (roster := editor.submit(request.POST, request.FILES)):
        kept_lists.rewrite(list_id=list_id, roster=roster, by=user)
        messages.success(request, _("The list is saved."))
        return redirect(kept)
    return _editor_page(request, editor, list=kept)


@shows_a_form
@for_owner
def cards(request: HttpRequest, user: User, list_id: int) -> HttpResponse:
    """The list as cards. Posting to it renames it."""
    kept = kept_lists.own_list(user, list_id)
    name, error = request.POST.get("name", kept.name), ""
    if request.method == "POST":
        with RefusalShown() as refusal:
            kept_lists.rename(list_id=list_id, name=name, by=user)
            return redirect(kept)
        error = refusal.text
    context = {"list": kept, "force": Force.fresh(kept.roster), "name": name, "error": error}
    return render(request, "battles/library/list.html", context, status=422 if error else 200)


@require_safe
@for_owner
def download(request: HttpRequest, user: User, list_id: int) -> HttpResponse:
    kept = kept_lists.own_list(user, list_id)
    return csv_download(kept.roster, kept.name)


@require_POST
@for_owner
def duplicate(request: HttpRequest, user: User, list_id: int) -> HttpResponse:
    with RefusalShown(request):
        copy = kept_lists.duplicate(list_id=list_id, by=user)
        messages.success(request, _("The copy is in your library."))
        return redirect(copy)
    return redirect("library_list", list_id)


@shows_a_form
@for_owner
def delete(request: HttpRequest, user: User, list_id: int) -> HttpResponse:
    if request.method != "POST":
        context = {"list": kept_lists.own_list(user, list_id)}
        return render(request, "battles/library/delete.html", context)
    # A second tap finds nothing to delete, and should not end on an error page.
    deleted, _kinds = kept_lists.lists_of(user).filter(pk=list_id).delete()
    if deleted:
        messages.success(request, _("The list is deleted."))
    return redirect("library")


@shows_a_form
@for_owner
def sample(request: HttpRequest, user: User, faction: str) -> HttpResponse:
    """A sample force as cards. Posting to it copies it."""
    roster = sample_forces().get(faction)
    if roster is None:
        raise Http404
    if request.method != "POST":
        context = {"name": roster.name, "force": Force.fresh(roster)}
        return render(request, "battles/library/sample.html", context)
    with RefusalShown(request):
        copy = kept_lists.keep(roster=roster, name=roster.name, by=user)
        messages.success(request, _("The copy is in your library."))
        return redirect(copy)
    return redirect("library_sample", faction)


def _editor_page(request: HttpRequest, editor: Editor, **context: object) -> HttpResponse:
    status = 422 if editor.is_faulty else 200
    return render(
        request, "battles/library/edit.html", {"editor": editor, **context}, status=status
    )
