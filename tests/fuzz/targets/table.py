"""A pasted table must make a valid system, with a row for every result of its dice."""

from collections.abc import Iterator

from rulesets.systems.conflicts import BadSystem, checked
from rulesets.systems.pasted_tables import read_table
from tests.fuzz.targets import refusal, require_storable

RULES = {"games": {"from": ["log"]}, "units": {"counters": {"xp": {}}}}


def seeds() -> Iterator[bytes]:
    yield "Injuries\n\nD66\tResult\n11–15\tDead\n16-26\tLaid up\n31-66\tRecovers\n".encode()
    yield b'D6,Result,Dead,Miss,Mark,XP\n1,Gone,x\n2-5,"Limp, badly",,2,-1 Move\n6,Wiser,,,,d3\n'
    yield b"Wounds (2D6)\n3- Dead: bury them.\n4 to 8 Hurt. It lasts\nfor a while.\n9+ Fine\n"
    yield b"| D3 | Loot |\n|--|--|\n| 1 | **None** |\n| 2-3 | Some |\n"


def check(data: bytes) -> bool:
    try:
        table = read_table(data.decode(errors="replace"), counters=["xp"])
    except BadSystem as error:
        return refusal(error)
    system = checked({**RULES, "tables": {"t": {"dice": table.dice, "rows": table.rows}}})
    require_storable([table.title, system.as_data()])
    return True
