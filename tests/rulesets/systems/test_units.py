"""Unit records through `advance`, with the invariants checked on random play."""

from contextlib import suppress
from random import Random

import pytest

from rulesets.island.state import ARM, LEG, InjuryTable, Options
from rulesets.results import Listed
from rulesets.systems import debriefs, games, tables, units
from rulesets.systems.careers import careers_of
from rulesets.systems.state import NotAllowed
from rulesets.systems.system import System
from tests.rulesets.systems.club import Club, always, system_like

BAND = {key: Listed(f"unit {key}") for key in "123"}


def warbands(injury, players="ab", **changes):
    return Club(system_like("warband", tables__injury=injury, **changes), players)


def fight(club, fell="", winner="a", sides="ab", **listed):
    club.do(games.log_game, list(sides), rolls=True)
    game = club.open()[-1]
    casualties = {sides[0]: dict.fromkeys(fell, 0)}
    club.play(game, winner, casualties=casualties, listed=dict.fromkeys(sides, BAND | listed))
    return game


def career(club, unit="1", player="a"):
    return careers_of(club.state.book.happenings)[player, unit]


def test_units_earn_by_how_they_fared_and_a_casualty_rolls_at_once():
    club = warbands(always("casualty", mark="Limp", gains={"xp": 5, "crowns": -10}))
    game = fight(club, fell="1")
    assert [career(club, *unit).total("xp") for unit in ("1a", "2a", "1b")] == [7, 3, 2]
    assert (career(club).marks, career(club, "2").marks) == (("Limp",), ())
    club.undo(game)
    assert (careers_of(club.state.book.happenings), club.total("a", "crowns")) == ({}, 50)


def test_a_missed_game_is_served_only_by_one_that_counts():
    club = warbands(always("casualty", miss=2))
    fight(club, fell="1")
    resting = {"1": Listed("unit 1", is_resting=True)}
    fight(club, **resting)
    fight(club, **resting)  # a friendly
    assert (career(club).misses, career(club).total("xp"), career(club, "2").total("xp")) == (
        1,
        2,
        6,
    )


def test_a_player_adds_to_the_fallen_and_cannot_take_any_away():
    club = warbands(always("casualty", dead=True))
    game = fight(club, fell="1")
    club.do(units.say_who_fell, game.key, "a", ["2"], ["1", "3"], rolls=True)
    assert career(club).is_dead and career(club, "2").is_dead
    assert ("a", "3") not in careers_of(club.state.book.happenings)
    with pytest.raises(NotAllowed):
        club.do(units.say_who_fell, game.key, "a", [], [], rolls=True)


def test_a_ranks_roll_goes_with_the_result_that_earned_it():
    club = warbands(
        always("casualty"), tables__advance=always("rank", mark="Keen", gains={"xp": 9})
    )
    first, second = fight(club), fight(club)
    for game in (first, second):
        assert career(club).marks == ()
        club.do(units.say_who_fell, game.key, "a", [], [], rolls=True)
        club.do(units.add_merits, game.key, "a", {"1": {"xp": 1}})
    assert (career(club).marks, career(club).total("xp")) == (("Keen", "Keen"), 26)
    club.undo(first)
    assert (career(club).marks, career(club).total("xp")) == ((), 4)


def test_a_unit_that_comes_with_a_rank_does_not_roll_for_it():
    club = warbands(always("casualty"))
    fight(club, **{"1": Listed("Old hand", {"xp": 8})})
    club.close(), club.close()
    assert (career(club).total("xp"), tables.rolls_made(club.state.book)) == (11, [])


def test_real_dice_wait_for_their_player_until_the_next_round_closes():
    club = warbands(always("casualty", miss=1) | {"real_dice": True})
    game = fight(club, fell="12")
    mine, _other = tables.rolls_due(club.system, club.state.book)
    with pytest.raises(NotAllowed, match="d6 cannot roll 7"):
        club.do(debriefs.enter_real_dice, game.key, "a", {mine.cause: 7}, rolls=True)
    club.do(debriefs.enter_real_dice, game.key, "a", {mine.cause: 4}, rolls=True)
    club.close()
    assert [(r.total, r.faces) for r in tables.rolls_made(club.state.book)] == [(4, ())]
    club.close()
    assert (career(club, "2").misses, units.open_outings(club.state.book)) == (1, [])
    club.enter(debriefs.strike(club.state, mine.cause, "A slip"))
    assert [call.cause for call in tables.rolls_due(club.system, club.state.book)] == [mine.cause]
    with pytest.raises(NotAllowed):
        debriefs.strike(club.state, tables.rolls_made(club.state.book)[0].cause, "Bad luck")


def test_a_cure_removes_the_latest_mark_and_must_be_paid_for():
    surgeon = always("demand", cure=True, gains={"crowns": -40})
    club = warbands(always("casualty"), tables__surgeon=surgeon)
    for mark in ("Limp", "Squint"):
        club.do(units.rule_on_unit, units.UnitRuled("a", "1", "Ada", "Why", mark=mark))
    call = tables.Call("", "demand", "surgeon", player="a", unit="1", name="Ada")
    club.do(debriefs.ask_for_roll, call, rolls=True)
    assert (career(club).marks, club.total("a", "crowns")) == (("Limp",), 10)
    with pytest.raises(NotAllowed, match="40 crowns"):
        club.do(debriefs.ask_for_roll, call, rolls=True)
    club.do(debriefs.ask_for_roll, call._replace(when="log", unit=""), rolls=True)
    assert (career(club).marks, club.total("a", "crowns")) == (("Limp",), 10)


