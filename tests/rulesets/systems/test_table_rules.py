import pytest

from rulesets.systems.conflicts import BadSystem, checked
from rulesets.systems.files import read_system, write_system
from rulesets.systems.table_dice import table_dice


def with_table(dice, *rolls, units=None, **more):
    rows = [{"roll": roll, "name": f"row {n}"} for n, roll in enumerate(rolls, 1)]
    table = {"dice": dice, "rows": rows, **more}
    return checked({"games": {"from": "log"}, "units": units, "tables": {"loot": table}})


def faults(*args, **kwargs):
    with pytest.raises(BadSystem) as bad:
        with_table(*args, **kwargs)
    return [f"{key}: {cause.worded()}" for key, cause in bad.value.faults]


@pytest.mark.parametrize(
    ("dice", "rolls", "total", "row"),
    [
        ("D66", ["11–15", "16 - 26", "31—66"], 21, 2),
        ("2d6", ["3-", "4−11", "12+"], -4, 1),
        ("2d6", ["12", "2-11"], 15, 1),
        ("d%", ["01-95", "96-00"], 100, 2),
        ("１ｄ６", [1, "２～６"], 2, 2),
        ("d3x10", ["10", "20-30"], 30, 2),
    ],
)
def test_a_total_finds_its_row_however_the_rolls_are_written(dice, rolls, total, row):
    system = with_table(dice, *rolls)
    assert system.tables["loot"].row_for(total).name == f"row {row}"
    assert read_system(write_system(system)) == system


def test_a_gap_an_overlap_and_an_impossible_roll_are_named():
    assert faults("d66", "11-15", "22-66") == ["tables.loot.rows: no row has 16–21"]
    assert faults("d6", "1-3", "3+") == ["tables.loot.rows.2.roll: row 1 also has 3"]
    assert faults("2d6", "1-12") == ["tables.loot.rows.1.roll: 2d6 cannot roll all of 1-12"]
    assert faults("d6", "1-5") == ["tables.loot.rows: no row has 6"]
    assert faults("d6", "6-1")[0].startswith("tables.loot.rows.1.roll: it must be a roll")
    assert faults("99d6", "1+")[0].startswith("tables.loot.dice: it must be up to 20 dice")


def test_a_table_needs_what_it_is_rolled_for():
    assert faults("d6", "1+", when="casualty") == ["tables.loot.when: it needs [units]"]
    assert faults("d6", "1+", when="cut off") == ["tables.loot.when: it needs [orders]"]
    assert "ranks" in faults("d6", "1+", when="rank", units={})[0]
    assert with_table("d6", "1+", when="casualty", units={}).units.edit == "always"


def test_an_empty_units_section_survives_its_file():
    assert read_system(write_system(with_table("d6", "1+", units={}))).units is not None


def test_a_modifier_on_a_d66_counts_results():
    d66 = table_dice("d66")
    assert len(d66.results) == 36
    assert [d66.modified(16, 1), d66.modified(21, -1), d66.modified(65, 9)] == [21, 16, 66]
