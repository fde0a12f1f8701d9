"""Random campaigns of random valid systems, with the invariants checked after every act."""

from collections import Counter
from contextlib import suppress
from random import Random

import pytest

from rulesets.systems import challenges, counters, draws, games, places, stakes
from rulesets.systems.bots import bot_purchases
from rulesets.systems.files import read_system, write_system
from rulesets.systems.realm import realm_of
from rulesets.systems.standings import ladder, standings
from rulesets.systems.state import NotAllowed
from tests.rulesets.systems.club import Club
from tests.rulesets.systems.random_systems import random_system, with_places


def act_on_places(club, rng):
    state, player = club.state, rng.choice(club.state.still_in() or ["a"])
    other, place = rng.choice(list(state.seats)), rng.choice(list(state.land.places))
    legal = stakes.legal_stakes(club.system, state, player, (player, other)) or [""]
    played = [game for game in state.book.games.values() if game.status == "played"]
    what = rng.choice(["challenge", "name", "list", "list", "undo", "give"])
    if what == "challenge":
        club.do(challenges.challenge, player, other, rng.choice([*legal, place]))
    elif what == "name" and club.open():
        game = rng.choice(club.open())
        club.do(stakes.name_stake, game.key, rng.choice(game.sides), place)
    elif what == "list":
        club.purchases[player] = bot_purchases(club.system, state, player, rng)
    elif what == "undo" and played:
        game = rng.choice(played)
        club.undo(game)
        if club.state.stage != "done":
            club.play(game, rng.choice([None, *game.sides]))
    elif what == "give" and rng.random() < 0.2:
        club.do(places.give_place, place, state.holder(player), "")


def check_places(club):
    state, realm = club.state, club.realm
    staked = [game.stake.place for game in club.now() if game.stake and game.stake.place]
    assert len(staked) == len(set(staked))
    assert set(realm.owners.values()) <= {state.holder(key) for key in state.still_in()}
    assert realm == realm_of(state.book.deeds, state.book.games)
    assert realm.protected <= realm.owners.keys()
    for game in club.now():
        assert len({state.holder(side) for side in game.sides}) > 1
    for posting in state.book.ledger.values():
        if posting.cause.kind == "yielded":
            owners = realm.closes[posting.round].owners
            assert {line.player for line in posting.lines} <= set(owners.values())
    assert places.settle(club.system, state, club.dice) == []


def act(club, rng):
    a, b = rng.sample(list(club.state.seats), 2)
    made = [each[1:3] for each in challenges.challenges_now(club.state)] or [(a, b)]
    what = rng.choice(["play"] * 4 + ["challenge", "accept"] * 2 + ["other"] * 3)
    if what == "play" and club.open():
        game = rng.choice(club.open())
        tallies = {side: {"kills": rng.randint(0, 9)} for side in game.sides}
        margin = rng.choice(["", "crushing"])
        club.play(game, rng.choice([None, *game.sides]), tallies=tallies, margin=margin)
    elif what == "challenge":
        club.do(challenges.challenge, a, b)
    elif what == "accept":
        club.do(challenges.accept, *rng.choice(made), rolls=True)
    else:
        rng.choice(
            [
                lambda: club.do(challenges.decline, *rng.choice(made)),
                lambda: club.do(challenges.withdraw, *rng.choice(made)),
                lambda: club.do(games.log_game, (a, b), rolls=True),
                lambda: club.do(draws.swap, a, b, rolls=True),
                lambda: club.do(counters.spend, a, "gold", rng.randint(1, 5), ""),
                lambda: club.do(counters.adjust, a, "fame", rng.randint(-5, 5), ""),
                lambda: club.seat(rng.choice("abcdefghij"), has_left=rng.random() < 0.2),
                lambda: [club.report(game) for game in club.open()[:1]],
            ]
        )()


def check(club):
    book, number = club.state.book, club.state.round
    drawn = Counter(s for g in club.now() if g.source == "draw" for s in g.sides)
    assert max((drawn + Counter(club.byes())).values(), default=1) == 1
    accepted = [c for c in challenges.challenges_now(club.state) if c.status == "accepted"]
    assert len({c.target for c in accepted}) == len(accepted)
    assert len({c.challenger for c in accepted}) == len(accepted)
    scoring = club.system.in_round(number).games.scoring or 99
    for placing in standings(club.system, club.state):
        lines = [c for p in book.ledger.values() for c in p.lines if c[:2] == (placing[0], "gold")]
        assert placing.values["gold"] == sum(change.amount for change in lines)
        assert sum(game.counts_for(placing.player) for game in club.now()) <= scoring
    assert sorted(ladder(book)) == sorted(set(book.entrants))
    if club.system.places:
        check_places(club)


@pytest.mark.parametrize("seed", range(140))
def test_each_ends_and_its_log_gives_back_the_book_at_every_round(seed):
    rng = Random(seed)
    system = random_system(rng) if seed < 50 else with_places(random_system(rng), rng)
    assert read_system(write_system(system)) == system
    club = Club(system, "abcdefgh"[: rng.randint(2, 8)], str(seed))
    marks = []
    for _ in range(system.rounds.count + 1):
        marks.append((len(club.log), club.state.book))
        for _ in range(rng.randint(0, 25)):
            if club.state.stage == "challenges" and rng.random() < 0.1:
                club.run(time_is_up=True)
            if club.state.stage != "done":
                with suppress(NotAllowed):
                    (act_on_places if system.places and rng.random() < 0.4 else act)(club, rng)
                check(club)
        if club.state.stage != "done":
            club.close(away=[key for key in club.state.seats if rng.random() < 0.15])
    assert (club.state.stage, club.open()) == ("done", [])
    assert club.reread() == club.state.book
    assert all(club.reread(upto) == book for upto, book in marks)


@pytest.mark.parametrize("seed", range(30))
def test_a_wrong_result_undone_and_put_right_leaves_no_trace(seed):
    system = random_system(Random(seed)).changed({("games", "from"): ["draw"]})
    right, wrong = (Club(system, "abcdef", str(seed)) for _ in range(2))
    first, *others = right.now()
    right.play(first, first.sides[0])
    wrong.play(first, first.sides[1], margin="crushing")
    for club in (right, wrong):
        for game in others:
            club.play(game, game.sides[-1])
    wrong.undo(first)
    wrong.play(first, first.sides[0])
    assert standings(system, wrong.state) == standings(system, right.state)
