from datetime import timedelta

import pytest
from django.contrib.auth import get_user
from django.urls import reverse
from django.utils import timezone

from campaign import slow
from campaign.models import Invitation
from campaign.people import invitations
from campaign.setup import creation, deletion
from supplyline.accounts import deletion as departure
from supplyline.accounts import ownership
from supplyline.accounts.models import User
from supplyline.mail import allowance
from supplyline.mail.models import Letter
from supplyline.refusal import Refused
from tests.campaign.club import Club, new_user, small_chart

pytestmark = pytest.mark.django_db

ANN = "ann@example.org"


@pytest.fixture
def club(settings):
    settings.MAIL_IS_SENT = True
    club = Club(start=False)
    ownership.prove(user=club.arbiter)
    return club


def invite(campaign_id, by, *addresses):
    made = invitations.invite(campaign_id=campaign_id, addresses=addresses, role="spectator", by=by)
    return made[0]


def test_an_unconfirmed_account_mails_nobody_unless_nothing_is_mailed(settings):
    club = Club(start=False)
    settings.MAIL_IS_SENT = True
    assert (
        "Confirm my address"
        in club.client(club.arbiter).get(reverse("people", args=[club.id])).text
    )
    with pytest.raises(Refused, match="Confirm your own address"):
        invite(club.id, club.arbiter, ANN)
    assert not Letter.objects.filter(address=ANN).exists()
    settings.MAIL_IS_SENT = False
    assert invite(club.id, club.arbiter, ANN).address == ANN


def test_the_daily_count_outlives_the_campaign_and_the_account(club, monkeypatch):
    monkeypatch.setattr(allowance, "MOST_A_DAY", 2)
    invite(club.id, club.arbiter, ANN, "bob@example.org")
    deletion.delete_campaign(campaign_id=club.id, by=club.arbiter)
    departure.delete_account(user=club.arbiter)
    again = User.objects.create_user(club.arbiter.email, name="Again")
    ownership.prove(user=again)
    campaign = creation.create(name="Again", chart=small_chart(), by=again)
    with pytest.raises(Refused, match="a day"):
        invite(campaign.pk, again, ANN)


def test_it_is_written_for_an_unconfirmed_account_but_not_shown_to_it(club):
    ann = new_user("Ann", language="fr", time_zone="Asia/Tokyo")
    invite(club.id, club.arbiter, ann.email)
    letter = Letter.objects.get(address=ann.email)
    assert (letter.language, letter.user) == ("fr", None)
    assert "JST" in letter.message.paragraphs[1]


@pytest.mark.parametrize(
    ("typed", "is_mailed", "is_proved"),
    [(ANN, True, True), ("other@example.org", True, False), (ANN, False, False)],
)
def test_sign_up_fills_in_the_address_and_a_mailed_link_proves_it(
    club, client, settings, typed, is_mailed, is_proved
):
    settings.MAIL_IS_SENT = is_mailed
    ahead = {"next": invitations.path_of(invite(club.id, club.arbiter, ANN))}
    assert f'value="{ANN}"' in client.get(reverse("account_signup"), ahead).text
    fields = {"name": "Ann", "email": typed, "password1": "a long password", **ahead}
    client.post(reverse("account_signup"), fields)
    assert ownership.is_proved(get_user(client)) == is_proved
    assert Letter.objects.filter(kind="account").exists() == (is_mailed and not is_proved)


def test_accepting_proves_the_address_it_was_sent_to_and_no_other(club):
    ann, bob = new_user("Ann"), new_user("Bob")
    invitations.accept(token=invite(club.id, club.arbiter, ann.email).token, by=ann)
    invitations.accept(token=invite(club.id, club.arbiter, "work@example.org").token, by=bob)
    assert (ownership.is_proved(ann), ownership.is_proved(bob)) == (True, False)
    assert not Invitation.objects.exclude(address="").exists()
    assert not Letter.objects.filter(address="work@example.org").exists()


def test_an_old_invitation_drops_the_address(club):
    expired, withdrawn, _open = (invite(club.id, club.arbiter, f"{n}@example.org") for n in "abc")
    Invitation.objects.filter(pk=expired.pk).update(expires_at=timezone.now() - timedelta(hours=1))
    invitations.withdraw(campaign_id=club.id, invitation_id=withdrawn.pk, by=club.arbiter)
    Letter.objects.filter(address="a@example.org").update(created_at=timezone.now() - timedelta(31))
    slow.sweep()
    assert Invitation.objects.exclude(address="").get().address == "c@example.org"
    assert not Letter.objects.filter(address="a@example.org").exists()
    assert Letter.objects.filter(address="b@example.org").exists()  # so they can still unsubscribe
