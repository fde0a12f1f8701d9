import json

import pytest

from campaign.maps.errors import MapError
from campaign.maps.mapfile import read_map
from campaign.maps.offer import offer_of
from campaign.maps.zoning import ZoneChoices
from tests.campaign.maps.sketches import box, cells, collection, feature, line, marker, named_pairs


def row(*properties):
    return collection(*(feature(box(x, 0, x + 1, 1), **each) for x, each in enumerate(properties)))


def names(data, **choices):
    return [zone.name for zone in read_map(data, choices=ZoneChoices(**choices)).chart.zones]


@pytest.mark.parametrize("place", ["territory", "Region", "hex", "domain", "領地"])
@pytest.mark.parametrize("holder", ["owner", "Player Name", "held_by", "faction", "所有者"])
def test_zones_are_not_named_after_their_holders(place, holder):
    zones = {"Ash Fen": "Pat", "Crow Moor": "Lee", "Salt Rock": "Kim"}
    assert names(row(*({holder: who, place: zone} for zone, who in zones.items()))) == [*zones]


def test_the_naming_property_can_be_chosen():
    data = row({"name": "Fen", "Owner": "Pat"}, {"name": "Moor", "Owner": "Lee"})
    assert names(data, name_by="OWNER") == ["Pat", "Lee"]
    with pytest.raises(MapError, match=r"no property “nom”. It has: name, owner"):
        names(data, name_by="nom")


@pytest.mark.parametrize(
    ("ids", "code"), [((1, 2, 3), {"code": "7"}), ((1, 2, 1), {}), (("a", "b", "c"), {})]
)
@pytest.mark.parametrize("key", ["id", "OBJECTID", None])
def test_the_pieces_of_a_zone_are_one_whatever_their_ids(ids, code, key):
    document = json.loads(row({"name": "Fen", **code}, {"name": "Moor"}, {"name": "Fen", **code}))
    for each, number in zip(document["features"], ids, strict=True):
        (each["properties"] if key else each)[key or "id"] = number
    assert names(json.dumps(document).encode()) == ["Fen", "Moor"]


def test_namesakes_that_differ_or_lie_far_apart_stay_two():
    unlike = row({"id": 1, "name": "Fen", "shire": 1}, {"id": 2, "name": "Fen", "shire": 2})
    assert names(unlike) == ["Fen", "Fen (2)"]
    far = row(*({"id": n, "name": name} for n, name in enumerate(["Fen", *"abcdefg", "Fen"])))
    assert names(far)[-1] == "Fen (2)"


def test_azgaars_cells_become_provinces_with_no_sea():
    chart = read_map(cells()).chart
    assert [zone.name for zone in chart.zones] == [f"Province {n}" for n in range(1, 5)] + [
        "Zone 110"
    ]
    assert (len(chart.borders), chart.sea_routes) == (4, ())
    assert [warning.kind for warning in chart.warnings] == ["water", "grouped", "unnamed"]


def test_the_grouping_and_the_sea_can_be_chosen():
    assert names(cells(), group_by="state") == ["State 1", "State 2", "Zone 110"]
    assert len(names(cells(), group_by="-")) == 80
    assert len(names(cells(), group_by="-", sea="keep")) == 144
    offer = offer_of(cells())
    assert (offer.groups["state"], offer.groups["province"], offer.has_water) == (3, 5, True)


def test_more_cells_than_a_map_has_zones_can_be_grouped():
    assert len(names(cells(60))) == 29
    with pytest.raises(MapError, match=r"at most 2,000 zones. Group"):
        names(cells(60), group_by="-")


def test_a_group_takes_the_name_that_goes_with_it():
    counties = {"Ash": (1, "North"), "Elm": (1, "North"), "Oak": (2, "South")}
    data = row(*({"name": n, "state": s, "state_name": w} for n, (s, w) in counties.items()))
    assert names(data) == [*counties]
    assert names(data, group_by="state") == ["North", "South"]


def test_a_sea_with_a_name_is_a_zone_unless_it_is_dropped():
    data = row({"name": "Fen"}, {"name": "Grey Sound", "type": "sea"}, {"name": "Moor"})
    assert names(data) == ["Fen", "Grey Sound", "Moor"]
    assert names(data, sea="drop") == ["Fen", "Moor"]


TOWNS = [
    feature(marker(x, y), name=name)
    for name, (x, y) in {"a": (0, 0), "b": (3, 0), "c": (6, 0), "d": (3, 3)}.items()
]


@pytest.mark.parametrize(
    ("lines", "routes"),
    [
        pytest.param([[(0.3, -0.2), (1, 1), (2.7, 3.1)]], ["ad"], id="roughly ended"),
        pytest.param(
            [[(0, 0), (3.1, 3), (6, 0), (3, 0), (0, 0)]], ["ad", "cd", "bc", "ab"], id="tour"
        ),
        pytest.param([[(0, 0), (6, 0)]], ["ab", "bc"], id="straight through"),
        pytest.param([[(0, 0), (3, -1), (6, 0)]], ["ac"], id="bypass"),
        pytest.param([[(0, 0), (0, 3)], [(3, 3), (0, 3)]], ["ad"], id="in stretches"),
    ],
)
def test_lines_join_the_markers_that_they_call_at(lines, routes):
    chart = read_map(collection(*TOWNS, *(feature(line(*each)) for each in lines))).chart
    assert named_pairs(chart, chart.borders) == set(map(tuple, routes))
    assert chart.bridges == chart.borders
    assert {warning.kind for warning in chart.warnings} <= {"routes"}


def test_what_is_no_part_of_the_network_is_reported():
    road, river = feature(line((0, 0), (3, 0))), feature(line((0, 9), (9, 9)))
    data = collection(
        *TOWNS, feature(marker(0, 0), name="e"), road, river, feature(box(-1, -1, 9, 9))
    )
    found = {w.kind: [item.name for item in w.items] for w in read_map(data).chart.warnings}
    assert (found["hidden"], found["stray"], found["markers"]) == (["e"], ["7"], ["8"])
    with pytest.raises(MapError, match="No line joins"):
        read_map(collection(*TOWNS, river))
    with pytest.raises(MapError, match="marker with lines"):
        read_map(collection(*TOWNS))


def test_markers_can_be_chosen_over_areas():
    areas = (feature(box(x, -1, x + 4, 4), name=name) for x, name in ((-1, "West"), (3, "East")))
    data = collection(*areas, *TOWNS, feature(line((0, 0), (6, 0), (3, 3))))
    assert (names(data), names(data, layer="*")) == (["West", "East"], [*"abcd"])
    assert offer_of(data).has_markers_too


def test_a_marker_with_no_place_is_reported():
    towns = [feature(marker(x, y)) for x, y in ((0, 0), (1, 0), (None, 0))]
    chart = read_map(collection(*towns, feature(line((0, 0), (1, 0))))).chart
    assert "(feature 3)" in str(chart.warnings[0])
