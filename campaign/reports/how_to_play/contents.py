"""Every chapter that a system calls for, in the order that a new player needs them."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from campaign.models import Campaign, Turn
from campaign.reports.game_words import heading
from campaign.reports.how_to_play import island, places, rounds, units, winning
from campaign.reports.how_to_play.chapter import Chapter
from campaign.reports.option_words import game_words
from rulesets.systems.system import System


def chapters(campaign: Campaign, system: System, turn: Turn | None) -> list[Chapter]:
    """`system` may be a draft. Where phases differ, it is told as it is in the present one."""
    found = _chapters(campaign, system, turn)
    return [chapter for chapter in found if chapter.sentences or chapter.tables]


def _chapters(campaign: Campaign, system: System, turn: Turn | None) -> Iterator[Chapter]:
    rules = system.in_round(turn.number if turn else 1)
    yield winning.victory(system)
    if system.teams:
        yield places.teams(system)
    if system.orders:
        yield island.orders(campaign, system, turn)
    yield Chapter(_("Getting a game"), "users", list(rounds.getting_a_game(rules)))
    sentences, limits = rounds.force(system)
    sentences = [*_game(campaign), *sentences, *rounds.playing(rules)]
    yield Chapter(_("Playing it"), "swords", sentences, limits)
    yield winning.earnings(system)
    if rules.places:
        yield places.holdings(rules, rules.places)
    if system.orders:
        yield island.supply(campaign, system)
    yield rounds.dates(campaign, system, turn)
    yield from _phases(system)
    if system.units:
        yield units.records(system.units)
    yield from (units.table(name, table) for name, table in system.tables.items())


def _game(campaign: Campaign) -> Iterator[str]:
    at_a_table = "Metropolis" if campaign.is_urban_war and campaign.is_metropolis else ""
    name = game_words(campaign.game) if campaign.game else at_a_table or campaign.table_game
    if name:
        yield _("The game is %(name)s.") % {"name": name}


def _phases(system: System) -> Iterator[Chapter]:
    """Each with what is not true of them all."""
    told = [
        [*rounds.getting_a_game(each), *rounds.playing(each), *places.taking(each)]
        for each in system.in_every_phase
    ]
    first = 1
    for phase, sentences in zip(system.phases, told, strict=False):
        last = first + phase.rounds - 1
        if first == last:
            when = _("This phase is round %(number)d.") % {"number": first}
        else:
            when = _("This phase is rounds %(first)d to %(last)d.") % {"first": first, "last": last}
        own = [each for each in sentences if not all(each in others for others in told)]
        yield Chapter(heading(phase.name), "next", [when, *own])
        first = last + 1
