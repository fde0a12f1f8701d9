import pytest

from campaign.maps.errors import MapError
from campaign.maps.faults import faults
from campaign.maps.grounds import ground_of
from campaign.maps.hexes import MAX_TILES, hex_map
from campaign.maps.mapfile import read_map, write_map
from campaign.maps.paths import shape_of
from campaign.maps.starts import propose_starts
from rulesets.systems.files import preset
from rulesets.systems.land import make_land

EMPIRES = preset("tile-empires")


@pytest.mark.parametrize("players", [2, 5, 8])
def test_a_grid_is_the_simulations_and_its_picture_shows_its_borders(players):
    chart, land = hex_map(EMPIRES.places, players, "7"), make_land(EMPIRES, players, "7")
    assert {z.key: z.kind for z in chart.zones} == {k: p.kind for k, p in land.places.items()}
    assert chart.starts == land.starts
    shapes = {zone.key: shape_of(zone.outline) for zone in chart.zones}
    for key, shape in shapes.items():
        touching = [k for k, s in shapes.items() if k != key and shape.intersection(s).length]
        assert sorted(touching) == list(land.geography.neighbours[key])
    assert read_map(write_map(chart)).chart == chart


def test_the_largest_grid_is_sound_and_one_past_it_is_refused():
    chart = hex_map(EMPIRES.places, 2, "1", MAX_TILES)
    assert not list(faults(chart))
    assert len({zone.name for zone in chart.zones}) == MAX_TILES
    for tiles in (7, MAX_TILES + 1):
        with pytest.raises(MapError):
            hex_map(EMPIRES.places, 8, "1", tiles)


def test_starts_are_spread_over_a_map_with_no_centre():
    chart = hex_map(EMPIRES.places, 8, "1")
    starts, geography = propose_starts(chart, 5), chart.geography()
    assert len(starts) == 5
    assert min(geography.distances(a)[b] for a in starts for b in starts if a != b) >= 3


def test_a_kind_is_known_by_its_words():
    kinds = ("Dark Woods", "Forêt", "MARSHES", "深い森", "Comfort", "Mountain fort")
    assert list(map(ground_of, kinds)) == ["forest", "forest", "marsh", "forest", "", "fort"]
