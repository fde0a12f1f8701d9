"""When a round closes, and how a player comes by a game."""

from collections.abc import Iterator
from itertools import islice

from django.utils import timezone
from django.utils.dates import WEEKDAYS
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from campaign.models import Campaign, Turn
from campaign.reports.game_words import named
from campaign.reports.how_to_play.chapter import Chapter, RuleTable
from campaign.reports.option_words import pace_options
from campaign.state.schedule import nights_to_come
from rulesets.systems.system import System
from supplyline.phrases import listed

Pace = Campaign.Pace
NIGHTS_SHOWN = 12


def dates(campaign: Campaign, system: System, turn: Turn | None) -> Chapter:
    sentences = [*_length(system), *_pace(campaign, system)]
    if system.has_free_games:
        sentences.append(
            _("If you cannot come, say that you are away for that round, and nobody will wait.")
        )
    tables = []
    if campaign.pace == Pace.CALENDAR and campaign.status != Campaign.Status.OVER:
        first, nights = nights_to_come(campaign, turn, timezone.now())
        left = (system.last_round or first + NIGHTS_SHOWN) - first + 1
        rows = [
            (_("Round %(number)s") % {"number": number}, date_format(night))
            for number, night in enumerate(islice(nights, max(0, min(left, NIGHTS_SHOWN))), first)
        ]
        tables = [RuleTable(_("The next club nights"), rows)] if rows else []
    return Chapter(_("Rounds"), "clock", sentences, tables)


def _length(system: System) -> Iterator[str]:
    if count := system.last_round:
        yield ngettext(
            "The campaign lasts %(count)d round.", "The campaign lasts %(count)d rounds.", count
        ) % {"count": count}
    elif system.orders or system.standings.target:
        yield _("The campaign goes on, round by round, until someone wins.")
    else:
        yield _("The campaign goes on, round by round, until the arbiter ends it.")
    if system.orders:
        yield _("On the map, a round is also called a turn.")


def _pace(campaign: Campaign, system: System) -> Iterator[str]:
    at = {"time": f"{campaign.time_of_day:%H:%M}", "zone": campaign.time_zone}
    reads = pace_options(system, campaign.pace)
    match campaign.pace:
        case Pace.CALENDAR:
            yield (
                _("Each round is one club night, and closes the next day at %(time)s (%(zone)s).")
                % at
            )
            if "draw_days" in reads:
                yield _due_before(campaign.draw_days, system)
        case Pace.WORD:
            yield _("A round closes when the arbiter says.")
        case Pace.NONE:
            yield _("A round closes when all its games are played.")
        case Pace.DURATION:
            yield ngettext(
                "You have %(count)d hour to give your order.",
                "You have %(count)d hours to give your order.",
                campaign.order_hours,
            ) % {"count": campaign.order_hours}
        case Pace.WEEKLY:
            day = WEEKDAYS[campaign.weekday]
            yield _("Orders are due each %(day)s at %(time)s (%(zone)s).") % {**at, "day": day}
        case Pace.MONTHLY:
            due = _("Orders are due on day %(day)d of each month, at %(time)s (%(zone)s).")
            yield due % {**at, "day": campaign.month_day}
    if "battle_days" in reads and (days := campaign.battle_days):
        yield ngettext(
            "You have %(count)d day to play your game.",
            "You have %(count)d days to play your game.",
            days,
        ) % {"count": days}


def _due_before(days: int, system: System) -> str:
    if system.orders:
        return ngettext(
            "Orders are due %(count)d day before the night.",
            "Orders are due %(count)d days before the night.",
            days,
        ) % {"count": days}
    return ngettext(
        "Challenges must be answered %(count)d day before the night.",
        "Challenges must be answered %(count)d days before the night.",
        days,
    ) % {"count": days}


def getting_a_game(rules: System) -> Iterator[str]:
    """`rules` are one phase's."""
    games = rules.games
    if "challenge" in rules.sources:
        yield _(
            "Challenge the player of your choice, who accepts or declines. "
            "In a round you may have one challenge out, and accept one."
        )
        if games.within:
            yield ngettext(
                "You may challenge only someone up to %(count)d place above you.",
                "You may challenge only someone up to %(count)d places above you.",
                games.within,
            ) % {"count": games.within}
        if games.decline == "forfeit":
            yield _(
                "If you are challenged and accept nobody, you forfeit to your first challenger."
            )
    if "draw" in rules.sources:
        yield from _draw(rules)
    if "log" in rules.sources:
        yield _("Play whom you like, and log the game afterwards.")
    if games.scenarios and set(rules.sources) & {"draw", "challenge"}:
        scenarios = listed(map(named, games.scenarios))
        yield _("Each game is dealt one of these scenarios: %(names)s.") % {"names": scenarios}


def _draw(rules: System) -> Iterator[str]:
    if {"orders", "challenge"} & set(rules.sources):
        yield _("Everyone who still has no game is then drawn an opponent, and told who it is.")
    else:
        yield _("Each round you are drawn an opponent, and told who it is.")
    yield {
        "swiss": _("You meet someone on a like score, and if possible someone new."),
        "round_robin": _("You meet every other player in turn."),
        "random": _("The draw is random, but avoids those whom you have met."),
    }[rules.games.draw]
    if rules.games.odd == "three_way":
        yield _("If the number is odd, three players share one game.")
    else:
        yield _("If the number is odd, one player has a bye: a round with no game.")


def playing(rules: System) -> Iterator[str]:
    """`rules` are one phase's."""
    yield _("After the game, one of you reports the result and the other confirms or disputes it.")
    if tallies := rules.results.tallies:
        yield _("Report these for each side, too: %(names)s.") % {
            "names": listed(map(named, tallies))
        }
    if margins := rules.results.margins:
        yield _("A win is one of these: %(names)s.") % {"names": listed(map(named, margins))}
    if count := rules.games.scoring:
        yield ngettext(
            "%(count)d game of yours counts in a round, the first to be reported. "
            "Any other is a friendly.",
            "%(count)d games of yours count in a round, the first to be reported. "
            "Any other is a friendly.",
            count,
        ) % {"count": count}
    unplayed = rules.rounds.unplayed
    if rules.orders and unplayed in ("void", "carry"):
        yield _("A battle for a zone that is not played in time is settled by dice.")
        if rules.sources == ("orders",):
            return
    yield {
        "void": _("A game that is not played in time is void, and earns nothing."),
        "draw": _("A game that is not played in time is a draw."),
        "dice": _("A game that is not played in time is settled by dice."),
        "carry": _("A game that is not played in time has one round more, and then is void."),
        "wait": _("A game that is not played in time holds up the round until the arbiter rules."),
    }[unplayed]


def force(system: System) -> tuple[list[str], list[RuleTable]]:
    last = system.last_round or NIGHTS_SHOWN
    limits = [system.limit(number) for number in range(1, min(last, 2 * NIGHTS_SHOWN) + 1)]
    sentences, tables = [], []
    if not system.orders and not system.units:
        sentences.append(_("An army list is optional. You may enter one, or give a link to it."))
    if len(set(limits)) > 1:
        rows = [
            (_("Round %(number)s") % {"number": n}, str(limit or _("No limit")))
            for n, limit in enumerate(limits, 1)
        ]
        tables.append(RuleTable(_("The most points that your force may have"), rows))
    elif limits[0]:
        sentences.insert(0, _("Your force may have up to %(count)d points.") % {"count": limits[0]})
    return sentences, tables
