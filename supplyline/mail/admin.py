"""Others' letters are shown as envelopes only: a subject, key or body may hold a secret."""

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from supplyline.accounts.oversight import OversightAdmin
from supplyline.mail.models import DeliveryState, Letter, OptOut, Reply
from supplyline.nudges import nudge

ENVELOPE = ("address", "user", "kind", "state", "attempts", "error", "created_at")


@admin.register(Letter)
class LetterAdmin(OversightAdmin):
    list_display = ENVELOPE
    fields = (*ENVELOPE, "due_at", "sent_at")
    list_filter = ["state", "kind"]
    list_select_related = ["user"]
    search_fields = ["address", "user__name"]
    actions = ["retry_now"]

    def has_retry_permission(self, request: HttpRequest) -> bool:
        return admin.ModelAdmin.has_change_permission(self, request)

    @admin.action(description=_("Retry now"), permissions=["retry"])
    def retry_now(self, request: HttpRequest, letters: QuerySet[Letter]) -> None:
        # A refused code or reset link has lost its body, so there is nothing left to send.
        stuck = letters.filter(state__in=[DeliveryState.WAITING, DeliveryState.REFUSED]).exclude(
            body={}
        )
        count = stuck.update(state=DeliveryState.WAITING, due_at=timezone.now())
        nudge("supplyline.mail.tasks.deliver")
        said = ngettext(
            "%(count)d letter will be tried again.", "%(count)d letters will be tried again.", count
        )
        self.message_user(request, said % {"count": count})


@admin.register(Reply)
class ReplyAdmin(OversightAdmin):
    list_display = fields = ("letter", "written_at", "received_at")
    list_select_related = ["letter"]
    search_fields = ["letter__address"]


@admin.register(OptOut)
class OptOutAdmin(OversightAdmin):
    list_display = fields = ("user", "address", "kind")
    list_filter = ["kind"]
    list_select_related = ["user"]
    search_fields = ["address", "user__name", "user__email"]
