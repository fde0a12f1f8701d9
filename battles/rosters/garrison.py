"""Whether a garrison looks like basic troops. The rules do not define them, so this only warns."""

from battles.forces import Model, Roster
from rulesets.urban_war.special_rules import LARGE_RULES, rules_in

# House values.
VETERAN_CALIBRE = 2
LARGE_SIZE = 4
COSTLY = 40


def not_basic(roster: Roster) -> list[str]:
    """The names of the models that look like veterans, specialists or large models."""
    return list(dict.fromkeys(model.name for model in roster.models if _stands_out(model)))


def _stands_out(model: Model) -> bool:
    return (
        (model.calibre or 0) >= VETERAN_CALIBRE
        or model.points > COSTLY
        or model.profile.get("wounds", 1) > 1
        or model.profile.get("size", 0) >= LARGE_SIZE
        or not rules_in(model.rules).isdisjoint(LARGE_RULES)
    )
