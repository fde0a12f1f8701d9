import json
from random import Random

import pytest

from campaign.drawing.island import draw_chart
from campaign.maps import edits, growing, undo
from campaign.maps.errors import MapError
from campaign.maps.faults import faults
from campaign.maps.mapfile import read_map, write_map
from campaign.maps.paths import shape_of
from campaign.maps.pierria import pierria
from campaign.maps.starts import problems
from tests.campaign.club import small_chart


def square():
    chart = growing.blank(name="Scan", picture="a" * 64, width=50, height=50)
    for name, x, y in (("a", 300, 300), ("b", 600, 300), ("c", 300, 600), ("d", 600, 600)):
        chart = growing.place(chart, name, x, y)
    return chart


def test_borders_follow_the_points_but_not_across_a_corner():
    assert square().borders == (("a", "b"), ("a", "c"), ("b", "d"), ("c", "d"))


def test_borders_made_and_cut_by_hand_outlast_a_move():
    chart = edits.link(edits.link(square(), "b", "a", "none"), "a", "d", "border")
    chart = growing.move(chart, "c", 320, 580)
    assert chart.borders == (("a", "c"), ("a", "d"), ("b", "c"), ("b", "d"), ("c", "d"))
    assert (chart.cuts, chart.bridges) == ((("a", "b"),), (("a", "d"),))


def test_the_drawing_shows_only_where_borders_and_outlines_disagree():
    chart = edits.link(edits.link(small_chart(), "ash", "bog", "none"), "ash", "fen", "border")
    svg = draw_chart(chart)
    assert '"bridge" fill="none"><path d="M100.0 300.0L700.0 100.0"' in svg
    assert "200.0 200.0 200.0 400.0" in svg.split('"barrier"')[1][:90]
    chart = edits.link(edits.link(chart, "bog", "ash", "border"), "fen", "ash", "none")
    assert chart.cuts == chart.bridges == ()


def test_a_removed_zone_becomes_water_and_its_loss_is_reported():
    chart = edits.remove(edits.describe(small_chart(), "elm", name="ASH", rules=""), "core")
    assert shape_of(chart.coast).area == pytest.approx(8 * 200 * 200, rel=0.01)
    assert {p.kind: p.zones for p in problems(chart, 2)} == {
        "no_centre": (),
        "unreachable_zones": ("glen", "holt"),
        "repeated_names": ("elm", "ash"),
    }


@pytest.mark.parametrize("begin", [pierria, square])
def test_any_edits_leave_a_sound_file_and_can_all_be_undone(begin):
    random, chart, trail = Random(4), begin(), []
    for number in range(60):
        keys = [zone.key for zone in chart.zones]
        one, other = random.choice(keys), random.choice(keys)
        point = random.uniform(0, 1000), random.uniform(0, 1000)
        moves = [
            *((edits.link, one, other, kind) for kind in ("border", "sea", "none")),
            (edits.make_centre, one),
            (edits.make_start, one),
        ]
        if keys[1:]:
            moves.append((edits.remove, one))
        if chart.picture and not growing.crowding(chart, *point):
            moves += [(growing.place, f"Z{number % 3}", *point), (growing.move, one, *point)] * 2
        edit, *arguments = random.choice(moves)
        after = edit(chart, *arguments)
        assert list(faults(after)) == []
        trail.append((chart, json.dumps(undo.step_back(chart, after))))
        chart = after
    bare = chart.model_copy(update={"picture": ""})
    assert read_map(write_map(bare)).chart == bare
    for before, step in reversed(trail):
        chart = undo.take(chart, json.loads(step))
        assert chart == before


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"version": 1', '"version": 2', '"version" is 1'),
        ('"centre": "core"', '"centre": "gone"', "centre: no zone has the key “gone”"),
        ('"key": "elm"', '"key": "ash"', "zones, 3: another zone has the key"),
        ('"name": "Elm"', '"nom": "Elm"', "map, zones, 3"),
        ('"name": "Elm"', r'"name": "E\u0000"', "control character"),
        ('"x": 100.0', '"x": NaN', "map, zones, 1, x"),
        ("M0 0l200 0l", "M0 0l200l", "zones, 1, outline"),
        ('"cuts": []', '"cuts": [["ash", "bog"]]', "cannot also be in borders"),
        ('"picture": ""', f'"picture": "{"a" * 64}"', "missing or damaged"),
    ],
)
def test_a_damaged_file_is_refused_with_its_cause(old, new, cause):
    with pytest.raises(MapError, match=cause):
        read_map(write_map(small_chart()).decode().replace(old, new, 1).encode())
