"""The battle page of a game that has no zone."""

from datetime import timedelta

import pytest
from django.db import transaction
from django.urls import reverse
from django.utils import timezone

from battles.core.engagement import contenders
from battles.models import Battle
from battles.outcome import Outcome
from battles.results import reporting
from campaign.games.entering import enter
from campaign.state.locking import lock_campaign
from rulesets.systems import games
from supplyline.mail.models import Letter
from supplyline.refusal import Refused
from tests.campaign.club import Club
from tests.rulesets.systems.club import system_like

pytestmark = pytest.mark.django_db


def league(players=2, **changes):
    system = system_like("league", results__margins=["narrow", "crushing"], **changes)
    return Club(players, system=system, table_game="Bolt Action", pace="word")


def first_battle(club):
    return club.game_battle(club.book.open_games()[0])


def report(club, battle, side, **fields):
    return club.client(side).post(reverse("battle_report", args=[battle.pk, side]), fields)


def page(club, battle, who="p1"):
    return club.client(who).get(battle.get_absolute_url()).text


def test_a_drawn_game_goes_by_its_sides_and_needs_no_list():
    club = league(games__scenarios=["Hold the bridge"], force={})
    battle = first_battle(club)
    text = page(club, battle)
    assert battle.title in ("Red v Blue, round 1", "Blue v Red, round 1")
    assert f"<h1>{battle.title}</h1>" in text
    assert "Hold the bridge" in text
    assert reverse("battle_report", args=[battle.pk, "p1"]) in text
    for word in (
        "the zone",
        "zone rules",
        "retreat",
        "detachment</",
        "0 points",
        "0 pts",
        "not locked",
    ):
        assert word not in text.lower().split("<main")[1]


def test_the_margin_and_tallies_reach_the_letter_the_page_and_the_book():
    club = league()
    battle = first_battle(club)
    scores = {"tally_0_p1": "12", "tally_0_p2": ""}
    assert "Choose the margin" in report(club, battle, "p1", winner="p1", **scores).text
    assert report(club, battle, "p1", winner="p1", margin="narrow", **scores).status_code == 302
    letter = Letter.objects.get(user=club.user("p2"), topic__endswith="/confirm")
    assert letter.subject.endswith(f"Confirm the result of {battle.title}")
    for text in (str(letter.message), page(club, battle, "p2")):
        assert "Margin: narrow" in text
        assert "Victory points:" in text and "Red 12" in text and "Blue 0" in text
        assert "No casualties" not in text
    reporting.confirm(
        battle_id=battle.pk, side_key="p2", report_id=battle.reports.get().pk, by=club.user("p2")
    )
    club.work()
    verdict = club.book.games["g1"].verdict
    assert (verdict.margin, verdict.tallies["p1"]) == ("narrow", {"victory points": 12})


def test_a_draw_has_no_margin_and_unknown_scores_are_refused():
    club = league()
    battle = first_battle(club)
    report(club, battle, "p1", winner="draw", margin="crushing")
    assert Battle.objects.get(pk=battle.pk).outcome == Outcome()
    for odd in ({"margin": "huge"}, {"tallies": {"p1": {"kills": 1}}}):
        with pytest.raises(Refused):
            outcome = Outcome(winner="p1", **odd)
            reporting.report(
                battle_id=battle.pk, side_key="p1", outcome=outcome, by=club.user("p1")
            )


def test_two_of_three_sides_can_share_a_win():
    club = league(3, games__odd="three_way")
    battle = first_battle(club)
    for side in club.users:
        report(club, battle, side, winner="p1", allies="p3", margin="narrow", tally_0_p2="4")
    club.work()
    assert [club.book.totals()[key, "points"] for key in club.users] == [3, 0, 3]


def test_an_optional_list_changes_no_odds_and_is_never_frozen():
    club = league(force={})
    club.enlist("p1", "Ada", "Bo")
    battle = first_battle(club)
    assert [c.points for c in contenders(battle, list(battle.sides.all()))] == [100, 100]
    assert "Ada" not in page(club, battle, "p2")
    club.report(club.book.games["g1"], "p1")
    club.enlist("p1", "Cy")
    assert "Ada" in page(club, battle, "p2")


def test_with_no_limit_an_unlisted_warband_is_as_strong_as_the_listed():
    club = league(force={}, units={})
    club.enlist("p1", "Ada", "Bo")
    battle = first_battle(club)
    assert [c.points for c in contenders(battle, list(battle.sides.all()))] == [40, 40]


def test_a_disputed_logged_game_lapses_to_void_and_reads_so():
    club = league(games={"from": ["log"]})
    with transaction.atomic():
        logged = lambda system, state, dice: games.log_game(system, state, ["p1", "p2"], dice)  # noqa: E731
        enter(lock_campaign(club.id), club.turn.pk, logged, club.user("p1"))
    battle = first_battle(club)
    for side in club.users:
        report(club, battle, side, winner=side, margin="narrow")
    assert "the game is void" in page(club, battle)
    Battle.objects.update(stands_at=timezone.now() - timedelta(seconds=1))
    club.work()
    assert club.book.games["g1"].status == "void"
    text = page(club, battle)
    assert "The game is void" in text and "It was a draw" not in text
    assert Letter.objects.filter(subject__contains="Void: Red v Blue").count() == 2


def test_only_a_referee_makes_a_game_void_and_never_one_for_a_zone():
    club = league()
    path = reverse("battle_act", args=[first_battle(club).pk, "void"])
    assert club.client("p1").post(path).status_code == 422
    assert club.client(club.arbiter).post(path).status_code == 302
    club.work()
    assert club.book.games["g1"].status == "void"
    island = Club(2, owner_defends=True)
    island.play(p1="scout bog", p2="scout elm")
    island.play(p1="scout core", p2="scout core")
    with pytest.raises(Refused):
        reporting.make_void(battle_id=island.battle("core").pk, by=island.arbiter)


def test_a_link_to_a_list_is_shown_and_must_be_http():
    club = league()
    path, client = reverse("list_link", args=[club.id, "p1"]), club.client("p1")
    for address in ("javascript:alert(1)", "ftp://example.org/list"):
        assert client.post(path, {"address": address}).status_code == 422
    assert club.client("p2").post(path, {"address": "https://example.org/"}).status_code == 403
    assert client.post(path, {"address": "example.org/list?a=1"}).status_code == 302
    assert 'href="https://example.org/list?a=1"' in page(club, first_battle(club), "p2")


def test_with_no_garrison_an_empty_hq_falls_without_a_battle():
    club = Club(4, garrison_limit=0)
    club.play(p4="scout dune")
    club.play(p1="scout isle")
    assert club.island.owners["isle"] == "p1"
    assert "arrison" not in club.client("p1").get(reverse("detachment", args=[club.id, "p1"])).text
