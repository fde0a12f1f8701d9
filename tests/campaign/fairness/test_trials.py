from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from subprocess import TimeoutExpired
from threading import Event
from unittest.mock import Mock

import pytest
import time_machine
from django.db import connection
from django.urls import reverse
from django.utils import timezone

from campaign import slow
from campaign.fairness import chunks, trials
from campaign.fairness.subject import Subject
from campaign.models import KeptMap, Trial
from supplyline.refusal import Refused
from tests.campaign.club import Club, small_chart

pytestmark = pytest.mark.django_db
PLAY_APART = chunks.play_apart


@pytest.fixture(autouse=True)
def queue(monkeypatch):
    """Trials of six campaigns, one a chunk, played in this process."""
    waiting = []
    monkeypatch.setattr(chunks, "GAMES", 6)
    monkeypatch.setattr(chunks, "CHUNK_SECONDS", 0)
    monkeypatch.setattr(chunks, "play_apart", lambda chunk: (chunks.play(chunk), 1.0))
    monkeypatch.setattr(trials, "nudge", lambda task, *args: waiting.append(args))
    return waiting


def new_club(**options):
    return Club(**{"points_to_win": 7, **options})


def begin(club):
    trials.begin(subject=Subject.of(club.campaign), by=club.arbiter)
    return Trial.objects.latest("pk")


def drain(queue):
    while queue:
        slow.play_chunk(*queue.pop(0))
    return Trial.objects.latest("pk")


def page(club, **sent):
    url, client = reverse("campaign_fairness", args=[club.id]), club.client(club.arbiter)
    return (client.post(url, sent, follow=True) if sent else client.get(url)).text


def test_chunks_add_up_to_one_run_in_a_real_process(queue, monkeypatch):
    begin(new_club())
    in_chunks = drain(queue)
    monkeypatch.setattr(chunks, "CHUNK_SECONDS", 600)
    monkeypatch.setattr(chunks, "play_apart", PLAY_APART)
    begin(new_club())
    at_once = drain(queue)
    assert (at_once.state, at_once.tally["finished"]) == ("done", 6)
    assert at_once.tally == in_chunks.tally


def test_a_chunk_that_two_workers_play_counts_once(queue, monkeypatch):
    trial, play = begin(new_club()), chunks.play_apart

    def overtaken(chunk):
        monkeypatch.setattr(chunks, "play_apart", play)
        slow.play_chunk(trial.pk, 0)
        return play(chunk)

    monkeypatch.setattr(chunks, "play_apart", overtaken)
    slow.play_chunk(*queue.pop())
    slow.play_chunk(trial.pk, 0)
    assert queue == [(trial.pk, 1)]
    assert Trial.objects.values_list("played", "seconds").get() == (1, 1)


def test_the_sweep_carries_on_after_a_lost_nudge(queue):
    trial = begin(new_club())
    slow.play_chunk(*queue.pop())
    queue.clear()
    slow.sweep()
    assert queue == []
    with time_machine.travel(timezone.now() + timedelta(minutes=1)):
        slow.sweep()
        slow.sweep()
    assert queue == [(trial.pk, 1)]
    assert drain(queue).played == 6


@pytest.mark.django_db(transaction=True)
def test_a_turn_resolves_in_the_middle_of_a_chunk(queue, monkeypatch):
    club, playing, resolved = new_club(), Event(), Event()
    begin(club)

    def held(chunk):
        playing.set()
        assert not connection.in_atomic_block
        assert resolved.wait(60)
        return chunks.play(chunk), 1.0

    def work():
        try:
            slow.play_chunk(*queue.pop())
        finally:
            connection.close()

    monkeypatch.setattr(chunks, "play_apart", held)
    with ThreadPoolExecutor() as pool:
        worker = pool.submit(work)
        assert playing.wait(60)
        club.play(p1="scout bog")
        seen = (club.turn.number, Trial.objects.get().played)
        resolved.set()
        worker.result()
    assert seen == (2, 0)
    assert Trial.objects.get().played == 1


def test_one_trial_at_a_time_until_it_is_cancelled(queue):
    club = new_club()
    trial = begin(club)
    assert begin(club) == trial
    kept = KeptMap.objects.create(owner=club.arbiter, chart=small_chart())
    with pytest.raises(Refused, match="one trial at a time"):
        trials.begin(subject=Subject.of(kept), by=club.arbiter)
    url, client = reverse("map_fairness", args=[kept.pk]), club.client(club.arbiter)
    assert "See your other trial" in client.get(url).text
    assert "Start the trial" in page(club, cancel=trial.pk)
    assert "Campaigns played: 0 of 6" in client.post(url, follow=True).text
    assert 'max="6"' in client.get(f"{url}?progress").text
    assert drain(queue).kept_map == kept
    assert client.get(f"{url}?progress")["HX-Refresh"] == "true"


def test_a_result_goes_out_of_date_and_comes_back_with_its_options(queue):
    club = new_club()
    page(club, start="")
    drain(queue)
    first = page(club)
    assert first.count('class="tag"') == 2
    assert "Out of date" not in first
    club.set_rules(owner_defends=True)
    assert "Out of date" in page(club)
    page(club, start="")
    drain(queue)
    club.set_rules(owner_defends=False)
    assert "Out of date" not in page(club)


def test_the_fingerprint_follows_the_games_and_not_the_names():
    def fingerprint(**changes):
        return Subject.of(KeptMap(chart=small_chart().model_copy(update=changes))).fingerprint

    assert fingerprint(name="Other", starts=("fen", "ash")) == fingerprint()
    changes = [{}, {"centre": "bog"}, {"starts": ("ash", "elm")}, {"sea_routes": (("ash", "fen"),)}]
    assert len({fingerprint(**change) for change in changes}) == 4


def test_a_campaign_under_way_is_tried_with_the_starts_in_use():
    assert len(Subject.of(Club(chart=small_chart(4)).campaign).chart.starts) == 2


def test_slow_campaigns_are_cut_short(queue, monkeypatch):
    monkeypatch.setattr(trials, "MOST_SECONDS", 2)
    club = new_club()
    begin(club)
    drain(queue)
    assert "cut short at 2 of 6" in page(club)


def test_endless_campaigns_are_given_up(queue, monkeypatch):
    monkeypatch.setattr(trials, "HOPELESS_AFTER", 3)
    monkeypatch.setattr(chunks, "LONGEST_CAMPAIGN", 2)
    club = new_club(points_to_win=99)
    begin(club)
    assert drain(queue).played == 3
    assert "Most campaigns never end" in page(club)


def test_a_chunk_that_keeps_failing_ends_the_trial(monkeypatch):
    monkeypatch.setattr(chunks, "play_apart", Mock(side_effect=TimeoutExpired("bots", 1)))
    club = new_club()
    trial = begin(club)
    for _ in range(trials.MOST_FAILURES):
        assert Trial.objects.get().is_running
        slow.play_chunk(trial.pk, 0)
    assert "The last trial failed" in page(club)
    assert begin(club) != trial


def test_only_the_arbiter_or_owner_may_ask_and_only_of_a_playable_map():
    club = new_club()
    kept = KeptMap.objects.create(owner=club.arbiter, chart=small_chart(1))
    url, player = reverse("map_fairness", args=[kept.pk]), club.client("p1")
    assert player.post(reverse("campaign_fairness", args=[club.id])).status_code == 403
    assert player.post(url).status_code == 404
    assert "this map has 1" in club.client(club.arbiter).post(url, follow=True).text
    assert not Trial.objects.exists()
