import csv
import io
from contextlib import suppress

from hypothesis import given, settings
from hypothesis import strategies as st

from battles.forces import STATS, Extra, Model, Roster
from battles.rosters.reading import RosterError, read_roster
from battles.rosters.writing import write_csv
from rulesets.lettering import legible

AWKWARD = ["Total", "=1+1", "'=1", "'Ard", "Name", "Extra", "34", "-", 'a;"b", c', "合計", "@x"]
names = st.sampled_from(AWKWARD) | st.text(min_size=1, max_size=12).map(legible).filter(bool)
points = st.decimals(0, 2000, places=2)
models = st.builds(
    Model,
    name=names,
    type=names | st.just(""),
    points=points,
    calibre=st.none() | st.integers(0, 3),
    profile=st.dictionaries(st.sampled_from(STATS), st.integers(0, 12)),
    rules=st.lists(st.sampled_from(["High Morale 2", "+1 Move", "Jump (6, 12)"]), max_size=2),
)
extras = st.builds(Extra, name=names, points=st.decimals(-50, 50, places=2))


@settings(derandomize=True, deadline=None, max_examples=60)
@given(
    st.builds(
        Roster,
        name=names,
        models=st.lists(models, min_size=1, max_size=3),
        extras=st.lists(extras, max_size=2),
    )
)
def test_a_written_list_reads_back_the_same(roster):
    reading = read_roster(write_csv(roster).encode("utf-8-sig"))
    assert (reading.roster, reading.warnings) == (roster, ())


def test_no_cell_is_a_formula():
    model = Model(name="=A1", type="@B2", rules=["+C3"], points=1)
    _, row = csv.reader(io.StringIO(write_csv(Roster(name="-D4", models=[model]))))
    assert [cell for cell in row if cell] == ["1", "'=A1", "1", "'@B2", "'+C3", "'-D4"]


@settings(derandomize=True, deadline=None, max_examples=150)
@given(
    st.sampled_from(["", "Qty,Name,Points\n", "Name;Total;Move\n"]),
    st.lists(st.sampled_from([*'\n\n,,;\t"x-.@( ', "4", "20", "9" * 29, "Ana", "Total"])),
)
def test_any_text_is_refused_or_can_be_written(heading, pieces):
    with suppress(RosterError):
        roster = read_roster(heading + "".join(pieces), points="line").roster
        assert read_roster(write_csv(roster)).roster == roster
