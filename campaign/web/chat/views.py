"""The arbiter's page for the club chat, and the map that Slack fetches."""

from typing import Any

from django import forms
from django.conf import settings
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import path
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods, require_safe

from campaign.models import Campaign, ChatPost, Webhook
from campaign.notifications.chat import pictures, webhooks
from campaign.visibility.access import Viewer, for_arbiters
from campaign.web.arbiter_pages import button
from supplyline.refusal import RefusalShown


class WebhookForm(forms.Form):
    url = forms.CharField(
        label=gettext_lazy("Webhook URL"),
        help_text=gettext_lazy("It is a secret, so it is not shown again."),
        max_length=500,
        widget=forms.URLInput({"autocomplete": "off", "spellcheck": "false"}),
    )
    language = forms.ChoiceField(
        label=gettext_lazy("Language of the posts"), choices=settings.LANGUAGES
    )


@sensitive_post_parameters("url")
@require_http_methods(["GET", "HEAD", "POST"])
@for_arbiters
def chat(request: HttpRequest, campaign: Campaign, viewer: Viewer) -> HttpResponse:
    form = WebhookForm(
        request.POST if request.method == "POST" else None,
        initial={"language": campaign.chat_language or viewer.account.language},
    )
    if campaign.chat_language:
        form.fields["url"].required = False
        form.fields["url"].help_text = _("Leave this empty to keep the webhook that is saved.")
    if form.is_valid():
        with RefusalShown(form, "url"):
            webhooks.save(campaign_id=campaign.pk, by=viewer.account, **form.cleaned_data)
            messages.success(request, _("The club chat is saved."))
            return redirect("chat", campaign.pk)
    context = {
        "campaign": campaign,
        "viewer": viewer,
        "form": form,
        "webhook": Webhook.objects.filter(campaign=campaign).defer("url").first(),
        "posts": campaign.chat_posts.defer("body").order_by("-pk")[:5],
        "is_allowed": bool(settings.CHAT_HOSTS),
        "site_is_public": pictures.site_is_public(),
    }
    status = 422 if form.is_bound else 200
    return render(request, "campaign/chat/setup.html", context, status=status)


@button(back_to="chat")
def send_test(request: HttpRequest, **who: Any) -> str:
    webhooks.send_test(**who)
    return _("A test post is on its way. Look for it in the channel.")


@button(back_to="chat")
def remove(request: HttpRequest, **who: Any) -> str:
    webhooks.remove(**who)
    return _("The webhook is removed.")


@require_safe
def picture(request: HttpRequest, post_id: int, signature: str) -> HttpResponse:
    if not constant_time_compare(signature, pictures.signature(post_id)):
        raise Http404
    if not (png := pictures.png_of(get_object_or_404(ChatPost, pk=post_id))):
        raise Http404
    headers = {"Cache-Control": "max-age=86400", "X-Robots-Tag": "noindex"}
    return HttpResponse(png, content_type="image/png", headers=headers)


urlpatterns = [
    path("campaigns/<int:campaign_id>/chat/", chat, name="chat"),
    path("campaigns/<int:campaign_id>/chat/test/", send_test, name="chat_test"),
    path("campaigns/<int:campaign_id>/chat/remove/", remove, name="chat_remove"),
    path("chat/<int:post_id>/<slug:signature>.png", picture, name="chat_picture"),
]
