"""One team as a page shows it. Nothing here is secret: it never meets the cards."""

from dataclasses import dataclass

from battles.core.roles import Role
from battles.core.table_seating import is_host_run, runs
from battles.core.table_teams import DETACHMENT, GARRISON, fielded
from battles.forces import Fielded
from battles.models import Side
from battles.urban_war.wording import figure_name, roll_sum, roll_verdict
from rulesets.urban_war import turns
from rulesets.urban_war.game import Figure, Roll, RollKind, TableGame, Team


@dataclass(frozen=True)
class ModelSeen:
    figure: Figure
    name: str
    listed: Fielded | None
    is_commander: bool
    is_garrison: bool
    is_waiting: bool  # in reserve
    has_lasting_loss: bool

    @property
    def left(self) -> int:
        return self.figure.wounds - self.figure.harm

    @property
    def pips(self) -> list[bool]:
        """For each wound, whether it is still there. Too many to take in are left to the words."""
        wounds = self.figure.wounds
        return [n < self.left for n in range(wounds)] if 1 < wounds <= 8 else []


@dataclass(frozen=True)
class RollSeen:
    roll: Roll
    verdict: str
    sum: str
    can_correct: bool


@dataclass(frozen=True)
class Prompt:
    """A roll that is due."""

    kind: RollKind
    leader: str
    command: int
    morale: int
    target: int

    @property
    def needs(self) -> int:
        return max(1, self.target - self.command - self.morale)


@dataclass(frozen=True)
class TeamSeen:
    team: Team
    key: str
    name: str
    colour: int
    is_own: bool
    is_run: bool  # by this viewer, now
    is_host_run: bool
    duty: turns.Duty | None
    prompt: Prompt | None
    models: list[ModelSeen]
    on_table: int
    waiting: int
    fallen: int
    tests_at: int  # casualties
    arrival: int | None
    orders_from: int | None
    rolls: list[RollSeen]

    @property
    def lasting_losses(self) -> list[ModelSeen]:
        return [model for model in self.models if model.has_lasting_loss]


def see_team(game: TableGame, team: Team, side: Side, role: Role, *, is_live: bool) -> TeamSeen:
    listed, arrival = fielded(side), team.arrival(game.turn)
    duty = turns.duty(game, team) if is_live else None
    is_run = is_live and runs(role, side, team)
    models = [
        ModelSeen(
            figure=figure,
            name=figure_name(team, figure),
            listed=listed[figure.key][1] if figure.key in listed else None,
            is_commander=figure.key == team.answers.commander,
            is_garrison=figure.key.startswith(GARRISON),
            is_waiting=not (figure.starts or arrival or figure.is_down),
            has_lasting_loss=figure.is_down and figure.key.startswith(DETACHMENT),
        )
        for figure in team.figures
    ]
    return TeamSeen(
        team=team,
        key=team.key,
        name=side.name,
        colour=side.colour,
        is_own=team.key == role.own,
        is_run=is_run,
        is_host_run=is_host_run(side),
        duty=duty,
        prompt=_prompt(team, duty, game.turn) if duty in ("withdrawal", "reserve") else None,
        models=sorted(models, key=lambda model: model.is_waiting),
        on_table=len(team.on_table(game.turn)),
        waiting=sum(model.is_waiting for model in models),
        fallen=len(team.figures) - len(team.standing),
        tests_at=len(team.figures) // 2 + 1,
        arrival=arrival,
        orders_from=turns.orders_from(team, game.turn),
        rolls=[
            RollSeen(
                roll,
                roll_verdict(roll, side.name),
                roll_sum(roll),
                is_run and turns.can_correct(game, team, roll),
            )
            for roll in team.rolls
        ],
    )


def _prompt(team: Team, duty: turns.Duty | None, turn: int) -> Prompt:
    kind: RollKind = "withdrawal" if duty == "withdrawal" else "reserve"
    figure, command, morale = turns.leader(team)
    return Prompt(kind, figure_name(team, figure), command, morale, turns.target(kind, turn))
