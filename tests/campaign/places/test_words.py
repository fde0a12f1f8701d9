import pytest
from django.utils import translation

from campaign.models import Event, PurchaseList
from campaign.reports.game_words import SILENT
from campaign.reports.sentences import SENTENCES
from campaign.reports.wording import Narrator
from rulesets.facts import KINDS
from rulesets.systems.files import preset
from rulesets.systems.places import ChangedHands
from tests.campaign.archive.midgame import before_the_import, exported, imported, opened
from tests.campaign.places.clubs import (
    drawn_turf_war,
    first_sides_win,
    free_places,
    log_of,
    market,
    name_of,
    page,
)

pytestmark = pytest.mark.django_db


def test_every_kind_of_fact_has_words():
    assert not KINDS.keys() - SENTENCES.keys() - set(SILENT)


def test_a_place_that_is_won_is_told_in_the_log_the_feed_the_ledger_and_the_dice():
    club = drawn_turf_war(2)
    [game], first = club.book.open_games(), club.turn
    club.report(game, "p1")
    place = name_of(club, game.stake.place)
    assert f"{place} now belongs to Red." in log_of(club)
    assert any(line.startswith("Income from places: ") for line in log_of(club))
    assert f"{place} now belongs to Red." in page(club, "feed").text
    assert "Income: Hideout" in page(club, "ledger", "p1").text
    audits = page(club, "turn_dice", first.pk).context["audits"]
    assert {"Attackers and stakes", "Income from places"} <= {audit.title for audit in audits}
    assert {check.verdict for audit in audits for check in audit.checks} == {"same"}
    assert not any(" / " in check.what for audit in audits for check in audit.checks)


def test_a_holder_may_be_a_team_and_a_presets_names_are_translated():
    system, fact = preset("two-fronts"), ChangedHands("a", "team:1", "team:2")
    narrator = Narrator(system, {}, {"a": "Foundry 2"})
    event = Event(kind=fact.kind, data=fact.data)
    one, other = system.teams.names
    assert narrator.line(event).text == f"Foundry 2 passes from {other} to {one}."
    with translation.override("fr"):
        assert "Fonderie 2" in narrator.line(event).text


def test_places_travel_in_the_campaign_file_but_the_open_rounds_lists_do_not():
    club = market()
    one, other = free_places(club)[:2]
    seat = club.campaign.players.get(key="p1")
    club.campaign.zones.filter(key=one).update(value=4, yields={"crowns": "d3"}, boon="Luck.")
    PurchaseList.objects.create(turn=club.turn, player=seat, wanted=[[one, ""], [one, ""]])
    first_sides_win(club)
    club.call_time()
    PurchaseList.objects.create(turn=club.turn, player=seat, wanted=[[other, ""]])
    file = exported(club)
    assert [each["turn"] for each in opened(file)["purchase_lists"]] == ["1"]
    moved = imported(file)
    assert before_the_import(opened(exported(moved))) == before_the_import(opened(file))
    assert moved.book.realm == club.book.realm
    assert log_of(moved)[: len(log_of(club))] == log_of(club)
    assert moved.campaign.zones.get(key=one).yields == {"crowns": "d3"}


def test_places_that_have_changed_hands_travel():
    club = drawn_turf_war()
    first_sides_win(club)
    moved = imported(exported(club))
    assert moved.book.announced == club.book.announced
