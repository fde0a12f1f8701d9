import json
import struct
import zipfile
from contextlib import suppress
from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from battles.rosters.reading import RosterError, read_roster
from battles.rosters.writing import write_csv
from tests.battles.rosters.built import (
    WATCH,
    as_json,
    as_xml,
    body,
    costs,
    gun,
    pick,
    roster,
    zipped,
)

XML = as_xml(WATCH)


def priced(lines):
    return [(line.name, line.points) for line in lines]


def test_real_files_read_as_expected_and_export_whole(shared):
    folder = shared / "samples" / "rosters"
    for name, expected in json.loads((folder / "expected.json").read_text()).items():
        reading = read_roster((folder / name).read_bytes())
        assert reading.costs == expected["costs"], name
        assert expected["models"] in (None, len(reading.roster.models)), name
        assert bool(reading.warnings) == expected["total_differs"], name
        assert reading.roster.points == reading.costs.get("pts", reading.costs.get("Pts", 0)), name
        assert read_roster(write_csv(reading.roster)).roster == reading.roster, name


@pytest.mark.parametrize(
    "data",
    [
        XML,
        b"\xef\xbb\xbf\n" + XML,
        XML.decode().encode("utf-16"),
        zipped(XML, "lists/a.ROS", "__MACOSX/._a.ros"),
        as_json(WATCH),
        as_json(WATCH).decode(),
    ],
    ids=["xml", "bom", "utf-16", "zip", "json", "pasted"],
)
def test_every_form_reads_alike(data):
    reading = read_roster(data)
    captain, *guards = reading.roster.models
    assert (reading.costs, reading.warnings) == ({"Pts": 109.5, "Rank": 301}, ())
    assert (captain.name, captain.type, captain.points) == ("Renée the Bold", "Captain", 34.5)
    assert (captain.commander, captain.rules) == (True, ("High Morale 2",))
    assert captain.profile == guards[0].profile == {"move": 4, "toughness": 5, "wounds": 2}
    assert priced(guards) == [("Guard", 27), ("Guard", 27), ("Guard", 26)]
    assert priced(reading.roster.extras) == [("Supply drop", -5)]


def test_another_cost_can_be_the_points():
    assert read_roster(XML, cost=" rank").roster.points == 301
    with pytest.raises(RosterError, match="It has: Pts, Rank"):
        read_roster(XML, cost="gold")


def someone(name, kind, pts, *children):
    return pick(name, kind, pts, *children, profiles=[body(name)])


def riders(*mounts):
    return someone("Scout", "model", 55, *mounts) | {"number": 5}


WOLF = someone("Wolf", "model", 3)


@pytest.mark.parametrize(
    ("selection", "models"),
    [
        (someone("Ana", "upgrade", 9), [("Ana", 9)]),
        (someone("Ana", "model", 0, gun("Bow", 9, "model")), [("Ana", 9)]),
        (someone("Ana", "unit", 0, gun("Bow", 4, "model"), gun("Axe", 5, "model")), [("Ana", 9)]),
        (pick("Ana", "model", 0, someone("With bow", "model", 9)), [("Ana", 9)]),
        (someone("Ana", "model", 9, someone("Horse", "upgrade", 3)), [("Ana", 12)]),
        (someone("Ana", "model", 9, someone("Drone", "model", 3)), [("Ana", 9), ("Drone", 3)]),
        (someone("Riders", "unit", 0, pick("Rider w/ bow", pts=9)), [("Rider w/ bow", 9)]),
        (someone("Imps", "unit", 0, pick("3 Imps", "unit", 9, number=2)), [("Imps", 1.5)] * 6),
        (pick("Pack", "model", 2, pick("Dog", "model", 6, number=2)), [("Dog", 4)] * 2),
        (someone("Cart", "unit", 0, gun("Bow", 9, "model") | {"name": "2 Bows"}), [("Cart", 9)]),
        (riders(someone("Grey", "model", 0)), [("Scout", 11)] * 5),
        (riders(someone("Grey", "model", 0) | {"number": 5}), [("Scout", 11)] * 5),
        (riders(someone("Warhorse", "model", 10) | {"number": 5}), [("Scout", 13)] * 5),
        (pick("Patrol", "unit", 5, riders(someone("Grey", "model", 0))), [("Scout", 12)] * 5),
        (
            pick("Wolf riders", "unit", 5, riders(), someone("Wolf", "model", 0)),
            [("Scout", 12)] * 5,
        ),
        (pick("Hunt", "unit", 0, someone("Ana", "model", 9), WOLF), [("Ana", 9), ("Wolf", 3)]),
        (someone("Ana", "model", 9, someone("Steed", "model", 3)), [("Ana", 12)]),
        (someone("Ana", "model", -2), [("Ana", 0)]),
        (someone("A" * 200, "model", 1), [("A" * 119 + "…", 1)]),
    ],
)
def test_miniatures_are_found_however_they_are_typed(selection, models):
    reading = read_roster(as_xml(roster(selection)))
    assert priced(reading.roster.models) == models
    assert reading.roster.points == reading.costs["Pts"]


