"""The arbiter's pages, in campaigns of rounds."""

import re

import pytest
from django.urls import reverse
from django.utils.html import strip_tags

from campaign.models import ConsentRequest, Event, Player
from rulesets.systems.files import preset
from supplyline.accounts.deletion import delete_account
from tests.campaign.arbiter.leagues import league, play_round, points, rule, take_back
from tests.campaign.club import Club

pytestmark = pytest.mark.django_db
OF_THE_ISLAND = re.compile(r"\b(orders?|zones?|island|map|turns?|detachments?|retreats?)\b", re.I)


def read(club, name, *args, who=None):
    page = club.client(who or club.arbiter).get(reverse(name, args=[club.id, *args]))
    assert page.status_code == 200, name
    return " ".join(strip_tags(page.text[page.text.index("<main") :].replace("><", "> <")).split())


def send(club, name, *args, who=None, **data):
    turn = club.turn
    data |= {"turn": turn.pk, "phase": turn.phase}
    page = club.client(who or club.arbiter).post(reverse(name, args=[club.id, *args]), data)
    club.work()
    return page


def name(club, key):
    return club.campaign.players.get(key=key).name


def test_no_page_of_a_league_speaks_of_the_island():
    club = league(5)
    game = club.book.open_games()[0]
    play_round(club)
    pages = ("dashboard", "sheet", "rulings", "going_back", "confirm_resolve", "export_campaign")
    texts = [read(club, page) for page in pages]
    texts += [read(club, "undo", club.game_battle(game).pk), read(club, "roll_back", club.turn.pk)]
    texts += [read(club, "seat", "p1"), read(club, "my_place", who="p1")]
    assert [found for text in texts for found in OF_THE_ISLAND.findall(text)] == []


def test_the_dashboard_tells_the_games_the_bye_and_who_is_away():
    club = league(6)
    send(club, "absences", **{"away-p6-2": "on"})
    late, played, _other = club.book.open_games()
    club.report(played, played.sides[0])
    assert "It stays open for one round more." in read(club, "confirm_resolve")
    send(club, "resolve_now")
    [(_round, bye)] = club.book.byes
    text = read(club, "dashboard")
    assert "Waiting for 4 games" in text and f"Bye {name(club, bye)} Away Player 6" in text
    assert f"{name(club, late.sides[0])} v {name(club, late.sides[1])} Round 1" in text
    assert "It will be void." in read(club, "confirm_resolve")


def test_an_absence_that_a_player_gave_meanwhile_is_not_overwritten():
    club = league()
    Player.objects.filter(campaign=club.id, key="p1").update(away_rounds=[2])
    send(club, "absences", **{"initial-away-p1-2": "False", "away-p2-2": "on"})
    away = club.campaign.players.order_by("pk").values_list("away_rounds", flat=True)
    assert list(away) == [[2], [2], [], []]


def test_the_sheet_takes_results_with_their_tallies_for_seats_with_no_account():
    club = league(0, proxies=2)
    battle = club.game_battle(*club.book.open_games()).pk
    entry = {"winner": "p2", "tally_0_p1": 4, "tally_0_p2": 9, "reports": 0}
    send(club, "sheet", **{f"b{battle}-{field}": value for field, value in entry.items()})
    verdict = club.book.games["g1"].verdict
    assert (verdict.winners, verdict.tallies["p2"]) == (("p2",), {"victory points": 9})
    assert "Every game has its result" in read(club, "dashboard")


def test_the_draw_is_made_on_the_arbiters_word():
    system = preset("league").changed({("games", "from"): ["challenge", "draw"]})
    club = Club(4, system=system, pace="word")
    assert "Make the draw now" in read(club, "dashboard")
    assert "No game is waiting" in read(club, "sheet")
    send(club, "resolve_now")
    assert len(club.book.open_games()) == 2


def test_a_swapped_game_leaves_the_dashboard_and_a_stale_form_says_why():
    club = league()
    one, other = club.book.open_games()
    send(club, "rulings", kind="swap", player=one.sides[0], target=other.sides[0], reason="Lifts")
    assert read(club, "dashboard").count(" v ") == 2
    assert " v " not in read(club, "going_back")
    assert send(club, "rulings", kind="void", game=one.key, reason="Late").status_code == 422


def test_the_preview_shows_what_an_undo_takes_and_an_undone_result_is_offered_once():
    club = league(2)
    [game] = club.book.open_games()
    play_round(club)
    old = club.game_battle(game)
    assert "Points Now Afterwards Red 3 0" in read(club, "undo", old.pk)
    take_back(club, game, "p2")
    assert read(club, "going_back").count("Undo this result") == 1
    assert "undid the result between" in read(club, "roll_back", club.turn.pk)
    again = send(club, "undo", old.pk, reason="Twice")
    assert (again.status_code, points(club)) == (302, {"p1": 0, "p2": 3})


def test_an_arbiter_who_plays_asks_before_ending_the_campaign():
    club = league(arbiter_plays=True)
    send(club, "rulings", kind="end", at_once="now", reason="The hall is shut")
    asked = ConsentRequest.objects.get()
    assert club.campaign.status == "running"
    assert "End the campaign now." in read(club, "consent", asked.pk, who="p2")
    for judge in ("p2", "p3", "p4"):
        send(club, "consent", asked.pk, who=judge, do="agree")
    assert club.campaign.status == "over"


def test_a_player_withdraws_from_a_league_unaided():
    club = league()
    send(club, "my_place", who="p1", do="leave", fate="withdrawn")
    assert [game for game in club.book.games.values() if "p1" in game.sides] == []


def test_a_deleted_account_leaves_an_empty_seat_and_no_name():
    club = league()
    play_round(club)
    rule(club, "game", sides=["p1", "p2"])
    delete_account(user=club.user("p1"))
    club.work()
    assert club.campaign.players.get(key="p1").is_vacant and points(club)["p1"] == 3
    assert not any(
        "Red" in read(club, page) for page in ("dashboard", "going_back", "rulings", "sheet")
    )


def test_the_admin_shows_every_row_of_a_league():
    club = league(5)
    game = club.book.open_games()[0]
    play_round(club)
    take_back(club, game)
    staff = club.add_member("Host")
    type(staff).objects.filter(pk=staff.pk).update(is_staff=True, is_superuser=True)
    client, battle = club.client(staff), club.game_battle(game)
    events = {event.kind: event for event in Event.objects.all()}.values()
    for row in (club.campaign, club.turn, battle, battle.contest, battle.sides.first(), *events):
        table = f"admin:{row._meta.app_label}_{row._meta.model_name}"
        assert client.get(reverse(f"{table}_change", args=[row.pk])).status_code == 200, row
    listing = client.get(reverse("admin:battles_battle_changelist")).text
    assert " · ".join(side.name for side in battle.sides.all()) + "</a>" in listing
