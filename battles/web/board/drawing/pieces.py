"""Everything that changes with a move or a tap, in the order in which it is stacked."""

from collections.abc import Collection, Iterable, Mapping, Sequence

from django.utils.safestring import SafeString

from battles.hexes.news import Harm
from battles.hexes.sight import MoveLine
from battles.hexes.wording import word
from battles.web.board.drawing import marks
from battles.web.board.drawing.counters import draw_counters, spots
from rulesets.hexes.actions import SideKey
from rulesets.hexes.grid import Hex
from rulesets.hexes.views import Focus, View


def draw_pieces(
    view: View,
    *,
    board: Iterable[Hex],
    colours: Mapping[SideKey, int],
    names: Mapping[str, str],
    focus: Focus,
    movers: Collection[str] = (),
    lines: Sequence[MoveLine] = (),
    harms: Sequence[Harm] = (),
) -> SafeString:
    under = marks.draw_washes(view.washes, board)
    under += marks.draw_offered(sorted({offer.at for offer in view.offers if offer.at}))
    under += marks.draw_cursor(focus.at) if focus.at else ""
    ways = dict.fromkeys(
        (tuple(line.hexes), bool(line.dice) or any(blow.side != line.side for blow in line.blows))
        for line in lines
        if line.hexes[1:]
    )
    over = "".join(marks.draw_way(hexes, is_attack=is_attack) for hexes, is_attack in ways)
    standing = {spot.counter.key: spot.at for spot in spots(view.counters)} if harms else {}
    for blow, _move, place in harms[::-1]:
        if at := standing.get(blow.unit):
            over += marks.draw_harm(at, word(blow.fate) if blow.fate else f"+{blow.hits}")
        elif place:
            over += marks.draw_loss(place, word(blow.name))
    if view.ray:
        over += marks.draw_ray(view.ray, is_blocked=bool(view.washes.get("block")))
    counters = draw_counters(view.counters, colours, names, focus.unit, movers)
    return SafeString(f'<g class="marks">{under}</g>{counters}<g class="marks">{over}</g>')
