"""Where the bot's units should stand, chosen together by the exchange of fire that would follow."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import NamedTuple

from rulesets.hexes.actions import Action
from rulesets.hexes.grid import Hex
from rulesets.walkers import movement
from rulesets.walkers.aim import Aim, aim, can_shoot, mean_damage
from rulesets.walkers.plain_play import onward
from rulesets.walkers.stakes import Stakes
from rulesets.walkers.state import WalkersState, WalkersUnit

MOST_UNITS = 8  # of a side, nearest to the first that may move; a larger force goes by groups
MOST_HEXES = 40  # looked at for a unit
SHORTLIST = 3  # of each kind of good hex
SECOND_ROUND = 0.8  # the weight of the enemy's turn, which is less sure
COMING = 0.7  # the chance that the enemy comes on, and does not stand
CROWDING = 8.0  # points against sharing a hex, which makes both easier to hit
STRAYING = 6.0  # points against each hex by which a unit is beyond the help of its nearest friend
STRAGGLING = 2.5  # the same in a chase, where pace counts for more
HELP = 2
CHARGING = 3.0
OVERKILL = 1.4  # of its durability, on average, is nearly sure to wreck a unit

STAY = Action("stay")


class Post(NamedTuple):
    """Where a unit might stand. Fire is the share of the target's durability that a phase takes."""

    move: Action | None
    at: Hex
    deals: Sequence[float]  # to each enemy
    early: Sequence[float]  # the same, if it can fire before they do
    takes: Sequence[float]  # from each enemy
    meets: Sequence[float]  # to each enemy, once that has come on
    suffers: Sequence[float]  # from it, then
    rushed: Sequence[float]  # from each that can walk in, and so strike first
    progress: float
    grip: Mapping[Hex, float]


def plan(state: WalkersState, key: str, rng: Random) -> dict[str, Action | None]:
    """For that unit, and any near it that have yet to move. None is to stay."""
    stakes = Stakes(state, state.phasing)
    free = [u for u in state.live(stakes.side) if not (u.is_spent or u.has_acted)]
    first = state.by_key[key]

    def nearest(units: Sequence[WalkersUnit]) -> list[WalkersUnit]:
        return sorted(units, key=lambda u: (first.at.distance(u.at), u != first))[:MOST_UNITS]

    ours = nearest(state.live(stakes.side))
    exchange = Exchange(stakes, ours, nearest(stakes.enemies))
    options = [
        exchange.posts(unit, rng) if unit in free else [exchange.post(unit)] for unit in ours
    ]
    starts = [[posts[0] for posts in options]]
    starts += [[max(posts, key=exchange.safety) for posts in options]]
    starts += [[max(posts, key=exchange.ambush) for posts in options]]
    for n in range(len(exchange.enemies)):
        starts += [[max(posts, key=lambda p: exchange.against(p, n)) for posts in options]]
    starts.sort(key=exchange.value, reverse=True)
    best = max((_improved(start, options, exchange) for start in starts[:3]), key=exchange.value)
    return {unit.key: post.move for unit, post in zip(ours, best, strict=True) if unit in free}


def _improved(posts: list[Post], options: Sequence[list[Post]], exchange: "Exchange") -> list[Post]:
    for n, choices in enumerate(options):
        if len(choices) > 1:
            posts = max(([*posts[:n], p, *posts[n + 1 :]] for p in choices), key=exchange.value)
    return posts


