"""Laying the table: the teams, the plan and the deal."""

from collections.abc import Sequence

from django.db import transaction
from django.utils.translation import gettext as _

from battles.core.engagement import Engagement
from battles.core.roles import Actor
from battles.core.table_teams import team_of
from battles.models import Side, Table
from battles.results.locking import lock_battle
from rulesets.dice import SeededDice, child_seed
from rulesets.lettering import legible
from rulesets.urban_war.game import Scenario, TableGame
from rulesets.urban_war.layout import ALLOWED_TEAMS, lay_out
from rulesets.urban_war.muster import deal
from rulesets.urban_war.turns import end_turn
from supplyline.refusal import Refused

MAX_MARKER_NAME = 40


@transaction.atomic
def open_table(
    *,
    battle_id: int,
    scenario: Scenario,
    by: Actor,
    scatter: bool = False,
    marker_names: Sequence[str] = (),
) -> Table:
    """Locks every list. A table with another scenario is replaced only while it is untouched."""
    sitting = lock_battle(battle_id, by)
    sitting.require_miniatures()
    if not sitting.role.is_host:
        raise Refused(_("Only the host may open the table."))
    if laid := Table.objects.filter(battle_id=battle_id).first():
        if laid.scenario == scenario:
            return laid
        if laid.log:
            raise Refused(_("A game with another scenario has already begun at this table."))
    sitting.require_unreported()
    if laid:
        laid.delete()
    table = lay_table(sitting.engagement, scenario, scatter=scatter, marker_names=marker_names)
    sitting.log("table_opened")
    sitting.save()
    return table


def lay_table(
    engagement: Engagement,
    scenario: Scenario,
    *,
    scatter: bool = False,
    marker_names: Sequence[str] = (),
) -> Table:
    """For a battle that is saved, and that the caller has locked or has just made."""
    battle, sides = engagement.battle, engagement.fighting
    if len(sides) < min(ALLOWED_TEAMS):
        raise Refused(_("A game needs at least two sides."))
    game = TableGame(scenario=scenario, teams=tuple(team_of(side, scenario) for side in sides))
    table = Table(battle=battle, scenario=scenario)
    if game.is_sprawl:
        if len(sides) not in ALLOWED_TEAMS:
            raise Refused(_("Sprawl Splash has room for nine teams at most."))
        # Seeds of their own, so that where the markers lie says nothing of the cards.
        layout = lay_out(len(sides), SeededDice(child_seed(battle.seed, "layout")), scatter=scatter)
        deck = SeededDice(child_seed(battle.seed, "missions"))
        table.cards = deal([side.key for side in sides], deck)
        table.layout = layout.model_dump(mode="json")
        table.marker_names = tidy_names(marker_names, len(sides))
        game = game.but(markers=tuple((x, y) for x, y in layout.markers))
    elif all(team.is_ready for team in game.teams):
        game = end_turn(game, 0)
    table.state = game.model_dump(mode="json")
    table.save()
    for side in engagement.sides:
        side.is_locked = True
    Side.objects.filter(battle=battle).update(is_locked=True)
    return table


def tidy_names(names: Sequence[str], markers: int) -> list[str]:
    """One for each marker, empty where it has none."""
    tidy = [legible(name) for name in names[:markers]]
    if any(len(name) > MAX_MARKER_NAME for name in tidy):
        raise Refused(
            _("Keep a marker's name to %(limit)d characters.") % {"limit": MAX_MARKER_NAME}
        )
    return tidy + [""] * (markers - len(tidy))
