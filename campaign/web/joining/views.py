"""The page behind an invitation. Mail scanners open links, so only its button joins."""

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from campaign.models import Campaign, Invitation
from campaign.people import invitations
from campaign.reports.option_words import game_words
from campaign.reports.preset_words import about_words
from campaign.reports.round_words import night_words
from campaign.state.schedule import night_after
from campaign.web.people.forms import JoinForm
from supplyline.accounts.models import User
from supplyline.refusal import RefusalShown


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def invitation_page(request: HttpRequest, token: str) -> HttpResponse:
    invitation = Invitation.objects.select_related("campaign", "seat").filter(token=token).first()
    if invitation is None:
        return render(request, "campaign/joining/closed.html", status=404)
    campaign = invitation.campaign
    user = request.user if isinstance(request.user, User) else None
    # In this order, a double click that finds it spent also finds the seat taken.
    is_open = invitations.still_open().filter(pk=invitation.pk).exists()
    if user and invitations.adds_nothing(invitation, user):
        messages.info(request, _("You are already in this campaign."))
        return redirect(campaign)
    if not is_open:
        return render(request, "campaign/joining/closed.html", status=410)

    is_post = request.method == "POST"
    is_new_seat = invitation.role == Invitation.Role.PLAYER and not invitation.seat
    is_late = is_new_seat and campaign.status != Campaign.Status.MUSTERING
    wants_seat = is_new_seat and not (is_late and "watch" in request.POST)
    is_over = campaign.status == Campaign.Status.OVER
    is_full = is_new_seat and not is_over and invitations.is_full(campaign)
    has_form = is_new_seat and not (is_late and (is_over or is_full))
    sent = request.POST if is_post and wants_seat else None
    form = JoinForm(campaign, sent, initial={"name": user and user.name})
    refusal = ""
    if is_post and user is None:
        return redirect_to_login(request.path)
    if is_post and user and (not wants_seat or form.is_valid()):
        with RefusalShown() as shown:
            invitations.accept(token=token, by=user, **(form.cleaned_data if wants_seat else {}))
            messages.success(request, _("Welcome to %(campaign)s.") % {"campaign": campaign.name})
            return redirect(campaign)
        refusal = shown.text
    context = {
        "invitation": invitation,
        "campaign": campaign,
        "about": about_words(campaign.system),
        "terms": _terms(campaign),
        "is_late": is_late,
        "is_full": is_full and not is_late,
        "form": form if has_form else None,
        "refusal": refusal,
    }
    return render(request, "campaign/joining/page.html", context, status=422 if is_post else 200)


def _terms(campaign: Campaign) -> list[str]:
    """What someone would ask before saying yes."""
    terms = [game_words(campaign.game) if campaign.game else campaign.table_game]
    if count := campaign.system.last_round:
        terms.append(ngettext("%(count)d round", "%(count)d rounds", count) % {"count": count})
    is_dated = campaign.pace == Campaign.Pace.CALENDAR and campaign.status != Campaign.Status.OVER
    if is_dated and (night := night_after(campaign, None, timezone.now())):
        terms.append(_("Next club night: %(night)s") % {"night": night_words(night)})
    return [term for term in terms if term]


urlpatterns = [path("join/<slug:token>/", invitation_page, name="invitation")]
