from random import Random

import pytest
from django.urls import reverse

from battles.models import Battle
from battles.outcome import Outcome
from battles.results import reporting
from campaign.arbiter import event_battles, rollback
from campaign.models import Campaign, Injury
from campaign.people import leaving, seats
from campaign.people.latecomers import land_if_ordering
from campaign.state.position import Position
from campaign.turns import advancing, orders
from rulesets.island.orders import HOLD
from supplyline.mail.models import UNSENT, Letter
from supplyline.refusal import Refused
from tests.campaign.arbiter.going_back import at_war, go_back, here, live, play_at_random
from tests.campaign.club import Club

pytestmark = pytest.mark.django_db


def state(club):
    campaign = club.campaign
    position = Position(campaign)
    told = campaign.events.filter(turn__is_live=True).exclude(kind__in=("rolled_back", "replayed"))
    rolled = Injury.objects.filter(turn__campaign=campaign, turn__is_live=True).order_by("pk")
    return (
        position.snapshot(position.island()),
        (campaign.status, club.turn.number, club.turn.phase, club.turn.seed, club.turn.initiative),
        [player.has_won for player in position.players.values()],
        [(event.kind, event.data) for event in told.exclude(kind="landed")],
        list(rolled.values_list("fighter__number", "name", "die", "fate")),
    )


@pytest.mark.parametrize("seed", [1, 2])
def test_the_same_inputs_after_a_rollback_give_the_same_state(seed):
    club, states = Club(4), {}
    for key in club.users:
        club.enlist(key, *"ABCD")
    while club.turn.number < 7 and club.campaign.status == "running":
        states[club.turn.number] = state(club)
        play_at_random(club, seed)
    end = state(club)
    assert {"battle_won", "casualties", "retreat"} <= {kind for kind, _data in end[3]}
    number = Random(seed).randint(1, 4)
    go_back(club, number)
    assert state(club) == states[number]
    play_at_random(club, "another way")
    go_back(club, number)
    for _ in range(number, max(states) + 1):
        play_at_random(club, seed)
    assert state(club) == end


def test_a_finished_campaign_goes_on_with_its_old_rolls_and_new_battle_dice():
    club = at_war(points_to_win=7)
    club.settle("core", "p1", p2=["1"])
    old, fought = club.turn, club.battle("core")
    assert club.campaign.status == Campaign.Status.OVER
    go_back(club, 3)
    assert not club.campaign.players.filter(has_won=True)
    assert club.turn.seed == old.seed
    assert not Letter.objects.filter(UNSENT, key__startswith=f"over:{old.pk}:")
    assert Letter.objects.filter(UNSENT, subject__contains="back to the start").count() == 3
    club.play(p1="scout core", p2="scout core")
    assert club.battle("core").seed != fought.seed
    player = club.client("p2")
    assert "its rolls are known" in player.get(club.turn.get_absolute_url()).text
    for page in (old, fought):
        text = player.get(page.get_absolute_url()).text
        assert "abandoned, and does not count" in text
        assert "Cy" in text


def test_what_was_meant_for_an_abandoned_turn_does_nothing():
    club = at_war()
    old, battle, form = club.turn, club.battle("core"), here(club)
    url = reverse("roll_back", args=[club.id, old.pk])
    posted = {"turn": old.pk, "phase": old.phase, "reason": "Wrong orders"}
    assert club.client("p1").post(url, posted).status_code == 403
    arbiter = club.client(club.arbiter)
    for wrong in ({"reason": " "}, {"phase": "orders"}):
        assert arbiter.post(url, posted | wrong).status_code == 422
    assert [arbiter.post(url, posted).status_code for _ in range(2)] == [302, 302]
    assert club.campaign.rewinds == 1
    before = state(club)
    with pytest.raises(Refused, match="already been abandoned"):
        rollback.roll_back(to_turn_id=old.pk, reason="Again", by=club.arbiter, **form)
    with pytest.raises(Refused, match="closed"):
        reporting.rule(battle_id=battle.pk, outcome=Outcome(winner="p1"), by=club.arbiter)
    with pytest.raises(Refused, match="Too late"):
        orders.submit(
            campaign_id=club.id, player_key="p1", turn_id=old.pk, order=HOLD, by=club.user("p1")
        )
    advancing.advance(campaign_id=club.id)
    assert state(club) == before
    assert Battle.objects.get(pk=battle.pk).state == "open"


def test_neither_the_preview_nor_the_abandoned_turn_shows_a_secret():
    club = Club(arbiter_plays=True)
    club.enlist("p2", "Mata Hari")
    club.order("p2", "scout elm")
    old, arbiter = club.turn, club.client(club.arbiter)
    pages = [arbiter.get(reverse("roll_back", args=[club.id, old.pk])).text]
    go_back(club, 1)
    pages += [
        arbiter.get(u).text for u in (old.get_absolute_url(), reverse("history", args=[club.id]))
    ]
    for secret in ("Mata Hari", "scouted", "Scout Elm", old.seed):
        assert not any(secret in page for page in pages)
    assert old.orders.get().zone == "elm"


def test_a_latecomer_lands_again_a_leaver_stays_away_and_rulings_are_lost():
    club = Club(3)
    club.play(p1="scout bog")
    seats.seat(club.campaign, name="Late", faction="VASA", user=None, is_bot=True)
    land_if_ordering(club.campaign)
    camp = club.island.players["p4"].hq
    leaving.remove(
        campaign_id=club.id, player_key="p3", fate="withdrawn", keep_order=False, by=club.arbiter
    )
    club.campaign.players.filter(key="p1").update(bonus=3)
    page = club.client(club.arbiter).get(reverse("roll_back", args=[club.id, live(club, 1).pk]))
    assert "holt" not in page.context["preview"].layout.owners
    go_back(club, 1)
    assert club.island.owners == {"ash": "p1", "fen": "p2", camp: "p4"}
    assert club.island.players["p1"].bonus == 0
    assert sorted(club.turn.initiative) == ["p1", "p2", "p4"]
    club.play()
    assert club.turn.number == 2


def test_an_announced_event_battle_is_announced_again():
    club = Club()
    event_battles.call(zone="core", players=["p1", "p2"], by=club.arbiter, **here(club))
    for _ in range(2):
        club.play()
        go_back(club, 1)
        assert [call[:2] for call in club.turn.event_calls] == [("core", ["p1", "p2"])]


def test_old_turns_open_and_come_back_after_the_rules_change(monkeypatch):
    club = at_war()
    club.settle("core", "p1", p2=["1"])
    player, urls = club.client("p1"), [live(club, n).get_absolute_url() for n in (1, 2, 3)]

    def corrected(*_args, **_keywords):
        raise AssertionError("an old turn was replayed")

    for rule in ("orders.move", "orders.take_results", "closing.close"):
        monkeypatch.setattr(f"rulesets.systems.{rule}", corrected)
    assert "Red scouted Bog." in player.get(urls[0]).text
    assert "Red beat Blue in the battle for Core." in player.get(urls[2]).text
    go_back(club, 3)
    assert club.island.owners == live(club, 2).closing["layout"]["owners"]
