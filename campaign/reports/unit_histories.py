"""Each unit's history, and the roll of the fallen, from the book."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from django.utils.translation import gettext as _

from battles.core.model_words import own_words, told_apart
from battles.forces import Fielded
from campaign.reports.game_words import round_name
from campaign.reports.unit_words import effects, gains_words, roll_words, title_of
from campaign.state.position import Position
from campaign.visibility.units import SeenUnit, units_seen
from rulesets.systems.book import Book
from rulesets.systems.careers import Career, Happening, careers_of, rank_at
from rulesets.systems.tables import TableRolled
from rulesets.systems.units import Outing, UnitRuled
from supplyline.phrases import listed


class HistoryLine(NamedTuple):
    when: str
    icon: str
    text: str
    effects: str = ""


@dataclass(frozen=True)
class UnitHistory:
    player: str
    label: str
    model: Fielded
    has_left: bool
    died: str  # the round, in words
    died_in: int
    battles: int
    wins: int
    falls: int
    lines: list[HistoryLine]


def histories_of(position: Position, player: str) -> list[UnitHistory]:
    """Those who serve, then those who have left, then the dead."""
    seen = units_seen(position, player)
    labels = told_apart({key: unit.model.name for key, unit in seen.items()})
    histories = [_history(position, player, labels[key], unit) for key, unit in seen.items()]
    return sorted(histories, key=lambda each: (bool(each.died), each.has_left))


def the_fallen(position: Position) -> list[UnitHistory]:
    """The latest first."""
    careers = careers_of(position.book.happenings)
    bereaved = {player for (player, _key), career in careers.items() if career.is_dead}
    players = (key for key in position.players if key in bereaved)
    dead = [each for key in players for each in histories_of(position, key) if each.died]
    return sorted(dead, key=lambda each: -each.died_in)


def _history(position: Position, player: str, label: str, unit: SeenUnit) -> UnitHistory:
    career, key, system = unit.career, unit.model.key, position.campaign.system
    causes = [happening.cause for happening in career.history]
    fought = [each for each in causes if isinstance(each, Outing) and key not in each.resting]
    return UnitHistory(
        player=player,
        label=label,
        model=unit.model,
        has_left=unit.has_left,
        died=round_name(system, career.died_in) if career.died_in else "",
        died_in=career.died_in or 0,
        battles=len(fought),
        wins=sum(player in position.book.games[each.game].victors for each in fought),
        falls=sum(key in each.fell for each in fought),
        lines=list(_lines(position, key, career)),
    )


def _lines(position: Position, key: str, career: Career) -> Iterator[HistoryLine]:
    system, so_far = position.campaign.system, Career(starts=career.starts)
    names = {seat: player.name for seat, player in position.players.items()}
    counters = system.units.counters if system.units else {}
    for happening in career.history:
        when, change = round_name(system, happening.round), happening.changes[key]
        yield HistoryLine(when, *_told(happening, key, position.book, names))
        before = {name: so_far.total(name) for name in counters}
        so_far.take(happening, change)
        for name, rules in counters.items():
            rank = rank_at(rules, so_far.total(name))
            if rank and before[name] < rank.at:
                yield HistoryLine(
                    when, "star", _("New rank: %(note)s.") % {"note": own_words(rank.name)}
                )


def _told(
    happening: Happening, key: str, book: Book, names: Mapping[str, str]
) -> tuple[str, str, str]:
    cause = happening.cause
    gained = listed(gains_words(happening.changes[key].gains))
    if isinstance(cause, TableRolled):
        words = {"table": title_of(cause.table), "total": roll_words(cause.data)}
        text = _("%(table)s, %(total)s: %(row)s.") % {**words, "row": own_words(cause.row)}
        if not cause.faces:
            text += " " + _("It was entered from real dice.")
        return "skull" if cause.is_dead else "die", text, listed(effects(cause.data))
    if isinstance(cause, UnitRuled):
        return "scales", _("A ruling: %(why)s") % {"why": cause.why}, listed(effects(cause.data))
    if not isinstance(cause, Outing):
        return "plus", _("For its deeds in a game."), gained
    game = book.games[cause.game]
    rivals = {"sides": listed(names.get(side, side) for side in game.sides if side != cause.player)}
    if key in cause.resting:
        return "pause", _("Missed the game against %(sides)s.") % rivals, ""
    if cause.player in game.victors:
        icon, text = "crown", _("Won against %(sides)s.")
    else:
        icon, text = (
            "swords",
            _("Lost to %(sides)s.") if game.victors else _("Drew with %(sides)s."),
        )
    if key in cause.fell:
        return "cross", f"{text % rivals} {_('Fell in that game.')}", gained
    return icon, text % rivals, gained
