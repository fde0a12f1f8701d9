"""Sets up campaigns for tests, through the same functions that the pages call.

The small map. p1 starts in ash, p2 in fen, p3 in holt and p4 in isle; core is the centre.

    isle ── dune ── elm ── fen
     │     ╱  ╲    ╱
    ash ─ bog ─ core ── glen ── holt
"""

from contextlib import contextmanager
from datetime import timedelta
from itertools import count

from django.contrib.auth import get_user_model
from django.db import transaction
from django.test import Client
from django.utils import timezone

from battles.core.engagement import Engagement, save_settled
from battles.forces import Model, Roster
from battles.models import Battle
from battles.outcome import Outcome
from battles.results import reporting
from campaign import tasks
from campaign.armies import detachments
from campaign.consent import requests
from campaign.maps.chart import Chart, ChartZone
from campaign.models import Campaign, ConsentRequest, Heartbeat, Member, Turn
from campaign.people import seats
from campaign.setup import creation
from campaign.state.locking import latest_turn
from campaign.state.own_case import NeedsConsent
from campaign.state.position import Position
from campaign.state.rule_options import set_options
from campaign.turns import clock, orders
from campaign.visibility.access import admit
from campaign.visibility.sight import see
from rulesets.dice import SeededDice, child_seed, shuffled
from rulesets.island.orders import HOLD, Order

PLACES = {
    "isle": (1, 1), "dune": (3, 1), "elm": (5, 1), "fen": (7, 1),
    "ash": (1, 3), "bog": (3, 3), "core": (5, 3), "glen": (7, 3), "holt": (9, 3),
}  # fmt: skip
BORDERS = (
    "ash-bog ash-isle isle-dune bog-core bog-dune dune-core dune-elm elm-core elm-fen "
    "core-glen glen-holt"
)
STARTS = ("ash", "fen", "holt", "isle")
NAMES = ("Red", "Blue", "Green", "Gold")
_serial = count(1)


def small_chart(players=2):
    return Chart(
        name="Small isle",
        width=1000,
        height=400,
        coast="M0 0L800 0L800 200L1000 200L1000 400L0 400Z",
        zones=[
            ChartZone(
                key=key,
                name=key.title(),
                outline=f"M{x * 100 - 100} {y * 100 - 100}l200 0l0 200l-200 0z",
                x=x * 100,
                y=y * 100,
                room=100,
            )
            for key, (x, y) in PLACES.items()
        ],
        borders=[pair.split("-") for pair in BORDERS.split()],
        centre="core",
        starts=STARTS[:players],
    )


def new_user(name="Someone", **fields):
    return get_user_model().objects.create(
        email=f"user{next(_serial)}@example.org", name=name, **fields
    )


def roster(*names, points=20):
    return Roster(models=[Model(name=name, points=points) for name in names])


def _seed_that_lands_in_order(starts):
    for n in count():
        dice = SeededDice(child_seed(str(n), "landing"))
        if shuffled(sorted(starts), dice, "start") == list(starts):
            return str(n)
    raise AssertionError


