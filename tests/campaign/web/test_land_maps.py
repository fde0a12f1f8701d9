"""Maps for systems with places."""

import re

import pytest
from django.urls import reverse

from campaign.maps.hexes import hex_map
from campaign.maps.mapfile import read_map
from campaign.maps.pierria import pierria
from campaign.models import KeptMap
from campaign.setup.map_problems import require_playable
from campaign.state.map_rows import atlas_of
from rulesets.systems.files import preset
from supplyline.mail.models import Letter
from supplyline.mail.pictures import png_of
from supplyline.refusal import Refused
from tests.campaign.club import Club
from tests.campaign.places.clubs import page
from tests.rulesets.systems.club import system_like

pytestmark = pytest.mark.django_db
EMPIRES = preset("tile-empires")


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
    text = client.get(url).text
    assert 'class="sea"' not in text
    assert "centre" not in text.lower()

    client.post(url, {"do": "shore"})
    assert 'class="sea"' in client.get(url).text
    club.start()
    assert set(club.book.realm.homes.values()) == set(starts)


def test_a_map_needs_a_place_for_each_player():
    club = Club(3, system=EMPIRES, chart=hex_map(EMPIRES.places, 2, "1", 2), start=False)
    with pytest.raises(Refused, match="Too few zones"):
        club.start()


def test_the_front_moves_in_the_replay_and_letters_carry_the_map():
    club = Club(2, system=system_like("two-fronts", places__needs=1))
    [game] = club.book.open_games()
    place, names = game.stake.place, atlas_of(club.campaign).names
    now = page(club, "campaign").text
    assert f'data-zone="{place}"' in now
    assert "At stake</li>" in now
    club.report(game, game.stake.attacker)
    if club.turn.number == 1:
        club.call_time()

    frames = [page(club, "replay", turn=number).text for number in (0, 1)]
    assert len({re.search(f"{names[place]}, held by [^<]+", text)[0] for text in frames}) == 2
    assert len({re.search('class="front".*?d="(.*?)"', text)[1] for text in frames}) == 2
    assert ['class="former-front"' in text for text in frames] == [False, True]
    assert "The front" in page(club, "landing_svg").text
    for name in ("screen", "turn_report"):
        turn = [club.turn.pk] if name == "turn_report" else []
        assert 'class="front"' in page(club, name, *turn).text
    letter = Letter.objects.filter(user=club.user("p1")).latest("pk")
    assert png_of(letter).startswith(b"\x89PNG")


def test_the_editor_sets_kinds_and_shores_and_the_file_keeps_them():
    club = Club(system=EMPIRES, start=False)
    client = club.client(club.arbiter)
    client.post(reverse("my_maps"), {"do": "map_form", "source": "hexes", "players": 2, "seed": 1})
    kept = KeptMap.objects.get()
    plain = next(zone.key for zone in kept.chart.zones if zone.kind == "Plains")

    def edit(do, **data):
        sent = {"do": do, "version": kept.version, **data}
        assert client.post(kept.get_absolute_url(), sent).status_code == 302
        kept.refresh_from_db()

    edit("sort", zone=plain, new_kind=" forest ")
    edit("propose", count=3, no_centre="on")
    edit("shore")
    assert not kept.chart.is_land
    edit("shore", is_land="on")
    edit("undo")
    assert not kept.chart.is_land
    edit("undo")
    assert "an island campaign needs a centre" in client.get(kept.get_absolute_url()).text
    chart = read_map(client.get(reverse("map_export", args=[kept.pk])).content).chart
    assert (chart.is_land, chart.centre, len(chart.starts)) == (True, "", 3)
    assert [zone.kind for zone in chart.zones if zone.key == plain] == ["Forest"]

    edit("apply", campaign=club.id)
    assert atlas_of(club.campaign).chart.is_land
    with pytest.raises(Refused, match="no centre"):
        require_playable(chart, preset("island"))
