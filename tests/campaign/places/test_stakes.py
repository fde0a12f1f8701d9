from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connection
from django.urls import reverse

from campaign.games import challenging, staking
from campaign.replies.matters import matter_of
from campaign.state.map_rows import restamp
from supplyline.mail.models import Letter
from supplyline.refusal import Refused
from tests.campaign.places.clubs import (
    challenge,
    drawn_turf_war,
    free_places,
    name_of,
    page,
    turf_war,
)
from tests.campaign.steps import program

pytestmark = pytest.mark.django_db


def last_letter(club, key):
    return Letter.objects.filter(user=club.user(key)).latest("pk")


def test_a_challenge_for_a_place_is_told_fought_and_paid():
    club = turf_war(2)
    place = free_places(club)[0]
    name = name_of(club, place)
    club.campaign.zones.filter(key=place).update(boon="<b>Luck</b>", yields={"credits": 7})
    restamp(club.campaign)
    assert f"Challenge for {name}" in page(club, "campaign", zone=place).text
    sent = {"turn": club.turn.pk, "act": "challenge", "rival": "p2", "stake": place}
    club.client("p1").post(reverse("challenge", args=[club.id, "p1"]), sent)
    assert f"Red challenges you for {name}" in last_letter(club, "p2").message.subject
    assert f"Red challenges you for {name}" in page(club, "campaign", who="p2").text
    sent |= {"act": "accept", "rival": "p1"}
    club.client("p2").post(reverse("challenge", args=[club.id, "p2"]), sent)
    club.work()
    [game] = club.book.open_games()
    for route in ("battle", "battle_sheet"):
        text = club.client("p2").get(reverse(route, args=[club.game_battle(game).pk])).text
        assert f"At stake: {name}" in text and "&lt;b&gt;Luck" in text
    club.report(game, "p2")
    assert club.book.realm.owners[place] == "p2"
    assert club.book.ledger["yields 1"].cause.crops[place] == {"credits": 7}
    [news] = [s for s in last_letter(club, "p2").message.sections if s.title == "Your places"]
    assert news.lines[0] == f"{name} now belongs to Blue."


def test_an_answer_is_to_the_stake_that_was_shown():
    club = turf_war(2)
    one, other = free_places(club)[:2]
    challenge(club, "p1", "p2", one)
    letter, seat = last_letter(club, "p2"), {"campaign_id": club.id, "turn_id": club.turn.pk}
    challenging.withdraw(player_key="p1", target="p2", by=club.user("p1"), **seat)
    challenge(club, "p1", "p2", other)
    with pytest.raises(Refused, match="no longer open"):
        matter_of(letter).require_open()
    with pytest.raises(Refused, match="another place"):
        challenging.accept(player_key="p2", challenger="p1", stake=one, by=club.user("p2"), **seat)


def test_the_attacker_names_another_stake_until_the_game_has_begun():
    club = drawn_turf_war(2)
    [game] = club.book.open_games()
    attacker, [defender] = game.stake.attacker, set(game.sides) - {game.stake.attacker}
    one, other = [place for place in free_places(club) if place != game.stake.place][:2]

    def name(key, place):
        seat = {"campaign_id": club.id, "turn_id": club.turn.pk, "player_key": key}
        staking.name_stake(game=game.key, place=place, by=club.user(key), **seat)

    assert "Make it the stake" in page(club, "campaign", who=attacker, zone=one).text
    assert "Make it the stake" not in page(club, "campaign", who=defender, zone=one).text
    with pytest.raises(Refused, match="Only the attacker"):
        name(defender, one)
    version = club.game_battle(game).version
    name(attacker, one)
    assert club.book.games[game.key].stake.place == one
    assert club.game_battle(game).version > version
    assert f"named {name_of(club, one)} as the stake" in last_letter(club, defender).message.subject
    club.game_battle(game).sides.update(is_locked=True)
    with pytest.raises(Refused, match="has begun"):
        name(attacker, other)


def test_bots_fight_for_places_and_name_their_stakes():
    club = drawn_turf_war(0, bots=4)
    assert club.campaign.status == "over"
    assert len(club.book.realm.owners) > 4
    assert club.campaign.events.filter(kind="staked", data__is_dealt__isnull=True).exists()


@pytest.mark.django_db(transaction=True)
def test_two_challenges_at_once_for_one_place_cannot_both_stand():
    club, together = turf_war(4), Barrier(2)
    place = free_places(club)[0]

    def send(sides):
        together.wait()
        try:
            challenge(club, *sides, place)
        except Refused:
            return None
        finally:
            connection.close()
        return sides

    with ThreadPoolExecutor(2) as pool:
        [sides] = filter(None, pool.map(send, [("p1", "p2"), ("p3", "p4")]))
    assert list(club.book.challenges.values()) == [(1, *sides, "open", place)]


def test_a_program_challenges_for_a_place_and_reads_who_has_it():
    club = turf_war(2)
    red, blue = program(club.user("p1")), program(club.user("p2"))
    path, turn = f"campaigns/{club.id}", club.turn.pk
    place = red(f"{path}/places").json()["challenges"]["p2"][0]
    sent = {"turn_id": turn, "target": "p2"}
    assert red(f"{path}/challenges", sent).status_code == 409
    assert red(f"{path}/challenges", {**sent, "stake": place}).status_code == 204
    blue(f"{path}/challenges/answer", {"turn_id": turn, "challenger": "p1", "accept": False})
    club.call_time()
    assert red(f"{path}/games").json()["games"][0]["stake"] == place
    assert {p["key"]: p["holder"] for p in blue(f"{path}/places").json()["places"]}[place] == "p1"
    assert "place" in {item["kind"] for item in red(f"{path}/news").json()}
