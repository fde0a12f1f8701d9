"""What the board's templates show, for one viewer and what they have tapped."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any

from django.urls import reverse
from django.utils import timezone
from django.utils.timesince import timeuntil
from django.utils.translation import gettext as _

from battles.hexes import news
from battles.hexes.play import lesson_for
from battles.hexes.presence import Presence
from battles.hexes.sight import MatchSeen, MoveLine, see_match, stamp_of
from battles.hexes.wording import word
from battles.web.board import choices, happened
from battles.web.board.drawing.geometry import RADIUS, centre, pair
from battles.web.board.drawing.ground import draw_ground
from battles.web.board.drawing.pieces import draw_pieces
from battles.web.board.goal import goal_of
from rulesets.hexes.actions import SIDES
from rulesets.hexes.grid import Hex
from rulesets.hexes.views import Focus, View
from supplyline.phrases import moment

MOST_SHORTCUTS = 6
MARK = 40  # room for the word above or below a counter
TICK = 10  # seconds, in the last minute


def address(route: str, presence: Presence) -> str:
    return f"{reverse(route, args=[presence.match.battle_id])}?round={presence.match.round}"


def pulse_of(presence: Presence) -> str:
    """With a time limit it changes with the time left, as that is shown."""
    due = presence.match.due_at
    return f"{stamp_of(presence)}.{_seconds_left(due) if due else ''}"


def page_context(
    presence: Presence, focus: Focus | None, *, move: int | None = None, since: int | None = None
) -> dict[str, Any]:
    """With no focus, a unit that alone can act is picked.

    `move` asks for the replay, and `since` keeps that to the moves from there on.
    """
    seen = see_match(presence, at=move)
    game, state, is_replay = seen.game, seen.state, move is not None
    may_act = seen.may_act and not is_replay
    movers = game.movers(state) if may_act else ()
    tiles = game.tiles(state)
    is_looking = bool(focus and (focus.unit or focus.at))
    focus = _checked(focus or Focus(movers[0] if len(movers) == 1 else ""), seen, movers)
    if focus.at not in tiles:
        focus = Focus(focus.unit)
    view = game.view(state, seen.side, focus, seen.names)
    if not may_act:
        view = view._replace(offers=())
    units = choices.units(view.counters, movers, focus.unit)
    lines, steps = _stretch(seen, since) if is_replay else (news.since_last_decision(seen), None)
    harms = news.harm_done(lines)
    last = next((line.hexes[-1] for line in reversed(lines) if line.hexes), None)
    lesson = lesson_for(presence.match) if may_act else None
    key = choices.key_entries(game.terms)
    url = address("match", presence)
    replay_url = url if since is None else f"{url}&since={since}"
    return {
        "seen": seen,
        "may_act": may_act,
        "is_replay": is_replay,
        "since": since,
        "steps": steps,
        "pulse": pulse_of(presence),
        "url": url,
        "replay_url": replay_url,
        "look_url": f"{replay_url}&move={seen.at}" if is_replay else url,
        "act_url": address("match_act", presence),
        "earlier_rounds": range(1, seen.round),
        "due": moment(seen.due_at) if seen.due_at else "",
        "time_left": _time_left(seen.due_at) if seen.due_at else "",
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
            lines=() if is_looking else lines,
            harms=harms,
        ),
        "centre": pair(centre(_centre(view, focus, movers, last) or next(iter(tiles)))),
        "frame": _frame([at for c in view.counters for at in c.hexes] or list(tiles)),
        "scene": max((line.move for line in seen.log if line.side != seen.side), default=0),
        "is_looking": is_looking,
        "view": view,
        "goal": goal_of(presence.match, view),
        "track": [word(phase) for phase in view.track],
        "prompt": word(view.prompt),
        "hint": word(lesson.words) if lesson else "",
        "key": key,
        "terms_here": choices.key_entries(view.here),
        "panels": choices.tables(view.panels, key),
        "armies": [
            (seen.names[side], seen.colours[side], [unit for unit in units if unit.side == side])
            for side in SIDES
        ],
        "log": [happened.told(line, seen) for line in reversed(seen.log)],
        "first_news": lines[0].move if lines else None,
        "casualties": [happened.casualty(harm, seen) for harm in harms],
        "news": [
            happened.told(line, seen)
            for line in sorted(lines, key=lambda line: not (is_replay or line.is_major))
        ],
    } | _choosing(view, focus, units)


def log_context(presence: Presence) -> dict[str, Any]:
    seen = see_match(presence)
    log = [(line.move, happened.told(line, seen)) for line in news.between(seen, 0, seen.moves)]
    return {"seen": seen, "url": address("match", presence), "log": log}


def _stretch(seen: MatchSeen, since: int | None) -> tuple[list[MoveLine], happened.Steps]:
    """The lines of the move in a replay. Stepping through the news skips moves that have none."""
    if since is None:
        return news.between(seen, seen.at, seen.at), happened.steps(seen.at, range(seen.moves + 1))
    lines = news.between(seen, min(since, seen.at), seen.moves)
    moves = sorted({seen.at, *(line.move for line in lines)})
    return [line for line in lines if line.move == seen.at], happened.steps(seen.at, moves)


def _seconds_left(due: datetime) -> int:
    """Down to whole minutes, but up to a tick in the last of them."""
    left = max(1, int((due - timezone.now()).total_seconds()))
    return left // 60 * 60 + 1 if left > 60 else -(-left // TICK) * TICK


def _time_left(due: datetime) -> str:
    seconds = _seconds_left(due)
    if seconds > 60:
        return timeuntil(due)
    return _("under %(count)d seconds") % {"count": seconds}


def _frame(places: Sequence[Hex]) -> str:
    """The corners of a box that holds them all."""
    across, down = zip(*map(centre, places), strict=True)
    first, last = (
        (min(across) - RADIUS, min(down) - MARK),
        (max(across) + RADIUS, max(down) + MARK),
    )
    return f"{pair(first)} {pair(last)}"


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
    here = choices.choices(o for o in view.offers if focus.at and o.at == focus.at)
    is_idle = picked and not any(offer.action.unit == picked.key for offer in view.offers)
    return {
        "is_reading": not here and bool(focus.at or is_idle),  # so the facts come first
        "unit": focus.unit,
        "at": focus.at.name if focus.at else "",
        "picked": next((unit for unit in units if unit.key == focus.unit), None),
        "stack": [unit for unit in units if unit.key in stack - {focus.unit}],
        "movers": [unit for unit in units if unit.can_act][:MOST_SHORTCUTS],
        "here": here,
        "anywhere": choices.choices(offer for offer in view.offers if not offer.at),
        "taps": choices.tap_kinds(view.offers),
        "has_facings": any(offer.at and offer.angle is not None for offer in view.offers),
        "offered": " ".join(sorted(offered)),
        "places": places,
        "shortcuts": shortcuts[:MOST_SHORTCUTS],
    }


def _centre(view: View, focus: Focus, movers: Sequence[str], last: Hex | None) -> Hex | None:
    """What a map that is zoomed in should keep in view."""
    if focus.at:
        return focus.at
    for keys in ([focus.unit], movers):
        if own := [counter for counter in view.counters if counter.key in keys]:
            return own[len(own) // 2].hexes[0]
    if last:
        return last
    return next((counter.hexes[0] for counter in view.counters), None)
