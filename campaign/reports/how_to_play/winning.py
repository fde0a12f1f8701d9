"""What results earn, and who wins."""

from collections.abc import Iterator

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from campaign.reports.game_words import heading, named
from campaign.reports.how_to_play.chapter import Chapter, RuleTable, amount, gain_rows
from rulesets.systems.system import System, folded


def earnings(system: System) -> Chapter:
    causes = {
        "win": _("A win"),
        "draw": _("A drawn game"),
        "loss": _("A loss"),
        "bye": _("A bye"),
        "round": _("Each round"),
    }
    rows = gain_rows(((name, each.gains) for name, each in system.counters.items()), causes)
    tables = [RuleTable("", rows)] if rows else []
    return Chapter(_("What you earn"), "star", list(_counters(system)), tables)


def _counters(system: System) -> Iterator[str]:
    for name, counter in system.counters.items():
        words = {"counter": heading(name), "start": amount(counter.start)}
        if counter.start:
            yield _("%(counter)s: you start with %(start)s.") % words
        if counter.min is not None:
            yield _("%(counter)s: never fewer than %(min)d.") % {**words, "min": counter.min}
        if counter.max is not None:
            yield _("%(counter)s: never more than %(max)d.") % {**words, "max": counter.max}
        if counter.spend:
            yield _("%(counter)s: you may spend some, with a note of what for.") % words


def victory(system: System) -> Chapter:
    awards = [
        (heading(award.name), _("Most %(measure)s") % {"measure": named(award.most)})
        for award in system.standings.awards
    ]
    tables = [RuleTable(_("Awards"), awards)] if awards else []
    return Chapter(_("How to win"), "crown", list(_ranking(system)), tables)


def _ranking(system: System) -> Iterator[str]:
    if system.standings.ladder:
        yield _("The standings are a ladder, whose first order is drawn by lot.")
        yield _("Beat someone above you and you take their rung. Those between move down one.")
        yield _("Each absence in a row after the first costs you a rung.")
        yield _("Whoever is on top at the end wins.")
        return
    if system.orders:
        options = system.options(1)
        yield _("Each zone that you hold is worth 1 point, and the centre %(count)d.") % {
            "count": options.centre_points
        }
        if options.hq_penalty:
            lost = _("While an enemy holds your HQ, your score is lower by %(count)d.")
            yield lost % {"count": options.hq_penalty}
        reach = _("You win when your score reaches %(count)d, or as the last player left.")
        yield reach % {"count": options.points_to_win}
        if options.turn_limit:
            yield _("Otherwise, whoever leads after the last round wins.")
        return
    first, *others = map(named, system.ranked_by)
    yield _("The standings go by %(measure)s.") % {"measure": first}
    if "places" in map(folded, system.ranked_by):
        yield _("Places count for what they are worth, and not by their number.")
    if others:
        in_turn = pgettext("between tie-breaks", ", then by ").join(others)
        yield _("Ties are broken by %(measures)s.") % {"measures": in_turn}
    if target := system.standings.target:
        ends = _("The campaign ends with the round in which someone reaches %(count)d.")
        yield ends % {"count": target}
    yield _("Whoever leads at the end wins. Those who are level share the victory.")
