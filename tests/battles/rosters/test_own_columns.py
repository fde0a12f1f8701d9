import pytest

from battles.editor.steps import Editor
from battles.rosters.own_columns import as_lines, from_lines
from battles.rosters.reading import RosterError, read_roster
from battles.rosters.writing import rows_of, write_csv
from tests.battles.editor.pressing import step

SHEET = (
    'Name;Cost;T;Weapon;Weapon;Skills;Gold;Notes: mine\nAda;60;4;Sword;-1 knife;Quick;7;"a\nb"\n'
)


def test_another_games_sheet_keeps_every_column_under_its_own_heading():
    [ada] = read_roster(SHEET, is_urban_war=False).roster.models
    assert (ada.points, ada.profile, ada.rules) == (60, {}, ())
    assert ada.columns == (
        ("T", "4"), ("Weapon", "Sword"), ("Weapon 2", "-1 knife"), ("Skills", "Quick"),
        ("Gold", "7"), ("Notes mine", "a b"),
    )  # fmt: skip


@pytest.mark.parametrize("read_as", [False, True])
@pytest.mark.parametrize("written_as", [False, True])
def test_they_read_back_the_same_in_whichever_game_they_are_edited(read_as, written_as):
    roster = read_roster(SHEET.replace("Skills", "Feats"), is_urban_war=read_as).roster
    again = read_roster(write_csv(roster, is_urban_war=written_as), is_urban_war=written_as).roster
    assert set(roster.models[0].columns) <= set(again.models[0].columns)
    if read_as == written_as:
        assert again == roster


def test_the_editor_shows_them_as_lines_and_takes_them_back():
    [row] = rows_of(read_roster(SHEET, is_urban_war=False).roster)
    own = {key: cell for key, cell in row.items() if key.startswith("+")}
    assert from_lines(as_lines(row), "Notes") == own
    editor = Editor(is_urban_war=False)
    step(editor, name=["Ada"], each=["5"], columns=["Kit: rope: 50'\r\nlimps\r\nSkills:"])
    assert editor.preview.models[0].columns == (
        ("Kit", "rope: 50'"),
        ("Notes", "limps"),
        ("Skills", ""),
    )


def test_a_cell_past_the_limit_is_named():
    with pytest.raises(RosterError, match="longer than 2000"):
        read_roster(f"Name,Cost,Story\nAda,5,{'x' * 2001}\n")
