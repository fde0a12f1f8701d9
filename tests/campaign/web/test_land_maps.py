"""Maps for systems with places."""

import pytest
from django.urls import reverse

from campaign.maps.hexes import hex_map
from campaign.maps.pierria import pierria
from campaign.state.map_rows import atlas_of
from rulesets.systems.files import preset
from supplyline.refusal import Refused
from tests.campaign.club import Club

pytestmark = pytest.mark.django_db
EMPIRES, FRONTS = preset("tile-empires"), preset("two-fronts")


def test_hexes_are_the_default_and_capitals_follow_the_starts():
    club = Club(3, system=EMPIRES, chart=pierria(), start=False)
    client, url = club.client(club.arbiter), reverse("campaign_map", args=[club.id])
    form = client.get(reverse("new_campaign") + "?system=tile-empires").context["map_form"]
    assert form["source"].value() == "hexes"
    assert not atlas_of(club.campaign).chart.centre

    client.post(url, {"do": "another", "source": "hexes", "players": 3, "seed": 5})
    assert atlas_of(club.campaign).chart.zones == hex_map(EMPIRES.places, 3, "5").zones
    starts = ["hex-1", "hex-9", "hex-21"]
    client.post(url, {"do": "places", "starts": starts})
    chart = atlas_of(club.campaign).chart
    assert [zone.key for zone in chart.zones if zone.kind == "Capital"] == starts
    page = client.get(url).text
    assert 'class="sea"' not in page
    assert "centre" not in page.lower()

    client.post(url, {"do": "shore"})
    assert 'class="sea"' in client.get(url).text
    club.start()
    assert set(club.book.realm.homes.values()) == set(starts)


def test_a_map_needs_a_place_for_each_player():
    club = Club(3, system=EMPIRES, chart=hex_map(EMPIRES.places, 2, "1", 2), start=False)
    with pytest.raises(Refused, match="Too few zones"):
        club.start()
