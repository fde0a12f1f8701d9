"""From rows of text, whether of a sheet, typed lines or the editor, to a roster."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from decimal import Decimal
from itertools import islice
from typing import Literal

from battles.forces import MAX_MODELS, STATS, Extra, Model, Roster
from battles.rosters import cells
from battles.rosters.headings import column_of
from battles.rosters.imported import MAX_LEFT_OUT, POINTS, Imported, LeftOut, priced_line
from battles.rosters.notices import Notice, PointsUnclear, RosterError, gettext_noop
from battles.rosters.own_columns import columns_in
from battles.rosters.shares import CENT, split

PointsMean = Literal["each", "line"]
MAX_RATING = 99


@dataclass(frozen=True)
class ListRow:
    """A line of a list, as text by column (see `headings`)."""

    line: int
    text: dict[str, str]

    def __getitem__(self, column: str) -> str:
        return self.text.get(column, "").strip()


@dataclass(frozen=True)
class Total:
    """What a total row says that the lines above it come to."""

    line: int
    text: str
    of_all: bool = False  # it heads the list, and speaks for the lines below


Found = ListRow | Total | Notice | LeftOut


@dataclass(frozen=True)
class ListReading:
    roster: Roster
    costs: dict[str, Decimal]  # by cost type, with zero totals left out
    warnings: tuple[Notice, ...] = ()
    imported: Imported | None = None  # an army builder's list, open to correction
    left_out: tuple[LeftOut, ...] = ()
    stated: Decimal | None = None  # the total that a text gives for itself
    runs: tuple[int, ...] = ()  # how many of the models each line gave

    def for_correction(self) -> Imported:
        """A list that was read from text, line by line."""
        models = iter(self.roster.models)
        runs = [list(islice(models, count)) for count in self.runs]
        lines = [priced_line(r[0], len(r), sum((m.points for m in r), Decimal(0))) for r in runs]
        for extra in self.roster.extras:
            model = Model(name=extra.name, points=Decimal(0))
            lines.append(priced_line(model, 1, extra.points, extra=True))
        stated = self.stated
        is_sound = stated is not None and abs(stated) <= cells.MAX_POINTS
        return Imported(
            name=self.roster.name,
            lines=tuple(lines),
            cost=POINTS,
            left_out=self.left_out,
            stated=round(stated, 2) if stated and is_sound else None,
        )


@dataclass(frozen=True)
class _Entry:
    line: int
    quantity: int
    model: Model  # not priced yet
    extra: bool
    price: Decimal
    means: PointsMean | None

    def cost(self, unless_stated: PointsMean) -> Decimal:
        times = self.quantity if (self.means or unless_stated) == "each" else 1
        return (self.price * times).quantize(CENT)


@dataclass
class _Tally:
    entries: list[_Entry] = field(default_factory=list)
    totals: list[Total] = field(default_factory=list)
    warnings: list[Notice] = field(default_factory=list)

    def cost(self, means: PointsMean, above: int | None = None) -> Decimal:
        entries = (entry for entry in self.entries if above is None or entry.line < above)
        return sum((entry.cost(means) for entry in entries), Decimal(0))

    def cost_by(self, total: Total, means: PointsMean) -> Decimal:
        return self.cost(means, above=None if total.of_all else total.line)

    def agrees(self, means: PointsMean) -> bool:
        """Whether the last total row is right, or all of them together, one for each section."""
        stated = [cells.amounts(total.text) for total in self.totals]
        if not stated:
            return False
        cost = self.cost_by(self.totals[-1], means)
        return cost in stated[-1] or cost == sum(amounts[0] for amounts in stated)


def assemble(
    rows: Iterable[Found],
    *,
    points: PointsMean | None = None,
    name: str = "",
    may_be_empty: bool = False,
) -> ListReading:
    """Checks each row as it comes, so that a list past the limit is refused at once."""
    tally = _Tally()
    left_out = []
    counts = {False: 0, True: 0}  # models, and extras
    for row in rows:
        if isinstance(row, Notice):
            tally.warnings.append(row)
        elif isinstance(row, LeftOut):
            left_out.append(row)
        elif isinstance(row, Total):
            if (tally.entries or row.of_all) and cells.amounts(row.text):
                tally.totals.append(row)
        else:
            name = name or cells.label(row["list"], row.line)
            if not any(text for column, text in row.text.items() if column != "list"):
                continue
            if entry := _entry(row, tally.warnings):
                counts[entry.extra] += entry.quantity
                if counts[entry.extra] > MAX_MODELS:
                    raise _too_many(entry)
                tally.entries.append(entry)
    if not (counts[False] or may_be_empty):
        raise no_models()
    means = points or _settle(tally)
    _check_total(tally, means)
    roster = _roster(tally, means, name)
    costs = {"points": roster.points} if roster.points else {}
    left_out.sort(key=lambda line: line.points is None)
    return ListReading(
        roster,
        costs,
        tuple(tally.warnings),
        left_out=tuple(left_out[:MAX_LEFT_OUT]),
        stated=_stated(tally, means),
        runs=tuple(entry.quantity for entry in tally.entries if not entry.extra),
    )


def _stated(tally: _Tally, means: PointsMean) -> Decimal | None:
    if not tally.totals:
        return None
    total = tally.totals[-1]
    return tally.cost_by(total, means) if tally.agrees(means) else cells.amounts(total.text)[0]


def total_differs(stated: Decimal, cost: Decimal, line: int | None = None) -> Notice:
    message = gettext_noop("The list gives its total as %(stated)s, but we count %(cost)s.")
    return Notice(message, line, stated=cells.plain(stated), cost=cells.plain(cost))


def no_models() -> RosterError:
    return RosterError(
        gettext_noop("The list has no models. Give each a name and points, like “Sergeant 34”.")
    )


def _too_many(entry: _Entry) -> RosterError:
    message = gettext_noop(
        "%(quantity)s × “%(name)s” takes the list past %(most)s models or extras, the most that "
        "it can hold. Lower the quantity or shorten the list."
    )
    return RosterError(
        message, entry.line, quantity=entry.quantity, name=entry.model.name, most=MAX_MODELS
    )


def _entry(row: ListRow, warnings: list[Notice]) -> _Entry | None:
    line = row.line
    name, model, kind = (cells.label(row[column], line) for column in ("name", "model", "type"))
    kind = kind or (model if name else "")
    name = name or model or kind
    if not name:
        message = gettext_noop("“%(value)s” has no name. Add one, or remove the line.")
        raise RosterError(message, line, value=" ".join(filter(None, row.text.values())))
    quantity = cells.quantity(row["quantity"], line)
    if quantity == 0:
        message = gettext_noop("“%(name)s” has a quantity of 0, so it was left out.")
        warnings.append(Notice(message, line, name=name))
        return None
    if "extra" in row.text:
        extra = cells.tick(row["extra"], line, heading="Extra")
    else:
        extra = column_of(kind) == "extra"
    price, means = _price(row, name, quantity, warnings)
    if price < 0 and not extra:
        message = gettext_noop(
            "“%(name)s” costs %(value)s points, and a model cannot cost less than 0. "
            "Correct it, or enter a discount as an extra."
        )
        raise RosterError(message, line, name=name, value=cells.plain(price))
    ratings = {s: cells.rating(row[s], line, heading=s.title(), most=MAX_RATING) for s in STATS}
    unpriced = Model(
        name=name,
        points=Decimal(0),
        type=kind,
        calibre=cells.rating(row["calibre"], line, heading="Calibre", most=3),
        profile={stat: value for stat, value in ratings.items() if value is not None},
        rules=cells.rules(row["rules"], line),
        commander=cells.tick(row["commander"], line, heading="Commander"),
        columns=columns_in(row.text, line),
    )
    return _Entry(line, quantity, unpriced, extra, price, means)


def _price(
    row: ListRow, name: str, quantity: int, warnings: list[Notice]
) -> tuple[Decimal, PointsMean | None]:
    # Beside a column that says what it is, a plain Points column is the other one.
    each = row["each"] or (row["points"] if "line" in row.text else "")
    whole = row["line"] or (row["points"] if "each" in row.text else "")
    if not (each or whole or row["points"]):
        message = gettext_noop(
            "“%(name)s” has no points. Add them (0 if free), or remove the line."
        )
        raise RosterError(message, row.line, name=name)
    price = cells.points(whole or each or row["points"], row.line)
    if each and whole and abs(cells.points(each, row.line) * quantity - price) > CENT * quantity:
        message = gettext_noop(
            "%(quantity)s × %(each)s is not %(whole)s. “%(name)s” was read as %(whole)s in all."
        )
        warnings.append(
            Notice(message, row.line, quantity=quantity, each=each, whole=whole, name=name)
        )
    return price, "line" if whole else "each" if each else None


def _settle(tally: _Tally) -> PointsMean:
    doubtful = [entry for entry in tally.entries if entry.cost("each") != entry.cost("line")]
    if not doubtful:
        return "each"
    for evidence in (tally, replace(tally, totals=tally.totals[:1])):
        if evidence.agrees("each") != evidence.agrees("line"):
            return "each" if evidence.agrees("each") else "line"
    message = gettext_noop(
        "%(value)s points for %(quantity)s × “%(name)s” may be one model's price or the line's "
        "total, so the list costs %(each)s or %(whole)s, and no total row agrees with just one. "
        "Name the column “Points each” or “Line total”, or end the list with its total."
    )
    first = doubtful[0]
    raise PointsUnclear(
        message,
        first.line,
        value=cells.plain(first.price),
        quantity=first.quantity,
        name=first.model.name,
        each=cells.plain(tally.cost("each")),
        whole=cells.plain(tally.cost("line")),
    )


def _check_total(tally: _Tally, means: PointsMean) -> None:
    if not tally.totals:
        return
    total = tally.totals[-1]
    if total.of_all:
        if not tally.agrees(means):
            stated = cells.amounts(total.text)[0]
            tally.warnings.append(total_differs(stated, tally.cost(means), total.line))
        return
    if not tally.agrees(means):
        message = gettext_noop("The total says %(stated)s, but the lines above come to %(cost)s.")
        cost = cells.plain(tally.cost(means, above=total.line))
        tally.warnings.append(Notice(message, total.line, stated=total.text, cost=cost))
    if late := next((entry for entry in tally.entries if entry.line > total.line), None):
        message = gettext_noop("“%(name)s” comes after the total, and was counted too.")
        tally.warnings.append(Notice(message, late.line, name=late.model.name))


def _roster(tally: _Tally, means: PointsMean, name: str) -> Roster:
    models: list[Model] = []
    extras: list[Extra] = []
    leader = next((e for e in tally.entries if e.model.commander and not e.extra), None)
    for entry in tally.entries:
        shares = split(entry.cost(means), entry.quantity)
        if entry.extra:
            extras += [Extra(name=entry.model.name, points=share) for share in shares]
            continue
        for place, share in enumerate(shares):
            leads = entry is leader and place == 0
            models.append(entry.model.model_copy(update={"points": share, "commander": leads}))
        if leader and entry.model.commander and (entry is not leader or entry.quantity > 1):
            message = gettext_noop("A list has one commander, so only the first “%(name)s” leads.")
            tally.warnings.append(Notice(message, entry.line, name=leader.model.name))
    return Roster(name=name, models=tuple(models), extras=tuple(extras))
