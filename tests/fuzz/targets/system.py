"""A system must fit the database, read back the same from its own file, be told, and be played."""

from collections.abc import Iterator
from io import BytesIO
from pathlib import Path

from campaign.maps.pierria import pierria
from campaign.models import Campaign
from campaign.reports.how_to_play.contents import chapters
from campaign.state.system_files import open_system
from rulesets.island.bots import bot_order
from rulesets.systems import files
from rulesets.systems.conflicts import BadSystem
from rulesets.systems.simulation import at_start, play_rounds
from tests.fuzz.targets import refusal, require_storable


def seeds() -> Iterator[bytes]:
    folders = Path(files.__file__).parent, Path(__file__).parents[2] / "rulesets" / "systems"
    yield from (path.read_bytes() for folder in folders for path in sorted(folder.rglob("*.toml")))


def check(data: bytes) -> bool:
    try:
        system = open_system(BytesIO(data))
    except BadSystem as error:
        return refusal(error)
    require_storable(system.as_data())
    assert files.read_system(files.write_system(system)) == system, "its file reads back otherwise"
    assert chapters(Campaign(), system, None)
    hqs = {f"p{n}": zone for n, zone in enumerate(pierria().starts[:5], 1)}
    start = at_start(system, hqs, pierria().geography())
    assert list(play_rounds(system, start, dict.fromkeys(hqs, bot_order), "1", 3))
    return True
