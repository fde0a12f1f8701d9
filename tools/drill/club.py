"""The drill's players. Each choice follows from the seed and the position, never from timing."""

from collections import deque
from random import Random
from typing import Any

from django.contrib.auth.hashers import make_password
from django.db import InterfaceError, OperationalError, connection, transaction

from battles.models import Battle
from battles.rosters.house import house_force
from campaign.armies import detachments
from campaign.maps.generator import generate
from campaign.models import Campaign, Turn
from campaign.people import seats
from campaign.setup import creation
from campaign.state.position import Position
from campaign.state.waiting import to_order_now
from campaign.turns import advancing, bots
from rulesets.dice import child_seed
from rulesets.island.bots import bot_order
from rulesets.island.retreats import retreat_options
from rulesets.island.state import FACTIONS
from rulesets.systems.files import PRESETS, preset
from supplyline.accounts.models import User
from supplyline.mail import preferences
from supplyline.mail.messages import Kind
from tools.drill import records, rounds
from tools.drill.checks import Move
from tools.drill.hands import PASSWORD, Hand
from tools.drill.processes import Stuck

WATCHED_ONE_IN = 25
# The short drill has only these. The faults need campaigns with orders among them.
_FIRST = ("island", "league", "island-weekly", "turf-war")
SYSTEMS = (*_FIRST, *(key for key in PRESETS if key not in _FIRST))


class Club:
    """Two players and an arbiter, who play each preset in turn. On an island they meet a bot."""

    def __init__(self, seed: int, turns: int) -> None:
        self.seed, self.turns = seed, turns
        self.chart = generate(3, seed)
        password = make_password(PASSWORD)
        self.spectator, self.arbiter, *self.players = (
            User.objects.create(email=f"{name.lower()}@example.org", name=name, password=password)
            for name in ("Spectator", "Arbiter", "Red", "Blue")
        )
        # Drawing the reports' maps would take most of the drill's time, so few go by email.
        for user in (self.arbiter, *self.players):
            preferences.choose(user, set(preferences.OPTIONAL) - {Kind.TURN_REPORT})
        self.hand = Hand()
        self.playing: deque[Campaign] = deque()
        self.accepted: list[Move] = []
        self.is_log_held = False  # by a trap, for which a challenge would wait
        self.steps = 0
        self.unknown = 0  # steps that the database cut short

    def found(self, number: int) -> Campaign:
        system = preset(SYSTEMS[(number - 1) % len(SYSTEMS)])
        options: dict[str, Any] = {"turn_limit": self.turns, "points_to_win": 99}
        if not system.orders:  # one game closes a round
            system = system.changed({("games", "scoring"): 1})
            options = {"round_count": self.turns}
        campaign = creation.create(
            name=f"Campaign {number}",
            system=system,
            chart=self.chart if system.orders else None,
            by=self.arbiter,
            seed=child_seed(str(self.seed), f"drill / {number}"),
            **options,
        )
        users = [*self.players, None] if system.orders else self.players
        for user, faction in zip(users, FACTIONS, strict=False):
            name = user.name if user else "Bot"
            player = seats.seat(campaign, name=name, faction=faction, user=user, is_bot=not user)
            if user:
                for limit, garrison in (
                    ((100, False), (60, True)) if system.orders else ((100, False),)
                ):
                    force = house_force(faction, limit, garrison=garrison)
                    detachments.enlist(player, force, garrison=garrison)
        if number % WATCHED_ONE_IN == 1:
            campaign.members.create(user=self.spectator)
        creation.start(campaign_id=campaign.pk, by=self.arbiter)
        return campaign

    @transaction.atomic
    def play_undisturbed(self, number: int) -> dict[str, object]:
        """With no worker and no broker. It is rolled back, so nothing else ever sees it."""
        campaign = self.found(number)
        while _turn_in_play(campaign):
            bots.give_orders(campaign.pk)
            self._step(campaign, Hand(), [])
            advancing.advance(campaign_id=campaign.pk)
        ending = records.ending(campaign)
        transaction.set_rollback(True)
        return ending

    def play(self, steps: int = 1, hand: Hand | None = None) -> int:
        """Takes up to so many steps, each in another campaign, and returns how many it took."""
        taken = 0
        for _ in range(len(self.playing)):
            if taken == steps:
                break
            self.playing.rotate(-1)
            try:
                taken += self._step(self.playing[-1], hand or self.hand, self.accepted)
            except (OperationalError, InterfaceError):
                # It may have committed. If not, the turn still waits, and a later step sees that.
                self.unknown += 1
                connection.close()
                break
        self.steps += taken
        return taken

    def _step(self, campaign: Campaign, hand: Hand, accepted: list[Move]) -> bool:
        """Does all that the turn awaits from people, which leaves a worker something to resolve."""
        turn = _turn_in_play(campaign)
        if turn is None:
            return False
        if turn.campaign.set_aside_at:
            raise Stuck(f"{campaign} failed to resolve, and was set aside.")
        system = turn.campaign.system
        if rounds.lacks_a_game(turn):
            if self.is_log_held:
                return False
            rounds.challenge(turn)
            if turn.phase == Turn.Phase.CHALLENGES:
                return True
        if turn.phase == Turn.Phase.CHALLENGES:
            return False
        if turn.phase == Turn.Phase.BATTLES:
            unfought = Battle.objects.filter(contest__turn=turn, state=Battle.State.OPEN)
            battles = list(unfought.order_by("pk").values_list("pk", flat=True))
            if battles and system.has_purchases:
                rounds.list_purchases(turn)
            for battle_id in battles:
                hand.roll(battle_id, self.arbiter)
            return bool(battles)
        moves = _choose(turn)
        for move, user in moves:
            hand.give(turn, move, user)
            accepted.append(move)
        return bool(moves)


def _turn_in_play(campaign: Campaign) -> Turn | None:
    unfinished = Turn.objects.filter(campaign=campaign).exclude(phase=Turn.Phase.DONE)
    return unfinished.select_related("campaign").first()


def _choose(turn: Turn) -> list[tuple[Move, User]]:
    campaign = turn.campaign
    if turn.phase == Turn.Phase.RETREATS:
        awaited = set(turn.retreats.filter(zone="").values_list("player__key", flat=True))
    else:
        ordered = turn.orders.values("player")
        silent = campaign.players.filter(key__in=turn.initiative).exclude(state="bot")
        awaited = set(silent.exclude(pk__in=ordered).values_list("key", flat=True))
    if not awaited:
        return []
    position = Position(campaign)
    island = position.island(turn.number)
    moves = []
    for key in sorted(awaited):
        rng = Random(f"{campaign.seed} / {turn.number} / {turn.phase} / {key}")
        verb: str
        zone: str | None
        if turn.phase == Turn.Phase.RETREATS:
            verb, zone = "retreat", rng.choice(sorted(retreat_options(island)[key]))
        elif key in to_order_now(island, turn, ()):
            verb, zone = bot_order(island, key, rng)
        else:
            continue
        user = position.players[key].user
        assert user
        moves.append((Move(campaign.name, turn.number, key, verb, zone or ""), user))
    return moves
