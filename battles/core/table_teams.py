"""A side's forces as a team on the table, and its casualties as the battle records them."""

from battles.core.model_words import model_names
from battles.forces import Fielded
from battles.models import Side
from rulesets.urban_war.game import Figure, Scenario, Team
from rulesets.urban_war.muster import enlist
from rulesets.urban_war.special_rules import high_morale

# Both lists number their models from 1, so a figure's key says which it came from.
DETACHMENT, GARRISON = "d", "g"


def fielded(side: Side) -> dict[str, tuple[str, Fielded]]:
    """Each living model, with the name that tells it from its like, by its figure's key."""
    found = {}
    for prefix, force in ((DETACHMENT, side.detachment_force), (GARRISON, side.garrison_force)):
        names = model_names(force)
        for model in force.living if force else ():
            found[prefix + model.key] = (names[model.key], model)
    return found


def team_of(side: Side, scenario: Scenario) -> Team:
    models = fielded(side)
    figures = [
        Figure(
            key=key,
            name=name,
            wounds=max(1, model.profile.get("wounds", 1)),
            command=model.profile.get("command"),
            morale=high_morale(model.rules),
        )
        for key, (name, model) in models.items()
    ]
    forces = (side.detachment_force, side.garrison_force)
    return enlist(
        side.key,
        figures,
        scenario,
        commander=next((key for key, (_, model) in models.items() if model.commander), None),
        is_unlisted=not figures or any(force and not force.models for force in forces),
    )


def lasting_losses(team: Team) -> dict[str, tuple[int, ...]]:
    """A garrison's losses do not last, and a model that was only counted is on no list."""
    return {
        figure.key.removeprefix(DETACHMENT): figure.circumstances
        for figure in team.figures
        if figure.is_down and figure.key.startswith(DETACHMENT)
    }
