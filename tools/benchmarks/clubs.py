"""Campaigns to measure, made and played through the functions that the pages call."""

import json
from dataclasses import dataclass
from datetime import timedelta
from itertools import product
from random import Random
from uuid import uuid4

from django.db import transaction
from django.utils import timezone

from battles.models import Battle
from battles.outcome import Outcome
from battles.results import reporting
from battles.rosters.house import house_force
from campaign.armies import detachments
from campaign.maps.chart import Chart
from campaign.maps.geojson import read_geojson
from campaign.models import Campaign, Turn
from campaign.people import seats
from campaign.setup import creation
from campaign.state.locking import latest_turn
from campaign.state.position import Position
from campaign.state.rule_options import list_limit
from campaign.turns import advancing, orders
from rulesets.island.bots import bot_order
from rulesets.island.orders import HOLD, Order, legal_orders
from rulesets.island.state import FACTIONS
from rulesets.systems.files import preset
from supplyline.accounts.models import User

LEAGUE_ROUNDS = 40


@dataclass
class Club:
    """People who all have accounts. The first is also the arbiter."""

    id: int
    users: dict[str, User]

    @property
    def campaign(self) -> Campaign:
        return Campaign.objects.get(pk=self.id)

    @property
    def turn(self) -> Turn:
        turn = latest_turn(self.campaign)
        assert turn is not None
        return turn

    @property
    def arbiter(self) -> User:
        return self.users["p1"]

    def choose(self, rng: Random) -> dict[str, Order]:
        """What bots would order in each player's place."""
        island = Position(self.campaign).island()
        return {player.key: bot_order(island, player.key, rng) for player in island.still_in()}

    def choose_peacefully(self, rng: Random) -> dict[str, Order]:
        """Each scouts an empty zone that nobody else does, or holds."""
        island = Position(self.campaign).island()
        chosen, taken = {}, {None, *island.owners}
        for key in island.players:
            free = [order for order in legal_orders(island, key) if order.zone not in taken]
            chosen[key] = rng.choice(free or [HOLD])
            taken.add(chosen[key].zone)
        return chosen

    def order(self, chosen: dict[str, Order]) -> None:
        turn_id = self.turn.pk
        for key, order in chosen.items():
            orders.submit(
                campaign_id=self.id,
                player_key=key,
                turn_id=turn_id,
                order=order,
                by=self.users[key],
            )

    def play(self, chosen: dict[str, Order]) -> None:
        """One whole turn. Time is called on its battles and retreats."""
        number = self.turn.number
        self.order(chosen)
        advancing.advance(campaign_id=self.id)
        while (turn := self.turn).number == number:
            Turn.objects.filter(pk=turn.pk).update(is_called=True)
            advancing.advance(campaign_id=self.id)

    def report(self, rng: Random) -> None:
        """Each open game of a league gets a result, which both sides give."""
        battles = Battle.objects.filter(contest__turn=self.turn, state=Battle.State.OPEN)
        for battle in battles.order_by("pk"):
            keys = [side.key for side in battle.sides.order_by("pk")]
            tallies = {key: {"victory points": rng.randrange(20)} for key in keys}
            outcome = Outcome(winner=rng.choice(keys), tallies=tallies)
            for key in keys:
                reporting.report(
                    battle_id=battle.pk, side_key=key, outcome=outcome, by=self.users[key]
                )

    def play_on(self, count: int) -> None:
        rng = Random(1)
        for _ in range(count):
            if self.campaign.system.orders:
                self.play(self.choose(rng))
            else:
                self.report(rng)
                self.play({})

    def hold(self, count: int) -> None:
        for _ in range(count):
            self.play(dict.fromkeys(self.users, HOLD))


@transaction.atomic
def found(chart: Chart, seed: str = "benchmark") -> Club:
    """An island of seven, with full lists."""
    people = [_person(f"{faction} player") for faction in FACTIONS]
    campaign = creation.create(
        name="Benchmark",
        chart=chart,
        by=people[0],
        seed=seed,
        pace=Campaign.Pace.WEEKLY,
        points_to_win=999,  # so that nobody wins before the turn that is measured
    )
    users = {}
    for user, faction in zip(people, FACTIONS, strict=True):
        player = seats.seat(campaign, name=user.name, faction=faction, user=user)
        users[player.key] = user
        for garrison, limit in (
            (False, list_limit(campaign, garrison=False)),
            (True, list_limit(campaign, garrison=True)),
        ):
            force = house_force(faction, limit, garrison=garrison)
            detachments.enlist(player, force, garrison=garrison)
    creation.start(campaign_id=campaign.pk, by=people[0])
    return Club(campaign.pk, users)


@transaction.atomic
def found_league(players: int = 7, seed: str = "benchmark") -> Club:
    people = [_person(f"Player {n + 1}") for n in range(players)]
    campaign = creation.create(
        name="Benchmark",
        system=preset("league").changed({("rounds", "count"): LEAGUE_ROUNDS}),
        by=people[0],
        seed=seed,
        table_game="",
        pace=Campaign.Pace.CALENDAR,
        first_night=timezone.localdate() + timedelta(days=7),
    )
    users = {seats.seat(campaign, name=u.name, faction="Orcs", user=u).key: u for u in people}
    creation.start(campaign_id=campaign.pk, by=people[0])
    return Club(campaign.pk, users)


def _person(name: str) -> User:
    return User.objects.create(email=f"{uuid4().hex}@example.org", name=name)


def squares(across: int, down: int) -> Chart:
    """A map that can be had in any size, with zones all alike."""
    features = [
        {
            "type": "Feature",
            "properties": {"name": f"Square {x} {y}"},
            "geometry": {
                "type": "Polygon",
                "coordinates": [[[x, y], [x + 1, y], [x + 1, y + 1], [x, y + 1], [x, y]]],
            },
        }
        for x, y in product(range(across), range(down))
    ]
    file = json.dumps({"type": "FeatureCollection", "features": features}).encode()
    return read_geojson(file, name="Squares", players=len(FACTIONS))
