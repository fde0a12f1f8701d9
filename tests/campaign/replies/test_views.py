import pytest
from django.test import Client

from campaign.replies.receiving import receive
from tests.campaign.club import Club
from tests.campaign.replies.post import letter, link, order_of, reply, to_a_report
from tests.sending import drawn

pytestmark = pytest.mark.django_db


def test_a_link_shows_one_order_and_only_its_button_gives_it():
    club, client = Club(), Client(enforce_csrf_checks=True)
    asked = letter(club, "p1")
    path = link(asked, "Scout Bog")
    assert path in asked.alternatives[0].content
    page = client.get(path).text
    assert "Take it, and you have" in page
    assert "Isle" not in page
    assert order_of(club) is None
    assert "Your order is in." in client.post(path).text
    assert order_of(club) == "scout bog"
    assert "sessionid" not in client.cookies

    token = path.split("/")[2]
    assert client.post(f"/tap/{token}/1/").status_code == 404
    assert receive(reply(asked, "hold", To=f"orders+{token}@club.example")) == "no valid token"
    club.play()
    assert "Too late" in client.get(path).text
    assert (client.post(path).status_code, order_of(club)) == (409, None)


@pytest.mark.parametrize("keeps_cookies", [True, False])
def test_a_double_tap_is_told_that_it_worked(client, keeps_cookies):
    club = Club()
    to_a_report(club)
    path = link(letter(club, "p2", "result"), "Confirm the result")
    form, answers = drawn(client, path), []
    for _tap in range(2):
        if not keeps_cookies:
            client.cookies.clear()
        answers.append(client.post(path, form))
    assert club.battle("core").is_settled
    assert (answers[1].status_code, answers[1].text) == (200, answers[0].text)


def test_a_result_and_a_retreat_take_a_tap_each(client):
    club = Club()
    to_a_report(club)
    path = link(letter(club, "p2", "result"), "Confirm the result")
    assert "Red won." in client.get(path).text
    assert not club.battle("core").is_settled
    client.post(path)
    club.work()
    path = link(letter(club, "p2", "retreat"), "Fen")
    assert "Retreat there" in client.get(path).text
    client.post(path)
    club.work()
    assert club.island.players["p2"].at == "fen"
