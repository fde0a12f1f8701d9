import pytest
from django.urls import reverse
from django.utils import timezone

from battles.outcome import Outcome
from battles.results import reporting
from campaign.arbiter import undo
from campaign.state.position import Position
from campaign.turns import retreats
from supplyline.mail.models import Letter
from supplyline.refusal import Refused
from tests.campaign.arbiter.going_back import here, live
from tests.campaign.club import Club

pytestmark = pytest.mark.django_db


def two_battles(**options):
    """In turn 2, p1 attacks p4 in dune, and p2 and p3 meet in core."""
    club = Club(4, start=False, **options)
    for key in club.users:
        club.enlist(key, "Ann", "Bob")
    club.start()
    club.play(p1="scout bog", p2="scout elm", p3="scout glen", p4="scout dune")
    club.play(p1="scout dune", p2="scout core", p3="scout core")
    return club


def take_back(club, battle, by=None, **more):
    by = by or club.arbiter
    reopened = undo.undo_result(battle_id=battle.pk, reason="Mistyped", by=by, **here(club), **more)
    club.work()
    return reopened


def finish_retreats(club):
    turn = club.turn
    for key in turn.retreats.values_list("player__key", flat=True):
        zone, by = club.island.players[key].hq, club.user(key)
        retreats.choose(campaign_id=club.id, player_key=key, turn_id=turn.pk, zone=zone, by=by)
    club.work()


def snapshot(club):
    position = Position(club.campaign)
    return position.snapshot(position.island())


@pytest.mark.parametrize("when", ["battles", "retreats", "later"])
def test_a_corrected_result_ends_as_if_it_had_been_right(when):
    right = two_battles()
    right.settle("dune", "p4", p1=["2"])
    right.settle("core", "p2", p3=["1"])
    finish_retreats(right)

    club = two_battles()
    wrong = club.battle("dune")
    mistake = Outcome(winner="p1", casualties={"p4": {"1": ()}})
    for key in ("p1", "p4"):
        reporting.report(battle_id=wrong.pk, side_key=key, outcome=mistake, by=club.user(key))
    if when != "battles":
        club.settle("core", "p2", p3=["1"])
        assert (club.turn.phase, club.island.owners["dune"]) == ("retreats", "p1")
    if when == "later":
        finish_retreats(club)
        club.play()
        page = club.client(club.arbiter).get(reverse("undo", args=[club.id, wrong.pk]))
        assert "Turns 3 and 4 will be abandoned" in page.text

    reopened = take_back(club, wrong)
    assert (club.turn.number, club.turn.phase, club.turn.orders.count()) == (2, "battles", 4)
    assert club.island.owners["dune"] == "p4"
    assert club.island.players["p4"].models["1"].state == "fit"
    assert reopened.state == "open"
    assert reopened.seed != wrong.seed
    assert reopened.deadline > timezone.now()
    assert wrong.reports.count() == 2
    text = club.client("p2").get(wrong.get_absolute_url()).text
    assert "Red won." in text
    assert "does not count" in text
    with pytest.raises(Refused, match="already been undone"):
        take_back(club, wrong)

    club.settle("dune", "p4", p1=["2"])
    if when == "battles":
        club.settle("core", "p2", p3=["1"])
    finish_retreats(club)
    assert snapshot(club) == snapshot(right)
    told = [
        sorted(f"{e.kind} {e.data}" for e in live(each, 2).events.exclude(kind="undone"))
        for each in (club, right)
    ]
    assert told[0] == told[1]


def test_an_arbiter_who_was_a_side_must_ask():
    club = two_battles(arbiter_plays=True)
    club.settle("dune", "p4")
    url = reverse("undo", args=[club.id, club.battle("dune").pk])
    assert club.client("p2").get(url).status_code == 403
    club.client("p1").post(url, {"turn": club.turn.pk, "phase": "battles", "reason": "I won"})
    assert club.campaign.rewinds == 0
    asked = Letter.objects.filter(subject__contains="your consent")
    assert {letter.user for letter in asked} == {club.user("p2"), club.user("p3")}
    club.agree()
    assert club.battle("dune").state == "open"


@pytest.mark.django_db(transaction=True)
def test_an_arbiter_corrects_a_result_and_then_restarts_a_turn(browser, live_server, settings):
    club = two_battles()
    club.settle("dune", "p1", p4=["1"])
    club.settle("core", "p2")
    finish_retreats(club)
    session = club.client(club.arbiter).cookies[settings.SESSION_COOKIE_NAME]
    with browser.new_context(viewport={"width": 390, "height": 800}) as context:
        context.add_cookies([{"name": session.key, "value": session.value, "url": live_server.url}])
        tab = context.new_page()
        tab.goto(live_server.url + reverse("dashboard", args=[club.id]))
        tab.get_by_role("link", name="Undo", exact=True).click()
        assert tab.evaluate("document.documentElement.scrollWidth") == 390
        tab.get_by_role("listitem").filter(has_text="Dune").get_by_text("Undo this").click()
        tab.get_by_role("row", name="Dune Red Gold").wait_for()
        tab.get_by_label("Why?").fill("The wrong way round")
        tab.get_by_text("Or enter the right result now").click()
        tab.get_by_role("radio", name="Gold").check()
        tab.get_by_role("button", name="Undo, and reopen the battle").click()
        tab.get_by_text("You have changed the result").wait_for()
        assert tab.get_by_role("radio", name="Gold").is_checked()
        assert club.battle("dune").outcome.winner == "p1"
        tab.get_by_role("button", name="Undo, and enter this result").click()
        tab.get_by_text("The result is undone").wait_for()
        assert club.battle("dune").outcome.winner == "p4"
        tab.goto(live_server.url + live(club, 1).get_absolute_url())
        tab.get_by_role("link", name="Restart turn 1").click()
        tab.get_by_label("Why?").fill("A practice round")
        tab.get_by_role("button", name="Restart turn 1").click()
        tab.get_by_text("Turn 1 is open again").wait_for()
    assert len(club.island.owners) == 4


@pytest.mark.parametrize("sent", [{"winner": "p1"}, {"winner": "p4", "asked": ""}])
def test_a_battle_reopens_if_the_result_is_untouched_or_knowingly_dropped(sent):
    club = two_battles()
    club.settle("dune", "p1", p4=["1"])
    sent = sent | {"fallen_p4": "1", "turn": club.turn.pk, "phase": "battles", "reason": "Why"}
    club.client(club.arbiter).post(reverse("undo", args=[club.id, club.battle("dune").pk]), sent)
    assert not club.battle("dune").is_settled
