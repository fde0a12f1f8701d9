"""Unit records, and the tables that are rolled on."""

from collections.abc import Iterator

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from campaign.reports.game_words import heading, named
from campaign.reports.how_to_play.chapter import Chapter, RuleTable, amount, amounts, gain_rows
from rulesets.systems.system import RowRules, TableRules, UnitRules
from supplyline.phrases import listed


def records(units: UnitRules) -> Chapter:
    sentences = [_("Each unit in your list has a record, which lasts from game to game.")]
    if units.columns:
        columns = listed(map(named, units.columns))
        sentences.append(_("It has room for: %(names)s.") % {"names": columns})
    if units.edit == "always":
        sentences.append(_("You may change your list between games."))
    causes = {
        "played": _("Taking part"),
        "survived": _("Surviving the game"),
        "casualty": _("Falling as a casualty"),
        "win": _("A win"),
        "draw": _("A drawn game"),
        "loss": _("A loss"),
    }
    gains = gain_rows(((name, each.gains) for name, each in units.counters.items()), causes)
    tables = [RuleTable(_("What a unit earns"), gains)] if gains else []
    for name, counter in units.counters.items():
        if ranks := [(str(rank.at), heading(rank.name)) for rank in counter.ranks]:
            tables.append(RuleTable(_("Ranks, by %(counter)s") % {"counter": named(name)}, ranks))
    return Chapter(_("Your units"), "shield", sentences, tables)


def table(name: str, rules: TableRules) -> Chapter:
    when = {
        "casualty": _("After a game, each casualty rolls %(dice)s on this table."),
        "cut_off": _("Each casualty that is cut off rolls %(dice)s on this table."),
        "rank": _("A unit that reaches a rank rolls %(dice)s on this table."),
        "demand": _("Roll %(dice)s on this table whenever your club’s rules call for it."),
    }
    sentences = [when[rules.when] % {"dice": amount(rules.dice)}]
    if rules.real_dice:
        sentences.append(_("You may roll real dice, and enter the result."))
    rows = [
        (row.roll.replace("-", "–"), " · ".join([named(row.name), *effects(row)]))
        for row in rules.rows
    ]
    return Chapter(heading(name), "die", sentences, [RuleTable("", rows)])


def effects(row: RowRules) -> Iterator[str]:
    if row.text:
        yield named(row.text)
    if row.dead:
        yield _("the unit dies")
    if row.miss:
        yield ngettext("misses %(count)d game", "misses %(count)d games", row.miss) % {
            "count": row.miss
        }
    if row.mark:
        yield _("lasting: %(mark)s") % {"mark": named(row.mark)}
    if row.cure:
        yield _("its latest lasting effect ends")
    if row.gains:
        yield amounts(row.gains)
