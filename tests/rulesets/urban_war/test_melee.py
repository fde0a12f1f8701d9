from dataclasses import replace

import pytest

from rulesets.urban_war.melee import Bar, Blow, Enemy, Melee, SweepEnd
from rulesets.urban_war.special_rules import Rule


def giant(*sizes, behind=(), **options):
    enemies = (*(Enemy(str(size), size) for size in sizes), *behind)
    return Melee(6, frozenset(Rule), enemies, **options)


def keys(enemies):
    return [enemy.key for enemy in enemies]


def kills(*targets):
    return [Blow(target, kills=True) for target in targets]


def test_size_6_touches_sizes_2_5_and_3():
    melee = giant(2, 5, 3)
    assert keys(melee.sweep().targets) == ["2", "3"]
    assert keys(melee.sweep(kills("2")).targets) == ["5", "3"]
    assert melee.sweep(kills("2", "5")).end is SweepEnd.NOT_SMALLER
    for illegal in (kills("5"), kills("2", "5", "3"), kills("2", "2")):
        with pytest.raises(ValueError, match="cannot attack"):
            melee.sweep(illegal)
    assert melee.bar_to(Rule.BULK) is melee.bar_to(Rule.LONG_REACH) is Bar.NOT_ALL_SMALLER
    assert melee.struck_first == ()


def test_a_sweep_ends_at_a_survivor_or_with_the_last_enemy():
    assert giant(2, 4).sweep([Blow("2", kills=False)]).end is SweepEnd.SURVIVED
    assert giant(2, 4).sweep(kills("4", "2")).end is SweepEnd.NONE_LEFT


@pytest.mark.parametrize(
    ("melee", "rule", "bar"),
    [
        (giant(4), Rule.BULK, None),
        (giant(5), Rule.BULK, Bar.NOT_ALL_SMALLER),
        (giant(), Rule.BULK, Bar.NO_CONTACT),
        (replace(giant(4), rules=frozenset()), Rule.BULK, Bar.LACKS_RULE),
        (giant(2, 3, has_strength_weapon=False), Rule.SWEEP_ATTACK, Bar.WRONG_WEAPON),
        (giant(5, 6), Rule.SWEEP_ATTACK, Bar.NONE_SMALLER),
        (
            giant(2, behind=[Enemy("x", 2, "2", True)], is_metropolis=True),
            Rule.SWEEP_ATTACK,
            Bar.ONE_ENEMY,
        ),
        (giant(2), Rule.SHUNT, Bar.METROPOLIS_ONLY),
        (giant(2, is_metropolis=True), Rule.SHUNT, None),
    ],
)
def test_what_bars_a_rule(melee, rule, bar):
    assert melee.bar_to(rule) is bar


def test_long_reach_attacks_past_an_enemy_only_in_metropolis_and_in_its_unit():
    behind = [Enemy("mate", 3, "2", is_same_unit=True), Enemy("other", 7, "2")]
    urban, metropolis = giant(2, 3, behind=behind), giant(2, 3, behind=behind, is_metropolis=True)
    assert keys(urban.struck_first) == ["2", "3", "mate", "other"]
    assert keys(urban.sweep(kills("2")).targets) == ["3"]
    assert keys(metropolis.sweep(kills("2")).targets) == ["3", "mate"]
    assert giant(2, 5, behind=behind, is_metropolis=True).reached == ()
