"""A table as its battle leaves it: who is still there, who runs each team, and its result."""

from collections.abc import Sequence

from battles.core.roles import Role
from battles.core.table_teams import lasting_losses
from battles.core.teammates import for_teams
from battles.models import Battle, Side, Table
from battles.outcome import Outcome
from rulesets.urban_war.game import TableGame, Team


def table_of(battle: Battle) -> Table | None:
    return getattr(battle, "table", None)


def is_scored(battle: Battle) -> bool:
    table = table_of(battle)
    return table is not None and table.state["phase"] == "scored"


def is_unfought(battle: Battle) -> bool:
    """Its sides still need a date."""
    return battle.state == Battle.State.OPEN and not is_scored(battle)


def game_of(table: Table, sides: Sequence[Side]) -> TableGame:
    """A side that has conceded the battle has left its table."""
    game = TableGame.model_validate(table.state)
    gone = {side.key for side in sides if not side.is_fighting}
    teams = (team.but(has_left=True) if team.key in gone else team for team in game.teams)
    return game.but(teams=tuple(teams))


def is_host_run(side: Side) -> bool:
    """Nobody else could be shown its card."""
    return side.is_bot or side.has_no_account


def runs(role: Role, side: Side, team: Team) -> bool:
    is_theirs = side.key == role.own or (role.is_host and (is_host_run(side) or team.is_absent))
    return is_theirs and side.is_fighting


def has_stopped(battle: Battle, game: TableGame) -> bool:
    """With no campaign nothing hangs on the result, so the table may still correct its own."""
    if battle.is_settled:
        return battle.settled_by != Battle.SettledBy.TABLE
    return game.phase == "scored" and battle.state != Battle.State.OPEN


def outcome_at(game: TableGame, battle: Battle, sides: Sequence[Side]) -> Outcome | None:
    """The result, once there is one. Joint winners share it as the claimant's allies."""
    fighting = {side.key for side in sides if side.is_fighting}
    winners = [key for key in game.winners if key in fighting]
    claimant = game.claimant
    if claimant is None and not battle.organiser:
        claimant = winners[0] if 0 < len(winners) < len(fighting) else ""
    if game.phase != "scored" or claimant is None:
        return None
    if claimant and claimant not in fighting:  # it has left the campaign since
        return None
    losses = {team.key: lasting_losses(team) for team in game.teams if team.key in fighting}
    outcome = Outcome(
        winner=claimant or None,
        allies=tuple(key for key in winners if key != claimant and claimant and len(sides) > 2),
        casualties={key: fallen for key, fallen in losses.items() if fallen},
    )
    return for_teams(outcome, sides)


def scored_outcome(battle: Battle, sides: Sequence[Side]) -> Outcome | None:
    table = table_of(battle)
    return outcome_at(game_of(table, sides), battle, sides) if table else None
