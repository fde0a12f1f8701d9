from xml.etree import ElementTree

from campaign.drawing import pieces
from campaign.drawing.legend import realm_legend
from campaign.drawing.plate import plate
from campaign.drawing.scene import MapRealm, MapScene, MapSide
from campaign.drawing.scenery import looks_of
from campaign.maps.edits import link, with_kinds
from tests.campaign.club import small_chart


def test_every_kind_has_its_own_look_and_an_arbiters_words_stay_text():
    chart = with_kinds(small_chart(), {"ash": "Dark woods", "bog": "Pine woods", "elm": "<&>"})
    rich = chart.zones[0].model_copy(update={"yields": {"gold": 1}})
    chart = chart.model_copy(update={"zones": (rich, *chart.zones[1:])})
    assert len(set(looks_of(chart).values())) == 3
    sides = {"a": MapSide("<A>", 0), "b": MapSide("B", 1)}
    realm = MapRealm({"ash": "<Inn>", "bog": "Fort"}, {"elm": ("b", 2)}, 3, {"a": "ash"})
    scene = MapScene(sides, {"ash": "a", "bog": "b"}, realm=realm)
    svg = plate(chart, scene, {"a": 1, "b": 1}, "Title", "Round 1")
    assert {"<&>", "<Inn>", "Fort", "<A>"} <= set(ElementTree.fromstring(svg).itertext())
    assert pieces.influence(sides["b"], 2, 3) in svg
    assert 'class="front"' not in svg
    assert "At stake" not in [words for _art, words in realm_legend(chart, scene)]


def test_a_front_crosses_a_border_between_zones_that_do_not_touch():
    chart = link(small_chart(), "isle", "holt", "sea")
    sides = {"a": MapSide("A", 0), "b": MapSide("B", 1)}
    scene = MapScene(sides, {"isle": "a", "holt": "b"}, realm=MapRealm(has_teams=True))
    assert plate(chart, scene, {}, "", "").count('class="front"') == 2  # with the key's
