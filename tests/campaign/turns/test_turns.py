import random

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaign import tasks
from campaign.arbiter import event_battles
from campaign.maps.generator import generate
from campaign.maps.pierria import pierria
from campaign.models import Campaign, Injury
from campaign.reports.history import turn_report
from campaign.state import snapshots
from campaign.turns import advancing, deadlines
from rulesets.dice import SeededDice
from rulesets.island.orders import legal_orders
from supplyline.mail.models import Letter
from supplyline.refusal import Refused
from tests.campaign.club import Club
from tests.campaign.steps import meet_in_the_core, retreat

pytestmark = pytest.mark.django_db


def sentences(club, number):
    turn = club.campaign.turns.get(number=number)
    return [line.text for line in turn_report(club.campaign, turn).lines]


def test_a_turn_waits_for_everyone_then_moves_and_opens_the_next():
    club = Club()
    club.order("p1", "scout bog")
    club.work()
    assert club.turn.number == 1
    club.order("p2", "fortify fen")
    club.work()
    assert club.turn.number == 2
    assert club.island.owners == {"ash": "p1", "bog": "p1", "fen": "p2"}
    assert club.island.fortified == {"fen"}
    assert {"Red scouted Bog.", "Blue fortified Fen.", "Points: Red 2 and Blue 1."} <= set(
        sentences(club, 1)
    )


def test_a_battle_holds_the_turn_and_its_loser_chooses_a_retreat():
    club = Club()
    meet_in_the_core(club)
    assert club.turn.phase == "battles"
    club.settle("core", "p1")
    assert (club.turn.phase, club.sight("p2").my_retreats) == ("retreats", ["elm", "fen"])
    with pytest.raises(Refused, match="owns"):
        retreat(club, "p2", "bog")
    with pytest.raises(Refused, match="no retreat"):
        retreat(club, "p1", "bog")
    retreat(club, "p2", "elm")
    assert (club.turn.number, club.island.players["p2"].at) == (3, "elm")
    assert club.sight("p1").me.standing.points == 7


def test_the_retreat_step_is_skipped_when_there_is_no_choice():
    club = Club(4)
    club.play(p1="scout isle")
    club.settle("isle", "p4")
    assert (club.turn.number, club.island.players["p1"].at) == (2, "ash")


def test_the_cut_off_roll_for_their_casualties_with_the_turns_own_dice():
    club = Club(4)
    club.enlist("p1", "Sergeant", "Sniper")
    meet_in_the_core(club)
    club.settle("core", "p1", p1=["2"])
    retreat(club, "p2", "fen")
    club.play(p4="scout dune")  # in supply: the sniper is replaced
    assert club.island.players["p1"].models["2"].state == "fit"
    club.play(p2="scout core")
    club.settle("core", "p1", p1=["1"])
    retreat(club, "p2", "fen")
    turn = club.turn
    club.play(p4="scout bog")
    injury = Injury.objects.get()
    assert injury.die == SeededDice(turn.seed).roll(10, "injury / p1 / 1")
    assert injury.name == "Sergeant"
    standing = club.sight("p2").seats["p1"].standing
    assert (standing.is_supplied, standing.broken_at) == (False, "bog")
    assert any(f"Red's Sergeant rolled {injury.die}" in line for line in sentences(club, 5))


def test_a_player_with_neither_hq_nor_living_model_is_never_waited_for():
    club = Club(4, dead_up_to=10, arm_up_to=10, leg_up_to=10)
    club.enlist("p1", "Last man")
    club.play(p1="scout bog")
    club.play(p1="fall_back ash", p4="scout ash")
    club.settle("ash", "p4", p1=["1"])
    club.play()
    assert club.island.players["p1"].is_wiped_out
    assert "p1" not in club.sight("p2").awaited
    club.play(p4="scout bog")
    assert club.battle("bog").settled_by == "forfeit"
    assert club.sight("p1").me.is_out
    with pytest.raises(Refused, match="out"):
        club.order("p1")


def test_the_turn_limit_ends_the_campaign_and_everyone_is_told():
    club = Club(turn_limit=2)
    watcher = club.add_member()
    club.play(p1="scout bog")
    club.play()
    assert club.campaign.status == "over"
    assert [p.key for p in club.campaign.players.filter(has_won=True)] == ["p1"]
    told = Letter.objects.filter(kind="campaign_over")
    assert {letter.user for letter in told} == {*club.users.values(), club.arbiter, watcher}
    with pytest.raises(Refused, match="over"):
        club.order("p1")


