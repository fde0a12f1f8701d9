import pytest
from django.urls import reverse

from campaign.models import Invitation
from campaign.people import invitations
from supplyline.accounts import ownership
from supplyline.mail import allowance
from supplyline.mail.models import DeliveryState, Letter
from tests.campaign.club import Club

pytestmark = pytest.mark.django_db


@pytest.fixture
def club():
    return Club(start=False)


def post(club, **data):
    return club.client(club.arbiter).post(reverse("people", args=[club.id]), data, follow=True)


@pytest.mark.parametrize(
    "typed",
    [
        "a@example.org b@example.org",
        "A@Example.org;\r\n\r\nb@example.org, a@example.org,",
        '"Doe, Ann" <a@example.org>, Bo Li <b@example.org>',
        "ａ＠example.org、mailto:b@example.org.",
        "a@example.org\tb@example.org",
    ],
)
def test_each_address_gets_one_letter_however_separated(club, typed):
    for _click in range(2):
        post(club, do="invite", role="player", addresses=typed)
    sent = {letter.address: letter.body["link"]["path"] for letter in Letter.objects.all()}
    assert sent == {i.address: invitations.path_of(i) for i in Invitation.objects.all()}
    assert sorted(Letter.objects.values_list("address")) == [("a@example.org",), ("b@example.org",)]


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("a@example.org b.example.org", "“b.example.org” is not an email address"),
        (" ".join(f"p{n}@example.org" for n in range(65)), "at most 64"),
        (",,", "at least one"),
    ],
)
def test_a_bad_list_sends_nothing_and_stays(club, typed, message):
    page = post(club, do="invite", role="player", addresses=typed).text
    assert message in page
    assert typed in page
    assert not Invitation.objects.exists()


def test_there_is_a_daily_limit(club, monkeypatch):
    monkeypatch.setattr(allowance, "MOST_A_DAY", 1)
    post(club, do="invite", role="player", addresses="a@example.org")
    assert "a day" in post(club, do="invite", role="player", addresses="b@example.org").text
    assert Letter.objects.count() == 1


@pytest.mark.parametrize("is_served", [False, True])
def test_the_arbiter_is_warned_and_can_copy_links_with_no_server(club, settings, is_served):
    settings.MAIL_IS_SENT = is_served
    ownership.prove(user=club.arbiter)
    settings.SITE_URL = "https://club.example.org" if is_served else "http://127.0.0.1:8000"
    page = post(club, do="invite", role="player", addresses="a@example.org").text
    assert "1 invited player has not answered" in page
    assert "more players than there are places" in page
    for sign in (Invitation.objects.get().token, "no mail server", "--lan"):
        assert (sign in page) != is_served


def test_withdrawing_stops_the_letter_and_the_link(club, client):
    post(club, do="invite", role="spectator", addresses="a@example.org")
    invitation = Invitation.objects.get()
    assert "already been" in post(Club(start=False), do="withdraw", id=invitation.pk).text
    post(club, do="withdraw", id=invitation.pk)
    assert Letter.objects.get().state == DeliveryState.WITHDRAWN
    assert client.get(invitations.path_of(invitation)).status_code == 410


@pytest.mark.parametrize(("role", "is_reusable"), [("player", True), ("arbiter", False)])
def test_a_role_has_one_link_with_a_qr_code(club, role, is_reusable):
    post(club, do="link", role=role)
    page = post(club, do="link", role=role).text
    link = Invitation.objects.get()
    assert link.is_reusable == is_reusable
    assert link.token in page
    assert 'src="data:image/svg+xml' in page


def test_seats_are_added_and_removed(club):
    for kind in ("bot", "bot", "guest", "own"):
        post(club, do="seat", kind=kind, name=kind, faction="Militia")
    post(club, do="remove_seat", seat="p1")
    seats = club.campaign.players.seated().filter(faction="Militia").order_by("pk")
    expected = [(True, None), (False, None), (False, club.arbiter.pk)]
    assert [(seat.is_bot, seat.user_id) for seat in seats] == expected
    assert club.campaign.players.get(key="p1").state == "removed"


def test_only_a_seat_with_no_account_gets_a_claim_link():
    club = Club(1, proxies=1, bots=1)
    for key in ("p1", "p2", "p3"):
        post(club, do="offer_seat", seat=key)
    assert Invitation.objects.get().seat.key == "p2"


def test_a_member_becomes_an_arbiter_once(club):
    member = club.campaign.members.get(user=club.user("p1"))
    assert "not a member" in post(Club(start=False), do="promote", id=member.pk).text
    for _click in range(2):
        post(club, do="promote", id=member.pk)
    assert club.campaign.events.get(kind="arbiter_joined").actor == member.user
    assert club.campaign.members.filter(is_arbiter=True).count() == 2


@pytest.mark.parametrize("data", [{}, {"do": "withdraw", "id": "x"}])
def test_a_malformed_post_is_refused(club, data):
    assert post(club, **data).status_code == 400
