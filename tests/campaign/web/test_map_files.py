import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from playwright.sync_api import expect

from campaign.maps.geojson import read_geojson
from campaign.models import KeptMap
from campaign.setup import kept_maps
from campaign.state.map_rows import atlas_of
from tests.campaign.club import Club, new_user
from tests.campaign.maps.sketches import box, cells, collection, feature
from tests.sending import open_phone

pytestmark = pytest.mark.django_db

NEAR = collection(
    feature(box(0, 0, 1, 1), name="<b>Ash"),
    feature(box(1.09, 0, 2, 1), name="Bog"),
    feature(box(2.09, 0, 3, 1), name="Cove"),
    feature(box(0, 1, 3, 2), name="Down"),
)


def upload(data, **fields):
    return {"source": "file", "players": 2, "file": SimpleUploadedFile("Ours.json", data), **fields}


def test_a_preview_offers_the_files_own_properties_and_keeps_nothing(client):
    client.force_login(new_user())
    page = client.post("/maps/preview/", upload(cells(), group_by="state", name_by="gone")).text
    assert '<option value="state" selected>state (3)' in page
    assert "Zones: 3. Borders: 2." in page
    assert 'type="hidden" name="layer"' in page
    assert "not a map file" in client.post("/maps/preview/", upload(b"Dear all")).text
    assert not KeptMap.objects.exists()


def test_properties_can_be_typed_with_no_preview(client):
    client.force_login(new_user())
    refused = client.post("/maps/", upload(cells(), do="map_form", group_by="realm"))
    assert "no property “realm”. It has: id, height" in refused.text
    client.post("/maps/", upload(cells(), do="map_form", group_by="State"))
    assert [z.name for z in KeptMap.objects.get().chart.zones] == ["State 1", "State 2", "Zone 110"]


def test_asking_for_more_starts_than_a_map_can_hold_says_so():
    club = Club(start=False)
    client, address = club.client(club.arbiter), f"/campaigns/{club.id}/setup/map/"
    for players, is_said in ((8, True), (3, False)):
        page = client.post(address, upload(NEAR, do="another", players=players), follow=True)
        assert ("it can hold 3, not" in page.text) == is_said


def test_one_tap_joins_a_near_miss_until_the_campaign_starts():
    chart = read_geojson(NEAR, players=3)
    club = Club(chart=chart, start=False)
    client, address = club.client(club.arbiter), f"/campaigns/{club.id}/setup/map/"
    page = client.get(address).text
    assert (page.count('class="near-miss"'), "&lt;b&gt;Ash · Bog" in page) == (2, True)
    assert (
        client.post(address, {"do": "join", "pair": "bog cove"}, follow=True).text.count(
            "Join them"
        )
        == 1
    )
    club.start()
    client.post(address, {"do": "join", "pair": "all"})
    assert len(atlas_of(club.campaign).chart.borders) == len(chart.borders) + 1
    assert "Join them" not in client.get(address).text


def test_the_editor_joins_every_near_miss_in_one_step(client):
    client.force_login(user := new_user())
    kept = kept_maps.keep(chart=read_geojson(NEAR), by=user)
    assert "Join all 2 pairs" in client.get(kept.get_absolute_url()).text
    client.post(kept.get_absolute_url(), {"do": "join", "pair": "all", "version": kept.version})
    assert len(KeptMap.objects.get().chart.borders) == 5


@pytest.mark.django_db(transaction=True)
def test_a_file_is_previewed_regrouped_and_taken_with_one_choosing(browser, live_server, client):
    client.force_login(new_user())
    with browser.new_context() as context:
        page = open_phone(context, live_server, client, "/maps/")
        page.get_by_label("A map of your own").check()
        file = {"name": "World.geojson", "mimeType": "text/plain", "buffer": cells()}
        page.get_by_label("Map file").set_input_files(file)
        expect(page.get_by_text("Zones: 5.")).to_be_visible()
        page.get_by_label("groups shapes").select_option("state")
        expect(page.get_by_text("Zones: 3.")).to_be_visible()
        page.get_by_role("button", name="Open it in the editor").click()
        page.wait_for_url("**/maps/*/")
    assert len(KeptMap.objects.get().chart.zones) == 3
