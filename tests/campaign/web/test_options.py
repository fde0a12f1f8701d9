from datetime import date, timedelta

import pytest
import time_machine
from django.urls import reverse
from django.utils import timezone

from battles.models import Battle
from campaign.models import Campaign
from campaign.reports.wording import Narrator
from campaign.setup import options
from campaign.turns import deadlines
from campaign.web.options.forms import OptionsForm
from rulesets.systems.files import preset
from supplyline.mail.models import Letter
from tests.campaign.club import Club

pytestmark = pytest.mark.django_db


def save(club, **fields):
    """Sends the form as a browser would, with only `fields` touched."""
    shown = {f.name: "" if f.value() is None else f.value() for f in OptionsForm(club.campaign)}
    url = reverse("campaign_options", args=[club.id])
    return club.client(club.arbiter).post(url, shown | fields, follow=True)


def rules(club):
    return club.client("p1").get(reverse("campaign_rules", args=[club.id])).text


def logged(club):
    events = club.campaign.events.filter(kind="options_changed")
    return [line.text for line in Narrator(preset("island"), {}, {}).tell(events)]


def at_war(**chosen):
    club = Club(**chosen)
    club.play(p1="scout bog", p2="scout elm")
    club.play(p1="scout core", p2="scout core")
    return club


def test_only_real_changes_are_logged_and_in_words():
    club = Club(description="Two\nlines")
    assert "options are saved" in save(club, description="Two\r\nlines").text
    for _click in range(2):
        save(club, turn_limit=12, pace="weekly", time_of_day="09:30")
    assert logged(club) == [
        "Arbiter changed the options: Turn limit (No limit → 12), Deadlines "
        "(No deadline → Weekly) and Time of day (20:00 → 09:30)."
    ]


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"arm_up_to": 3}, "must rise"),
        ({"turn_limit": 1}, "already in turn 2"),
        ({"points_to_win": 10**9}, "less than or equal"),
        ({"circumstance_3": "Burnt"}, "other than 0"),
        ({"circumstance_0": "Burnt", "circumstance_1": "burnt"}, "has this name"),
    ],
)
def test_a_bad_value_saves_nothing_and_loses_nothing(fields, message):
    club = Club()
    club.play()
    page = save(club, name="Renamed", **fields).text
    assert message in page
    assert 'value="Renamed"' in page
    assert club.campaign.name == "Test isle"


def test_named_circumstances_reach_battles_that_have_no_report():
    club = at_war()
    slots = OptionsForm(club.campaign).circumstance_rows()
    assert [modifier.value() for _name, modifier in slots] == [-1, 1, 2, None]
    save(club, circumstance_1="Medic near")
    named = [{"name": "Medic near", "modifier": 1}]
    assert club.battle("core").circumstances == named
    Battle.objects.update(state=Battle.State.REPORTED)
    save(club, circumstance_3="Burnt", modifier_3=-3)
    assert club.battle("core").circumstances == named
    assert "Medic near +1, Burnt −3" in logged(club)[-1]
    assert "Burnt" in rules(club)


def test_the_clock_restarts_only_for_the_present_phase():
    club = at_war(pace="duration")
    deadline, letters = club.turn.deadline, Letter.objects.count()
    save(club, order_hours=5, retreat_hours=5)
    assert (club.turn.deadline, Letter.objects.count()) == (deadline, letters)
    save(club, battle_days=30)
    assert club.battle("core").deadline == club.turn.deadline > deadline + timedelta(days=15)
    assert Letter.objects.count() == letters + 2
    save(club, battle_days="")
    assert club.turn.deadline is None


def test_a_pace_changed_in_a_pause_runs_from_the_resuming():
    club = Club(pace="duration")
    by = {"campaign_id": club.id, "by": club.arbiter}
    deadlines.pause(**by)
    later = timezone.now() + timedelta(days=9)
    with time_machine.travel(later, tick=False):
        options.change(values={"order_hours": 24}, **by)
        deadlines.resume(**by)
    assert club.turn.deadline == later + timedelta(hours=24)


def test_open_orders_wait_for_the_next_turn():
    club = Club()
    assert "takes effect next turn" in save(club, open_orders="True").text
    assert not club.turn.open_orders
    assert "open from next turn" in rules(club)
    club.play()
    assert club.turn.open_orders


def test_a_finished_campaign_keeps_its_rules():
    club = Club()
    Campaign.objects.update(status=Campaign.Status.OVER)
    save(club, is_public="True", points_to_win=50)
    assert (club.campaign.is_public, club.campaign.options.points_to_win) == (True, 10)


def test_zone_rules_reach_the_battle_until_it_is_settled():
    club = at_war()
    client, url = club.client(club.arbiter), reverse("zone_rules", args=[club.id])
    for _click in range(2):
        client.post(url, {"zone": "core", "rules": "<b>Fog</b>"})
    client.post(url, {"zone": "ash", "rules": "Mud"})
    assert club.campaign.events.filter(kind="zone_rules").count() == 2
    assert "&lt;b&gt;Fog" in rules(club)
    club.settle("core", "p1")
    client.post(url, {"zone": "core", "rules": ""})
    assert club.battle("core").zone_rules == "<b>Fog</b>"
    assert "Fog" not in rules(club)
    assert "no such zone" in client.post(url, {"zone": "nowhere", "rules": "x"}).text


def on_thursdays(system):
    with time_machine.travel("2030-01-01 12:00 +0000"):
        return Club(4, system=system, pace="calendar", first_night=date(2030, 1, 3))


def test_a_league_is_asked_nothing_about_the_island():
    club = Club(system=preset("league"), table_game="Chess")
    page = save(club, round_count=9).text
    assert club.campaign.system.last_round == 9
    assert not [
        word
        for word in ("HQ", "retreat", "njury", "etachment")
        if word in page[page.index("<h1") :]
    ]


@time_machine.travel("2030-01-02 12:00 +0000")
def test_skipping_a_night_moves_the_open_round_and_its_games():
    club = on_thursdays(preset("league"))
    letters = Letter.objects.count()
    save(club, skipped_nights=["2030-01-17"])
    assert (club.turn.night, Letter.objects.count()) == (date(2030, 1, 3), letters)
    save(club, skipped_nights=["2030-01-03", "2030-01-17"])
    assert (club.turn.night, club.turn.deadline.date()) == (date(2030, 1, 10), date(2030, 1, 11))
    assert {battle.deadline for battle in Battle.objects.all()} == {club.turn.deadline}
    save(club, pace="word")
    assert (club.turn.night, club.turn.deadline) == (None, None)
    save(club, pace="calendar", first_night="2030-01-08")
    assert club.turn.night == date(2030, 1, 8)


@time_machine.travel("2030-01-04 09:00 +0000")
def test_a_night_that_has_been_played_stays():
    club = on_thursdays(preset("league"))
    deadline = club.turn.deadline
    save(club, skipped_nights=["2030-01-10"])
    assert (club.turn.night, club.turn.deadline) == (date(2030, 1, 3), deadline)
    assert "cannot wait" in save(club, unplayed="wait").text


@pytest.mark.parametrize(
    ("start", "count", "lengths"), [(False, 12, [4, 8]), (False, 2, [1, 1]), (True, 9, [2, 7])]
)
def test_phases_follow_the_number_of_rounds(start, count, lengths):
    phases = [{"name": "Early", "rounds": 2}, {"name": "Late", "rounds": 4}]
    club = Club(system=preset("league").changed({("phases",): phases}), start=start)
    assert "at least" in save(club, round_count=1).text
    save(club, round_count=count)
    assert [phase.rounds for phase in club.campaign.system.phases] == lengths
