"""A campaign file must give a campaign whose pages open, whose turn resolves, and which exports."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from random import Random

from django.db import connection, transaction
from django.urls import reverse

from battles.models import Battle
from campaign.turns import deadlines
from rulesets.games import KEYS
from supplyline.refusal import Refused
from tests.campaign.archive import midgame
from tests.campaign.club import Club
from tests.campaign.turns.hexes.club import HexClub
from tests.fuzz.targets import refusal


@contextmanager
def _rolled_back() -> Iterator[None]:
    with transaction.atomic():
        yield
        connection.check_constraints()  # those that wait for a commit
        transaction.set_rollback(True)


def seeds() -> Iterator[bytes]:
    yield Path(midgame.__file__).with_name("version-1.supplyline.zip").read_bytes()
    for stage in ("mustering", "reported", "retreats", "over", *KEYS):
        with _rolled_back():
            file = midgame.exported(_duelling(stage) if stage in KEYS else midgame.midgame(stage))
        yield file


def _duelling(game: str) -> Club:
    club = HexClub(game, 2)
    club.fight(club.lock(club.meet()), until=lambda duel: duel.number > 5)
    return club


def check(data: bytes) -> bool:
    with _rolled_back():
        try:
            club = midgame.imported(data)
        except Refused as error:
            return refusal(error)
        _open_pages(club, Random(data))
        _play_on(club)
    return True


def _open_pages(club: Club, rng: Random) -> None:
    """The main ones and one other, since all of them would take too long."""
    client = club.client(club.arbiter)
    battles = Battle.objects.filter(contest__turn__campaign=club.id)
    pages = [reverse(name, args=[club.id]) for name in ("campaign", "history")]
    pages += [battle.get_absolute_url() for battle in battles.order_by("-pk")[:1]]
    for page in (*pages, rng.choice(list(midgame.pages(club)))):
        assert client.get(page, follow=True).status_code < 500


def _play_on(club: Club) -> None:
    if club.campaign.status == "mustering":
        with suppress(Refused):
            club.start()
    elif club.campaign.status == "running":
        turn = club.turn
        deadlines.resume(campaign_id=club.id, by=club.arbiter)
        club.work()
        for _phase in ("orders", "battles", "retreats"):
            if club.turn == turn and club.campaign.status == "running":
                deadlines.resolve_now(**midgame.now(club))
                club.work()
        turn.refresh_from_db()
        assert turn.phase == "done", "the turn does not resolve"
    midgame.exported(club)
