"""The page where a player turns their feed on or off, and the feed."""

from urllib.parse import urlsplit

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import path
from django.utils import translation
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from campaign.calendar.entries import entries_of
from campaign.calendar.ical import as_ical
from campaign.models import CalendarFeed
from campaign.models.campaigns import new_token
from supplyline.site import absolute


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
@login_required
def calendar(request: HttpRequest) -> HttpResponse:
    mine = CalendarFeed.objects.filter(user=request.user.pk)
    if request.method == "POST":
        match request.POST.get("do"):
            case "start":
                CalendarFeed.objects.get_or_create(user_id=request.user.pk)
            case "renew":
                mine.update(token=new_token())
            case "revoke":
                mine.delete()
        return redirect("calendar")
    context = {}
    if found := mine.first():
        address = absolute(found.path)
        context = {
            "address": address,
            "webcal": urlsplit(address)._replace(scheme="webcal").geturl(),
        }
    return render(request, "campaign/calendar/page.html", context)


@never_cache
@require_safe
def feed(request: HttpRequest, token: str) -> HttpResponse:
    feeds = CalendarFeed.objects.select_related("user")
    user = get_object_or_404(feeds, token=token, user__is_active=True).user
    with translation.override(user.language):
        body = as_ical(entries_of(user))
    headers = {"Content-Language": user.language, "X-Robots-Tag": "noindex"}
    return HttpResponse(body, content_type="text/calendar; charset=utf-8", headers=headers)


urlpatterns = [
    path("calendar/", calendar, name="calendar"),
    path("calendar/<slug:token>.ics", feed, name="calendar_feed"),
]
