"""What a large model may do, and why, in sentences."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from battles.web.melee.forms import rule_name
from rulesets.urban_war.melee import REACH_BONUS, Bar, Enemy, Melee, SweepEnd
from rulesets.urban_war.special_rules import LARGE_RULES, Rule
from supplyline.phrases import listed

Names = Mapping[str, str]  # by the enemy's key


@dataclass(frozen=True)
class Advice:
    rule: str
    is_allowed: bool
    sentences: list[str]


def name_of(enemy: Enemy, listed_name: str | None) -> str:
    values = {"name": listed_name, "number": enemy.key, "size": enemy.size}
    if listed_name:
        return _("%(name)s (enemy %(number)s, Size %(size)d)") % values
    return _("enemy %(number)s (Size %(size)d)") % values


def advise(melee: Melee, names: Names) -> list[Advice]:
    """One piece for each rule that the model has."""
    return [
        Advice(
            rule=rule_name(rule),
            is_allowed=bar is None,
            sentences=[_why_not(bar, melee, names)] if bar else _what(rule, melee, names),
        )
        for rule in LARGE_RULES
        if (bar := melee.bar_to(rule)) is not Bar.LACKS_RULE
    ]


def ending(end: SweepEnd) -> str:
    return {
        SweepEnd.SURVIVED: _("The sweep ends, because its target survived."),
        SweepEnd.NOT_SMALLER: _("The sweep ends, because its last target was not smaller."),
        SweepEnd.NONE_LEFT: _("The sweep ends, because no target is left."),
    }[end]


def _named(enemies: Iterable[Enemy], names: Names) -> dict[str, str]:
    return {"enemies": listed(names[enemy.key] for enemy in enemies)}


def _why_not(bar: Bar, melee: Melee, names: Names) -> str:
    if bar is Bar.NOT_ALL_SMALLER:
        return ngettext(
            "Every enemy in base contact must be smaller, and %(enemies)s is not.",
            "Every enemy in base contact must be smaller, and %(enemies)s are not.",
            len(melee.too_large),
        ) % _named(melee.too_large, names)
    return {
        Bar.NO_CONTACT: _("No enemy is in base contact."),
        Bar.WRONG_WEAPON: _(
            "A sweep needs a weapon that wounds by the model's own Strength, such as a blade, "
            "a polearm or something improvised. A gun will not do."
        ),
        Bar.ONE_ENEMY: _("A sweep needs two or more enemies in base contact."),
        Bar.NONE_SMALLER: _("A sweep must begin with a smaller enemy, and there is none."),
        Bar.METROPOLIS_ONLY: _("Shunt is a Metropolis rule, and is unused in Urban War."),
    }[bar]


def _what(rule: Rule, melee: Melee, names: Names) -> list[str]:
    if rule is Rule.SHUNT:
        return [_("Shunt applies in Metropolis. Supplyline lacks its text, so see your rulebook.")]
    if rule is Rule.SWEEP_ATTACK:
        return [
            _("It touches two or more enemies and has a suitable weapon, so it may sweep."),
            _("It must begin with a smaller enemy. Each kill lets it attack another."),
        ]
    if rule is Rule.BULK:
        return [
            _("Every enemy in base contact is smaller, so it may take a Move order out of melee."),
            _("It is first attacked as normal by %(enemies)s.") % _named(melee.in_contact, names),
            _("Nudge aside any that are in its way. It may go on to shoot or charge anyone."),
        ]
    sentences = [
        _(
            "Every enemy in base contact is smaller, so it has +%(bonus)d to strike first "
            "against %(enemies)s."
        )
        % {"bonus": REACH_BONUS, **_named(melee.struck_first, names)}
    ]
    if melee.reached:
        reach = _("It may also attack %(enemies)s, even after a kill or in a sweep.")
        sentences.append(reach % _named(melee.reached, names))
    if beyond := [enemy for enemy in melee.enemies if enemy not in melee.targets]:
        why = (
            _("It may not attack %(enemies)s: it reaches past an enemy only in the same unit.")
            if melee.is_metropolis
            else _("It may not attack %(enemies)s: only in Metropolis does it reach past an enemy.")
        )
        sentences.append(why % _named(beyond, names))
    return sentences
