"""What is late or stuck, for the site's admin. They may be a player, so it shows no secret."""

from datetime import datetime, timedelta
from typing import Any

from django.conf import settings
from django.contrib import admin, messages
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from campaign.models import Campaign, ChatPost, Heartbeat
from campaign.notifications import mailbox_outage
from campaign.turns import clock
from supplyline import copies
from supplyline.mail.models import UNSENT, Letter
from supplyline.models import Whereabouts

LATE = timedelta(minutes=2)  # a dozen sweeps
MOST_ROWS = 20


@require_http_methods(["GET", "HEAD", "POST"])
def status(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        if "real" in request.POST:
            copies.declare_real()
            messages.success(request, _("This is the real site now. What waited will be sent."))
        return redirect("site_status")
    long_ago = timezone.now() - LATE
    beat = Heartbeat.objects.values_list("at", flat=True).first()
    overdue = clock.turns_in_play().filter(deadline__lt=long_ago).order_by("deadline")
    failed = Campaign.objects.exclude(set_aside_at=None).order_by("set_aside_at")
    # A retry moves due_at on, and a letter that is held back on purpose has had no attempt.
    stuck = UNSENT & (Q(due_at__lt=long_ago) | Q(attempts__gt=0, created_at__lt=long_ago))
    letters = Letter.objects.filter(stuck).order_by("created_at")
    posts = ChatPost.objects.filter(stuck).order_by("created_at")
    context = {
        "copy_of": Whereabouts.objects.filter(is_copy=True).first(),
        "beat": beat,
        "is_beating": beat is not None and beat > long_ago,
        "mailbox": _mailbox(long_ago) if settings.IMAP_URL else None,
        "most_rows": MOST_ROWS,
        "overdue": _oldest(overdue, "campaign__name", "deadline"),
        "failed": _oldest(failed, "name", "set_aside_at"),
        "letters": _oldest(letters, "address", "created_at"),
        "posts": _oldest(posts, "campaign__name", "created_at"),
    }
    return render(request, "campaign/status/page.html", context)


def _mailbox(long_ago: datetime) -> dict[str, Any]:
    beat = Heartbeat.objects.first() or Heartbeat()
    is_fresh = beat.mailbox_read_at is not None and beat.mailbox_read_at > long_ago
    return {
        "is_read": is_fresh and not beat.mailbox_error,
        "error": beat.mailbox_error,
        "advice": mailbox_outage.advice(),
    }


def _oldest(rows: QuerySet[Any], name: str, since: str) -> dict[str, Any]:
    return {"count": rows.count(), "rows": rows.values_list(name, since)[:MOST_ROWS]}


urlpatterns = [path("", admin.site.admin_view(status), name="site_status")]
