from django.template.loader import render_to_string
from django.utils.html import escape

from battles.editor.steps import Editor
from battles.forces import Fielded, Force, Model, Roster
from rulesets.island.state import wounds
from tests.battles.editor.pressing import step
from tests.battles.rosters import built
from tests.battles.rosters.built import WATCH, as_xml, zipped


def page(editor):
    return render_to_string("battles/editor/editor.html", {"editor": editor, "csrf_token": "token"})


def test_rows_are_previewed_and_then_saved():
    editor = Editor(limit=300)
    rows = {"quantity": ["", "4", "1"], "name": ["Ana", "Marine", ""], "each": ["34", "20", ""]}
    assert step(editor, role=["commander"], **rows) is None
    saved = step(Editor(limit=300), "save", text=editor.draft)
    assert (saved.points, [m.commander for m in saved.models]) == (114, [True] + [False] * 4)


def test_a_fault_keeps_what_was_typed_and_marks_its_row():
    editor = Editor()
    step(editor, name=["<b>Ana", "Bo"], each=["34", "lots"])
    assert [bool(row.error) for row in editor.shown_rows[:2]] == [False, True]
    assert 'value="&lt;b&gt;Ana"' in page(editor)
    assert 'value="lots"' in page(editor)


def test_an_unclear_file_becomes_a_question():
    asked, answered = Editor(), Editor()
    step(asked, file="Qté;Nom;Points\n4;Éclaireur;80".encode("cp1252"))
    assert "the list costs 320" in page(asked)
    step(answered, "points-line", text=asked.text)
    assert [(m.name, m.points) for m in answered.preview.models] == [("Éclaireur", 20)] * 4


def test_a_list_over_the_limit_is_shown_but_not_saved():
    editor = Editor(limit=30)
    assert step(editor, "save", text="Ana 34") is None
    assert "4 over the limit" in page(editor)


def test_a_garrison_of_heroes_is_saved_with_a_warning():
    editor = Editor(limit=200, basic_troops=True)
    assert step(editor, "save", text="Hero 90\nMarine 20").points == 110
    assert editor.warnings[0].endswith(": Hero.")


def test_the_longest_lists_stay_under_a_thousand_fields():
    for count in (Editor.max_rows, 500):
        roster = Roster(models=[Model(name=f"Model {n}", points=1) for n in range(count)])
        editor = Editor(roster=roster)
        assert page(editor).count(" name=") < 1000
        assert editor.total == count


def test_cards_show_values_after_wounds_and_leave_the_dead_out_of_the_total():
    marine = {"name": "Marine", "points": 20, "profile": {"move": 4}}
    states = [{}, {}, {"marks": wounds(arm=2, leg=1)}, {"state": "dead"}]
    force = Force(models=[Fielded(key=str(n), **marine, **s) for n, s in enumerate(states)])
    html = " ".join(render_to_string("battles/battle/force.html", {"force": force}).split())
    for words in ("60 pts", "3 models", "2 ×", "<s>4</s> → 3", "−2 to hit", "Dead"):
        assert words in html


def corrected(action, counts=("1", "4", "1"), **fields):
    uploaded, editor = Editor(), Editor(limit=200)
    assert step(uploaded, file=zipped(as_xml(WATCH))) is None
    lines = {"line-name": ["<Ana>", "Guard", "Mule"], "line-count": counts, "line-extra": ["1"]}
    return editor, step(editor, action, imported=uploaded.corrections.carried, **lines, **fields)


def test_an_import_is_corrected_without_another_upload():
    _, saved = corrected("save")
    assert [(m.name, m.points) for m in saved.models] == [("Guard", 20)] * 4 + [("Mule", 0)]
    assert [(e.name, e.points) for e in saved.extras] == [("<Ana>", 34.5), ("Mule", -5)]
    assert corrected("change")[0].rows[0]["quantity"] == "4"


def test_an_import_keeps_its_corrections_when_it_cannot_be_saved():
    editor, saved = corrected("save", cost="Rank")
    assert (saved, editor.excess) == (None, 101)
    editor, saved = corrected("save", counts=["1", "many", "1"])
    assert (saved, editor.faulty_row) == (None, 2)
    assert 'value="many"' in page(editor)
    assert 'value="&lt;Ana&gt;"' in page(editor)


def test_an_empty_or_garbled_import_is_not_saved():
    for fields in ({"imported": "{"}, {"imported": "{}"}, {"text": as_xml(built.roster())}):
        editor = Editor()
        assert step(editor, "save", **fields) is None
        assert editor.error


def test_an_import_keeps_its_name_through_the_editing_of_its_points():
    name = corrected("save")[1].name
    rows, preview = corrected("change")[0], Editor()
    assert name
    assert f'name="list-name" value="{escape(name)}"' in page(rows)
    for typed in ({"name": ["Guard"], "each": ["21"]}, {"text": "Guard 21"}):
        step(preview, **typed, **{"list-name": rows.name})
        assert step(Editor(), "save", text=preview.draft).name == name


def test_a_line_that_was_left_out_is_shown_and_can_be_counted_in():
    pasted, counted, again = Editor(), Editor(), Editor()
    step(pasted, text="<b>Bog Raiders</b> (245 points)\n\nAna 85\nBo 160")
    assert pasted.total == 245
    assert "1 line was left out" in page(pasted)
    assert "&lt;b&gt;Bog Raiders" in page(pasted)
    typed = {"line-name": ["Anna", "Bo"], "line-count": ["1", "2"]}
    step(counted, "count-0", imported=pasted.corrections.carried, **typed)
    assert [m.name for m in counted.preview.models] == ["Anna", "Bo", "Bo", "<b>Bog Raiders</b>"]
    assert counted.warnings == ["The list gives its total as 245, but we count 490."]
    assert "Count it in" not in page(counted)
    step(again, "count-0", imported=counted.corrections.carried)
    assert again.total == 490
