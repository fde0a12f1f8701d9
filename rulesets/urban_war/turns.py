"""The turns: casualties, withdrawal tests and reserves.

Each move names the value that it sets, or the turn that it is for, so a repeat changes nothing.
"""

from typing import Literal, NamedTuple

from rulesets.dice import Dice
from rulesets.urban_war.game import (
    ORDINARY_COMMAND,
    RESERVE_TARGETS,
    STAY_TARGET,
    TURNS,
    Entry,
    Figure,
    Foul,
    Roll,
    RollKind,
    TableGame,
    Team,
)

Duty = Literal["muster", "withdrawal", "reserve", "entry", "count"]


class TeamLeader(NamedTuple):
    figure: Figure
    command: int
    morale: int


def leader(team: Team) -> TeamLeader:
    """The commander or, if they are down, the best Command still standing, reserve included."""
    said = team.answers
    others = ORDINARY_COMMAND if said.others is None else said.others
    rest = []
    for figure in team.standing:
        if figure.key == said.commander:
            command = said.command if figure.command is None else figure.command
            morale = said.morale if figure.morale is None else figure.morale
            return TeamLeader(figure, command or 0, morale or 0)
        command = others if figure.command is None else figure.command
        rest.append(TeamLeader(figure, command, figure.morale or 0))
    return max(rest, key=lambda each: (each.command, each.morale))


def is_broken(team: Team, turn: int) -> bool:
    """More than half of all its models had fallen when this turn began."""
    fallen = sum(f.is_down and f.fell_in is not None and f.fell_in < turn for f in team.figures)
    return 2 * fallen > len(team.figures)


def duty(game: TableGame, team: Team) -> Duty | None:
    """The one thing that the table is waiting for from this team."""
    if team.has_withdrawn:
        return None
    if game.phase == "setup":
        return None if team.is_ready else "muster"
    if not game.is_sprawl or not team.standing:
        return None
    if game.phase != "play":
        return "count" if team.counts is None and team.on_table(game.turn) else None
    if is_broken(team, game.turn) and not team.roll("withdrawal", game.turn):
        return "withdrawal"
    if team.arrival(game.turn):
        return None if team.entry else "entry"
    is_due = team.reserve and game.turn in RESERVE_TARGETS and not team.roll("reserve", game.turn)
    return "reserve" if is_due else None


def require_nothing_due(game: TableGame) -> None:
    if awaited := [team.key for team in game.teams if duty(game, team)]:
        raise Foul("awaited", teams=awaited)


def target(kind: RollKind, turn: int) -> int:
    return STAY_TARGET if kind == "withdrawal" else RESERVE_TARGETS[turn]


def orders_from(team: Team, turn: int) -> int | None:
    """The turn in which the arrivals first take orders."""
    arrival = team.arrival(turn)
    return arrival + (team.entry == "edge") if arrival and team.entry else None


def end_turn(game: TableGame, turn: int) -> TableGame:
    """Turn 0 is the set-up."""
    if turn < game.turn or game.phase in ("count", "scored"):
        return game
    if turn > game.turn:
        raise Foul("moved_on")
    require_nothing_due(game)
    if game.is_sprawl and turn == TURNS:
        return game.but(phase="count")
    return game.but(phase="play", turn=turn + 1, teams=tuple(map(_undone_for_good, game.teams)))


def _undone_for_good(team: Team) -> Team:
    figures = (f if f.is_down else f.but(fell_in=None, circumstances=()) for f in team.figures)
    return team.but(figures=tuple(figures))


def score_now(game: TableGame) -> TableGame:
    game.require("play", "count", "scored")
    return game.but(phase="count") if game.phase == "play" else game


def resume(game: TableGame) -> TableGame:
    """Back from the counting. The models may move again, so the counts go."""
    game.require("play", "count")
    return game.but(phase="play", teams=tuple(team.but(counts=None) for team in game.teams))


def can_go_back(game: TableGame) -> bool:
    rolled = any(r.turn == game.turn and not r.is_typed for t in game.teams for r in t.rolls)
    return game.phase == "play" and not rolled


def go_back(game: TableGame, turn: int) -> TableGame:
    """Takes back the start of a turn, but never a roll that the app made."""
    if turn != game.turn or turn == 0:
        return game
    game.require("play")
    if not can_go_back(game):
        raise Foul("rolled")
    if turn == 1 and any(figure.harm for team in game.teams for figure in team.figures):
        raise Foul("blooded")
    teams = tuple(_rewound(team, turn - 1) for team in game.teams)
    return game.but(teams=teams, turn=turn - 1, phase="play" if turn > 1 else "setup")


def _rewound(team: Team, turn: int) -> Team:
    team = team.but(
        rolls=tuple(roll for roll in team.rolls if roll.turn <= turn),
        figures=tuple(f.but(fell_in=f.fell_in and min(f.fell_in, turn)) for f in team.figures),
    )
    return _as_it_arrived(team, turn)


