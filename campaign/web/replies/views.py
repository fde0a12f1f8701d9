"""The page behind each choice in a letter. It signs nobody in, and only its button writes."""

from typing import Any

from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path
from django.utils import timezone, translation
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods

from campaign.mail_parsing.understanding import Understood
from campaign.replies.matters import Matter, matter_of
from supplyline.mail import tokens
from supplyline.mail.models import Letter
from supplyline.refusal import RefusalShown
from supplyline.repeats import takes_forms

TEMPLATE = "mail/one_tap.html"


# The signed link is the authority, and no cookie is: a mail program's browser may keep none.
@takes_forms
@csrf_exempt
@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def one_tap(request: HttpRequest, token: str, number: int) -> HttpResponse:
    found = tokens.tapped(token, number)
    if found is None:
        return render(request, TEMPLATE, status=404)
    letter, choice = found
    assert letter.user is not None
    with translation.override(letter.user.language), timezone.override(letter.user.time_zone):
        answer = Understood(*choice.split())
        if request.method == "POST":
            page = _give(letter, answer)
        else:
            page = _page(matter_of(letter), answer, give=False)
        status = 404 if not page else 409 if "refusal" in page and request.method == "POST" else 200
        response = render(request, TEMPLATE, {**page, "has_own_language": True}, status=status)
    response["Content-Language"] = letter.user.language
    response["X-Robots-Tag"] = "noindex"
    return response


@transaction.atomic
def _give(letter: Letter, answer: Understood) -> dict[str, Any]:
    return _page(matter_of(letter, lock=True), answer, give=True)


def _page(matter: Matter | None, answer: Understood, *, give: bool) -> dict[str, Any]:
    if matter is None:
        return {}
    page: dict[str, Any] = {
        "title": matter.title,
        "link": matter.link,
        "expecting": matter.expecting,
        "words": matter.words(answer),
    }
    with RefusalShown() as refusal:
        matter.require_open()
        page["standing"] = matter.standing()
        if give:
            page["done"] = matter.give(answer)
        else:
            page["follows"] = matter.follows(answer)
    if refusal.text:
        page["refusal"] = refusal.text
    return page


urlpatterns = [path("tap/<str:token>/<int:number>/", one_tap, name="one_tap")]
