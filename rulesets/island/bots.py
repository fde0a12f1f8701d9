"""Players that a program plays, from what any player can see."""

from collections.abc import Mapping
from math import inf
from random import Random

from rulesets.auto_resolve import COVER_PERCENT
from rulesets.island.orders import HOLD, Order, legal_orders
from rulesets.island.score import party_points, points
from rulesets.island.state import FIT, Island, Player, PlayerKey, ZoneKey

# What a bot cares about, in campaign points.
WINNING = 20.0
STOPPING_A_WIN = 6.0
RETAKING_THE_HQ = 3.0  # on top of the penalty that it ends
NEARER_THE_CENTRE = 0.2  # for each point that the centre is worth above another zone
SUPPLY = 0.4
MENDING = 2.5  # bringing a whole detachment of losses back into supply
WORKS = 0.1
GUARDING = 0.4  # of a zone's points: standing guard only puts off the loss, and gains nothing
WHIM = 0.3  # breaks ties, and keeps a bot from being read like a book

# How likely a rival is to be in a zone, when their order has not been seen.
STAYS = 0.25
WANTS_THE_CENTRE = 0.5
NEEDS_THE_ZONE = 0.9  # it would win them the campaign, or it is their lost HQ
RAIDS_THE_HQ = 0.2

# Bots that always pull the leader down never finish. So after this many turns they begin to
# turn on the weakest instead, and to take chances; in as many again the change is complete.
PATIENCE = 10
PREYING = 3.0
RASHNESS = 1.5

USUAL_COVER = 1 + 3 * COVER_PERCENT / 100


def random_order(
    island: Island, key: PlayerKey, rng: Random, seen: Mapping[PlayerKey, Order] | None = None
) -> Order:
    return rng.choice(legal_orders(island, key) or [HOLD])


def bot_order(
    island: Island, key: PlayerKey, rng: Random, seen: Mapping[PlayerKey, Order] | None = None
) -> Order:
    """`seen` holds the earlier orders of this turn, when they are open or a teammate's."""
    orders = legal_orders(island, key)
    if not orders:
        return HOLD
    outlook = Outlook(island, island.players[key], seen or {})
    whim = WHIM + outlook.impatience * RASHNESS
    return max(orders, key=lambda order: outlook.value(order) + whim * rng.random())


