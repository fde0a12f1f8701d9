"""The chart by round: of the first thing that ranks the players, or of a ladder's rungs."""

from collections.abc import Mapping
from typing import Any

from django.utils.translation import gettext as _

from campaign.drawing.graph import NAMED, Graph, Series
from campaign.reports.game_words import heading, round_name
from campaign.reports.past import states_by_round
from campaign.reports.results import Results
from campaign.reports.scoreline import scorelines
from campaign.reports.standings import target_of
from rulesets.systems.standings import measure, ranks
from rulesets.systems.state import State
from rulesets.systems.system import System


def chart_by_round(results: Results) -> dict[str, Any] | None:
    """What `campaign/standings/_chart.html` needs, once there is a round to draw."""
    system = results.system
    is_ladder = system.standings.ladder
    mine = results.mine if is_ladder or not results.mine else results.seats[results.mine].holder
    if system.orders:
        sides = scorelines(results.campaign, results.viewer)
        title, across, start = _("Points by turn"), _("Turn"), _("Landing")
    else:
        sides = _series(results)
        what = _("Rungs") if is_ladder else heading(system.ranked_by[0])
        title, across = _("%(measure)s by round") % {"measure": what}, _("Round")
        start = _("At the start")
    if not sides or len(sides[0].points) < 2:
        return None
    graph = Graph(sides, None if is_ladder else target_of(system), are_ranks=is_ladder)
    return {
        "title": title,
        "sides": sides,
        "rounds": [start, *(round_name(system, n) for n in range(1, len(sides[0].points)))],
        "has_long_numbers": max(graph.high, -graph.low * 10) > 99,
        "graph": graph.draw(mine, title, across),
        "sparks": [(side, graph.spark(side)) for side in sides] if len(sides) > NAMED else [],
    }


def _series(results: Results) -> list[Series]:
    """In the order of the standings."""
    rounds = [_values(results.system, state) for state in states_by_round(results)]
    if rounds[1:] and rounds[-1] == rounds[-2] and results.state.stage != "done":
        rounds.pop()  # the round in play has changed nothing yet
    table = results.table()
    return [
        Series(row.key, row.name, row.colour, [values.get(row.key) for values in rounds])
        for row in (table.rows if table.is_ladder else table.teams or table.rows)
        if any(row.key in values for values in rounds)
    ]


def _values(system: System, state: State) -> Mapping[str, int]:
    if system.standings.ladder:
        return ranks(system, state)
    values = measure(state, system.ranked_by[0])
    return {key: values[key] for key in state.accounts(state.still_in())}
