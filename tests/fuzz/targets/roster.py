"""An army list must fit the database, and read back the same from its own CSV."""

from collections.abc import Iterator

from battles.forces import MAX_NAME, Roster
from battles.rosters.house import house_force
from battles.rosters.reading import PointsUnclear, RosterError, read_roster
from battles.rosters.writing import write_csv
from tests.battles.rosters.built import WATCH, as_json, as_ods, as_xlsx, as_xml, zipped
from tests.battles.rosters.exports import READINGS
from tests.fuzz.targets import refusal, require_storable


def seeds() -> Iterator[bytes]:
    yield as_json(WATCH)
    yield as_xml(WATCH)
    yield zipped(as_xml(WATCH))
    yield write_csv(house_force("VASA", 300)).encode("utf-8-sig")
    yield "Ma liste\nNom;Qté;Points\nÉclaireur;3;37,5\nChef;1;30\nTotal;;67,5\n".encode("cp1252")
    yield "名前\t数\tポイント\n隊長\t1\t34\n兵士\t4\t80\n合計\t\t114\n".encode("utf-16")
    yield b"Patrol\n- Sergeant (leader) 34 pts\n4x Marine @ 20\nSniper x2 50\nExtra: Radio -5\n"
    yield from (text.encode() for text, _reading in READINGS.values())
    yield b"# Patrol\n\n| Qty | Name | Gold |\n|--|--|--:|\n| 3 | **Docker** | 60 |\n\nTotal: 60\n"
    rows = [["Patrol"], ["Qty", "Name", "Credits"], [3, "Docker", 60], ["", "Total", 60]]
    yield as_xlsx(List=rows)
    yield as_ods(rows)


def check(data: bytes) -> bool:
    try:
        try:
            reading = read_roster(data)
        except PointsUnclear as question:
            refusal(question)
            reading = read_roster(data, points="line")
    except RosterError as error:
        return refusal(error)
    roster = Roster.model_validate_json(reading.roster.model_dump_json())
    require_storable([roster.model_dump(), list(reading.costs), *map(str, reading.warnings)])
    assert len(roster.name) <= MAX_NAME
    if reading.imported:
        require_storable(reading.imported.model_dump())
    if roster.models:
        assert read_roster(write_csv(roster)).roster == roster, "its CSV reads back otherwise"
    return True
