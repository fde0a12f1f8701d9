"""Lays the book's unit records over the lists, and over the copies that battles hold."""

from collections.abc import Collection, Mapping

from django.db.models import F

from battles.core.engagement import Engagement, lists_are_shown
from battles.forces import Fielded, Force, Model, UnitRecord
from battles.models import Battle
from battles.rosters import cells
from campaign.models import Campaign
from campaign.state.book import book_of
from rulesets.results import Listed
from rulesets.systems.amounts import MOST
from rulesets.systems.book import Book
from rulesets.systems.careers import Career, careers_of, rank_at
from rulesets.systems.system import System, UnitRules, folded


def with_records(system: System, book: Book, player: str, force: Force) -> Force:
    """Whatever records it had are replaced."""
    if system.units is None:
        return force
    careers = careers_of(book.happenings, player)
    models = tuple(
        _with_record(system.units, careers.get((player, model.key)) or Career(), model)
        for model in (*force.models, *force.resting)
    )
    return Force(models=models, extras=force.extras)


def for_battle(system: System, book: Book, player: str, force: Force) -> Force:
    """Those who must miss a game are set apart, so that nothing in the battle can field them."""
    if system.units is None:
        return force
    whole = with_records(system, book, player, force)
    resting = tuple(model for model in whole.living if model.record and model.record.misses)
    models = tuple(model for model in whole.models if model not in resting)
    return Force(models=models, extras=force.extras, resting=resting)


def listed_in(force: Force) -> dict[str, Listed]:
    return {
        model.key: Listed(model.name, model.record.starts if model.record else {}, is_resting)
        for models, is_resting in ((force.living, False), (force.resting, True))
        for model in models
    }


def bring_battles_up_to_date(
    campaign: Campaign, book: Book | None = None, players: Collection[str] = ()
) -> None:
    """For games that have yet to begin. One that is under way, or was played, keeps its units.

    Unless told, it reads the book, and looks at every player.
    """
    if campaign.system.units is None:
        return
    book = book or book_of(campaign)
    players = players or list(campaign.players.values_list("key", flat=True))
    unbegun = (
        Battle.objects.filter(
            contest__turn__campaign=campaign,
            contest__turn__is_live=True,
            state=Battle.State.OPEN,
            sides__key__in=players,
        )
        .exclude(table__isnull=False)
        .exclude(matches__isnull=False)
        .exclude(log__kind="reopened")
    )
    for engagement in Engagement.lock_all(Battle.objects.filter(pk__in=unbegun.values("pk"))):
        for side in engagement.sides:
            if side.key not in players or (force := side.detachment_force) is None:
                continue
            if (now := for_battle(campaign.system, book, side.key, force)) != force:
                side.detachment = now.model_dump(mode="json")
                side.save(update_fields=["detachment"])
                if lists_are_shown(engagement.battle, engagement.sides):
                    Battle.objects.filter(pk=side.battle_id).update(version=F("version") + 1)


def record_of(rules: UnitRules, career: Career, starts: Mapping[str, int]) -> UnitRecord:
    """`starts` are from its list, and count only until its first game."""
    starts = starts if career.starts is None else career.starts
    counters = []
    for name, counter in rules.counters.items():
        total = starts.get(name, 0) + career.gains[name]
        rank = rank_at(counter, total)
        counters.append((name, total, rank.name if rank else ""))
    return UnitRecord(
        is_dead=career.is_dead,
        marks=career.marks,
        misses=career.misses,
        counters=tuple(counters),
        starts=dict(starts),
    )


def with_first_totals(rules: UnitRules, model: Model, career: Career | None) -> Model:
    """A newer sheet's XP includes games that could yet be taken back, so the first one's stays."""
    if career is None or career.starts is None:
        return model
    first = {folded(name): str(career.starts.get(name, "")) for name in rules.counters}
    columns = tuple((heading, first.get(folded(heading), cell)) for heading, cell in model.columns)
    return model.model_copy(update={"columns": columns})


def _with_record(rules: UnitRules, career: Career, model: Fielded) -> Fielded:
    columns = {folded(heading): cells.whole(cell) for heading, cell in model.columns}
    starts = {name: n for name in rules.counters if (n := columns.get(folded(name))) and n <= MOST}
    state = "fit" if model.record and model.record.is_dead else model.state
    record = record_of(rules, career, starts)
    return model.model_copy(update={"record": record, "state": "dead" if career.is_dead else state})
