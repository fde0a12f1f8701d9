import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.urls import reverse

from battles.models import Battle
from campaign.models import Campaign
from rulesets.games import KEYS, game_of
from tests.campaign.club import new_user

pytestmark = pytest.mark.django_db

GAME = {"name": "Friday night", "scenario": "sprawl", "points_limit": 300}


@pytest.fixture(autouse=True)
def one_of_each(settings):
    limits = settings.ACCOUNT_RATE_LIMITS
    lowered = {
        action: "1/" + limits[action].partition("/")[2]
        for action in ("upload", "guest_upload", "create")
    }
    settings.ACCOUNT_RATE_LIMITS = limits | lowered


def signed_in(name):
    client = Client()
    client.force_login(new_user(name))
    return client


def upload(client, route="new_match"):
    return client.post(reverse(route), {"file": SimpleUploadedFile("a.json", b"{}")})


def test_uploads_are_counted_for_each_user_and_for_each_guest_address():
    ann, guest = signed_in("Ann"), Client()
    for client in ann, signed_in("Bo"), guest, Client(REMOTE_ADDR="192.0.2.1"):
        assert upload(client).status_code in (302, 422)
    for client in ann, guest:
        page = upload(client, "new_game")
        assert (page.status_code, "Too many uploads" in page.text) == (429, True)
    assert ann.post(reverse("new_game"), GAME).status_code == 302


def test_creating_stops_at_the_limit_and_keeps_what_was_typed():
    ann, game = signed_in("Ann"), game_of(KEYS[0])
    ann.post(reverse("new_game"), GAME | {"name": ""})  # a mistake costs nothing
    assert ann.post(reverse("new_game"), GAME).status_code == 302
    match = f"{reverse('new_match')}?scenario={game.scenarios(game.house_pack())[0].key}"
    form = {"name": "Winter war", "source": "pierria", "is_public": "False", "pace": "none"}
    pages = [
        ann.post(reverse("new_game"), GAME),
        ann.post(reverse("new_campaign"), form),
        ann.post(match, {"side": "a", "opponent": "here"}),
        upload(ann, "import_campaign"),
    ]
    assert all("created too many" in page.text for page in pages)
    assert GAME["name"] in pages[0].text
    assert form["name"] in pages[1].text
    assert (Battle.objects.count(), Campaign.objects.count()) == (1, 0)
    assert signed_in("Bo").post(reverse("new_game"), GAME).status_code == 302
