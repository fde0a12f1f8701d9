from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connection
from django.urls import reverse
from django.utils import timezone

from campaign.models import Invitation
from campaign.people import invitations
from supplyline.refusal import Refused
from tests.campaign.club import Club, new_user, small_chart

pytestmark = pytest.mark.django_db

ANN = {"name": "Ann", "faction": "triads"}


@pytest.fixture
def club():
    return Club(chart=small_chart(4), start=False)


def link(club, role="player"):
    return invitations.path_of(
        invitations.make_link(campaign_id=club.id, role=role, by=club.arbiter)
    )


def letter(club, role="player"):
    [invitation] = invitations.invite(
        campaign_id=club.id, addresses=["a@example.org"], role=role, by=club.arbiter
    )
    return invitations.path_of(invitation)


def test_a_visitor_signs_up_comes_back_and_joins(club, client):
    url = letter(club)
    page = client.get(url)
    assert "Test isle" in page.text
    assert page["Referrer-Policy"] == "strict-origin"
    assert client.post(url, ANN).url == f"{reverse('account_login')}?next={url}"
    signup = f"{reverse('account_signup')}?next={url}"
    assert signup in page.text
    account = {"name": "Ann", "email": "other@example.org", "password1": "grey cells 7"}
    assert client.post(signup, account).url == url
    assert client.get(url).status_code == 200
    assert club.campaign.players.count() == 2
    assert client.post(url, ANN).url == client.post(url, ANN).url
    assert club.campaign.players.get(user__email="other@example.org").faction == "Triads"
    assert club.client(new_user()).post(url, ANN | {"name": "Bo"}).status_code == 410


def test_an_unknown_or_expired_link_names_no_campaign(club, client):
    url = link(club)
    Invitation.objects.update(expires_at=timezone.now())
    expired = club.client(new_user()).post(url, ANN)
    assert (expired.status_code, client.get("/join/nothing/").status_code) == (410, 404)
    assert "Test isle" not in expired.text


def test_a_link_seats_people_until_the_map_is_full(club):
    url = link(club)
    pages = [club.client(new_user()).post(url, ANN | {"name": n}) for n in ("red", "A", "B", "C")]
    assert [page.status_code for page in pages] == [422, 302, 302, 422]
    assert "already a player called red" in pages[0].text
    assert "Every start zone is taken" in pages[3].text
    assert club.campaign.members.count() == 5


def test_a_member_is_neither_doubled_nor_demoted(club):
    club.client(club.arbiter).post(letter(club, "spectator"))
    assert Invitation.objects.get().spent_at is None
    club.client(club.arbiter).post(link(club), ANN)
    assert club.campaign.members.get(user=club.arbiter).is_arbiter
    club.client("p1").post(link(club, "arbiter"))
    assert club.campaign.members.get(user=club.user("p1")).is_arbiter
    assert (club.campaign.members.count(), club.campaign.players.count()) == (3, 3)


def test_a_late_player_may_watch_instead(club):
    url, user = link(club), new_user()
    club.start()
    client = club.client(user)
    assert "Watch the campaign" in client.get(url).text
    assert not user.memberships.exists()
    client.post(url, {"watch": ""})
    assert (user.memberships.get().is_arbiter, user.seats.count()) == (False, 0)


def test_claiming_a_seat_takes_over_its_unsettled_battle():
    club = Club(1, proxies=1)
    club.play(p1="scout bog", p2="scout elm")
    club.play(p1="scout core", p2="scout core")
    offer = invitations.offer_seat(campaign_id=club.id, player_key="p2", by=club.arbiter)
    url, user = invitations.path_of(offer), new_user()
    assert "already have a seat" in club.client("p1").post(url).text
    club.client(user).post(url)
    assert user.seats.get().key == user.sides.get().key == "p2"
    assert club.campaign.events.get(kind="seat_claimed").actor == user


@pytest.mark.postgres
@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("prize", ["seat", "last place", "letter"])
def test_of_two_who_race_one_gets_in(prize):
    club = Club(1, proxies=1, chart=small_chart(3 if prize == "last place" else 4), start=False)
    if prize == "seat":
        invitations.offer_seat(campaign_id=club.id, player_key="p2", by=club.arbiter)
    else:
        (letter if prize == "letter" else link)(club)
    token, line = Invitation.objects.get().token, Barrier(2)

    def join(user):
        line.wait()
        try:
            invitations.accept(token=token, by=user, name=user.name, faction="VASA")
        except Refused:
            return False
        finally:
            connection.close()
        return True

    with ThreadPoolExecutor(2) as pool:
        assert sorted(pool.map(join, [new_user("A"), new_user("B")])) == [False, True]
    assert club.campaign.members.count() == 3
