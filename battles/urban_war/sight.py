"""What one viewer may see of a table. The only card that leaves here unscored is their own."""

from collections.abc import Sequence
from dataclasses import dataclass

from battles.core.organisers import Setting
from battles.core.reports import is_amendment
from battles.core.roles import Role
from battles.core.table_seating import game_of, has_stopped, outcome_at
from battles.core.wording import BattleLine, circumstance_words, result_words, seat_lines
from battles.models import Battle, Side, Table
from battles.urban_war.ending import seal_of
from battles.urban_war.plan import TablePlan, Unit, plan_of
from battles.urban_war.team_sight import TeamSeen, see_team
from battles.urban_war.wording import line_of, marker_name, winners_words, writers
from rulesets.urban_war import scoring, turns
from rulesets.urban_war.game import TURNS, TableGame
from rulesets.urban_war.layout import USUAL_TEAMS, TableLayout
from supplyline.phrases import listed


@dataclass(frozen=True)
class SeenCard:
    number: int
    name: str  # its marker's, if that has one


@dataclass(frozen=True)
class MarkerSeen:
    name: str
    near: list[tuple[TeamSeen, int]]
    holder: TeamSeen | None


@dataclass(frozen=True)
class ScoreSeen:
    team: TeamSeen
    card: int
    held: list[tuple[str, int]]  # a marker, and what it is worth
    points: int
    has_won: bool


@dataclass(frozen=True)
class TableSeen:
    id: int
    version: int
    place: str
    is_urban_war: bool
    reports_as: str  # the viewer's side, if the result needs more than the table knows
    game: TableGame
    is_live: bool
    is_host: bool
    in_campaign: bool
    is_settled: bool
    is_disputed: bool
    is_amended: bool  # its circumstances have changed since the result was reported
    is_unusual: bool  # in its number of teams
    can_go_back: bool
    teams: list[TeamSeen]
    card: SeenCard | None
    plan: TablePlan | None
    marker_names: list[str]
    markers: list[MarkerSeen]
    scores: list[ScoreSeen]
    winners: str
    verdict: str  # the battle's once that is settled, and until then the table's
    seal: str  # set if this viewer may send the table's result
    unconfirmed: str
    circumstances: list[str]
    tickable: list[str]  # the teams whose casualties' circumstances this viewer may set
    log: list[BattleLine]  # the latest first

    @property
    def own_first(self) -> list[TeamSeen]:
        return sorted(self.teams, key=lambda team: (not team.is_own, not team.is_run))

    @property
    def alerts(self) -> list[BattleLine]:
        """While the cards are secret."""
        is_secret = self.game.is_sprawl and self.game.phase != "scored"
        return [line for line in reversed(self.log) if line.is_alert and is_secret]

    @property
    def awaited(self) -> str:
        return listed(team.name for team in self.teams if team.duty)

    @property
    def may_name_winner(self) -> bool:
        if self.game.is_sprawl:
            return self.is_host and self.in_campaign and len(self.game.winners) > 1
        return self.is_host and self.game.phase in ("count", "scored")

    @property
    def turns(self) -> range:
        return range(1, TURNS + 1)


def version_of(battle: Battle, table_version: int, setting: Setting) -> int:
    """It rises with every change that the table's pages show."""
    return battle.version + table_version + setting.is_closed


def card_face(table: Table, number: int) -> SeenCard:
    return SeenCard(number, table.marker_names[number - 1])


def own_card(table: Table, role: Role) -> SeenCard | None:
    return card_face(table, table.cards[role.own]) if role.own in table.cards else None


def see_table(
    battle: Battle,
    table: Table,
    sides: Sequence[Side],
    setting: Setting,
    role: Role,
    unit: Unit = "in",
) -> TableSeen:
    game, by_key = game_of(table, sides), {side.key: side for side in sides}
    names = {side.key: side.name for side in sides}
    is_live = not (setting.is_closed or has_stopped(battle, game))
    teams = {t.key: see_team(game, t, by_key[t.key], role, is_live=is_live) for t in game.teams}
    # A seat that moves to another phone takes its card along, so everyone must see that too.
    told = zip(table.log, writers(table.log, [*sides, *setting.seats]), strict=True)
    lines = [*(line_of(entry, by, game, names) for entry, by in told), *seat_lines(battle, sides)]
    outcome = outcome_at(game, battle, sides)
    result = battle.outcome if battle.is_settled else outcome
    own = by_key.get(role.own or "")
    has_a_say = (own.is_fighting and not own.has_confirmed) if own else role.is_referee
    may_send = has_a_say and not (battle.is_settled or setting.is_closed)
    may_tick = (
        battle.circumstances and role.is_host and not (battle.is_settled or setting.is_closed)
    )
    is_reported = battle.state == Battle.State.REPORTED
    colours = [(team.name, team.colour) for team in teams.values()]
    layout = TableLayout.model_validate(table.layout) if table.layout else None
    return TableSeen(
        id=battle.pk,
        version=version_of(battle, table.version, setting),
        place=battle.name_with(sides),
        is_urban_war=setting.is_urban_war,
        reports_as=own.key if own and may_send and (battle.tallies or battle.margins) else "",
        game=game,
        is_live=is_live,
        is_host=is_live and role.is_host,
        in_campaign=bool(battle.organiser),
        is_settled=battle.is_settled,
        is_disputed=battle.state == Battle.State.DISPUTED,
        is_amended=is_reported and is_amendment(outcome, battle.outcome),
        is_unusual=game.is_sprawl and len(teams) not in USUAL_TEAMS,
        can_go_back=turns.can_go_back(game),
        teams=list(teams.values()),
        card=own_card(table, role),
        plan=plan_of(layout, colours, table.marker_names, unit) if layout else None,
        marker_names=table.marker_names,
        markers=_markers(game, teams, table.marker_names),
        scores=_scores(game, teams, table.marker_names),
        winners=winners_words([names[key] for key in game.winners]),
        verdict=result_words(result, battle, sides) if result else "",
        seal=seal_of(outcome) if outcome and may_send else "",
        unconfirmed=listed(
            s.name for s in sides if is_reported and s.must_confirm and not s.has_confirmed
        ),
        circumstances=[circumstance_words(each) for each in battle.named_circumstances],
        tickable=[
            key
            for key, team in teams.items()
            if may_tick and team.lasting_losses and not by_key[key].has_confirmed
        ],
        log=sorted(lines, key=lambda line: line.at)[::-1],
    )


def _markers(game: TableGame, teams: dict[str, TeamSeen], names: Sequence[str]) -> list[MarkerSeen]:
    markers = []
    for number in range(1, len(game.markers) + 1):
        near = scoring.near(game, number)
        present = [(teams[key], count) for key, count in near.items() if count]
        holder = teams.get(scoring.holder(near) or "")
        markers.append(MarkerSeen(marker_name(number, names), present, holder))
    return markers


def _scores(game: TableGame, teams: dict[str, TeamSeen], names: Sequence[str]) -> list[ScoreSeen]:
    return [
        ScoreSeen(
            teams[score.team],
            score.card,
            [(marker_name(n, names), scoring.worth(n, score.card)) for n in score.held],
            score.points,
            score.team in game.winners,
        )
        for score in sorted(game.scores, key=lambda score: -score.points)
    ]
