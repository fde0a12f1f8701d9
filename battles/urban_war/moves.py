"""The writes of a game in progress. A repeated one changes nothing, and logs nothing."""

from collections.abc import Collection, Sequence

from django.db import transaction
from django.utils.translation import gettext as _

from battles.core.roles import Actor
from battles.core.table_seating import is_host_run
from battles.urban_war.locking import LockedTable, hold_table
from battles.urban_war.opening import tidy_names
from rulesets.dice import SeededDice, child_seed
from rulesets.urban_war import muster as mustering
from rulesets.urban_war import scoring, turns
from rulesets.urban_war.game import Answers, Entry, RollKind, TableGame
from supplyline.refusal import Refused


@transaction.atomic
def muster(
    *, battle_id: int, side_key: str, answers: Answers, starters: Collection[str], by: Actor
) -> None:
    with hold_table(battle_id, by) as hold:
        hold.require_runner(side_key)
        game = mustering.muster(hold.game, side_key, answers, starters)
        hold.play(game, "ready" if game.team(side_key).is_ready else "counted", side=side_key)


@transaction.atomic
def name_markers(*, battle_id: int, names: Sequence[str], by: Actor) -> None:
    with hold_table(battle_id, by) as hold:
        hold.require_host()
        tidy = tidy_names(names, len(hold.game.markers))
        if tidy != hold.table.marker_names:
            hold.table.marker_names = tidy
            hold.note("named")


@transaction.atomic
def show_card(*, battle_id: int, side_key: str, by: Actor) -> int:
    """The card of a seat that has no phone of its own. Everyone is told that it was shown."""
    with hold_table(battle_id, by) as hold:
        hold.require_host()
        if not (hold.game.is_sprawl and is_host_run(hold.side(side_key))):
            raise Refused(_("That card is shown only on its owner's phone."))
        hold.note("card_shown", side=side_key)
        return int(hold.table.cards[side_key])


@transaction.atomic
def set_absent(*, battle_id: int, side_key: str, is_absent: bool, by: Actor) -> None:
    """Lets the host run a team whose player is not there. Its card stays its player's."""
    with hold_table(battle_id, by) as hold:
        hold.require_runner(side_key, or_host=True)
        game = hold.game.with_team(hold.game.team(side_key).but(is_absent=is_absent))
        hold.play(game, "absent" if is_absent else "present", side=side_key)


@transaction.atomic
def leave(*, battle_id: int, side_key: str, has_left: bool, by: Actor) -> None:
    with hold_table(battle_id, by) as hold:
        hold.require_runner(side_key)
        game = turns.leave(hold.game, side_key, has_left=has_left)
        hold.play(game, "left" if has_left else "returned", side=side_key)


@transaction.atomic
def end_turn(*, battle_id: int, turn: int, by: Actor) -> None:
    with hold_table(battle_id, by) as hold:
        hold.require_host()
        game = turns.end_turn(hold.game, turn)
        hold.play(game, "turn" if game.phase == "play" else "ended", turn=game.turn)


@transaction.atomic
def go_back(*, battle_id: int, turn: int, by: Actor) -> None:
    with hold_table(battle_id, by) as hold:
        hold.require_host()
        game = turns.go_back(hold.game, turn)
        hold.play(game, "back", turn=turn)
        _note_unhurt(hold, game)


@transaction.atomic
def wound(
    *, battle_id: int, side_key: str, model: str, harm: int, by: Actor, was: int | None = None
) -> None:
    """`was` is the harm that the page showed. A tap that comes late must not undo a later one."""
    with hold_table(battle_id, by) as hold:
        hold.require_runner(side_key)
        game = turns.wound(hold.game, side_key, model, harm)
        team, before = game.team(side_key), hold.game.team(side_key).figure(model)
        if was is not None and before.harm not in (was, harm):
            raise Refused(_("That model's wounds have changed since you tapped. Look again."))
        if game.phase == "scored" and not team.has_withdrawn:
            scoring.require_enough_models(game, team)
        kind = "fell" if harm == before.wounds else "wounded" if harm > before.harm else "mended"
        hold.play(
            scoring.rescored(game), kind, side=side_key, model=model, left=before.wounds - harm
        )


@transaction.atomic
def roll(
    *, battle_id: int, side_key: str, kind: RollKind, turn: int, by: Actor, die: int | None = None
) -> None:
    """With no die, the app rolls."""
    with hold_table(battle_id, by) as hold:
        hold.require_runner(side_key)
        if die is None:
            dice = SeededDice(child_seed(hold.sitting.battle.seed, "table dice"))
            game = turns.roll(hold.game, side_key, kind, turn, dice)
        else:
            game = turns.enter_die(hold.game, side_key, kind, turn, die)
        _play_roll(hold, game, side_key, kind, turn)


@transaction.atomic
def enter_test(*, battle_id: int, side_key: str, turn: int, stays: bool, by: Actor) -> None:
    with hold_table(battle_id, by) as hold:
        hold.require_runner(side_key)
        game = turns.enter_test(hold.game, side_key, turn, stays=stays)
        _play_roll(hold, game, side_key, "withdrawal", turn)


def _play_roll(hold: LockedTable, game: TableGame, key: str, kind: RollKind, turn: int) -> None:
    if made := game.team(key).roll(kind, turn):
        is_correction = hold.game.team(key).roll(kind, turn) is not None
        hold.play(game, "roll", side=key, roll=made.model_dump(), is_correction=is_correction)
        _note_unhurt(hold, game)


def _note_unhurt(hold: LockedTable, game: TableGame) -> None:
    for team in game.teams:
        for before, now in zip(hold.game.team(team.key).figures, team.figures, strict=True):
            if now.harm < before.harm:
                hold.note("unhurt", side=team.key, model=now.key)


@transaction.atomic
def choose_entry(*, battle_id: int, side_key: str, entry: Entry, by: Actor) -> None:
    with hold_table(battle_id, by) as hold:
        hold.require_runner(side_key)
        game = turns.choose_entry(hold.game, side_key, entry)
        hold.play(
            game,
            f"entered_{entry}",
            side=side_key,
            turn=turns.orders_from(game.team(side_key), game.turn),
            is_correction=hold.game.team(side_key).entry is not None,
        )
