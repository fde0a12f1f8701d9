"""Everything that changes with a move or a tap, in the order in which it is stacked."""

from collections.abc import Collection, Iterable, Mapping

from django.utils.safestring import SafeString

from battles.hexes.sight import MoveLine
from battles.web.board.drawing import marks
from battles.web.board.drawing.counters import draw_counters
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
    last: MoveLine | None = None,
) -> SafeString:
    under = marks.draw_washes(view.washes, board)
    under += marks.draw_offered(sorted({offer.at for offer in view.offers if offer.at}))
    under += marks.draw_cursor(focus.at) if focus.at else ""
    over = marks.draw_last(last.hexes, was_rolled=bool(last.dice)) if last and not view.ray else ""
    if view.ray:
        over += marks.draw_ray(view.ray, is_blocked=bool(view.washes.get("block")))
    counters = draw_counters(view.counters, colours, names, focus.unit, movers)
    return SafeString(f'<g class="marks">{under}</g>{counters}<g class="marks">{over}</g>')
