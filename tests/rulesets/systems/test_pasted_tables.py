import pytest

from rulesets.systems.conflicts import BadSystem
from rulesets.systems.pasted_tables import read_table

HURT = [("11-15", "Dead"), ("16-26", "Laid up"), ("31-66", "Recovers")]


def rows(text, **more):
    return [(row["roll"], row["name"]) for row in read_table(text, **more).rows]


@pytest.mark.parametrize(
    "text",
    [
        "11-15\tDead\n16-26\tLaid up\n31-66\tRecovers",
        "Injuries\t\t\r\n\t\t\r\nD66\tResult\t\r\n11–15\tDead\t\r\n"
        "\t\t\r\n16—26\tLaid up\r\n31 − 66\tRecovers",
        "\tInjuries\n\tRoll\tResult\n\t11-15\tDead\n\t16-26\tLaid up\n\t31-66\tRecovers\nOurs",
        '\ufeffRoll;Result\n"11-15";"Dead"\n="16-26";Laid up\n\'31-66;Recovers\n',
        "11-15, Dead\n16-26, Laid up\n31-66, Recovers",
        "| D66 | Result |\n|---|:--|\n| 11-15 | **Dead** |\n"
        "| 16-26 | Laid up |\n| 31-66 | Recovers |",
        "INJURIES (D66)\n11-15 Dead\n\n16 to 26: Laid up\n31‑66. Recovers.\n\nPage 12",
        "11-15\nDead\n16-26\nLaid up\n31-66\nRecovers",
        "１１〜１５　Dead\n１６～２６　Laid up\n３１－６６　Recovers",
        "• 11-15 – Dead\n• 16-26 – Laid up\n• 31-66 – Recovers",
        "1st edition\n(11-15) Dead\n(16-26) Laid up\n[31-66] Recovers",
        "Injuries\nResult\tD66\nDead\t11-15\nLaid up\t16-26\nRecovers\t31-66",
        "#,Roll,Result\n1,11-15,Dead\n2,16-26,Laid up\n3,31-66,Recovers",
        "From\tTo\tResult\n11.0\t15.0\tDead\n16\t26\tLaid up\n31\t66\tRecovers",
        "11, 12, 13, 14 or 15\tDead\n16-26\tLaid up\n31-66\tRecovers",
    ],
)
def test_a_table_reads_the_same_however_it_was_copied(text):
    assert (rows(text), read_table(text).dice) == (HURT, "d66")


@pytest.mark.parametrize(
    "text",
    [
        "3- Dead\n4-5 Hurt\n6+ Fine",
        "3 or less\tDead\n4 à 5\tHurt\n6以上\tFine",
        "≤3 Dead\n4 or 5 Hurt\n>= 6 Fine",
    ],
)
def test_open_ends_read_but_do_not_show_the_dice(text):
    assert rows(text, dice="d10") == [("3-", "Dead"), ("4-5", "Hurt"), ("6+", "Fine")]
    with pytest.raises(BadSystem, match="which dice"):
        read_table(text)
    assert read_table(f"Wounds (2D6)\n{text}")[:2] == ("Wounds", "2d6")


def test_a_rulebooks_description_follows_its_name_over_several_lines():
    table = read_table(
        "1-2 Lamed: the fighter limps, and must miss\n1 game at least.\n"
        "3 Shaken. Nothing lasts.\n4-6 - Fine"
    )
    assert [tuple(row.values()) for row in table.rows] == [
        ("1-2", "Lamed", "the fighter limps, and must miss 1 game at least."),
        ("3", "Shaken", "Nothing lasts."),
        ("4-6", "Fine"),
    ]


def test_headed_columns_give_effects():
    text = (
        "D6\tResult\tNotes\tDead\tMiss\tMark\tXP\n1\tGone\t\tx\n"
        '2-5\tLimp\t"Slow,\nand sore"\tno\t２\t-1 Move\n6\tWiser\t\t\t\t\td3'
    )
    gone, limp, wiser = read_table(text, counters=["xp"]).rows
    assert (gone["dead"], limp["dead"], wiser["gains"]) == (True, False, {"xp": "d3"})
    assert (limp["text"], limp["miss"], limp["mark"]) == ("Slow, and sore", "2", "-1 Move")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("11-15 Dead\n21-66 Fine", "rows: no row has 16"),
        ("1-3 Dead\n3-6 Fine", "rows.2.roll: row 1 also has 3"),
        ("D6\n1-3 Dead\n4-8 Fine", "rows.2.roll: d6 cannot roll all of 4-8"),
        ("1\tDead\n05-Feb\tHurt\n6\tFine", "rows.2.roll: 05-Feb looks like a date"),
        ("1\tDead\n2/5/2026\tHurt\n6\tFine", "rows.2.roll: 2/5/2026 looks like a date"),
        ("1\tDead\n2?5\tHurt\n6\tFine", "rows.2.roll: it must be a roll"),
        ("1-3\tDead\n6-4\tFine", "rows.2.roll: it must be a roll"),
        ("1-3 Dead\n4-6", "rows.2.name: it is missing"),
        ("Dead\nFine", "no line begins with a roll"),
        ("1 Same\n" * 217, "at most 216 rows"),
        ("1 " + "x" * 100_000, "at most 100000"),
    ],
    ids=range(11),
)
def test_a_fault_names_its_row(text, message):
    with pytest.raises(BadSystem) as bad:
        read_table(text)
    assert message in str(bad.value)
