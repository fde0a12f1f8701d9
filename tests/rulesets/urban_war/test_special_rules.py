import pytest
from django.conf import settings
from django.utils import translation

from rulesets.urban_war.special_rules import NAMES, Rule, high_morale, name_in, read_tag, rules_in

LANGUAGES = [code for code, _name in settings.LANGUAGES]
SENTENCES = (
    "Say who a large model touches, and see what Bulk, Long Reach and Sweep Attack let it do.",
    "Shunt is a Metropolis rule, and is unused in Urban War.",
    "The commander's High Morale",
)


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_names_that_pages_use_are_read_in_a_list(language):
    with translation.override(language):
        prose = " ".join(map(translation.gettext, SENTENCES))
    for rule in Rule:
        assert name_in(language, rule) in prose
        for name in NAMES[rule][language]:
            assert read_tag(name) == (rule, None)
            assert read_tag(f"{name.upper()} (+2)") == (rule, 2)


@pytest.mark.parametrize(
    "tag",
    ["高い士気2", "高士気（２）", "moral eleve 2", "high-morale: 2", "High Morale, level 2 (6in)"],
)
def test_high_morale_has_a_value(tag):
    assert high_morale(["Masse", "High Morale", tag]) == 2


@pytest.mark.parametrize(
    "tag", ["", "2", "Bulky", "Masse d'armes", "Shunt 2 missile", "High Morale banner", "高士気123"]
)
def test_other_words_are_no_rule(tag):
    assert read_tag(tag) is None


def test_tags_are_read_however_they_are_typed():
    tags = ["BULK", "long-reach", " Sweep  attack", "Shunter"]
    assert rules_in(tags) == {Rule.BULK, Rule.LONG_REACH, Rule.SWEEP_ATTACK}
