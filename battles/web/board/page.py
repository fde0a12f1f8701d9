"""What the board's templates show, for one viewer and what they have tapped."""

from collections.abc import Sequence
from datetime import timedelta
from typing import Any, NamedTuple

from django.urls import reverse
from django.utils import timezone
from django.utils.safestring import SafeString

from battles.hexes.presence import Presence
from battles.hexes.sight import MatchSeen, MoveLine, see_match, stamp_of
from battles.hexes.wording import word
from battles.web.board import choices
from battles.web.board.drawing.geometry import centre, pair
from battles.web.board.drawing.ground import draw_ground
from battles.web.board.drawing.pieces import draw_pieces
from battles.web.board.drawing.signs import draw_dice
from rulesets.hexes.actions import SIDES
from rulesets.hexes.grid import Hex
from rulesets.hexes.views import Focus, View
from supplyline.phrases import moment

MOST_SHORTCUTS = 6
LATEST_LINES = 3


class ToldMove(NamedTuple):
    text: str
    colour: int | None
    dice: SafeString


def address(route: str, presence: Presence) -> str:
    return f"{reverse(route, args=[presence.match.battle_id])}?round={presence.match.round}"


def pulse_of(presence: Presence) -> str:
    """With a time limit it changes each minute, so that the time left is never far out."""
    due = presence.match.due_at
    minutes = (due - timezone.now()) // timedelta(minutes=1) if due else ""
    return f"{stamp_of(presence)}.{minutes}"


def page_context(
    presence: Presence, focus: Focus | None, *, move: int | None = None
) -> dict[str, Any]:
    """With no focus, a unit that alone can act is picked. `move` asks for the replay."""
    seen = see_match(presence, at=move)
    game, state = seen.game, seen.state
    may_act = seen.may_act and move is None
    movers = game.movers(state) if may_act else ()
    tiles = game.tiles(state)
    focus = _checked(focus or Focus(movers[0] if len(movers) == 1 else ""), seen, movers)
    if focus.at not in tiles:
        focus = Focus(focus.unit)
    view = game.view(state, seen.side if move is None else None, focus)
    if not may_act:
        view = view._replace(offers=())
    units = choices.units(view.counters, movers, focus.unit)
    last = next((line for line in reversed(seen.log) if line.hexes), None)
    log = [_entry(line, seen) for line in seen.log]
    latest = [e for e, line in zip(log, seen.log, strict=True) if line.move == seen.log[-1].move]
    url = address("match", presence)
    return {
        "seen": seen,
        "may_act": may_act,
        "is_replay": move is not None,
        "pulse": pulse_of(presence),
        "url": url,
        "look_url": url if move is None else f"{url}&move={seen.at}",
        "act_url": address("match_act", presence),
        "earlier_rounds": range(1, seen.round),
        "due": moment(seen.due_at) if seen.due_at else "",
        "deciding": seen.names[seen.to_act] if seen.to_act else "",
        "deciding_colour": seen.colours[seen.to_act] if seen.to_act else None,
        "own_name": seen.names[seen.side] if seen.side else "",
        "ground": draw_ground(tiles),
        "pieces": draw_pieces(
            view,
            board=tiles,
            colours=seen.colours,
            names={unit.key: ", ".join([unit.name, *unit.marks]) for unit in units},
            focus=focus,
            movers=movers,
            last=last,
        ),
        "centre": pair(centre(_centre(view, focus, movers, last) or next(iter(tiles)))),
        "view": view,
        "track": [word(phase) for phase in view.track],
        "prompt": word(view.prompt),
        "panels": choices.tables(view.panels),
        "armies": [
            (seen.names[side], seen.colours[side], [unit for unit in units if unit.side == side])
            for side in SIDES
        ],
        "log": log[::-1],
        "latest": latest[-LATEST_LINES:],
    } | _choosing(view, focus, units)


def _entry(line: MoveLine, seen: MatchSeen) -> ToldMove:
    colour = seen.colours[line.side] if line.side else None
    return ToldMove(line.text, colour, draw_dice(tuple(line.dice), line.faces))


def _checked(focus: Focus, seen: MatchSeen, movers: Sequence[str]) -> Focus:
    """A game is never asked about a unit that it does not know: a link may be an old one."""
    if not focus.unit or focus.unit in movers:
        return focus
    counters = seen.game.view(seen.state, None, Focus()).counters
    return focus if any(counter.key == focus.unit for counter in counters) else Focus()


def _choosing(view: View, focus: Focus, units: Sequence[choices.ShownUnit]) -> dict[str, Any]:
    picked = next((counter for counter in view.counters if counter.key == focus.unit), None)
    looked_at = focus.at or (picked.hexes[0] if picked else None)
    stack = {counter.key for counter in view.counters if looked_at in counter.hexes}
    offered = {offer.at.name for offer in view.offers if offer.at}
    # Hexes with an offer and an enemy are the targets, which deserve a button each.
    enemies = [counter for counter in view.counters if picked and counter.side != picked.side]
    held = {place.name for counter in enemies for place in counter.hexes}
    places = choices.places(view, focus)
    shortcuts = [(name, words) for name, words in places if name in offered & held]
    return {
        "unit": focus.unit,
        "at": focus.at.name if focus.at else "",
        "picked": next((unit for unit in units if unit.key == focus.unit), None),
        "stack": [unit for unit in units if unit.key in stack - {focus.unit}],
        "movers": [unit for unit in units if unit.can_act][:MOST_SHORTCUTS],
        "here": choices.choices(o for o in view.offers if focus.at and o.at == focus.at),
        "anywhere": choices.choices(offer for offer in view.offers if not offer.at),
        "offered": " ".join(sorted(offered)),
        "places": places,
        "shortcuts": shortcuts[:MOST_SHORTCUTS],
    }


def _centre(view: View, focus: Focus, movers: Sequence[str], last: MoveLine | None) -> Hex | None:
    """What a map that is zoomed in should keep in view."""
    if focus.at:
        return focus.at
    for keys in ([focus.unit], movers):
        if own := [counter for counter in view.counters if counter.key in keys]:
            return own[len(own) // 2].hexes[0]
    if last:
        return last.hexes[-1]
    return next((counter.hexes[0] for counter in view.counters), None)