def _as_it_arrived(team: Team, turn: int) -> Team:
    """After a change of rolls. Nothing can have happened to a reserve before it came."""
    arrival = team.arrival(turn)
    for figure in team.reserve:
        if arrival is None or (figure.fell_in or arrival) < arrival:
            team = team.with_figure(figure.but(harm=0, fell_in=None, circumstances=()))
    return team if arrival else team.but(entry=None)


def wound(game: TableGame, key: str, model: str, harm: int) -> TableGame:
    """Sets the wounds that a model has taken. With as many as it has, it is a casualty."""
    game.require("play", "count", "scored")
    team = game.team(key)
    figure = team.figure(model)
    if not 0 <= harm <= figure.wounds:
        raise Foul("bad_wounds", most=figure.wounds)
    if harm > figure.harm and not (figure.starts or team.arrival(game.turn)):
        raise Foul("in_reserve")
    if harm == figure.harm:
        return game
    fell_in = figure.fell_in or (game.turn if harm == figure.wounds else None)
    return game.with_team(team.with_figure(figure.but(harm=harm, fell_in=fell_in)))


def roll(game: TableGame, key: str, kind: RollKind, turn: int, dice: Dice) -> TableGame:
    """The app's own roll. Whatever was rolled or entered first stands."""
    if game.team(key).roll(kind, turn):
        return game
    die = dice.roll(10, f"{kind} / {key} / {turn}")
    made = _due_roll(game, key, kind, turn)
    return _record(game, key, _showing(made, die).but(is_typed=False))


def enter_die(game: TableGame, key: str, kind: RollKind, turn: int, die: int) -> TableGame:
    """A real die, or the correction of one."""
    if not 1 <= die <= 10:
        raise Foul("bad_die")
    return _enter(game, key, _showing(_typed_roll(game, key, kind, turn), die))


def enter_test(game: TableGame, key: str, turn: int, *, stays: bool) -> TableGame:
    """The result of the base game's own withdrawal test."""
    return _enter(game, key, _typed_roll(game, key, "withdrawal", turn).but(die=None, passed=stays))


def can_correct(game: TableGame, team: Team, made: Roll) -> bool:
    since = any(each.turn > made.turn and not each.is_typed for each in team.rolls)
    return made.is_typed and not since and game.phase == "play"


def _typed_roll(game: TableGame, key: str, kind: RollKind, turn: int) -> Roll:
    team = game.team(key)
    made = team.roll(kind, turn)
    if made and not made.is_typed:
        raise Foul("rolled")
    return made or _due_roll(game, key, kind, turn)


def _enter(game: TableGame, key: str, entered: Roll) -> TableGame:
    team = game.team(key)
    earlier = team.roll(entered.kind, entered.turn)
    if earlier == entered:
        return game
    game.require("play")
    if earlier and not can_correct(game, team, earlier):
        raise Foul("rolled")
    return _record(game, key, entered)


def _due_roll(game: TableGame, key: str, kind: RollKind, turn: int) -> Roll:
    team = game.team(key)
    if turn != game.turn or duty(game, team) != kind:
        raise Foul("not_due")
    _, command, morale = leader(team)
    return Roll(
        kind=kind,
        turn=turn,
        die=None,
        command=command,
        morale=morale,
        target=target(kind, turn),
        passed=False,
        is_typed=True,
    )


def _showing(made: Roll, die: int) -> Roll:
    return made.but(die=die, passed=die + made.command + made.morale >= made.target)


def _record(game: TableGame, key: str, made: Roll) -> TableGame:
    team = game.team(key)
    kept = [each for each in team.rolls if (each.kind, each.turn) != (made.kind, made.turn)]
    if made.kind == "reserve" and made.passed:  # so no later roll for it was due
        kept = [each for each in kept if each.kind != "reserve" or each.turn < made.turn]
    team = team.but(rolls=tuple(sorted([*kept, made], key=lambda r: (r.turn, r.kind == "reserve"))))
    return game.with_team(_as_it_arrived(team, game.turn))


def choose_entry(game: TableGame, key: str, entry: Entry) -> TableGame:
    team = game.team(key)
    if team.entry == entry:
        return game
    game.require("play")
    if not team.arrival(game.turn) or duty(game, team) == "withdrawal" or team.has_withdrawn:
        raise Foul("not_due")
    return game.with_team(team.but(entry=entry))


def leave(game: TableGame, key: str, *, has_left: bool) -> TableGame:
    """A player goes home, which counts as withdrawing; or that was tapped by mistake."""
    team = game.team(key)
    if team.has_left == has_left:
        return game
    game.require("setup", "play", "count")
    if not (has_left or team.is_ready or game.phase == "setup"):
        raise Foul("never_mustered")
    return game.with_team(team.but(has_left=has_left, counts=None))
