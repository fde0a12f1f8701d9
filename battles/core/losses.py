"""What each side has lost so far, at the table or on the board."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from battles.core.board_units import units_of
from battles.core.organisers import setting_of
from battles.core.table_seating import game_of, table_of
from battles.core.table_teams import GARRISON, lasting_losses
from battles.forces import Force
from battles.models import Battle, Match, Side
from rulesets.hexes.actions import SIDES
from rulesets.urban_war.game import TableGame, Team


class Toll(NamedTuple):
    detachment: Mapping[str, tuple[int, ...]] = {}  # each casualty, with its circumstances
    garrison: Collection[str] = ()
    unlisted: float = 0  # the share that has fallen of what it fields without a list
    is_out: bool = False  # it can no longer win


def tolls_of(battle: Battle, sides: Sequence[Side]) -> dict[str, Toll]:
    """One for every side, by its key."""
    tolls = {side.key: Toll() for side in sides}
    if battle.game:
        if battle.pk and (duel := battle.matches.last()):
            tolls |= {s.key: _on_the_board(battle, s, lost_after(duel, s)) for s in sides}
    elif table := table_of(battle):
        game = game_of(table, sides)
        tolls |= {team.key: _at_the_table(game, team) for team in game.teams}
    return tolls


def lost_after(duel: Match, side: Side) -> list[str]:
    """The keys of the models that it has lost in this duel, so far, and in those before."""
    lost = set(side.lost)
    for key, side_id in zip(SIDES, (duel.side_a_id, duel.side_b_id), strict=True):
        if side_id == side.pk:
            lost |= {
                unit.removeprefix(key) for unit in duel.rules.losses(duel.position).get(key, ())
            }
    return sorted(lost)


def _at_the_table(game: TableGame, team: Team) -> Toll:
    down = [figure.key for figure in team.figures if figure.is_down]
    counted = [figure.is_down for figure in team.figures if not figure.name]
    is_beaten = game.phase == "scored" and game.winners and team.key not in game.winners
    return Toll(
        detachment=lasting_losses(team),
        garrison=[key.removeprefix(GARRISON) for key in down if key.startswith(GARRISON)],
        unlisted=sum(counted) / len(counted) if counted else 0,
        is_out=bool(is_beaten or team.has_withdrawn or (down and not team.standing)),
    )


def _on_the_board(battle: Battle, side: Side, lost: Collection[str]) -> Toll:
    detachment, garrison = _keys(side.detachment_force), _keys(side.garrison_force)
    listed, share = {*detachment, *garrison}, 0.0
    if not listed.issuperset(lost) and (pack := setting_of(battle).pack):
        made = [unit for unit in units_of(battle, pack, side) if unit.key not in listed]
        points = sum(unit.points for unit in made)
        share = float(sum(unit.points for unit in made if unit.key in lost) / (points or 1))
    return Toll(
        detachment={key: () for key in detachment if key in lost},
        garrison=[key for key in garrison if key in lost],
        unlisted=share,
    )


def _keys(force: Force | None) -> list[str]:
    return [model.key for model in force.living] if force else []
