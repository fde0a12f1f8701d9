import re
from collections import defaultdict
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from pydantic import ValidationError

from campaign.archive.importing import import_campaign
from campaign.archive.limits import MB, FileLimits
from campaign.archive.schema import Archive
from campaign.models import Campaign
from supplyline.refusal import Refused
from tests.campaign.arbiter.leagues import league, play_round
from tests.campaign.archive.midgame import exported, imported, opened, repacked
from tests.campaign.club import new_user

pytestmark = pytest.mark.django_db
GONE = object()
FAULTS = [
    ("version", 3, "version 3 of the format"),
    ("format", "other", "not a Supplyline campaign"),
    ("campaign.time_zone", "Mars/Olympus", "campaign.time_zone: this server knows no such"),
    ("campaign.pace", "hourly", "campaign.pace: Value 'hourly' is not a valid choice"),
    ("players.0.name", "x" * 61, "players[0].name: its length must be at most 60"),
    ("events.0.data.faction", "a\0", "events[0].data.faction: it holds a NUL"),
    ("zones.1.outline", '"/><script>', "zones[1].outline: it must match"),
    ("zones.1.x", float("nan"), "zones[1].x: the number is out of range"),
    ("zones.1.owner", "p9", "zones[1].owner: 'p9' is not among the file's players"),
    ("borders", [], "no chain of borders"),
    ("turns.0.phase", "orders", "turns[0].phase"),
    ("events.0.kind", "party", "events[0].kind: there is no event of the kind 'party'"),
    ("events.0.data.faction", GONE, "events[0].data: 'faction' is missing"),
    ("photos.0.file", "photos/9.jpg", "photos[0].file: 'photos/9.jpg' is not among"),
    ("photos.0.file", "campaign.json", "campaign.json: This file is not a JPEG"),
    ("tables.0.marker_names", [], "tables[0]: just a Sprawl Splash"),
    ("tables.0.state.teams", [{}] * 50_000, "tables[0].state: it holds more than 100,000 values"),
    ("events.0.data", dict.fromkeys(range(10_001)), "events[0].data: it holds more than 10,000"),
    ("campaign.map_coast", "M1 1" * 400_001, "zones: it holds more than 400,000"),
    ("orders.0.verb", "x" * 5000, "xxx…."),
    ("turns.0.opening.layout.players.p1.points", 2**53, "p1.points: it must be at most"),
    ("sides.0.detachment.models", [7], "sides[0].detachment.models[0]: 7 is not among the file's"),
    ("models", [{"key": "1", "points": 1}], "models[0].name: it is missing"),
    ("campaign.map_coast", "M1", "campaign.map_coast: this is not an outline"),
    ("campaign.time_of_day", "12:00:00+01:00", "campaign.time_of_day: it must have no offset"),
    ("zones.1.name", "Two\nlines", "zones[1].name: it must match"),
]


def put(document, path, value):
    for step in path[:-1]:
        document = document[step]
    if value is GONE:
        del document[path[-1]]
    else:
        document[path[-1]] = value


def test_a_fault_in_a_leagues_games_is_named():
    club = league()
    play_round(club)
    file = exported(club)
    kinds = [event["kind"] for event in opened(file)["events"]]
    paired, counted = kinds.index("paired"), kinds.index("counted")
    for path, value, words in (
        (("events", paired, "data", "source"), "whim", f"events[{paired}].data"),
        (("events", counted, "data", "lines"), [["p9", "points", 3]], "'p9' is missing or unknown"),
        (("events", counted, "data", "winners"), ["p9"], "'p9' is not among the file's players"),
        (("contests", -1, "game"), "g1", "lacks its battle"),
        (("battles", 0, "result", "margin"), "epic", "no such margin or tally"),
        (("turns", -1, "phase"), "orders", "turns[1].phase: the rules do not allow it"),
    ):
        document = opened(file)
        put(document, path, value)
        with pytest.raises(Refused, match=re.escape(words)):
            imported(repacked(file, document))
    assert Campaign.objects.count() == 1


@pytest.mark.parametrize(("path", "value", "words"), FAULTS, ids=[fault[0] for fault in FAULTS])
def test_a_fault_is_named_and_nothing_is_kept(version_1, uploads, path, value, words):
    document = opened(version_1)
    put(document, [int(step) if step.isdigit() else step for step in path.split(".")], value)
    with pytest.raises(Refused, match=re.escape(words)):
        imported(repacked(version_1, document))
    assert not Campaign.objects.exists()
    assert not list(uploads.glob("photos/*"))


def test_limits():
    with pytest.raises(Refused, match="nested more than 16 deep"):
        imported(b"[" * 100_000)
    swollen = BytesIO()
    with ZipFile(swollen, "w", ZIP_DEFLATED) as zipped:
        zipped.writestr("campaign.json", b" " * (MB + 1))
    with pytest.raises(Refused, match="larger than 1 MB"):
        import_campaign(file=swollen, by=new_user(), limits=FileLimits(document=MB))


def test_a_small_file_cannot_swell_by_naming_a_model_again_and_again(version_1):
    document = opened(version_1) | {"models": [{"name": "x" * MB}]}
    document["sides"][0]["detachment"]["models"] = [0] * 600
    with pytest.raises(Refused, match="models: it is larger than 512 MB"):
        imported(repacked(version_1, document))


def test_a_file_that_was_unzipped_and_zipped_again_opens(version_1):
    assert imported(repacked(version_1, opened(version_1), "isle/")).turn.number == 3


def test_checking_stops_at_the_first_faulty_record(version_1):
    document = opened(version_1) | {"events": [0] * 10}
    with pytest.raises(ValidationError) as invalid:
        Archive.model_validate(document, context=defaultdict(set, pictures={}))
    assert [e["loc"] for e in invalid.value.errors() if e["loc"][0] == "events"] == [("events", 0)]
