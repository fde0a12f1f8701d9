from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo

import pytest
from django.utils import timezone

from campaign import tasks
from campaign.models import Campaign, Turn
from campaign.state.schedule import deadline_for
from campaign.turns import clock, deadlines
from supplyline.mail.models import Letter
from supplyline.refusal import Refused
from tests.campaign.club import Club
from tests.campaign.steps import meet_in_the_core

pytestmark = pytest.mark.django_db
PARIS = ZoneInfo("Europe/Paris")
HOUR = timedelta(hours=1)


@pytest.fixture(autouse=True)
def travel(time_machine):
    time_machine.move_to(datetime(2027, 3, 17, 12, tzinfo=UTC), tick=False)
    return time_machine.shift


def timed(*args, **options):
    return Club(*args, pace="duration", order_hours=72, **options)


def word(club, **more):
    turn = club.turn
    return {
        "campaign_id": club.id,
        "turn_id": turn.pk,
        "phase": turn.phase,
        "by": club.arbiter,
    } | more


def reminders():
    return Letter.objects.filter(kind="reminder").exclude(state="withdrawn")


def test_a_weekly_deadline_is_always_the_next_local_sunday_a_day_or_more_away():
    campaign = Campaign(pace="weekly", weekday=6, time_of_day=time(20), time_zone="Europe/Paris")
    for hours in range(0, 366 * 24, 7):
        now = timezone.now() + hours * HOUR
        deadline = deadline_for(campaign, Turn(), now)
        local = deadline.astimezone(PARIS)
        assert (local.weekday(), local.time()) == (6, time(20))
        assert 24 * HOUR <= deadline - now <= (8 * 24 + 1) * HOUR


def test_turns_that_resolve_early_do_not_push_a_weekly_deadline_away():
    club = Club(pace="weekly", time_zone="Europe/Paris")
    for _ in range(3):
        club.play()
    assert club.turn.deadline == datetime(2027, 3, 21, 20, tzinfo=PARIS)


def test_a_monthly_deadline_uses_the_last_day_of_a_short_month():
    campaign = Campaign(
        pace="monthly", month_day=31, time_of_day=time(20), time_zone="Europe/Paris"
    )
    now, days = datetime(2027, 1, 5, tzinfo=UTC), []
    for _ in range(3):
        now = deadline_for(campaign, Turn(), now)
        days.append(f"{now.astimezone(PARIS):%m-%d %H}")
    assert days == ["01-31 20", "02-28 20", "03-31 20"]


def test_at_the_deadline_a_missed_order_holds(travel):
    club = timed()
    club.order("p1", "scout bog")
    travel(71 * HOUR)
    club.work()
    assert club.turn.number == 1
    travel(HOUR)
    club.work()
    assert club.turn.number == 2
    assert [player.at for player in club.island.players.values()] == ["bog", "fen"]


def test_with_open_orders_a_silent_player_costs_only_their_own_go(travel):
    club = timed(3, open_orders=True)
    _first, second, _third = club.turn.initiative
    travel(72 * HOUR)
    club.work()
    assert club.sight(second).awaited == [second]
    assert club.turn.deadline == timezone.now() + 72 * HOUR
    deadlines.resolve_now(**word(club))
    club.work()
    assert club.turn.number == 2


def test_an_extension_as_the_old_deadline_fires_keeps_the_turn_open(travel):
    club = timed()
    travel(72 * HOUR)
    assert clock.due_campaigns() == [club.id]
    for _click in range(2):
        deadlines.extend(**word(club, until=timezone.now() + 24 * HOUR))
    club.work()
    tasks.advance(club.id)
    assert club.turn.number == 1
    assert Letter.objects.filter(kind="notice", user=club.user("p1")).count() == 1


def test_only_the_awaited_are_reminded_and_only_once(travel):
    club = timed()
    club.order("p1")
    travel(49 * HOUR)
    club.work()
    tasks.advance(club.id)
    assert [letter.user for letter in reminders()] == [club.user("p2")]


