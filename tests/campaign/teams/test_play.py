"""Games, standings, purses and the island, in teams."""

import pytest
from django.urls import reverse

from battles.core.engagement import contenders
from battles.models import Battle
from battles.outcome import Outcome
from battles.results import preparations, reporting
from battles.web.battle.forms import OutcomeForm
from campaign.arbiter import undo
from campaign.games import spending
from campaign.setup import line_up
from rulesets.island.orders import Order
from rulesets.island.rulings import GiveZone, MoveDetachment
from rulesets.systems.conflicts import checked
from rulesets.systems.files import preset
from supplyline.mail.models import Letter
from supplyline.refusal import Refused
from tests.campaign.steps import call, program, rule
from tests.campaign.teams.clubs import NORTH, SOUTH, in_teams, text_of

pytestmark = pytest.mark.django_db


def test_two_against_one_is_one_result_from_the_form_to_the_teams_victory():
    club = in_teams("league", "NNS", round_count=1)
    [game] = club.book.open_games()
    battle = club.game_battle(game)
    sides = list(battle.sides.all())
    assert {side.key: side.detachment_limit for side in sides} == {"p1": 250, "p2": 250, "p3": 500}
    assert {c.key: c.points for c in contenders(battle, sides)} == {"p1": 50, "p2": 50, "p3": 100}
    form = OutcomeForm(battle, sides)
    assert len(form.fields["winner"].choices) == 3 and "allies" not in form.fields
    page = text_of(club, "p1", "campaign")
    assert "You play Green" in page and "250, your share of 500" in page

    [tally] = battle.tallies
    for side, told in (("p2", "p2"), ("p3", "p1")):
        outcome = Outcome(winner=told, tallies={told: {tally: 9}, "p3": {tally: 4}})
        reporting.report(battle_id=battle.pk, side_key=side, outcome=outcome, by=club.user(side))
    club.work()

    standings = program(club.user("p3"))(f"campaigns/{club.id}/standings").json()
    told = [(t["name"], t["played"], t["values"][tally], t["has_won"]) for t in standings["teams"]]
    assert told == [("North", 1, 9, True), ("South", 1, 4, False)]
    assert "Your team has won" in text_of(club, "p2", "campaign")
    assert "Victory goes to North" in club.client("p3").get("/").text
    assert "Victory goes to North: Red and Blue." in text_of(club, "p3", "history")
    assert "1,North,Red and Blue," in text_of(club, "p3", "teams_csv")
    assert "Won against Green" in text_of(club, "p3", "team_ledger", 1)
    letter = Letter.objects.filter(user=club.user("p3")).latest("pk")
    assert (
        "Victory goes to North" in club.client("p3").get(reverse("letter", args=[letter.pk])).text
    )


def test_teammates_neither_confirm_each_other_nor_are_left_to_fight():
    club = in_teams("league", "NNS", proxies=1)
    battle = club.game_battle(club.book.open_games()[0])
    for side in ("p1", "p2"):
        won = Outcome(winner=side)
        reporting.report(battle_id=battle.pk, side_key=side, outcome=won, by=club.user(side))
    assert Battle.objects.get(pk=battle.pk).state == "reported"

    club = in_teams("league", "NNS")
    battle = club.game_battle(club.book.open_games()[0])
    preparations.concede(battle_id=battle.pk, side_key="p3", by=club.user("p3"))
    outcome = Battle.objects.get(pk=battle.pk).outcome
    assert {outcome.winner, *outcome.allies} == {"p1", "p2"}


def test_an_arbiters_entry_for_a_teammate_is_only_a_report():
    club = in_teams("league", "NNSS", arbiter_plays=True)
    [game] = [game for game in club.book.open_games() if "p2" in game.sides]
    entry = {"battle_id": club.game_battle(game).pk, "outcome": Outcome(winner="p2")}
    with pytest.raises(Refused, match="referee"):
        reporting.rule(by=club.arbiter, **entry)
    reporting.enter(by=club.arbiter, **entry)
    assert club.game_battle(game).state == "reported"

    club.report(game, "p2")
    assert undo.is_own_case(club.campaign, club.game_battle(game).contest, club.arbiter)


def test_any_member_spends_from_the_teams_purse_and_nobody_else():
    rules = preset("league").as_data()
    rules["counters"]["gold"] = {"start": 10, "spend": True}
    club = in_teams(checked(rules), "NNS")
    axe = {"counter": "gold", "amount": 4, "note": "An axe", "seen": 0, "for_team": True}
    axe |= {"campaign_id": club.id, "turn_id": club.turn.pk}
    for key in ("p1", "p2"):
        spending.spend(player_key=key, by=club.user(key), **axe)
    with pytest.raises(Refused, match="its own players"):
        spending.spend(player_key="p3", by=club.arbiter, **axe)

    totals = club.book.totals()
    assert [totals[key, "gold"] for key in (NORTH, SOUTH, "p1")] == [6, 10, 10]
    assert "Red spent 4 gold from the purse of North: An axe" in text_of(club, "p3", "history")


def test_on_the_island_teammates_share_orders_land_and_points():
    club = in_teams("island", "NSSN", start=False)
    starts = {"p1": "ash", "p2": "fen", "p3": "holt", "p4": "isle"}
    line_up.assign_starts(campaign_id=club.id, starts=starts, by=club.arbiter)
    club.start()
    club.order("p1", "scout dune")  # from a teammate's zone
    rival, mate = club.sight("p2").stamp, club.sight("p4").stamp
    club.order("p1", "scout bog")
    assert club.sight("p4").team_orders == {"p1": Order("scout", "bog")}
    assert (club.sight("p2").stamp, club.sight("p2").team_orders) == (rival, {})
    assert club.sight("p4").stamp != mate

    club.play(p4="scout bog")
    assert not Battle.objects.exists()
    assert club.sight("p2").team_points == {NORTH: 3, SOUTH: 2}
    assert "North 3 and South 2" in text_of(club, "p2", "history")

    with pytest.raises(Refused, match="Teammates"):
        call(club, "core", "p1 p4")
    rule(club, GiveZone("bog", "p2"))
    assert [club.island.players[key].at for key in ("p1", "p4")] == ["ash", "isle"]
    rule(club, MoveDetachment("p1", "isle"))
    assert club.island.players["p1"].at == "isle"
