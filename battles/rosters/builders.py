"""From a BattleScribe or New Recruit roster to a list of ours."""

import re
from collections.abc import Collection, Iterator
from decimal import Decimal

from battles.forces import MAX_MODELS, STATS, Model
from battles.rosters import cells
from battles.rosters.headings import column_of, fold
from battles.rosters.imported import Imported, ImportedLine, too_costly, too_many
from battles.rosters.miniatures import Miniatures, find_miniatures
from battles.rosters.notices import Notice, RosterError, gettext_noop
from battles.rosters.rows import MAX_RATING, ListReading
from battles.rosters.selections import Costs, add_up, costs_of, name_of, selections_of
from battles.rosters.shares import CENT
from battles.rosters.unpacking import Tree
from rulesets.lettering import legible
from rulesets.urban_war.special_rules import name_in, read_tag

# Too short or too vague for a sheet's heading, but clear on a model's profile.
_RATINGS = {"m": "move", "s": "strength", "health": "wounds", "hp": "wounds"}
_LEADERS = ("warlord", "general", "commander", "leader")  # the surest sign first


def read_builder(tree: Tree, *, cost: str | None = None, name: str = "") -> ListReading:
    selections = selections_of(tree)
    found = find_miniatures(selections)
    groups = [group for within in found for group in within]
    if sum(group.count for group in groups) > MAX_MODELS:
        raise too_many()
    leader = _leader(groups)
    lines: list[ImportedLine] = []
    for top, within in zip(selections, found, strict=True):
        lines += [_line(_model(g, leads=g is leader), g.costs, count=g.count) for g in within]
        if not within and any((costs := add_up(top.walk())).values()):
            extra = Model(name=top.custom_name or top.name, points=Decimal(0))
            lines.append(_line(extra, costs, extra=True))
        if len(lines) > 2 * MAX_MODELS:
            raise too_many()

    totals = add_up([part for top in selections for part in top.walk()])
    stated = costs_of(tree)
    chosen = _points_type(totals, tree) if cost is None else named_cost(cost, totals | stated)
    imported = Imported(name=name or name_of(tree), lines=tuple(lines), cost=chosen)
    return ListReading(
        imported.roster(), imported.costs, tuple(_differences(stated, totals)), imported
    )


def named_cost(wanted: str, kinds: Collection[str]) -> str:
    alike = [kind for kind in kinds if kind.casefold() == legible(wanted).casefold()]
    if not alike:
        message = gettext_noop("The list has no cost called “%(value)s”. It has: %(types)s.")
        raise RosterError(message, value=wanted, types=", ".join(kinds) or "–")
    return wanted if wanted in alike else alike[0]


def _points_type(totals: Costs, tree: Tree) -> str:
    """The type that is called points, or else one with a limit, or else the largest."""
    limits = costs_of(tree, "costLimits")
    return max(
        (kind for kind, total in totals.items() if total),
        key=lambda kind: (column_of(kind) == "points", limits.get(kind, 0) > 0, totals[kind]),
        default="",
    )


def _differences(stated: Costs, totals: Costs) -> Iterator[Notice]:
    message = gettext_noop(
        "The file's own total is %(stated)s %(type)s, but what it lists comes to %(cost)s."
    )
    for kind, value in stated.items():
        total = totals.get(kind, Decimal(0))
        if abs(value - total) >= CENT:
            yield Notice(message, stated=cells.plain(value), type=kind, cost=cells.plain(total))


def _line(model: Model, costs: Costs, *, count: int = 1, extra: bool = False) -> ImportedLine:
    if any(abs(value) > 9 * cells.MAX_POINTS for value in costs.values()):
        raise too_costly(model.name)
    paid = {kind: Decimal(cells.plain(value)) for kind, value in costs.items() if value}
    return ImportedLine(model=model, count=count, extra=extra, costs=paid)


def _model(group: Miniatures, *, leads: bool) -> Model:
    values = body.values if (body := group.body) else {}
    ratings = {
        _RATINGS.get(name) or column_of(name): value
        for name, text in values.items()
        if (value := cells.whole(text.replace("”", '"'))) is not None and value <= MAX_RATING
    }
    calibre = ratings.get("calibre")
    holders = (*group.parts, *group.units)
    tags = [tag for part in holders for tag in (*part.rules, *(p.name for p in part.profiles))]
    tags += [part.name for part in group.parts[1:]]
    for name, text in values.items():
        if column_of(name) == "rules":
            tags += map(legible, re.split("[,;\n、，；]", text))
    rules: dict[str, str] = {}
    for known in filter(None, map(read_tag, tags)):
        rule = name_in("en", known.rule)
        rules[rule] = rules.get(rule) or ("" if known.value is None else str(known.value))
    return Model(
        name=group.custom_name or group.name,
        type=group.name if group.custom_name else "",
        points=Decimal(0),
        calibre=calibre if calibre in range(4) else None,
        profile={stat: ratings[stat] for stat in STATS if stat in ratings},
        rules=tuple(f"{rule} {value}".strip() for rule, value in rules.items()),
        commander=leads,
    )


def _leader(groups: list[Miniatures]) -> Miniatures | None:
    marks = [
        {fold(part.name) for part in group.parts}.union(
            *(part.categories for part in (*group.parts, *group.units))
        )
        for group in groups
    ]
    marked = (g for word in _LEADERS for g, own in zip(groups, marks, strict=True) if word in own)
    return next(marked, None)
