"""The campaigns whose size is measured, and what is done to them. Each public function is a job."""

from pathlib import Path
from random import Random
from uuid import uuid4

from django.db import connection, transaction

from battles.forces import Roster
from battles.models import Battle
from battles.outcome import Outcome
from battles.results import reporting
from battles.rosters.house import house_force
from campaign.arbiter import rollback
from campaign.archive.exporting import export_campaign
from campaign.archive.importing import import_campaign
from campaign.armies import detachments
from campaign.maps.chart import Chart
from campaign.maps.pierria import pierria
from campaign.maps.starts import propose_starts
from campaign.models import Campaign, Turn
from campaign.people import seats
from campaign.setup import creation
from campaign.state.rule_options import list_limit
from campaign.turns import advancing
from campaign.visibility.access import Viewer
from rulesets.island.state import FACTIONS
from rulesets.systems.files import preset
from supplyline.accounts.models import User
from tools.benchmarks.clubs import Club, squares

Answer = dict[str, object]  # a campaign's id, and each turn's bytes and battles
HORDE, LONG = 500, 41


def island() -> Answer:
    return _growth(_found(7, pierria()), turns=40)


def league() -> Answer:
    return _growth(_found(7), turns=20)


def vast_island() -> Answer:
    chart = squares(50, 40)
    return _growth(_found(64, chart.model_copy(update={"starts": propose_starts(chart, 64)})), 8)


def vast_league() -> Answer:
    return _growth(_found(64), turns=4)


def horde_island() -> Answer:
    return _growth(_found(7, pierria(), models=HORDE), turns=LONG)


def horde_league() -> Answer:
    return _growth(_found(7, models=HORDE), turns=LONG)


def roll_back(campaign_id: str) -> None:
    """To the first turn, so that every zone changes hands."""
    club = Club(int(campaign_id), {})
    first, now = club.campaign.turns.get(number=1), club.turn
    rollback.roll_back(
        campaign_id=club.id,
        to_turn_id=first.pk,
        turn_id=now.pk,
        phase=now.phase,
        reason="Measured",
        by=club.campaign.members.get(is_arbiter=True).user,
    )


def export(campaign_id: str, file: str) -> None:
    campaign = Campaign.objects.get(pk=campaign_id)
    with Path(file).open("wb") as out:
        export_campaign(campaign, Viewer(None, is_member=True, is_arbiter=True), out)


def load(file: str) -> None:
    with Path(file).open("rb") as opened:
        import_campaign(file=opened, by=_person("Importer"))


def _growth(club: Club, turns: int) -> Answer:
    rng, grown = Random(1), []
    for _ in range(turns):
        before, turn = _bytes_in_use(), club.turn
        _play(club, rng)
        grown.append((_bytes_in_use() - before, turn.contests.count()))
    return {"campaign": club.id, "turns": grown}


def _bytes_in_use() -> int:
    """Tables and indexes, with the room that is wasted in their pages."""
    with connection.cursor() as cursor:
        pages, free, size = (
            cursor.execute(f"PRAGMA {name}").fetchone()[0]
            for name in ("page_count", "freelist_count", "page_size")
        )
    return int((pages - free) * size)


def _play(club: Club, rng: Random) -> None:
    """Bots choose the orders. Every battle is reported, with casualties, and confirmed."""
    number = club.turn.number
    if club.campaign.system.orders:
        club.order(club.choose(rng))
        advancing.advance(campaign_id=club.id)
    battles = Battle.objects.filter(contest__turn__campaign=club.id, contest__turn__number=number)
    for battle in battles.filter(state=Battle.State.OPEN).order_by("pk"):
        sides = list(battle.sides.order_by("pk"))
        fallen = {
            side.key: {m.key: () for m in force.living if m.state == "fit" and rng.random() < 0.2}
            for side in sides
            if (force := side.detachment_force) and club.campaign.system.orders
        }
        outcome = Outcome(winner=rng.choice(sides).key, casualties=fallen)
        for side in sides:
            if not Battle.objects.get(pk=battle.pk).is_settled:
                by = club.users[side.key]
                reporting.report(battle_id=battle.pk, side_key=side.key, outcome=outcome, by=by)
    advancing.advance(campaign_id=club.id)
    while (turn := club.turn).number == number:
        Turn.objects.filter(pk=turn.pk).update(is_called=True)
        advancing.advance(campaign_id=club.id)


@transaction.atomic
def _found(players: int, chart: Chart | None = None, models: int = 0) -> Club:
    """An island, or with no `chart` a league. Its arbiter does not play, and all have lists."""
    arbiter = _person("Arbiter")
    if chart:
        system = preset("island").changed({("orders", "points_to_win"): 999})
    else:
        system = preset("league").changed({("rounds", "count"): LONG + 1})
    campaign = creation.create(name="Benchmark", chart=chart, system=system, by=arbiter, seed="1")
    users = {}
    for n in range(players):
        user, faction = _person(f"Player {n + 1}"), FACTIONS[n % len(FACTIONS)]
        player = seats.seat(campaign, name=user.name, faction=faction, user=user)
        users[player.key] = user
        for garrison in (False, True) if chart else (False,):
            limit = list_limit(campaign, garrison=garrison) if chart else 300
            roster = house_force(faction, limit, garrison=garrison)
            if models and not garrison:
                roster = _horde(roster, models, n)
            detachments.enlist(player, roster, garrison=garrison)
    creation.start(campaign_id=campaign.pk, by=arbiter)
    return Club(campaign.pk, users)


def _horde(roster: Roster, count: int, player: int) -> Roster:
    """No two of its models are alike."""
    kinds = roster.models
    return Roster(
        models=tuple(
            kinds[n % len(kinds)].model_copy(update={"name": f"Trooper {player}-{n}", "points": 0})
            for n in range(count)
        )
    )


def _person(name: str) -> User:
    return User.objects.create(email=f"{uuid4().hex[:12]}@example.org", name=name)
