"""A battle's rolls, checked. Labels are spelt out here, so that old rolls outlive their rules."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import accumulate
from typing import Any

from django.utils.translation import gettext as _

from battles.core.audit import Audit, Check
from battles.hexes.rolls import audits_of_matches
from battles.models import Battle, LogEntry, Side, Table
from rulesets.dice import SeededDice, child_seed, shuffled
from rulesets.urban_war.layout import lay_out


class RollNames(dict[str, str]):
    def __missing__(self, key: str) -> str:
        return key


def audits_of(battle: Battle, sides: Sequence[Side]) -> list[Audit]:
    """They hold the seed, so they are for a settled battle only."""
    names = RollNames({side.key: side.name for side in sides})
    audits = [_auto_resolve(battle.seed, battle.log.all(), sides, names)]
    table = Table.objects.filter(battle=battle).first()
    if table and table.layout:
        imports = battle.log.filter(kind="imported")
        old = {label for entry in imports for label in entry.data.get("old_rolls", ())}
        for label, check in (("layout", _layout), ("missions", _cards)):
            audit = check(battle.seed, table, names)
            if label in old:
                audit.note, audit.checks = "", [Check(audit.title, "imported")]
            audits.append(audit)
        audits.append(_tests(battle.seed, table, names, old))
    return audits + audits_of_matches(battle)


def _auto_resolve(
    seed: str, log: Iterable[LogEntry], sides: Sequence[Side], names: RollNames
) -> Audit:
    audit = Audit(_("Auto-resolving"), seed)
    forces = {side.key: side.detachment or {"models": []} for side in sides}
    for entry in log:
        data = entry.data
        with audit.reading():
            if entry.kind == "auto_roll":
                die = audit.roll(data["faces"], "auto-resolve")
                audit.compare(_("The die for the battle"), die, data["die"])
                keys, weights = zip(*data["weights"], strict=True)
                winner = keys[sum(last < die for last in accumulate(weights))]
                audit.compare(_("Whose face that is"), names[winner], names[data["winner"]])
            elif entry.kind == "auto_losses":
                side = data["side"]
                models = RollNames({m["key"]: m["name"] for m in forces[side]["models"]})
                for key, die in data["dice"]:
                    what = _("%(side)s: %(model)s") % {"side": names[side], "model": models[key]}
                    audit.die(what, f"falls / {side} / {key}", die)
    return audit


def _layout(seed: str, table: Table, names: RollNames) -> Audit:
    note = _(
        "Places are in inches. They are worked out from the rolls by today's rules, so a table "
        "that was laid under other rules will differ."
    )
    audit = Audit(_("Deployment"), child_seed(seed, "layout"), note)
    with audit.reading():
        teams, laid = _teams(table), table.layout or {}
        ring = lay_out(len(teams), SeededDice(audit.seed)).model_dump(mode="json")["markers"]
        # Whether the host chose to scatter the markers shows only in where they lie.
        again = lay_out(len(teams), audit, scatter=ring != laid["markers"]).model_dump(mode="json")
        orders = (", ".join(names[teams[n]] for n in plan["order"]) for plan in (again, laid))
        audit.compare(_("Order of deployment"), *orders, labels="deployment order")
        for place, team in enumerate(again["order"], 1):
            what = _("%(side)s: commander") % {"side": names[teams[team]]}
            spots = (_inches(plan["commanders"][team]) for plan in (again, laid))
            audit.compare(what, *spots, labels=f"bearing {place},")
        for n, pair in enumerate(zip(again["markers"], laid["markers"], strict=True), 1):
            what = _("Marker %(number)d") % {"number": n}
            audit.compare(what, *map(_inches, pair), labels=("first marker", f"marker {n} "))
        alike = sum(a == b for a, b in zip(again["buildings"], laid["buildings"], strict=True))
        audit.compare(_("Suggested buildings that agree"), alike, len(laid["buildings"]))
    return audit


def _cards(seed: str, table: Table, names: RollNames) -> Audit:
    audit = Audit(_("Mission cards"), child_seed(seed, "missions"))
    with audit.reading():
        teams = _teams(table)
        cards = shuffled(range(1, len(teams) + 1), audit, "missions")
        for n, (key, card) in enumerate(zip(teams, cards, strict=True), 1):
            audit.compare(names[key], card, table.cards[key], labels=f"missions / {n}")
    return audit


def _tests(seed: str, table: Table, names: RollNames, old: set[str]) -> Audit:
    audit = Audit(_("Reserves and withdrawal tests"), child_seed(seed, "table dice"))
    with audit.reading():
        for team in table.state["teams"]:
            for made in team["rolls"]:
                with audit.reading():
                    _test(audit, team["key"], made, names, old)
    return audit


def _test(audit: Audit, key: str, made: Mapping[str, Any], names: RollNames, old: set[str]) -> None:
    what = {
        "reserve": _("%(side)s: reserves, turn %(turn)d"),
        "withdrawal": _("%(side)s: withdrawal test, turn %(turn)d"),
    }[made["kind"]] % {"side": names[key], "turn": made["turn"]}
    if made["is_typed"]:
        result = made["die"] or (_("Stays") if made["passed"] else _("Withdraws"))
        audit.checks.append(Check(what, "real", str(result)))
    elif (label := f"{made['kind']} / {key} / {made['turn']}") in old:
        audit.checks.append(Check(what, "imported", str(made["die"])))
    else:
        audit.die(what, label, made["die"])


def _teams(table: Table) -> list[str]:
    return [team["key"] for team in table.state["teams"]]


def _inches(point: Sequence[float]) -> str:
    return " × ".join(f"{inches:g}" for inches in point)
