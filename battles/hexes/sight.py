"""What one viewer may see of a match. The secrets are the seed, the links and standing answers."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any, NamedTuple

from django.urls import reverse

from battles.core.shares import Share
from battles.hexes.play import answers_of, lines_up_to
from battles.hexes.presence import Presence
from battles.hexes.wording import reason, verdict, word
from rulesets.dice import commitment
from rulesets.events import Event
from rulesets.hexes.actions import SideKey
from rulesets.hexes.contract import HexGame
from rulesets.hexes.grid import Hex
from rulesets.hexes.views import Blow
from supplyline.mail.messages import Link

__all__ = ["MatchSeen", "MoveLine", "QuestionSeen", "line_of", "see_match", "stamp_of", "word"]


class MoveLine(NamedTuple):
    move: int
    text: str
    side: SideKey | None
    dice: Sequence[int]
    hexes: Sequence[Hex]
    faces: int = 6
    blows: Sequence[Blow] = ()
    is_major: bool = False


class QuestionSeen(NamedTuple):
    key: str
    words: str
    answers: dict[str, str]
    given: str


@dataclass(frozen=True)
class MatchSeen:
    match_id: int
    battle_id: int
    round: int
    place: str
    pack_name: str
    home: Link | None  # its campaign
    game: HexGame[Any]
    state: Any  # after move `at`
    number: int  # for a form to send back
    stamp: str  # changes with all that a poll should bring
    moves: int
    at: int
    is_replay: bool
    names: dict[SideKey, str]
    colours: dict[SideKey, int]
    bots: tuple[SideKey, ...]
    side: SideKey | None  # the viewer's; at one screen, whichever must decide
    plays: tuple[SideKey, ...]
    to_act: SideKey | None  # nobody while a seat is empty, or once it is over
    may_act: bool
    may_undo: bool
    may_resign: bool
    due_at: datetime | None
    log: list[MoveLine]  # its latest lines up to `at`, oldest first
    questions: list[QuestionSeen]  # for `side`
    is_waiting: bool  # for the invited player
    is_over: bool
    winner: str
    verdict: str
    reason: str
    hash: str
    seed: str  # once the battle is settled
    invitation: Share | None
    watch_link: Share | None


def stamp_of(presence: Presence) -> str:
    match = presence.match
    return f"{match.round}.{match.number}.{match.battle.version}"


def see_match(presence: Presence, *, at: int | None = None) -> MatchSeen:
    """The present costs no query. `at` is an earlier move, for a replay."""
    match, plays = presence.match, presence.plays
    battle, game = match.battle, match.rules
    shown = match.moves if at is None else max(0, min(at, match.moves))
    is_replay = shown < match.moves
    state, lines = match.position, match.recent
    # An undo may have taken the move away since the match was read.
    if is_replay and (move := match.history.filter(number=shown).first()):
        state, lines = game.load(match.ground, move.state), lines_up_to(match, shown)
    names = {key: side.name for key, side in match.sides.items()}
    side = match.deciding if match.deciding in plays else next(iter(plays), None)
    is_live = presence.is_open and not is_replay
    shares = not battle.organiser and bool(plays)
    invites = shares and bool(match.invited)
    return MatchSeen(
        match_id=match.pk,
        battle_id=battle.pk,
        round=match.round,
        place=battle.name,
        pack_name=match.pack_name,
        home=presence.setting.home,
        game=game,
        state=state,
        number=match.number,
        stamp=stamp_of(presence),
        moves=match.moves,
        at=shown,
        is_replay=is_replay,
        names=names,
        colours={key: each.colour for key, each in match.sides.items()},
        bots=tuple(key for key, each in match.sides.items() if each.is_bot),
        side=side,
        plays=plays,
        to_act=match.deciding,
        may_act=is_live and match.deciding in plays,
        may_undo=is_live and presence.may_undo,
        may_resign=is_live and bool(plays) and not match.invited,
        due_at=match.due_at if presence.is_open and not presence.setting.is_paused else None,
        log=[line_of(game, state, names, *line) for line in lines],
        questions=_questions(presence, side) if side and is_live else [],
        is_waiting=bool(match.invited),
        is_over=match.is_over,
        winner=match.winner,
        verdict=verdict(match),
        reason=reason(match),
        hash=commitment(battle.seed),
        seed=battle.open_seed or "",
        invitation=_share("match_join", battle.pk, battle.join_token) if invites else None,
        watch_link=_share("match_watch", battle.pk, battle.watch_token) if shares else None,
    )


def line_of(
    game: HexGame[Any], state: Any, names: dict[SideKey, str], move: int, kind: str, data: Any
) -> MoveLine:
    told = game.tell(state, Event(kind, data), names)
    return MoveLine(move, word(told.words), *told[1:])


def _questions(presence: Presence, side: SideKey) -> list[QuestionSeen]:
    given = answers_of(presence.match, side)
    return [
        QuestionSeen(key, word(words), {k: word(v) for k, v in answers.items()}, given[key])
        for key, words, answers, _default in presence.match.rules.questions
    ]


def _share(route: str, battle_id: int, token: str) -> Share:
    return Share(reverse(route, args=[battle_id, token]))
