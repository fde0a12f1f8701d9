"""What is wrong with a map, in words, and which of it would break the rules."""

from collections.abc import Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _

from campaign.maps.chart import Chart
from campaign.maps.hexes import usual_size
from campaign.maps.starts import Problem, ProblemKind, problems
from rulesets.systems.system import System
from supplyline.phrases import shortlisted
from supplyline.refusal import Refused

MOST_NAMED = 8
# Too few starts depends on who joins, so it is the campaign's start that refuses it.
_FATAL = (ProblemKind.NO_CENTRE, ProblemKind.START_IS_CENTRE, ProblemKind.UNREACHABLE_ZONES)
# Without orders there are no HQs, and whoever has no start zone is given a home far from the rest.
_OF_ANY_MAP = (ProblemKind.UNREACHABLE_ZONES, ProblemKind.REPEATED_NAMES)
_CRAMPED = 0.75  # of the places that the rules are made for


class Complaint(NamedTuple):
    words: str
    is_fatal: bool
    zones: tuple[str, ...]


def complaints(chart: Chart, players: int = 2, system: System | None = None) -> list[Complaint]:
    """The worst come first. With no system, a map that has a centre is taken to be for orders."""
    has_orders = bool(system.orders if system else chart.centre)
    sentences = {
        ProblemKind.TOO_FEW_STARTS: _(
            "Too few start zones: %(players)d are needed, and the map has %(count)d."
        ),
        ProblemKind.START_IS_CENTRE: _("%(zones)s is both the centre and a start zone."),
        ProblemKind.NEIGHBOURING_STARTS: _(
            "The start zones %(zones)s are neighbours, so an HQ could fall in turn 1."
        ),
        ProblemKind.UNREACHABLE_ZONES: (
            _("No road leads from the centre to %(zones)s.")
            if chart.centre
            else _("No road leads from the rest of the map to %(zones)s.")
        ),
        ProblemKind.NO_CENTRE: _("The map has no centre."),
        ProblemKind.REPEATED_NAMES: _("More than one zone is called %(zones)s."),
    }
    players = max(players, 2)
    name_of = {zone.key: zone.name for zone in chart.zones}
    found = [] if has_orders else _too_small(chart, players, system)
    for problem in _with_neighbours_as_one(problems(chart, players)):
        if not (has_orders or problem.kind in _OF_ANY_MAP):
            continue
        names = [name_of[key] for key in problem.zones]
        if problem.kind == ProblemKind.REPEATED_NAMES:
            del names[1:]
        zones = shortlisted(names, MOST_NAMED)
        facts = {"zones": zones, "players": players, "count": len(problem.zones)}
        words = sentences[problem.kind] % facts
        if problem.kind == ProblemKind.NEIGHBOURING_STARTS and names[2:]:
            several = _(
                "%(zones)s are start zones that border others, so an HQ could fall in turn 1."
            )
            words = several % facts
        found.append(Complaint(words, problem.kind in _FATAL, problem.zones))
    return sorted(found, key=lambda complaint: not complaint.is_fatal)[:MOST_NAMED]


def _with_neighbours_as_one(found: Sequence[Problem]) -> list[Problem]:
    """A crowded map has many such pairs, which would push the map off the screen."""
    pairs = [each for each in found if each.kind == ProblemKind.NEIGHBOURING_STARTS]
    zones = tuple(dict.fromkeys(zone for pair in pairs for zone in pair.zones))
    merged = [Problem(ProblemKind.NEIGHBOURING_STARTS, zones)] if pairs else []
    return [each for each in found if each not in pairs] + merged


def _too_small(chart: Chart, players: int, system: System | None) -> list[Complaint]:
    wanted = usual_size(system.places, players) if system and system.places else players
    facts = {"players": players, "count": len(chart.zones), "wanted": wanted}
    if len(chart.zones) < players:
        words = _("Too few zones: %(players)d players need one each, and the map has %(count)d.")
        return [Complaint(words % facts, True, ())]
    if len(chart.zones) < _CRAMPED * wanted:
        words = _(
            "The map is small for %(players)d players: it has %(count)d zones, "
            "and the rules are made for %(wanted)d."
        )
        return [Complaint(words % facts, False, ())]
    return []


def require_playable(chart: Chart, system: System, players: int = 2) -> None:
    if fatal := [each.words for each in complaints(chart, players, system) if each.is_fatal]:
        message = _("This map cannot be played yet. %(problem)s Mend it in the map editor.")
        raise Refused(message % {"problem": fatal[0]})
