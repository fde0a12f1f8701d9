"""What a BattleScribe or New Recruit roster selects, as checked values."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from decimal import Decimal, InvalidOperation
from functools import cached_property

from battles.forces import MAX_NAME
from battles.rosters.headings import fold
from battles.rosters.notices import RosterError, gettext_noop
from battles.rosters.unpacking import LONGEST_TEXT, Tree
from rulesets.lettering import legible

Costs = dict[str, Decimal]  # by cost type

MAX_COST_TYPES = 50
MAX_SELECTIONS = 20_000
MAX_DETAILS = 100  # profiles, rules and the like read of each, since all its models share them

_BODY_TYPES = frozenset({"model", "unit", "operative", "fighter", "vehicle", "figurine"})
_LIVES = frozenset({"w", "wounds", "wound", "health", "hp", "hullpoints", "pv"})
_MOVES = frozenset({"m", "ma", "mv", "mov", "move", "movement", "sp", "spd", "speed"})


@dataclass(frozen=True)
class BuilderProfile:
    name: str
    kind: str  # folded, as are the keys of its values
    values: dict[str, str]

    @cached_property
    def is_weapon(self) -> bool:
        armed = "weapon" in self.kind or not {"range", "rng"}.isdisjoint(self.values)
        return armed and not self.is_body

    @cached_property
    def is_body(self) -> bool:
        """Whether it describes someone, rather than a weapon, an ability or a damage table."""
        if any(word in self.kind for word in ("weapon", "track", "damage", "table")):
            return False
        return (
            self.kind in _BODY_TYPES
            or (len(self.values) >= 3 and not _LIVES.isdisjoint(self.values))
            or (len(self.values) >= 5 and not _MOVES.isdisjoint(self.values))
        )


@dataclass(frozen=True, eq=False)
class Selection:
    name: str
    custom_name: str = ""
    kind: str = "upgrade"  # or "model" or "unit", as the game's data has it
    number: int = 1
    own_costs: tuple[tuple[str, Decimal], ...] = ()  # for all `number`, without the children's
    profiles: tuple[BuilderProfile, ...] = ()
    rules: tuple[str, ...] = ()
    categories: tuple[str, ...] = ()
    children: tuple["Selection", ...] = ()

    @cached_property
    def bodies(self) -> list[BuilderProfile]:
        return [profile for profile in self.profiles if profile.is_body]

    def walk(self) -> Iterator["Selection"]:
        yield self
        for child in self.children:
            yield from child.walk()


def add_up(selections: Iterable[Selection]) -> Costs:
    totals: Costs = {}
    for selection in selections:
        for kind, value in selection.own_costs:
            totals[kind] = totals.get(kind, Decimal(0)) + value
    return totals


def costs_of(node: Tree, group: str = "costs") -> Costs:
    costs: Costs = {}
    for cost in _group(node, group):
        kind = name_of(cost) or "pts"
        costs[kind] = costs.get(kind, Decimal(0)) + _number(cost, "value", 0, owner=node)
    return costs


def name_of(node: Tree, key: str = "name") -> str:
    # Twice, since dropping an invisible character can bring a letter and its accent together.
    name = legible(_text(node, key))
    return name if len(name) <= MAX_NAME else f"{name[: MAX_NAME - 1]}…"


def selections_of(roster: Tree) -> list[Selection]:
    """The top-level selections of every force."""
    reader = _Reader(counted=set(costs_of(roster)))
    return [selection for force in _group(roster, "forces") for selection in reader.force(force)]


class _Reader:
    def __init__(self, counted: set[str]) -> None:
        self.counted = counted  # the cost types in the roster's own total
        self.count = 0
        self.totals: Costs = {}

    def force(self, node: Tree) -> list[Selection]:
        found = self._selections(node)
        for category in _group(node, "categories"):  # version 2.00 keeps them here
            found += self._selections(category)
        for inner in _group(node, "forces"):
            found += self.force(inner)
        # A force may have a price of its own, but also a subtotal, or a tally that is no cost.
        if costs := {k: value for k, value in costs_of(node).items() if k in self.counted}:
            inside = add_up([part for selection in found for part in selection.walk()])
            own = {kind: value for kind, value in costs.items() if value != inside.get(kind)}
            found.append(Selection(name_of(node) or "?", own_costs=self._in_cents(own)))
        return found

    def _selections(self, parent: Tree) -> list[Selection]:
        return [self._selection(node) for node in _group(parent, "selections")]

    def _selection(self, node: Tree) -> Selection:
        self.count += 1
        if self.count > MAX_SELECTIONS:
            message = gettext_noop(
                "The roster has over %(most)s selections, and a list holds 500 models at most."
            )
            raise RosterError(message, most=MAX_SELECTIONS)
        number = _number(node, "number", 1, owner=node)
        if number < 0 or number % 1:
            raise _not_a_number(node, "number", owner=node)
        return Selection(
            name=name_of(node) or name_of(node, "customName") or "?",
            custom_name=name_of(node, "customName"),
            kind=fold(_text(node, "type")),
            number=int(number),
            own_costs=self._in_cents(costs_of(node)),
            profiles=tuple(map(_profile, _details(node, "profiles"))),
            rules=tuple(map(name_of, _details(node, "rules"))),
            categories=tuple(fold(_text(c, "name")) for c in _details(node, "categories")),
            children=tuple(self._selections(node)),
        )

    def _in_cents(self, costs: Costs) -> tuple[tuple[str, Decimal], ...]:
        """Rounds the running total rather than each cost, so that three thirds still make one."""
        rounded = []
        for kind, value in costs.items():
            before = self.totals.get(kind, Decimal(0))
            self.totals[kind] = before + value
            rounded.append((kind, round(before + value, 2) - round(before, 2)))
        if len(self.totals) > MAX_COST_TYPES:
            message = gettext_noop("The roster has more than %(most)s types of cost.")
            raise RosterError(message, most=MAX_COST_TYPES)
        return tuple(rounded)


def _profile(node: Tree) -> BuilderProfile:
    values = {
        fold(_text(value, "name")): _text(value, "$text") or _text(value, "value")
        for value in _details(node, "characteristics")
    }
    kind = _text(node, "typeName") or _text(node, "profileTypeName")
    return BuilderProfile(name_of(node), fold(kind), values)


def _group(node: Tree, key: str) -> list[Tree]:
    group = node.get(key) or []
    if not isinstance(group, list) or not all(isinstance(item, dict) for item in group):
        message = gettext_noop(
            "The roster is damaged: its “%(part)s” are not a list of entries. Save it again."
        )
        raise RosterError(message, part=key)
    return group


def _details(node: Tree, key: str) -> list[Tree]:
    return _group(node, key)[:MAX_DETAILS]


def _text(node: Tree, key: str) -> str:
    value = node.get(key)
    return "" if value is None else str(value)[:LONGEST_TEXT].strip()


def _number(node: Tree, key: str, default: int, *, owner: Tree) -> Decimal:
    try:
        number = Decimal(_text(node, key) or default)
    except InvalidOperation as error:
        raise _not_a_number(node, key, owner=owner) from error
    if not number.is_finite() or number.copy_abs() > 10**15:
        raise _not_a_number(node, key, owner=owner)
    return round(number, 8)


def _not_a_number(node: Tree, key: str, *, owner: Tree) -> RosterError:
    message = gettext_noop(
        "“%(name)s” has “%(value)s” for a cost or a count, which is not a number that we can use."
    )
    return RosterError(message, name=name_of(owner), value=_text(node, key))
