"""The manual's pages. They hold nothing of this site's, so anyone may read them."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe

from supplyline.manual.pages import files, page_named

FOLDERS = {
    "players": _("For players"),
    "arbiters": _("For arbiters"),
    "rules": _("The rules"),
    "hosts": _("For hosts"),
    "developers": _("For developers"),
}
# Where each reader should begin. The rest follow by title.
FIRST = {
    "players/playing", "players/rounds", "arbiters/arbitrating", "arbiters/rounds",
    "rules/island-rules", "developers/architecture",
}  # fmt: skip


@require_safe
def contents(request: HttpRequest) -> HttpResponse:
    pages = sorted(map(page_named, files()), key=lambda page: (page.name not in FIRST, page.title))
    parts = [
        (title, [page for page in pages if page.name.startswith(f"{folder}/")])
        for folder, title in FOLDERS.items()
    ]
    return render(request, "manual/contents.html", {"parts": parts})


@require_safe
def page(request: HttpRequest, manual_name: str) -> HttpResponse:
    if manual_name not in files():
        raise Http404
    shown = page_named(manual_name)
    sections = [heading for heading in shown.headings if heading.level == 2]
    return render(request, "manual/page.html", {"page": shown, "sections": sections})


urlpatterns = [
    path("", contents, name="manual"),
    path("<path:manual_name>/", page, name="manual_page"),
]
