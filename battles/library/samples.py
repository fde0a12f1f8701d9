"""The sample force of each faction, to look at and to copy."""

from django.utils.text import slugify
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from battles.forces import Model, Roster
from battles.rosters.house import house_force
from rulesets.island.state import FACTIONS
from rulesets.urban_war.special_rules import name_in, read_tag

POINTS = 300


def sample_force(faction: str, limit: int, *, garrison: bool = False) -> Roster:
    """In the active language. From then on it is a list like any other."""
    models = house_force(faction, limit, garrison=garrison).models
    return Roster(
        name=(_("%(faction)s (house values)") % {"faction": faction.strip()}).strip(),
        models=tuple(
            model.model_copy(
                update={"name": _(model.name), "rules": tuple(map(_rule, model.rules))}
            )
            for model in models
        ),
    )


def plain_force(limit: int, *, garrison: bool = False) -> Roster:
    """For any game: names and points alone."""
    models = house_force("", limit or POINTS // 2, garrison=garrison).models
    return Roster(
        models=tuple(Model(name=_(m.name), points=m.points, commander=m.commander) for m in models)
    )


def _rule(text: str) -> str:
    tag = read_tag(text)
    if tag is None:
        return text
    name = name_in(get_language() or "en", tag.rule)
    return name if tag.value is None else f"{name} {tag.value}"


def sample_forces() -> dict[str, Roster]:
    """By the key in their address. The label is in the name, so that copies and prints carry it."""
    titles = {slugify(faction): faction for faction in FACTIONS} | {"generic": _("Any faction")}
    return {key: sample_force(title, POINTS) for key, title in titles.items()}
