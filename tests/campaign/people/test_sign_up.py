from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from campaign.models import Campaign, Invitation
from campaign.people.invitations import path_of
from supplyline.accounts.models import User

pytestmark = pytest.mark.django_db

ANN = {"name": "Ann", "email": "ann@example.org", "password1": "a long password"}


def test_a_closed_site_admits_only_the_holder_of_a_live_invitation(client, settings):
    settings.SIGN_UP_OPEN = False
    campaign, now = Campaign.objects.create(name="Winter"), timezone.now()
    later, url = now + timedelta(days=1), reverse("account_signup")
    live, spent, expired = (
        path_of(Invitation.objects.create(campaign=campaign, role="spectator", **times))
        for times in (
            {"expires_at": later},
            {"expires_at": later, "spent_at": now},
            {"expires_at": now},
        )
    )
    for page in "", "/", "nonsense", "/join/unknown/", spent, expired:
        assert "by invitation" in client.post(url, ANN | {"next": page}).text
    assert not User.objects.exists()

    assert f'name="next" value="{live}"' in client.get(url, {"next": live}).text
    assert client.post(url, ANN | {"next": live}).url == live
    assert User.objects.get().name == "Ann"
