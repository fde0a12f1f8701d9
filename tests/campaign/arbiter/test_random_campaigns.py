"""Random campaigns of random valid systems, through the database. Going back restores exactly."""

from contextlib import suppress
from dataclasses import replace
from random import Random

import pytest
from django.db import transaction

from battles.models import Battle
from battles.outcome import Outcome
from battles.results import reporting
from battles.web.battle.rolls import RollNames
from campaign.games.entering import enter
from campaign.models import Contest
from campaign.people import seats
from campaign.reports.pairings import pairing_audits
from campaign.state.locking import lock_campaign
from campaign.state.position import Position
from campaign.turns import deadlines
from campaign.visibility.sight import see_options
from rulesets.systems import challenges, games
from rulesets.systems.files import preset
from rulesets.systems.standings import standings
from supplyline.refusal import Refused
from tests.campaign.arbiter.going_back import go_back
from tests.campaign.arbiter.leagues import remove, rule, take_back
from tests.campaign.archive.midgame import before_the_import, exported, imported, opened
from tests.campaign.club import Club
from tests.rulesets.systems.random_systems import random_system

pytestmark = pytest.mark.django_db
SEEDS = range(4)


def founded(seed):
    rng = Random(seed)
    system = random_system(rng) if seed % 4 else preset("island-weekly")
    return Club(
        4 + rng.randint(0, seed % 4 and 1),
        system=system,
        pace=rng.choice(["word", "none", "calendar"]),
    ), rng


def table(club):
    return standings(club.campaign.system, Position(club.campaign).state(club.turn))


def do(club, act):
    with transaction.atomic():
        enter(lock_campaign(club.id), club.turn.pk, act, None)


def settle(club, rng, game):
    battle = club.game_battle(game)
    winner = rng.choice([None, *(s.key for s in battle.sides.order_by("pk") if s.is_fighting)])
    outcome = Outcome(
        winner=winner,
        margin=rng.choice(battle.margins) if winner and battle.margins else "",
        tallies={side: dict.fromkeys(battle.tallies, rng.randint(1, 9)) for side in game.sides},
    )
    reporting.enter(battle_id=battle.pk, outcome=outcome, by=club.arbiter)


def act(club, rng, *, may_change_seats):
    a, b = rng.sample(sorted(club.users), 2)
    book = club.book
    waiting = [game for game in book.open_games() if not club.game_battle(game).is_settled]
    played = [game for game in book.games.values() if game.status in ("played", "void")]
    is_mapped = club.campaign.system.orders is not None
    match rng.choice(["play"] * 4 + ["close"] * 2 + ["challenge", "log", "undo", "rule", "seat"]):
        case "play" if waiting:
            settle(club, rng, rng.choice(waiting))
        case "play" | "close" if club.turn.phase == "orders":
            for key, (legal, _retreats) in see_options(club.campaign).items():
                if legal and key in club.sight(club.arbiter).awaited:
                    club.order(key, " ".join(filter(None, rng.choice(legal))))
        case "close":
            club.call_time()
        case "challenge":
            do(club, lambda system, state, _dice: challenges.challenge(system, state, a, b))
            if rng.random() < 0.6:
                do(club, lambda system, state, dice: challenges.accept(system, state, a, b, dice))
        case "undo" if played and (may_change_seats or not is_mapped):
            take_back(club, rng.choice(played))
        case "rule":
            what, asked = rng.choice(
                [
                    ("swap", {"player": a, "target": b}),
                    ("game", {"sides": [a, b]}),
                    ("counter", {"player": a, "counter": "fame", "amount": rng.randint(-3, 3)}),
                    *(("void", {"game": game.key}) for game in waiting[:1]),
                ]
            )
            rule(club, what, **asked)
        case "seat" if may_change_seats and rng.random() < 0.5:
            remove(club, a, rng.choice(["withdrawn", "bot", "kept"]))
        case "seat" if may_change_seats:
            name = f"Late {club.campaign.version}"
            seats.add_seat(campaign_id=club.id, name=name, faction="", by=club.arbiter)
        case _:
            do(club, lambda system, state, dice: games.log_game(system, state, [a, b], dice))


def play(club, rng, steps, *, may_change_seats=False):
    """Gives each round's book and standings as it opened."""
    openings = {club.turn.number: (club.book, table(club))}
    for _step in range(steps):
        if club.campaign.status == "over":
            break
        with suppress(Refused):
            act(club, rng, may_change_seats=may_change_seats)
        club.work()
        check(club)
        if club.turn.number not in openings:
            openings[club.turn.number] = club.book, table(club)
    return openings


def check(club):
    """Each open game has one open battle, in the turn in play, and no other battle is open."""
    rows = Contest.objects.filter(turn__campaign=club.id, turn__is_live=True, zone=None)
    unsettled = rows.exclude(battle__state=Battle.State.SETTLED).values_list("game", "turn")
    turn = club.turn
    assert sorted(unsettled) == sorted(
        (g.key, turn.pk) for g in club.book.open_games() if not g.zone
    )


def check_pairings(club):
    for turn in club.campaign.turns.filter(is_live=True):
        for audit in pairing_audits(turn, list(turn.events.order_by("pk")), RollNames()):
            assert {each.verdict for each in audit.checks} == {"same"}, audit.checks


@pytest.mark.parametrize("seed", SEEDS)
def test_a_rollback_restores_the_book_and_the_standings(seed):
    club, rng = founded(seed)
    openings = play(club, rng, 20)
    for number in sorted(rng.sample(sorted(openings), min(2, len(openings))), reverse=True):
        go_back(club, number)
        assert (club.book, table(club)) == openings[number]
        check(club)
    check_pairings(club)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_result_that_is_undone_and_entered_again_leaves_no_trace(seed):
    club, rng = founded(seed)
    play(club, rng, 6)
    if club.turn.phase == "orders":
        club.play()
    with suppress(Refused):
        rule(club, "game", sides=["p1", "p2"])
    for game in club.book.open_games():
        if not club.game_battle(game).is_settled:
            settle(club, rng, game)
    club.work()
    before = club.book, table(club)
    game = [game for game in club.book.games.values() if game.status == "played"][-1]
    result = club.game_battle(game).outcome
    take_back(club, game)
    assert club.book.ledger[game.key].lines == ()
    check(club)
    reporting.enter(battle_id=club.game_battle(game).pk, outcome=result, by=club.arbiter)
    club.work()
    # A round that had closed keeps the mark of having been opened again.
    assert (replace(club.book, overtime=before[0].overtime), table(club)) == before
    check_pairings(club)


@pytest.mark.parametrize("seed", SEEDS)
def test_an_export_imports_exactly_and_plays_on(seed):
    club, rng = founded(seed)
    play(club, rng, 20, may_change_seats=True)
    check_pairings(club)
    file = exported(club)
    moved = imported(file)
    assert (moved.book, table(moved)) == (club.book, table(club))
    assert before_the_import(opened(exported(moved))) == before_the_import(opened(file))
    go_back(moved, moved.turn.number)
    deadlines.resume(campaign_id=moved.id, by=moved.arbiter)
    moved.work()
    check(moved)
    moved.call_time()
    check(moved)
