import pytest

from battles.rosters.reading import PointsUnclear, RosterError, read_roster
from tests.battles.rosters.built import as_ods, as_xlsx, in_short, zipped

ROWS = [["Low Tide"], [], ["", "Qty", "Name", "Credits"], ["", 1, 'Zoé "Gull"', 34.5]]
ROWS += [["", 3, "Docker", 0.1 * 600], ["", "", "Total", 94.5]]
MARKDOWN = """# Low Tide

| Qty | Name | Gold |
|:--|:-:|--:|
| 1 | **Zoé "Gull"** | 34.5 |
| 3 | Docker | 60 gc |

**Total: 94.5 / 100**
"""


@pytest.mark.parametrize(
    "data",
    [
        as_xlsx(List=ROWS),
        as_xlsx(Notes=[["Painted in May"]], List=ROWS),
        as_ods(ROWS),
        MARKDOWN,
        MARKDOWN.replace("\n| ", "\n").replace(" |\n", "\n"),
    ],
    ids=["xlsx", "second sheet", "ods", "markdown", "no outer bars"],
)
def test_every_kind_of_table_reads_alike(data):
    reading = read_roster(data)
    assert (in_short(reading.roster), reading.warnings) == ('Zoé "Gull" 34.5; 3 Docker 60', ())


def test_a_sheet_without_a_total_asks_what_its_points_mean():
    with pytest.raises(PointsUnclear, match="Line 5"):
        read_roster(as_xlsx(List=ROWS[:-1]))


def test_a_second_list_in_a_workbook_is_mentioned():
    [warning] = read_roster(as_xlsx(May=ROWS, June=ROWS)).warnings
    assert "Only the sheet “May” was read. For “June”" in str(warning)


def test_a_row_that_sums_a_section_is_left_out():
    reading = read_roster("Name,Points\nHeroes,145\nAna,85\nBo,60\nTotal,145 / 300")
    assert (in_short(reading.roster), reading.warnings) == ("Ana 85; Bo 60", ())
    assert [(line.name, line.points) for line in reading.left_out] == [("Heroes", 145)]


FAR_CORNER = '<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>'
REFUSED = {
    "cells very far apart": lambda: as_xlsx(List=ROWS, extra=FAR_CORNER),
    "too large, or has": lambda: as_xlsx(List=ROWS, extra=FAR_CORNER.replace("1048576", "5000")),
    "over 50 MB when unzipped": lambda: as_xlsx(List=ROWS, extra=" " * 51 * 2**20),
    "over 5000 lines": lambda: as_xlsx(List=[["Ana", 1]] * 6000),
    "over 2000 files": lambda: zipped(b"", *map(str, range(2001))),
    "zip file is damaged": lambda: as_xlsx(List=ROWS)[:-40],
    "no models": lambda: as_xlsx(List=[]),
    "a PDF": lambda: b"%PDF-1.7\n",
    "a picture": lambda: b"\0\0\0\x18ftypheic",
    "word processor": lambda: zipped(b"<a/>", "[Content_Types].xml", "word/document.xml"),
    "Numbers or Pages": lambda: zipped(b"a", "Index/Document.iwa"),
    "a web page": lambda: b"<!DOCTYPE html><html><body>Ana [5pts]</body></html>",
    "an archive": lambda: b"Rar!\x1a\x07\x00",
    "a link": lambda: " https://builder.example/list/12 \n",
    "an army code": lambda: "gr4Ic2FsdC1sZWFndWUITG93IFRpZGWBLAIBAQAFAISVAQQAAIcZAQEA%3D",
    "Army Forge saves": lambda: b'{"armyId": "a", "gameSystem": "gf", "list": {"units": []}}',
    "Old World Builder saves": lambda: b'{"characters": [], "core": []}',
    "a map": lambda: b'{"type": "FeatureCollection", "features": []}',
}


@pytest.mark.parametrize("cause", REFUSED)
def test_what_cannot_be_read_is_named(cause):
    with pytest.raises(RosterError, match=cause):
        read_roster(REFUSED[cause]())