class Club:
    """Seats are p1, p2…: first the players, then seats with no account, then the bots."""

    def __init__(
        self,
        players=2,
        *,
        proxies=0,
        bots=0,
        arbiter_plays=False,
        chart=None,
        start=True,
        **options,
    ):
        system = options.get("system")
        if chart is None and (system is None or system.orders):
            chart = small_chart(players + proxies + bots)
            options.setdefault("seed", _seed_that_lands_in_order(chart.starts))
        options.setdefault("seed", "a seed for tests")
        self.arbiter = new_user("Arbiter")
        self.id = creation.create(name="Test isle", chart=chart, by=self.arbiter, **options).pk
        self.users = {}
        for n in range(players + proxies + bots):
            name = NAMES[n] if n < len(NAMES) else f"Player {n + 1}"
            user = None
            if n < players:
                user = self.arbiter if arbiter_plays and n == 0 else new_user(name)
                self.users[f"p{n + 1}"] = user
            is_bot = n >= players + proxies
            seats.seat(self.campaign, name=name, faction="VASA", user=user, is_bot=is_bot)
        if start:
            self.start()

    @property
    def campaign(self):
        return Campaign.objects.get(pk=self.id)

    @property
    def turn(self):
        return latest_turn(self.campaign)

    @property
    def island(self):
        return Position(self.campaign).island()

    def start(self):
        creation.start(campaign_id=self.id, by=self.arbiter)
        self.work()

    def set_rules(self, **values):
        """With no log and no consent."""
        campaign = self.campaign
        campaign.save(update_fields=set_options(campaign, values))

    def add_member(self, name="Watcher", *, is_arbiter=False):
        user = new_user(name)
        Member.objects.create(campaign_id=self.id, user=user, is_arbiter=is_arbiter)
        return user

    def user(self, who):
        """`who` is a seat's key, or a user."""
        return self.users.get(who, self.arbiter) if isinstance(who, str) else who

    def client(self, who):
        client = Client()
        client.force_login(self.user(who))
        return client

    def sight(self, who):
        return see(*admit(self.user(who), self.id))

    def enlist(self, key, *names, garrison=False):
        detachments.rebuild(
            campaign_id=self.id,
            player_key=key,
            roster=roster(*names),
            garrison=garrison,
            by=self.user(key),
        )

    def order(self, key, words="hold", turn=None):
        """As in club.order("p1", "scout bog")."""
        orders.submit(
            campaign_id=self.id,
            player_key=key,
            turn_id=(turn or self.turn).pk,
            order=Order(*words.split()) if words != "hold" else HOLD,
            by=self.user(key),
        )

    def play(self, **given):
        """Everyone who is awaited orders, holding unless told otherwise, and the worker runs."""
        first = turn = self.turn
        while turn == first and turn.phase == "orders":
            if not (awaited := self.sight(self.arbiter).awaited):
                return
            for key in awaited:
                self.order(key, given.get(key, "hold"), turn)
            self.work()
            turn = self.turn

    def battle(self, zone):
        return Battle.objects.filter(
            contest__turn__campaign=self.id, contest__zone__key=zone
        ).latest("pk")

    def settle(self, zone, winner=None, **casualties):
        """As in club.settle("core", "p1", p2=["1"]); then the worker runs."""
        fallen = {side: dict.fromkeys(keys, ()) for side, keys in casualties.items()}
        with transaction.atomic():
            [engagement] = Engagement.lock_all(Battle.objects.filter(pk=self.battle(zone).pk))
            engagement.settle(Outcome(winner=winner, casualties=fallen), Battle.SettledBy.RULING)
            save_settled([engagement])
        self.work()

    @property
    def book(self):
        return Position(self.campaign).book

    def game_battle(self, game):
        return Battle.objects.filter(
            contest__turn__campaign=self.id, contest__turn__is_live=True, contest__game=game.key
        ).latest("pk")

    def report(self, game, winner=None, **more):
        """One side reports and the others confirm; then the worker runs."""
        battle, outcome = self.game_battle(game), Outcome(winner=winner, **more)
        for side in game.sides:
            if not Battle.objects.get(pk=battle.pk).is_settled:
                reporting.report(
                    battle_id=battle.pk, side_key=side, outcome=outcome, by=self.user(side)
                )
        self.work()

    def call_time(self):
        """The present phase's deadline comes."""
        Turn.objects.filter(pk=self.turn.pk).update(deadline=timezone.now())
        self.work()

    def agree(self):
        """Each judge that it takes agrees to the request that is open."""
        request = ConsentRequest.objects.open().get(campaign=self.id)
        seen = {"campaign_id": self.id, "turn_id": self.turn.pk, "phase": self.turn.phase}
        for judge in request.yet_to_answer():
            if requests.agree(request_id=request.pk, by=judge.user, **seen):
                return

    @contextmanager
    def consent(self):
        """If the write inside needs consent, it is asked for and given."""
        try:
            yield
        except NeedsConsent as needed:
            requests.ask(campaign_id=self.id, case=needed.case, by=needed.arbiter)
            self.agree()

    def work(self):
        """Does what beat and a worker would, on a server that has never been down."""
        beat = timezone.now() - timedelta(seconds=1)
        if not Heartbeat.objects.update(at=beat):
            Heartbeat.objects.create(pk=1, at=beat)
        while self._is_due():
            tasks.advance(self.id)
        failed = Campaign.objects.filter(pk=self.id, set_aside_at__isnull=False)
        assert not failed.exists(), "the turn failed to resolve: see the log"

    def _is_due(self):
        """The sweep's query is slow to build, so the plain cases are told without it."""
        turn = clock.turns_in_play().filter(campaign=self.id).first()
        if turn is None or turn.needs_worker:
            return turn is not None
        is_timed = (
            turn.deadline or turn.remind_at or turn.phase != "orders" or turn.contests.exists()
        )
        return is_timed and self.id in clock.due_campaigns()
