"""What has happened, as the board tells it: the news, a step of a replay, and the log."""

from collections.abc import Sequence
from typing import NamedTuple

from django.utils.safestring import SafeString
from django.utils.translation import ngettext

from battles.hexes.news import Harm
from battles.hexes.sight import MatchSeen, MoveLine
from battles.hexes.wording import word
from battles.web.board.drawing.signs import draw_dice


class ToldMove(NamedTuple):
    text: str
    colour: int | None
    dice: SafeString
    is_major: bool


class Casualty(NamedTuple):
    name: str
    colour: int
    harm: str
    is_grave: bool
    move: int


class Steps(NamedTuple):
    """Where a replay stands, and the moves on either side of it."""

    number: int
    total: int
    back: int | None
    on: int | None


def told(line: MoveLine, seen: MatchSeen) -> ToldMove:
    colour = seen.colours[line.side] if line.side else None
    return ToldMove(line.text, colour, draw_dice(tuple(line.dice), line.faces), line.is_major)


def casualty(harm: Harm, seen: MatchSeen) -> Casualty:
    blow, count = harm.blow, {"count": harm.blow.hits}
    if blow.measure == "damage":
        amount = ngettext("%(count)d damage", "%(count)d damage", blow.hits) % count
    else:
        amount = ngettext("%(count)d hit", "%(count)d hits", blow.hits) % count
    words = " · ".join(filter(None, [amount if blow.hits else "", word(blow.fate or "")]))
    return Casualty(word(blow.name), seen.colours[blow.side], words, bool(blow.fate), harm.move)


def steps(at: int, moves: Sequence[int]) -> Steps:
    earlier, later = [n for n in moves if n < at], [n for n in moves if n > at]
    return Steps(len(earlier) + 1, len(moves), max(earlier, default=None), min(later, default=None))
