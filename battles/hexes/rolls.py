"""A match's rolls, made again from the labels that its events record."""

from django.utils.translation import gettext as _

from battles.core.audit import Audit, Check
from battles.models import Battle, Match, Move


def audits_of_matches(battle: Battle) -> list[Audit]:
    return [_audit(match) for match in battle.matches.select_related("side_a", "side_b")]


def _audit(match: Match) -> Audit:
    names = {"one": match.side_a.name, "other": match.side_b.name}
    audit = Audit(_("On the board: %(one)s against %(other)s") % names, match.seed)
    for move in match.history.defer("state"):
        what = _("Move %(number)d") % {"number": move.number}
        for _kind, data in move.events:
            if not data.get("labels"):
                continue
            with audit.reading():
                recorded = ", ".join(map(str, data["dice"]))
                if move.action == Move.IMPORTED:
                    audit.checks.append(Check(what, "imported", recorded))
                    continue
                labels, sides = data["labels"], data["sides"]
                each = [sides] * len(labels) if isinstance(sides, int) else sides
                faces = [audit.roll(*die) for die in zip(each, labels, strict=True)]
                audit.compare(what, ", ".join(map(str, faces)), recorded)
    return audit