def test_thirds_and_a_force_with_a_price_add_up():
    inner = {"name": "Allies", "costs": costs({"Pts": 50, "Slots": 1})}
    force = {"selections": [someone("Ana", "model", 10 / 3)] * 3, "forces": [inner]}
    reading = read_roster(as_json({"forces": [force], "costs": costs({"Pts": 61})}))
    assert (reading.costs, priced(reading.roster.extras)) == ({"Pts": 60}, [("Allies", 50)])
    assert "total is 61 Pts, but what it lists comes to 60" in str(reading.warnings[0])


picks = st.recursive(
    st.just([]),
    lambda children: st.lists(
        st.builds(
            lambda name, kind, pts, inside, number, profiles: pick(
                name, kind, pts / 100, *inside, number=number, profiles=profiles
            ),
            st.sampled_from(["Imp", "2 Imps", "Total", "=1"]),
            st.sampled_from(["model", "unit", "upgrade"]),
            st.integers(-500, 5000),
            children,
            st.integers(0, 3),
            st.sampled_from([[], [body("Imp")], [body("Horse")]]),
        ),
        max_size=3,
    ),
    max_leaves=8,
)


@settings(derandomize=True, deadline=None, max_examples=80)
@given(picks)
def test_no_point_is_lost_and_every_import_exports(selections):
    def total(nodes):
        return sum(Decimal(str(n["costs"][0]["value"])) + total(n["selections"]) for n in nodes)

    found = read_roster(as_json(roster(*selections))).roster
    assert found.points == total(selections)
    assert read_roster(write_csv(found)).roster == found


def with_header(data, offset, form, value):
    """Changes a field of the zip's directory."""
    changed = bytearray(data)
    struct.pack_into(form, changed, data.rindex(b"PK\x01\x02") + offset, value)
    return bytes(changed)


REFUSED = {
    "entities": b'<!DOCTYPE roster [<!ENTITY a "aa">]><roster name="&a;"/>',
    "more than 50 levels": b"<roster>" + b"<a>" * 50,
    "nested more than 50": b'{"roster": {"name": "]]", "a": ' + b"[" * 49,
    "more than 500 models": as_xml(roster(pick("Imp", "model", number=10**12))),
    "encrypted": with_header(zipped(XML), 8, "<H", 1),
    "zip file is damaged": zipped(XML)[:-30],
    "compressed in a way": zipped(XML, method=zipfile.ZIP_BZIP2),
    "several rosters": zipped(XML, "a.ros", "b.ros"),
    "spreadsheet is damaged": zipped(b"<a/>", "[Content_Types].xml", "xl/workbook.xml"),
    "catalogue": zipped(b"<catalogue/>", "a.cat"),
    "game data": b'{"gameSystem": {}}',
    "XML or JSON is not a roster": b"<menu></menu>",
    "is not a roster": b"[1, 2]",
    "XML is damaged": XML[:-20],
    "JSON is damaged": as_json(WATCH)[:-20],
    "“forces” are not a list": b'{"roster": {"forces": [3]}}',
    "“Imp” has “NaN”": as_json(roster(pick("Imp", "model", "NaN"))),
    "“Imp” costs more": as_json(roster(pick("Imp", "model", 1e12))),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_refusal_names_its_cause(cause):
    with pytest.raises(RosterError, match=cause):
        read_roster(REFUSED[cause])


def test_a_zip_is_measured_whatever_its_header_claims():
    large = zipped(b"<roster>" + b" " * 50 * 2**20 + b"</roster>")
    with pytest.raises(RosterError, match="over 50 MB"):
        read_roster(with_header(large, 24, "<I", 100))


def test_a_damaged_byte_in_a_zip_is_refused_or_harmless():
    data, whole = zipped(XML), read_roster(XML).roster
    for place in [*range(4, 60), *range(len(data) - 90, len(data))]:
        with suppress(RosterError):
            assert read_roster(data[:place] + b"\xfe" + data[place + 1 :]).roster == whole