def test_a_cure_passes_over_what_a_rank_gave():
    club = warbands(
        always("casualty", mark="Limp", gains={"xp": 5}),
        tables__advance=always("rank", mark="Keen"),
        tables__surgeon=always("demand", cure=True),
    )
    fight(club, fell="1")
    club.close(), club.close()
    assert career(club).marks == ("Limp", "Keen")
    call = tables.Call("", "demand", "surgeon", player="a", unit="1", name="Ada")
    club.do(debriefs.ask_for_roll, call, rolls=True)
    assert career(club).marks == ("Keen",)
    with pytest.raises(NotAllowed, match="nothing to cure"):
        club.do(debriefs.ask_for_roll, call, rolls=True)


@pytest.mark.parametrize("tops", [(3, 5, 7), (0, 0, 12), (-2, 4, 4), (10, 10, 10)])
def test_the_islands_numbers_make_a_cut_off_table(tops):
    _name, table = System(orders=Options(injury_table=InjuryTable(*tops))).cut_off_table
    for total in range(-5, 16):
        fates = [fate for top, fate in zip(tops, ("dead", ARM, LEG), strict=True) if total <= top]
        row = table.row_for(total)
        assert ("dead" if row.dead else row.mark) == [*fates, ""][0]


def random_table(rng, when):
    effects = [
        {"dead": True}, {"miss": 2}, {"mark": "Scar"}, {"cure": True}, {},
        {"gains": {"xp": "d6", "crowns": "-d6"}}, {"gains": {"xp": -2, "renown": 1}},
    ]  # fmt: skip
    rows = [{"roll": n, "name": f"row {n}", **rng.choice(effects)} for n in range(1, 7)]
    return {"dice": "d6", "when": when, "real_dice": rng.random() < 0.4, "rows": rows}


def act(club, rng):
    book, (a, b) = club.state.book, rng.sample("abc", 2)
    what = rng.choice([*["fight"] * 3, "fell", "merit", "dice", "finish", "undo", "ask", "strike"])
    played = [game for game in book.games.values() if game.status == "played"]
    if what == "fight":
        fight(club, rng.sample("123", rng.randint(0, 2)), rng.choice([a, b, None]), a + b)
    elif what == "undo" and played:
        club.undo(rng.choice(played))
    elif what == "ask":
        call = tables.Call("", "demand", "surgeon", player=a, unit="1", name="unit 1")
        club.do(debriefs.ask_for_roll, call, rolls=True)
    elif what == "strike" and (made := tables.rolls_made(book)):
        club.enter(debriefs.strike(club.state, rng.choice(made).cause, "Why"))
    elif outings := units.open_outings(book):
        outing = rng.choice(outings)
        whose = outing.game, outing.player
        if what == "fell":
            club.do(
                units.say_who_fell, *whose, rng.sample("123", 1), rng.sample("123", 1), rolls=True
            )
        elif what == "merit":
            club.do(units.add_merits, *whose, {rng.choice("123"): {"xp": rng.randint(0, 9)}})
        elif what == "dice":
            due = debriefs.calls_for(club.system, book, *whose)
            totals = {call.cause: rng.randint(1, 6) for call in due}
            club.do(debriefs.enter_real_dice, *whose, totals, rolls=True)
        else:
            club.do(debriefs.finish, *whose)


@pytest.mark.parametrize("seed", range(40))
def test_random_play_keeps_its_log_and_undoing_every_result_leaves_no_trace(seed):
    rng = Random(seed)
    made = {"injury": "casualty", "scars": "casualty", "advance": "rank", "surgeon": "demand"}
    rules = {name: random_table(rng, when) for name, when in made.items()}
    club = Club(
        system_like("warband", tables=rules, rounds__count=3, rounds__unplayed="void"), "abc"
    )
    marks = []
    for _round in range(3):
        marks.append((len(club.log), club.state.book))
        for _ in range(40):
            with suppress(NotAllowed):
                act(club, rng)
            book = club.state.book
            for each in book.happenings.values():
                assert not each.game or book.games[each.game].counts_for(each.player)
            for call in tables.rolls_due(club.system, book):
                assert debriefs.awaits_real_dice(club.system, book, call)
        club.close()
    book = club.state.book
    assert (units.open_outings(book), tables.rolls_due(club.system, book)) == ([], [])
    assert club.reread() == book
    assert all(club.reread(upto) == then for upto, then in marks)
    played = [game for game in book.games.values() if game.status == "played"]
    assert played
    bare = book.after((3, games.Uncounted(game.key, game.sides)) for game in played)
    for cause, each in bare.happenings.items():
        assert cause in bare.asked or each.rank
    kept = {cause for cause, posting in bare.ledger.items() if posting.lines}
    assert kept <= {"start 0", *bare.happenings}
