import json

import pytest
from django.core.management import CommandError, call_command
from django.template.loader import render_to_string
from django.utils import translation

from battles.urban_war.plan import plan_of
from rulesets.urban_war.layout import TableLayout

LAYOUT = TableLayout(
    order=[1, 0], commanders=[(0, 10.5), (45, 48)], markers=[(15, 20), (45, 28)], buildings=[]
)
SIDES = [("<b>Red</b>", 0), ("Blue", 1)]


def test_positions_are_measured_from_the_nearest_edges_in_deployment_order():
    plan = plan_of(LAYOUT, SIDES, ["VIP"], "in")
    assert [(s.label, s.name, s.across, s.along) for s in plan.commanders + plan.markers] == [
        ("A", "Blue", "15″ from the east", "On the south edge"),
        ("B", "<b>Red</b>", "On the west edge", "10.5″ from the north"),
        ("1", "VIP", "15″ from the west", "20″ from the north"),
        ("2", "Marker 2", "15″ from the east", "20″ from the south"),
    ]
    assert plan_of(LAYOUT, SIDES, [], "cm").commanders[1].along == "26.7\xa0cm from the north"


def test_the_drawing_keeps_names_as_text_and_its_scale_in_any_language():
    with translation.override("fr"):
        plan = plan_of(LAYOUT, SIDES, ["<b>VIP</b>"], "in")
        page = render_to_string("battles/table/plan.html", {"plan": plan})
    assert "<b>" not in page
    assert "translate(0 105)" in page
    assert "10,5" in page


@pytest.mark.parametrize(("players", "warns"), [(3, True), (4, False), (7, False), (8, True)])
def test_the_command_prints_a_set_up(capsys, players, warns):
    call_command("sprawl", players=players, seed="0")
    out, err = capsys.readouterr()
    set_up = json.loads(out)
    assert set_up.pop("table") == [60, 48]
    assert {key: len(v) for key, v in set_up.items()} == {"commanders": players, "markers": players}
    assert ("4 to 7" in err) == warns
    call_command("sprawl", players=players, seed="0")
    assert capsys.readouterr().out == out


@pytest.mark.parametrize("players", [1, 10])
def test_the_command_refuses_other_numbers(players):
    with pytest.raises(CommandError, match="2 to 9"):
        call_command("sprawl", players=players, seed="0")
