import json
import re
from datetime import date
from io import BytesIO

import pytest
import time_machine
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from PIL import Image

from campaign.maps.generator import generate
from campaign.models import Campaign, KeptMap
from campaign.state.map_rows import atlas_of
from rulesets.systems.files import PRESETS, preset
from tests.campaign.club import Club, new_user
from tests.sending import drawn

pytestmark = pytest.mark.django_db

FORM = {
    "name": "Winter war",
    "source": "pierria",
    "is_public": "False",
    "pace": "none",
}


@pytest.fixture
def create(client):
    client.force_login(new_user("Ann", time_zone="Europe/Paris"))
    return lambda **fields: client.post(reverse("new_campaign"), FORM | fields)


def of(system):
    return f"{reverse('new_campaign')}?system={system}"


def squares(count):
    features = [
        {
            "type": "Feature",
            "properties": {"name": f"Field {x}"},
            "geometry": {
                "type": "Polygon",
                "coordinates": [[[x, 0], [x + 1, 0], [x + 1, 1], [x, 1], [x, 0]]],
            },
        }
        for x in range(count)
    ]
    content = json.dumps({"type": "FeatureCollection", "features": features})
    return SimpleUploadedFile("Fields.geojson", content.encode())


def test_a_visitor_signs_in_first(client):
    assert client.post(reverse("new_campaign"), FORM).url.startswith(reverse("account_login"))
    assert not Campaign.objects.exists()


def test_the_time_zone_starts_as_mine(create, client):
    assert '"Europe/Paris" selected' in client.get(of("league")).text


def test_a_double_click_creates_one_campaign_with_my_choices(create, client):
    fields = {"plays": "on", "faction": " VASA", "table_game": "urban  war", "pace": "weekly"}
    fields |= {"weekday": "0", "time_of_day": "19:30", "time_zone": "Asia/Tokyo"}
    fields |= drawn(client) | {"order_hours": "junk"}
    first, second = create(**fields), create(**fields)
    campaign = Campaign.objects.get()
    assert first.url == second["Location"] == reverse("people", args=[campaign.pk])
    assert (campaign.table_game, campaign.is_public) == ("Urban War", False)
    assert campaign.order_hours == 72
    assert (campaign.weekday, campaign.time_zone) == (0, "Asia/Tokyo")
    assert list(campaign.players.values_list("name", "faction")) == [("Ann", "VASA")]


def test_a_seed_gives_its_island(create):
    create(source="generated", players=2, seed=0, table_game="Urban War")
    assert atlas_of(Campaign.objects.get()).chart.zones == generate(2, 0).zones


def test_a_file_becomes_the_map(create):
    create(source="file", players=2, file=squares(7))
    chart = atlas_of(Campaign.objects.get()).chart
    assert (chart.name, len(chart.zones), len(chart.starts)) == ("Fields", 7, 2)


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"source": "file", "players": 2, "file": b"{ nope"}, "Line 1, column 3"),
        ({"source": "file", "players": 2, "file": b" " * (2**20 + 1)}, "at most 1 MB"),
        ({"source": "file", "players": 2}, "required"),
        ({"source": "generated", "players": 33, "seed": 1}, "at most 32"),
        ({"pace": "duration"}, "required"),
    ],
)
def test_bad_input_is_named_and_the_rest_stays(create, settings, fields, message):
    settings.UPLOAD_LIMIT = 2**20
    if "file" in fields:
        fields = fields | {"file": SimpleUploadedFile("map.geojson", fields["file"])}
    response = create(**fields)
    assert response.status_code == 422
    assert message in response.text
    assert 'value="Winter war"' in response.text
    assert not Campaign.objects.exists()


def test_a_good_file_is_asked_for_again_when_something_else_is_wrong(create):
    assert (
        "Choose the file again" in create(name="", source="file", players=2, file=squares(7)).text
    )


LEAGUE = {
    "name": "Winter league",
    "table_game": "Bolt Thrower",
    "is_public": "False",
    "pace": "calendar",
    "round_count": "8",
    "first_night": "2030-01-03",
    "every_days": "7",
    "draw_days": "2",
    "time_of_day": "20:00",
    "time_zone": "Europe/Paris",
}


@pytest.fixture
def new_year():
    with time_machine.travel("2030-01-01 12:00 +0000"):
        yield


def nights_on(page):
    """Each date, with its round."""
    return re.findall(r'datetime="2030-([\d-]+)".*?(Round \d+|Skipped)', page.text, re.DOTALL)