class Exchange:
    def __init__(
        self, stakes: Stakes, ours: Sequence[WalkersUnit], enemies: Sequence[WalkersUnit]
    ) -> None:
        self.stakes, self.state = stakes, stakes.state
        self.ours, self.enemies = ours, enemies
        self.our_worth = [stakes.worth[unit.key] for unit in ours]
        self.their_worth = [stakes.worth[unit.key] for unit in enemies]
        state = self.state
        self.come = [e._replace(at=(onward(state, e) or STAY).to or e.at) for e in enemies]
        self.reaches = [
            {move.to for move in movement.destinations(state, e) if not move.option}
            if state.profile(e).shots == 1
            else set()
            for e in enemies
        ]

    def post(self, unit: WalkersUnit, move: Action | None = None) -> Post:
        state = self.state
        facing = unit.facing if state.profile(unit).has_facing else None
        there = unit
        if move and move.to:
            there, facing = unit._replace(at=move.to, has_charged=bool(move.option)), move.facing
        deals = [self._fire(there, enemy) for enemy in self.enemies]
        takes = [self._fire(enemy, there) for enemy in self.enemies]
        early = [0.0] * len(deals)
        if not move and state.stage == "pre-emptive" and not unit.is_spent:
            early = [self._fire(unit, enemy, bonus=1) for enemy in self.enemies]
        elif not unit.is_spent and state.profile(unit).shots == 1:
            early = [d * (e.at == there.at) for d, e in zip(deals, self.enemies, strict=True)]
        progress = self.stakes.progress(unit, there.at, facing) - CHARGING * there.has_charged
        meets = [self._fire(there, enemy) for enemy in self.come]
        suffers = [self._fire(enemy, there) for enemy in self.come]
        rushed = [
            self._fire(enemy._replace(at=there.at), there) if there.at in reach else 0
            for enemy, reach in zip(self.enemies, self.reaches, strict=True)
        ]
        if there.at in state.ground.exits and state.role(unit) == "runner":
            takes = suffers = rushed = [0.0] * len(takes)
        return Post(
            move,
            there.at,
            deals,
            early,
            takes,
            meets,
            suffers,
            rushed,
            progress,
            self.stakes.grip(unit, there.at),
        )

    def posts(self, unit: WalkersUnit, rng: Random) -> list[Post]:
        """Staying first, and then the best few by each of several measures."""
        by_hex: dict[Hex | None, tuple[float, Action]] = {}
        for move in movement.destinations(self.state, unit):
            progress = self.stakes.progress(unit, move.to or unit.at, move.facing) + rng.random()
            if move.to not in by_hex or progress > by_hex[move.to][0]:
                by_hex[move.to] = progress, move
        moves = [move for _progress, move in sorted(by_hex.values(), key=lambda pair: -pair[0])]
        ahead, rest = moves[: MOST_HEXES // 2], moves[MOST_HEXES // 2 :]
        moves = ahead + rng.sample(rest, min(len(rest), MOST_HEXES // 2))
        posts = [self.post(unit, move) for move in moves]
        chosen = posts[:SHORTLIST] + sorted(posts, key=self.safety, reverse=True)[:SHORTLIST]
        chosen += sorted(posts, key=self.ambush, reverse=True)[:SHORTLIST]
        chosen += sorted(posts, key=lambda post: -sum(post.grip.values()))[:2]
        for n in range(len(self.enemies)):
            aimed = (post for post in posts if post.deals[n])
            chosen += sorted(aimed, key=lambda post: -self.against(post, n))[: SHORTLIST - 1]
        return [self.post(unit), *{post.move: post for post in chosen}.values()]

    def safety(self, post: Post) -> float:
        return post.progress + 10 * sum(post.grip.values()) - 100 * sum(post.takes)

    def ambush(self, post: Post) -> float:
        """Safe now, and with a good shot at an enemy who comes on."""
        return self.safety(post) + 100 * (max(post.meets) - sum(post.rushed))

    def against(self, post: Post, n: int) -> float:
        """For firing at that enemy, out of sight of the others."""
        others = sum(post.takes) - post.takes[n]
        fire = post.deals[n] + post.early[n] - 0.5 * (others + 0.5 * post.takes[n])
        return fire * self.their_worth[n] + post.progress / 4

    def value(self, posts: Sequence[Post]) -> float:
        """In points, after this turn's fire and the enemy's, whether it stands or comes on."""
        dealt, taken = [0.0] * len(self.enemies), [0.0] * len(posts)
        theirs = list(zip(*(post.takes for post in posts), strict=True))
        deals = [post.deals for post in posts]
        idle = [0.0] * len(dealt)
        late = [
            idle if unit.is_spent or any(post.early) else post.deals
            for unit, post in zip(self.ours, posts, strict=True)
        ]
        ready = [() if e.is_spent else f for e, f in zip(self.enemies, theirs, strict=True)]
        _volley([post.early for post in posts], taken, dealt, self.their_worth, 1)
        _volley(ready, dealt, taken, self.our_worth, 1)
        _volley(late, taken, dealt, self.their_worth, 1)
        value = sum(post.progress for post in posts)
        value -= CROWDING * (len(posts) - len({post.at for post in posts}))
        value -= (STRAGGLING if self.state.ground.exits else STRAYING) * _scatter(posts)
        if not self.stakes.moves_left and self.state.first != self.stakes.side:
            return value + self._outcome(posts, dealt, taken)
        met, suffered = dealt[:], taken[:]
        _volley(ready, dealt, taken, self.our_worth, SECOND_ROUND)
        _volley(deals, taken, dealt, self.their_worth, SECOND_ROUND)
        rushes = list(zip(*(post.rushed for post in posts), strict=True))
        shots = zip(rushes, zip(*(post.suffers for post in posts), strict=True), strict=True)
        _volley(rushes, met, suffered, self.our_worth, SECOND_ROUND)
        _volley([post.meets for post in posts], suffered, met, self.their_worth, SECOND_ROUND)
        late_shots = [() if any(rush) else shot for rush, shot in shots]
        _volley(late_shots, met, suffered, self.our_worth, SECOND_ROUND)
        coming = 1 if self.stakes.is_pursuit else COMING
        value += (1 - coming) * self._outcome(posts, dealt, taken)
        return value + coming * self._outcome(posts, met, suffered)

    def _outcome(
        self, posts: Sequence[Post], dealt: Sequence[float], taken: Sequence[float]
    ) -> float:
        won = sum(w * _loss(share) for w, share in zip(self.their_worth, dealt, strict=True))
        lost = sum(w * _loss(share) for w, share in zip(self.our_worth, taken, strict=True))
        value = won - self.stakes.caution * lost
        for goal, points in self.stakes.objectives.items():
            pairs = zip(posts, taken, strict=True)
            value += points * max(p.grip.get(goal, 0) * _alive(share) for p, share in pairs)
        return value

    def _fire(self, firer: WalkersUnit, target: WalkersUnit, bonus: int = 0) -> float:
        state = self.state
        if not can_shoot(state, firer, target):
            return 0
        shot = aim(state, firer, target)
        number = shot.number - shot.modifiers.get("pre-emptive", 0) - bonus
        damage = Aim(0, 0, number, {}).chance * mean_damage(state, firer, target)
        return state.profile(firer).shots * damage / state.durability(target)


def _scatter(posts: Sequence[Post]) -> int:
    gaps = (
        min((post.at.distance(each.at) for each in posts if each is not post), default=0)
        for post in posts
    )
    return sum(max(0, gap - HELP) for gap in gaps)


def _volley(
    fire: Sequence[Sequence[float]],
    suffered: Sequence[float],
    dealt: list[float],
    worth: Sequence[float],
    weight: float,
) -> None:
    """Each firer that is likely still to stand adds to the harm of its best target."""
    for shares, harm in zip(fire, suffered, strict=True):
        best, target = 0.0, -1
        for n, share in enumerate(shares):
            if (
                share
                and (gain := worth[n] * min(share, OVERKILL - dealt[n]) * (1 + dealt[n])) > best
            ):
                best, target = gain, n
        if best:
            dealt[target] += shares[target] * weight * _alive(harm)


def _alive(share: float) -> float:
    return 1 - max(0, min(1, (share - 0.4) / (OVERKILL - 0.4)))


def _loss(share: float) -> float:
    """Damage counts for something, but a wreck for more."""
    return 0.4 * min(1, share) + 0.6 * (1 - _alive(share))
