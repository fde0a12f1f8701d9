"""A seat's state, against the five flags of older databases and of the campaign file."""

from importlib import import_module
from itertools import product
from pathlib import Path

import pytest
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

import campaign.migrations
from campaign.archive.seat_flags import FLAGS, flags_of, state_of
from campaign.maps.generator import generate
from campaign.models import SeatState
from campaign.people import cover, leaving, seats
from tests.campaign.archive.midgame import exported, imported, opened
from tests.campaign.club import Club

[MIGRATION] = (path.stem for path in Path(campaign.migrations.__path__[0]).glob("*_seat_states.py"))
SEATS = [
    ("played", set()),
    ("covered", {"is_covered"}),
    ("bot", {"is_bot"}),
    ("vacant", {"is_vacant"}),
    ("withdrawn", {"has_left"}),
    ("removed", {"is_retired"}),
    ("removed_bot", {"is_retired", "is_bot"}),
]


def one_seat_in_each_state():
    club = Club(6, bots=1, chart=generate(players=7, seed=1), start=False)
    arbiter = {"campaign_id": club.id, "by": club.arbiter}
    for key in ("p6", "p7"):
        seats.remove_seat(player_key=key, **arbiter)
    club.start()
    cover.set_cover(player_key="p2", is_covered=True, **arbiter)
    for key, fate in (("p3", "bot"), ("p4", "kept"), ("p5", "withdrawn")):
        leaving.remove(player_key=key, fate=fate, keep_order=True, **arbiter)
    return club


def states(club):
    return list(club.campaign.players.order_by("key").values_list("state", flat=True))


def set_in(records):
    return [{flag for flag in FLAGS if record[flag]} for record in records]


@pytest.mark.django_db
def test_a_campaign_file_gives_and_reads_each_state_as_its_flags():
    file = exported(one_seat_in_each_state())
    records = opened(file)["players"]
    assert set_in(records) == [flags for _state, flags in SEATS]
    assert "state" not in records[0]
    assert states(imported(file)) == [state for state, _flags in SEATS] == SeatState.values


def test_flags_that_disagree_never_open_a_seat_to_the_arbiter():
    for values in product((False, True), repeat=len(FLAGS)):
        record = dict(zip(FLAGS, values, strict=True))
        [given], [kept] = set_in([record]), set_in([flags_of(state_of(record))])
        assert kept <= given
        assert bool(kept - {"is_covered"}) == bool(given - {"is_covered"})


@pytest.mark.django_db(transaction=True)
def test_an_upgrade_keeps_each_seats_state():
    club = one_seat_in_each_state()
    before = import_module(f"campaign.migrations.{MIGRATION}").Migration.dependencies
    executor = MigrationExecutor(connection)
    try:
        old = executor.migrate(before).apps.get_model("campaign", "Player")
        assert set_in(old.objects.order_by("key").values()) == [flags for _state, flags in SEATS]
    finally:
        MigrationExecutor(connection).migrate(executor.loader.graph.leaf_nodes())
    assert states(club) == [state for state, _flags in SEATS]