def test_each_preset_has_a_card_and_asks_for_a_map_only_if_it_has_one(create, client):
    cards = client.get(reverse("new_campaign")).text
    for key in PRESETS:
        assert f'href="?system={key}"' in cards
        assert ("The map" in client.get(of(key)).text) == preset(key).has_map
    on_a_map = client.get(reverse("new_campaign"), {"map": 3}).text
    assert "?map=3&amp;system=island" in on_a_map
    assert "league" not in on_a_map
    assert client.get(of("../nothing")).status_code == 404


@pytest.mark.usefixtures("new_year")
def test_eight_thursdays_give_a_league_and_one_link(create, client):
    page = client.post(of("league"), LEAGUE | {"skipped_nights": "2030-01-10"}, follow=True)
    league = Campaign.objects.get()
    assert (league.system.last_round, league.table_game) == (8, "Bolt Thrower")
    assert (league.first_night, league.skipped_nights) == (date(2030, 1, 3), ["2030-01-10"])
    assert not league.zones.exists()
    link = re.search(r'id="players-link".*?value="(.*?)"', page.text, re.DOTALL)[1]
    client.force_login(new_user("Bob"))
    client.post(link, {"name": "Bob", "faction": "Elves"})
    assert league.players.get().name == "Bob"


@pytest.mark.usefixtures("new_year")
def test_the_nights_are_shown_before_anything_is_saved(create, client):
    typed = LEAGUE | {"do": "nights", "name": "", "round_count": 2, "skipped_nights": "2030-01-10"}
    page = client.post(of("league"), typed)
    assert nights_on(page) == [("01-03", "Round 1"), ("01-10", "Skipped"), ("01-17", "Round 2")]
    assert 'value="Bolt Thrower"' in page.text
    assert "errorlist" not in page.text
    assert not Campaign.objects.exists()


@pytest.mark.usefixtures("new_year")
@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"first_night": ""}, "required"),
        ({"first_night": "2029-12-27"}, "has passed"),
        ({"first_night": "9999-12-31"}, "within five years"),
        ({"every_days": "0"}, "greater than or equal"),
        ({"skipped_nights": "soon"}, "valid date"),
    ],
)
def test_bad_dates_are_named(create, client, fields, message):
    page = client.post(of("league"), LEAGUE | fields)
    assert (page.status_code, message in page.text) == (422, True)


def test_a_picture_leads_to_the_editor(create, settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path
    Image.new("RGB", (300, 200)).save(png := BytesIO(), "PNG")
    bad = create(source="picture", picture=SimpleUploadedFile("Realm.png", b"no"))
    assert (bad.status_code, Campaign.objects.count()) == (422, 0)
    sent = create(source="picture", picture=SimpleUploadedFile("Realm.png", png.getvalue()))
    kept = KeptMap.objects.get()
    assert (sent.url, kept.name) == (kept.get_absolute_url(), "Realm")
    assert kept.copied_from == Campaign.objects.get()


def test_starting_says_what_is_missing():
    club = Club(1, start=False)
    page = club.client(club.arbiter).post(reverse("start_campaign", args=[club.id]), follow=True)
    assert "at least two players" in str(*page.context["messages"])
    assert club.campaign.status == "mustering"


def test_a_double_click_starts_once():
    club = Club(start=False)
    client, url = club.client(club.arbiter), reverse("start_campaign", args=[club.id])
    assert client.get(url).status_code == 405
    assert client.post(url).url == client.post(url).url == club.campaign.get_absolute_url()
    assert club.campaign.turns.count() == 1


@pytest.mark.parametrize("is_public", [False, True])
def test_who_may_use_each_route(client, is_public):
    club = Club(start=False, is_public=is_public)
    stranger, player, spectator = map(club.client, (new_user(), "p1", club.add_member()))
    arbiter, version = club.client(club.arbiter), club.campaign.version
    for name in ("campaign_map", "people", "campaign_options", "zone_rules", "start_campaign"):
        url = reverse(name, args=[club.id])
        for method in ("post",) if name == "start_campaign" else ("get", "post"):
            answers = [getattr(c, method)(url) for c in (client, stranger, player, spectator)]
            assert [a.status_code for a in answers] == [302, 403 if is_public else 404, 403, 403]
        assert arbiter.get(url).status_code == (405 if name == "start_campaign" else 200)
    assert club.campaign.version == version
    url = reverse("campaign_rules", args=[club.id])
    codes = [c.get(url).status_code for c in (client, stranger, player, spectator, arbiter)]
    assert codes == ([200] * 5 if is_public else [302, 404, 200, 200, 200])
