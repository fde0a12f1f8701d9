"""What is wrong with a map, in words, and which of it would break the rules."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from campaign.maps.chart import Chart
from campaign.maps.starts import ProblemKind, problems
from supplyline.phrases import shortlisted
from supplyline.refusal import Refused

MOST_NAMED = 8
# Too few starts depends on who joins, so it is the campaign's start that refuses it.
_FATAL = (ProblemKind.NO_CENTRE, ProblemKind.START_IS_CENTRE, ProblemKind.UNREACHABLE_ZONES)


class Complaint(NamedTuple):
    words: str
    is_fatal: bool
    zones: tuple[str, ...]


def complaints(chart: Chart, players: int = 2) -> list[Complaint]:
    """The worst come first."""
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
    found = []
    for problem in sorted(problems(chart, players), key=lambda p: p.kind not in _FATAL):
        names = [name_of[key] for key in problem.zones]
        if problem.kind == ProblemKind.REPEATED_NAMES:
            del names[1:]
        zones = shortlisted(names, MOST_NAMED)
        facts = {"zones": zones, "players": players, "count": len(problem.zones)}
        words = sentences[problem.kind] % facts
        found.append(Complaint(words, problem.kind in _FATAL, problem.zones))
    return found[:MOST_NAMED]


def require_playable(chart: Chart) -> None:
    if fatal := [complaint.words for complaint in complaints(chart) if complaint.is_fatal]:
        message = _("This map cannot be played yet. %(problem)s Mend it in the map editor.")
        raise Refused(message % {"problem": fatal[0]})
