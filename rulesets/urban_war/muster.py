"""Before turn 1: what a list leaves unsaid, the half that starts, and the deal."""

from collections.abc import Collection, Sequence

from rulesets.dice import Dice, shuffled
from rulesets.urban_war.game import Answers, Figure, Foul, Question, Scenario, TableGame, Team


def deal(teams: Sequence[str], dice: Dice) -> dict[str, int]:
    return dict(zip(teams, shuffled(range(1, len(teams) + 1), dice, "missions"), strict=True))


def enlist(
    key: str,
    figures: Sequence[Figure],
    scenario: Scenario,
    *,
    commander: str | None = None,
    is_unlisted: bool = False,
) -> Team:
    """A team, with the questions that the scenario needs answered and no others."""
    team = Team(key=key, figures=tuple(figures), answers=Answers(commander=commander))
    if scenario == "open":
        return team.but(questions=("count",) if is_unlisted else (), is_ready=not is_unlisted)
    leaders = [figure for figure in figures if commander in (None, figure.key)]
    others = [figure for figure in figures if figure.key != commander]
    needs: dict[Question, bool] = {
        "count": is_unlisted,
        "commander": commander is None and not is_unlisted,
        "command": (is_unlisted and not commander) or any(f.command is None for f in leaders),
        "morale": (is_unlisted and not commander) or any(f.morale is None for f in leaders),
        "others": is_unlisted or any(figure.command is None for figure in others),
    }
    return _first_half(team.but(questions=tuple(name for name in needs if needs[name])))


def muster(game: TableGame, key: str, answers: Answers, starters: Collection[str]) -> TableGame:
    game.require("setup")
    before = game.team(key)
    team = before.but(
        answers=before.answers.but(**{name: getattr(answers, name) for name in before.questions})
    )
    is_recounted = team.answers.count != before.answers.count
    if "count" in team.questions:
        team = _counted(team)
    if not game.is_sprawl:
        return game.with_team(team.but(is_ready=True))
    if team.answers.commander is None:
        raise Foul("no_commander")
    commander = team.figure(team.answers.commander)
    if commander.command is None and team.answers.command is None:
        raise Foul("no_command")
    if not any(figure.name for figure in team.figures):
        # Models that were only counted are all alike, so there is nothing to pick.
        return game.with_team(_first_half(team).but(is_ready=True))
    if is_recounted:
        return game.with_team(_first_half(team).but(is_ready=False))
    picked = {team.figure(starter).key for starter in starters}
    chosen = picked | {commander.key}
    if len(chosen) != team.starting_size:
        kind = "wrong_half" if commander.key in picked else "commander_left_out"
        raise Foul(kind, wanted=team.starting_size, chosen=len(picked))
    return game.with_team(_starting(team, chosen).but(is_ready=True))


def _counted(team: Team) -> Team:
    if not team.answers.count:
        raise Foul("no_count")
    counted = [Figure(key=f"n{n}") for n in range(1, team.answers.count + 1)]
    figures = (*counted, *(figure for figure in team.figures if figure.name))
    answers = team.answers.but(commander=team.answers.commander or counted[0].key)
    return team.but(figures=figures, answers=answers)


def _first_half(team: Team) -> Team:
    line = sorted(team.figures, key=lambda figure: figure.key != team.answers.commander)
    return _starting(team, {figure.key for figure in line[: team.starting_size]})


def _starting(team: Team, keys: Collection[str]) -> Team:
    return team.but(figures=tuple(f.but(starts=f.key in keys) for f in team.figures))
