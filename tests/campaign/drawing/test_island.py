from defusedxml.ElementTree import fromstring

from campaign.drawing.island import draw, draw_chart
from campaign.drawing.scene import Arrow, MapScene, MapSide
from campaign.maps.chart import Chart, ChartZone

NASTY = '"><script>&'


def strip(*names, step=100):
    keys = "abcd"
    zones = [
        ChartZone(
            key=key,
            name=name,
            outline=f"M{step * n} 0l{step} 0 0 100 -{step} 0z",
            x=step * (n + 0.5),
            y=50,
            room=step / 2,
        )
        for n, (key, name) in enumerate(zip(keys, names, strict=True))
    ]
    return Chart(
        name=names[0],
        width=400,
        height=100,
        coast="M0 0L400 0 400 100 0 100z",
        zones=zones,
        borders=[("a", "b"), ("b", "c"), ("c", "d")],
        sea_routes=[("a", "d")],
        centre="b",
        starts=("a", "d"),
    )


CHART = strip("Ash", "Bay", "Cove", "Dune")


def find(svg, kind):
    return [node for node in fromstring(svg).iter() if kind in node.get("class", "").split()]


def test_a_bare_chart_marks_its_centre_starts_and_sea_routes():
    svg = draw_chart(CHART)
    assert ["".join(start.itertext()) for start in find(svg, "start")] == ["1", "2"]
    assert len(find(svg, "centre")) == len(find(svg, "sea-route")) == 1
    assert "<a " not in svg


def test_names_stay_text():
    position = MapScene(
        {"red": MapSide(NASTY, 0, "a", "a"), "blue": MapSide("<", 1, "d", "d")}, {"a": "red"}
    )
    svg = draw(strip(NASTY, "B", "C", "D"), position, link="?a=1&zone={key}")
    link = find(svg, "zones")[0][0]
    assert link.get("href") == "?a=1&zone=a"
    assert link[0].text == f"{NASTY}, held by {NASTY}"
    assert "<script" not in svg
    assert "style" not in svg


def test_a_supply_line_is_broken_only_when_cut():
    whole = MapSide("Red", 0, "a", "c", ("c", "b", "a"))
    assert not find(draw(CHART, MapScene({"red": whole})), "cut")
    (line,) = find(draw(CHART, MapScene({"red": whole._replace(broken_at="b")})), "cut")
    assert line[0].get("d") == "M250.0 50.0L214.0 50.0"  # it stops short of the lost zone


def test_a_siege_shows_every_piece():
    sides = {"red": MapSide("Red", 0, "a", "d"), "blue": MapSide("Blue", 1, "d", "d")}
    position = MapScene(sides, {"a": "blue", "d": "blue"}, ["d"], ["d"], [Arrow("red", "c", "d")])
    svg = draw(CHART, position)
    kinds = ("counter", "hq", "fallen", "wall", "battle", "move", "held")
    assert [len(find(svg, kind)) for kind in kinds] == [2, 2, 1, 1, 1, 1, 2]


def test_names_that_would_collide_are_hidden():
    names = find(draw_chart(strip("Ash", "Bay", "Cove", "Dune", step=4)), "name")
    assert [name.get("data-name") for name in names if not name.get("visibility")] == ["b"]
    assert not any(name.get("visibility") for name in find(draw_chart(CHART), "name"))
