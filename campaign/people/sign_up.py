"""Who may make an account. It is here since the accounts app knows nothing of invitations."""

from django.conf import settings
from django.http import HttpRequest
from django.urls import Resolver404, resolve

from campaign.models import Invitation
from campaign.people import invitations
from supplyline.mail.account_adapter import AccountAdapter


class InvitingAdapter(AccountAdapter):
    def is_open_for_signup(self, request: HttpRequest) -> bool:
        """On a closed site, only for someone who is on their way to a live invitation."""
        return bool(settings.SIGN_UP_OPEN) or _invitation_ahead(request) is not None

    def invited_address(self, request: HttpRequest) -> tuple[str, bool]:
        invitation = _invitation_ahead(request)
        if invitation is None:
            return super().invited_address(request)
        return invitation.address, invitations.is_proof(invitation)


def _invitation_ahead(request: HttpRequest) -> Invitation | None:
    try:
        page = resolve(request.POST.get("next") or request.GET.get("next", ""))
    except Resolver404:
        return None
    if page.view_name != "invitation":
        return None
    return invitations.still_open().filter(token=page.kwargs["token"]).first()