def test_a_queued_reminder_goes_stale_with_its_deadline(travel):
    club = timed()
    travel(49 * HOUR)
    club.work()
    deadlines.extend(**word(club, until=timezone.now() + 100 * HOUR))
    club.work()
    assert not reminders().exists()
    travel(77 * HOUR)
    club.work()
    assert reminders().count() == 2


def test_a_late_task_does_nothing_to_a_campaign_that_is_over(travel):
    club = timed(turn_limit=1)
    club.play()
    letters, version = Letter.objects.count(), club.campaign.version
    travel(100 * HOUR)
    tasks.sweep()
    tasks.advance(club.id)
    assert clock.due_campaigns() == []
    assert (Letter.objects.count(), club.campaign.version) == (letters, version)


def test_a_nudge_reaches_the_awaited_once_however_often_it_is_clicked():
    club = Club()
    club.order("p1")
    assert (
        deadlines.nudge_players(**word(club)) == deadlines.nudge_players(**word(club)) == ["Blue"]
    )
    assert reminders().count() == 1


@pytest.mark.parametrize("first_task", ["sweep", "advance"])
def test_time_lost_to_an_outage_is_given_back_before_anything_resolves(travel, first_task):
    club, unhurt = timed(), Club(pace="duration", order_hours=400)
    far_off = unhurt.turn.deadline
    travel(70 * HOUR)
    club.work()
    travel(10 * HOUR)
    tasks.sweep() if first_task == "sweep" else tasks.advance(club.id)
    tasks.advance(club.id)
    assert club.turn.number == 1
    assert abs(club.turn.deadline - (timezone.now() + 2 * HOUR)) < timedelta(seconds=5)
    assert unhurt.turn.deadline == far_off
    told = Letter.objects.filter(subject__contains="time given back")
    assert {letter.user for letter in told} == set(club.users.values())


def test_a_backlog_is_not_an_outage(travel):
    busy, club = Club(), timed()
    travel(72 * HOUR - timedelta(minutes=1))
    club.work()
    for _ in range(10):
        travel(timedelta(minutes=2))
        tasks.advance(busy.id)
    tasks.advance(club.id)
    assert club.turn.number == 2


def test_a_pause_stops_the_clock_and_loses_no_time(travel):
    club = timed()
    travel(70 * HOUR)
    deadlines.pause(campaign_id=club.id, by=club.arbiter)
    travel(500 * HOUR)
    club.order("p1")
    club.work()
    with pytest.raises(Refused, match="Resume"):
        deadlines.resolve_now(**word(club))
    deadlines.resume(campaign_id=club.id, by=club.arbiter)
    club.work()
    assert (club.turn.number, club.turn.deadline) == (1, timezone.now() + 2 * HOUR)


@pytest.mark.parametrize(
    ("policy", "settled_by"), [("dice", "dice"), ("draw", "unplayed"), ("wait", "")]
)
def test_an_unplayed_battle_follows_the_policy_and_a_retreat_its_default(
    travel, policy, settled_by
):
    club = Club(unplayed=policy)
    meet_in_the_core(club)
    travel(timedelta(days=14))
    club.work()
    assert club.battle("core").settled_by == settled_by
    if policy == "wait":
        assert Letter.objects.filter(user=club.arbiter, subject__contains="ruling").count() == 1
        club.settle("core")
    assert club.turn.phase == "retreats"
    travel(48 * HOUR)
    club.work()
    assert club.turn.number == 3
    assert all(player.at in (player.hq, "core") for player in club.island.players.values())


@pytest.mark.parametrize("act", [deadlines.resolve_now, deadlines.nudge_players])
def test_a_player_has_no_hand_on_the_clock(act):
    club = timed()
    with pytest.raises(Refused, match="arbiter"):
        act(**word(club, by=club.user("p1")))


def test_the_sweep_finds_a_turn_whose_nudge_was_lost_and_no_other():
    club = Club()
    club.order("p1")
    assert clock.due_campaigns() == []
    club.order("p2")
    assert clock.due_campaigns() == [club.id]
    club.work()
    meet_in_the_core(club)
    club.settle("core", "p1")
    assert (club.turn.phase, clock.due_campaigns()) == ("retreats", [])