def test_bots_play_a_campaign_to_its_end_and_the_same_seed_plays_it_the_same():
    first, second = (Club(0, bots=7, chart=pierria()) for _ in range(2))
    assert first.campaign.status == "over"
    assert first.turn.closing == second.turn.closing
    assert snapshots.read(first.id, first.turn.closing).version == 1


def test_a_stalemate_with_nobody_to_wait_for_does_not_spin_for_ever(monkeypatch):
    monkeypatch.setattr(advancing, "UNATTENDED_TURNS", 2)
    club = Club(0, bots=7, chart=pierria())
    assert (club.campaign.status, club.turn.number) == ("running", 3)


def test_a_campaign_that_fails_is_set_aside_whole_and_the_rest_go_on():
    broken, sound = Club(), Club()
    for club in (broken, sound):
        club.order("p1", "scout bog")
        club.order("p2")
    broken.campaign.turns.update(initiative=["p1", "p2", "nobody"])
    tasks.advance(broken.id)
    tasks.advance(sound.id)
    assert broken.campaign.set_aside_at
    assert (broken.turn.number, sound.turn.number) == (1, 2)
    assert "failed" in Letter.objects.filter(user=broken.arbiter).latest("pk").subject

    broken.campaign.turns.update(initiative=["p1", "p2"])
    deadlines.resume(campaign_id=broken.id, by=broken.arbiter)
    broken.work()
    assert broken.island.owners["bog"] == "p1"


@pytest.mark.parametrize("seed", range(2))
def test_random_campaigns_keep_the_rows_true_and_every_event_has_words(seed):
    rng = random.Random(seed)
    club = Club(
        2, bots=2, seed=str(seed), owner_defends=seed % 2, open_orders=seed > 1, turn_limit=8
    )
    for key in club.users:
        club.enlist(key, "One", "Two")
    while club.campaign.status == Campaign.Status.RUNNING:
        turn = club.turn
        if turn.phase == "orders":
            key = club.sight(club.arbiter).awaited[0]
            club.order(key, " ".join(filter(None, rng.choice(legal_orders(club.island, key)))))
        else:
            deadlines.resolve_now(
                campaign_id=club.id, turn_id=turn.pk, phase=turn.phase, by=club.arbiter
            )
        club.work()
        if club.turn.phase == "orders":
            island = club.island
            assert all(island.owners[player.at] == player.key for player in island.still_in())
    for turn in club.campaign.turns.all():
        assert all("%(" not in line for line in sentences(club, turn.number))


@pytest.mark.postgres
@pytest.mark.parametrize("players", [4, 32])
def test_resolving_a_turn_takes_at_most_forty_queries(players):
    club = Club(1, bots=players - 1, chart=generate(players, 1), owner_defends=True)
    club.enlist("p1", "One", "Two")
    counts = []
    while club.campaign.status == "running" and club.sight("p1").awaited and len(counts) < 9:
        turn = club.turn
        if turn.phase == "orders":
            if turn.number == 2:
                event_battles.call(
                    campaign_id=club.id,
                    turn_id=turn.pk,
                    phase=turn.phase,
                    zone=club.island.geography.centre,
                    players=[player.key for player in club.island.still_in()[:4]],
                    by=club.arbiter,
                )
            club.order("p1", " ".join(filter(None, legal_orders(club.island, "p1")[0])))
        else:
            deadlines.resolve_now(
                campaign_id=club.id, turn_id=turn.pk, phase=turn.phase, by=club.arbiter
            )
        with CaptureQueriesContext(connection) as queries:
            tasks.advance(club.id)
        assert (club.turn.pk, club.turn.phase) != (turn.pk, turn.phase)
        counts.append(sum("mail_letter" not in query["sql"] for query in queries))
        club.work()
    assert club.campaign.events.filter(kind="casualties").exists()
    assert max(counts) <= 40, counts


def test_a_report_shows_the_dice_of_a_battle_that_nobody_played():
    club = Club()
    club.enlist("p1", "One", "Two")
    meet_in_the_core(club)
    turn = club.turn
    deadlines.resolve_now(campaign_id=club.id, turn_id=turn.pk, phase="battles", by=club.arbiter)
    club.work()
    dice = SeededDice(club.battle("core").seed)
    shown = {line.kind: line.dice for line in turn_report(club.campaign, turn).lines}
    assert shown["auto_roll"] == (dice.roll(340, "auto-resolve"),)
    assert shown["auto_losses"] == tuple(dice.roll(10, f"falls / p1 / {key}") for key in "12")


def test_a_task_for_a_deleted_campaign_does_nothing(caplog):
    tasks.advance(987_654)
    assert caplog.records == []
