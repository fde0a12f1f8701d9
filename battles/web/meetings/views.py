"""The meeting's buttons, and its own poll, which never touches a form."""

from collections.abc import Callable

from django import forms
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRefresh

from battles.meetings import arranging
from battles.meetings.sight import is_party, see
from battles.models import Meeting
from battles.visibility.access import Visit, admit, for_organised
from battles.web.battle.meeting_forms import AnswerForm, ProposalForm, RemarkForm
from battles.web.battle.views import page_context
from supplyline.refusal import RefusalShown

ACTIONS: dict[str, tuple[type[forms.Form], Callable[..., None]]] = {
    "propose": (ProposalForm, arranging.propose),
    "accept": (AnswerForm, arranging.accept),
    "call-off": (AnswerForm, arranging.call_off),
    "write": (RemarkForm, arranging.write),
}


@never_cache
@require_safe
@for_organised
def poll(request: HttpRequest, visit: Visit) -> HttpResponse:
    if not is_party(visit.role):
        return HttpResponseClientRefresh()  # they have lost their seat since the page was drawn
    version = Meeting.objects.filter(battle=visit.battle).values_list("version", flat=True).first()
    if request.GET.get("version") == str(version or 0) or not (meeting := see(visit)):
        return HttpResponse(status=204)
    return render(request, "battles/meetings/news.html", {"meeting": meeting, "is_poll": True})


@never_cache
@require_POST
@for_organised
def act(request: HttpRequest, visit: Visit, action: str) -> HttpResponse:
    if not is_party(visit.role):
        raise PermissionDenied
    if action not in ACTIONS:
        raise Http404
    form_class, write = ACTIONS[action]
    form = form_class(request.POST)
    refusal = _("That form was incomplete, so nothing was changed.")
    if form.is_valid():
        with RefusalShown(form, "at" if action == "propose" else None) as shown:
            write(battle_id=visit.battle.pk, by=visit.account, **form.cleaned_data)
            anchor = "talk" if action == "write" else "meeting"
            return redirect(f"{visit.battle.get_absolute_url()}#{anchor}")
        refusal = shown.text
    context = page_context(admit(visit.user, visit.battle.pk) or visit)
    meeting = context.get("meeting")
    if action == "propose" and meeting and meeting.may_arrange:
        context["proposal_form"] = form
    elif action == "write" and meeting and meeting.may_write:
        context["remark_form"] = form
    else:
        typed = request.POST.get("text") or request.POST.get("venue")
        context |= {"refusal": refusal, "typed": typed}
    return render(request, "battles/battle/page.html", context, status=422)
