"""The end: who holds each marker, what that is worth, and who has won."""

from collections.abc import Mapping, Sequence
from itertools import combinations
from math import dist

from rulesets.urban_war.game import Foul, Score, TableGame, Team
from rulesets.urban_war.layout import MARKER_RANGE
from rulesets.urban_war.turns import require_nothing_due

OWN_MARKER, OTHER_MARKER = 3, 1
WIDEST_BASE = 2.4  # inches: a large model's 60 mm (house)
SHARED_WITHIN = 2 * MARKER_RANGE + WIDEST_BASE  # range is measured to the edge of a base


def holder(counts: Mapping[str, int]) -> str | None:
    most = max(counts.values(), default=0)
    leaders = [key for key, count in counts.items() if count == most]
    return leaders[0] if most and len(leaders) == 1 else None


def worth(marker: int, card: int) -> int:
    return OWN_MARKER if marker == card else OTHER_MARKER


def tally(holders: Sequence[str | None], cards: Mapping[str, int]) -> tuple[Score, ...]:
    scores = []
    for key, card in cards.items():
        held = tuple(marker for marker, who in enumerate(holders, start=1) if who == key)
        points = sum(worth(marker, card) for marker in held)
        scores.append(Score(team=key, card=card, held=held, points=points))
    return tuple(scores)


def near(game: TableGame, marker: int) -> dict[str, int]:
    return {t.key: t.counts[marker - 1] for t in game.teams if t.counts and not t.has_withdrawn}


def count(game: TableGame, key: str, counts: Sequence[int]) -> TableGame:
    """A team's models near each marker. After the reveal it is a correction, and scores again."""
    game.require("count", "scored")
    if len(counts) != len(game.markers) or min(counts, default=0) < 0:
        raise Foul("bad_counts")
    team = game.team(key).but(counts=tuple(counts))
    if team == game.team(key):
        return game
    require_enough_models(game, team)
    return rescored(game.with_team(team))


def rescored(game: TableGame) -> TableGame:
    """After a correction, which may come when the cards are already shown."""
    cards = {score.team: score.card for score in game.scores}
    return _scored(game, cards) if cards else game


def require_enough_models(game: TableGame, team: Team) -> None:
    """One model counts at two markers only where they lie close enough for that."""
    standing = len(team.on_table(game.turn))
    claims = [(at, n) for at, n in zip(game.markers, team.counts or (), strict=False) if n]
    for size in range(1, len(claims) + 1):
        for group in combinations(claims, size):
            apart = all(dist(a[0], b[0]) > SHARED_WITHIN for a, b in combinations(group, 2))
            if apart and sum(n for _, n in group) > standing:
                raise Foul("too_many", team=team.key, standing=standing)


def reveal(game: TableGame, cards: Mapping[str, int]) -> TableGame:
    if game.phase == "scored":
        return game
    game.require("count")
    require_nothing_due(game)
    for team in game.teams:
        if not team.has_withdrawn:
            require_enough_models(game, team)
    return _scored(game, cards)


def _scored(game: TableGame, cards: Mapping[str, int]) -> TableGame:
    holders = [holder(near(game, marker)) for marker in range(1, len(game.markers) + 1)]
    scores = tally(holders, {team.key: cards[team.key] for team in game.teams})
    remaining = [score for score in scores if game.team(score.team).can_win]
    best = max((score.points for score in remaining), default=0)
    winners = tuple(score.team for score in remaining if score.points == best)
    claimant = game.claimant if winners == game.winners else None
    if len(winners) < 2:
        claimant = winners[0] if winners else ""
    return game.but(phase="scored", scores=scores, winners=winners, claimant=claimant)


def name_winner(game: TableGame, key: str) -> TableGame:
    """Joint winners name a claimant; with no missions, the players name the winner. "" draws."""
    if not game.is_sprawl:
        game.require("count", "scored")
        if key and game.team(key).has_withdrawn:
            raise Foul("has_left", team=key)
        return game.but(phase="scored", claimant=key, winners=(key,) if key else ())
    game.require("scored")
    if key not in game.winners and (key or len(game.winners) == 1):
        raise Foul("not_a_winner")
    return game.but(claimant=key)