class Outlook:
    """One player's view of a turn: rivals' zones, HQs and counters, but never their lists."""

    def __init__(self, island: Island, me: Player, seen: Mapping[PlayerKey, Order]) -> None:
        self.island = island
        self.me = me
        self.allies = island.allies(me.key)
        scores = party_points(island, points(island))
        self.points = {key: scores[island.party(key)] for key in island.players}
        self.needed = self._points_needed()
        self.rivals = [player for player in island.still_in() if player.key not in self.allies]
        self.centre = island.geography.centre
        self.near_centre = self._can_reach(self.centre)
        self.near_home = self._can_reach(me.hq)
        self.impatience = min(1.0, max(0.0, island.turn / PATIENCE - 1))
        self.expected: dict[ZoneKey, dict[PlayerKey, float]] = {}
        for rival in self.rivals:
            for zone, chance in self._whereabouts(rival, seen.get(rival.key)).items():
                self.expected.setdefault(zone, {})[rival.key] = chance
        self.attacked = {order.zone for order in seen.values() if order.verb == "scout"}
        self.spoken_for = {seen[key].zone for key in self.allies if key in seen} - {me.at}
        self.crowd = sum(self.expected.get(self.centre, {}).values())
        self.supplied = self._supplied_zones()
        to_centre = island.geography.to_centre
        self.from_centre = min(
            (to_centre.get(zone, inf) for zone in island.land_of(me.key)), default=inf
        )
        hurt = sum([model != FIT for model in me.models.values()])
        self.supply = SUPPLY + MENDING * hurt / max(1, len(me.models))
        self.strength = 0.0 if me.is_wiped_out else 1.0
        self.staying = self._value_of_standing_in(me.at or me.hq)

    def value(self, order: Order) -> float:
        verb, zone = order
        if zone is None:
            return self.staying
        if verb == "fortify":
            # Works serve only a side in the battle, so they are best where we shall be one.
            return self.staying + WORKS * (1 + (zone in (self.me.at, self.me.hq)))
        return self._value_of_standing_in(zone)

    def _value_of_standing_in(self, zone: ZoneKey) -> float:
        expected = self.expected.get(zone, {})
        owner = self.island.owners.get(zone)
        prize = 0.0 if owner in self.allies else self._gain(zone) + self._harm(zone, owner)
        for key, chance in expected.items():
            if key != owner:
                prize += chance * self._denial(zone, self.island.players[key])
        if zone in self.spoken_for and not expected:  # a teammate takes it anyway
            prize = 0.0
        supply = self.supply if zone in self.supplied else 0.0
        return supply + (prize and prize * self._odds(zone, expected))

    def _gain(self, zone: ZoneKey) -> float:
        island, me = self.island, self.me
        gain = self._swing(zone, me)
        if gain >= self.needed[me.key]:
            return gain + WINNING
        if zone == me.hq:
            return gain + RETAKING_THE_HQ
        if zone == self.centre:
            # Taken too early, it is lost again as soon as the detachment moves on.
            raiders = len(self.near_centre) - 1
            return gain / (1 + raiders * (0.5 if island.options.owner_defends else 3))
        if island.geography.to_centre.get(zone, inf) < self.from_centre:
            return gain + NEARER_THE_CENTRE * (island.options.centre_points - 1)
        if me.key not in self.near_home and me.hq in island.geography.neighbours[zone]:
            return gain + 1  # a foothold from which to retake the HQ
        return gain

    def _harm(self, zone: ZoneKey, owner: PlayerKey | None) -> float:
        """What it is worth that the owner loses the zone, or that nobody else gets it."""
        if owner is None:
            # As good as a raid, or two bots would trade the same zones for ever.
            return 0.5 / max(1, len(self.rivals)) + self.impatience * PREYING
        loss = self._swing(zone, self.island.players[owner])
        harm = 0.5 * loss / max(1, len(self.rivals))
        after_centre = owner in self.near_centre and self.island.owners.get(self.centre) != owner
        spare = (self.island.worth(self.centre) if after_centre else 1) - self.needed[owner]
        if 0 <= spare < loss:
            # A rival who still has to fight for the centre may well fail without our help.
            crowd = max(1.0, self.crowd) if after_centre else 1.0
            harm += (1 - self.impatience) * STOPPING_A_WIN / crowd**2
        if self.impatience:
            harm += self.impatience * PREYING / (1 + max(0, self.points[owner]) / 4)
        return harm

    def _denial(self, zone: ZoneKey, rival: Player) -> float:
        """What it is worth that a rival who comes here does not get the zone."""
        mine = self.island.owners.get(zone) in self.allies
        kept = GUARDING * self._swing(zone, self.me) if mine else 0.0
        decides = self._swing(zone, rival) >= self.needed[rival.key]
        crowd = max(1.0, sum(self.expected[zone].values()))
        return (kept + decides * (1 - self.impatience) * STOPPING_A_WIN) / crowd

    def _odds(self, zone: ZoneKey, expected: Mapping[PlayerKey, float]) -> float:
        """Our chance to end the turn with the zone, taking each rival at the points limit."""
        island, options = self.island, self.island.options
        ours = self.strength
        theirs = sum(expected.values())
        owner = island.owners.get(zone)
        if owner is not None and owner not in self.allies:
            present = expected.get(owner, 0.0)
            at_hq = island.players[owner].hq == zone
            garrisons = 1.0 if at_hq else options.owner_defends * (1 - present)
            defence = present + garrisons * options.garrison / max(1, options.detachment)
            theirs += defence * (USUAL_COVER if zone in island.fortified else 1) - present
        return ours / (ours + theirs) if ours else 0.0

    def _whereabouts(self, rival: Player, order: Order | None) -> dict[ZoneKey, float]:
        assert rival.at is not None
        if order is not None:
            moves = order.verb in ("scout", "fall_back")
            return {order.zone if moves and order.zone else rival.at: 1.0}
        island = self.island
        chances = {rival.at: STAYS}
        if rival.key in self.near_home and island.holds_hq(self.me):
            chances[self.me.hq] = RAIDS_THE_HQ
        if not island.holds_hq(rival) and rival.key in self._can_reach(rival.hq):
            chances[rival.hq] = NEEDS_THE_ZONE
        if rival.key in self.near_centre:
            theirs = island.owners.get(self.centre) == rival.key
            decides = not theirs and island.worth(self.centre) >= self.needed[rival.key]
            chances[self.centre] = NEEDS_THE_ZONE if decides else WANTS_THE_CENTRE
        return chances

    def _can_reach(self, zone: ZoneKey) -> set[PlayerKey]:
        """The players who could be in the zone after this turn's orders."""
        players = self.island.owners_round(zone)
        if zone in self.island.owners:
            players.add(self.island.owners[zone])
        if self.island.teams:
            return {ally for key in players for ally in self.island.allies(key)}
        return players

    def _swing(self, zone: ZoneKey, player: Player) -> int:
        """The points that owning the zone makes to this player."""
        return self.island.worth(zone) + (zone == player.hq) * self.island.options.hq_penalty

    def _points_needed(self) -> dict[PlayerKey, int]:
        """How far each player is from winning: on the last turn, from passing the others."""
        options, totals = self.island.options, self.points
        if options.turn_limit is None or self.island.turn < options.turn_limit:
            return {key: options.points_to_win - total for key, total in totals.items()}
        return {
            key: 1
            + max(
                (totals[other] for other in totals if other not in self.island.allies(key)),
                default=0,
            )
            - total
            for key, total in totals.items()
        }

    def _supplied_zones(self) -> set[ZoneKey]:
        """Where the detachment would be in supply, but for attacks that we have not seen."""
        island, me = self.island, self.me
        found = {me.hq}
        roads = [me.hq] if island.holds_hq(me) else []
        while roads:
            for zone in island.geography.neighbours[roads.pop()]:
                if zone not in found:
                    found.add(zone)
                    if island.owners.get(zone) in self.allies and zone not in self.attacked:
                        roads.append(zone)
        return found
