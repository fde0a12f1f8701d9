from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection
from django.test import Client
from django.urls import reverse

from battles.core.organisers import setting_of
from battles.core.roles import Guest, role_of
from battles.forces import Model, Roster
from battles.lobby import seats
from battles.models import ArmyList, Battle, Table
from supplyline.accounts.models import User
from supplyline.refusal import Refused
from tests.battles.lobby.evening import FORCE, Evening, signed_in
from tests.sending import drawn

pytestmark = pytest.mark.django_db


def seat_guests(game, count):
    for n in range(count):
        join_as(game, f"Guest {n}")


def join_as(game, name):
    roster, token = seats.plain_roster(3, 4, 0), game.battle.join_token
    seats.join(battle_id=game.id, token=token, by=Guest(name), name=name, roster=roster)


def test_a_double_tap_opens_one_lobby_and_a_second_form_another():
    host, game = signed_in("Hana"), {"name": "Friday", "scenario": "sprawl", "points_limit": 300}
    for opened in (1, 2):
        form = drawn(host) | game
        assert len({host.post(reverse("new_game"), form)["Location"] for _tap in range(2)}) == 1
        assert Battle.objects.count() == opened


def test_three_numbers_and_a_double_tap_make_one_seat():
    game = Evening()
    ann = game.join("Ann")
    game.join("Ann", ann)
    game.add("Bob")
    assert game.add("Bob").status_code == 302
    assert game.names == ["Ann", "Bob"]
    commander, *others = game.side("Ann").detachment_force.models
    assert (commander.profile, commander.rules) == ({"command": 5}, ("High Morale 1",))
    assert len(others) == 8
    assert "ANN already has a seat" in game.join("ANN").answer.text
    assert "Give this number" in game.join("Cy", command="").answer.text
    battle = game.battle
    role = role_of(battle.host, battle.sides.all(), setting_of(battle))
    assert (role.is_host, role.proxies) == (True, (game.side("Bob").key,))


def test_the_lobby_warns_outside_four_to_seven_and_refuses_a_tenth():
    game = Evening()
    warned = []
    for n in range(1, 10):
        join_as(game, f"Guest {n}")
        if "four to seven" in game.host.get(game.path("table_lobby_poll")).text:
            warned.append(n)
    assert warned == [1, 2, 3, 8, 9]
    assert "This game is full" in game.join("Tenth").answer.text
    assert len(game.names) == 9


@pytest.mark.postgres
@pytest.mark.django_db(transaction=True)
def test_guests_race_for_the_last_seat():
    game = Evening()
    seat_guests(game, 8)

    def race(name):
        try:
            return join_as(game, name) is None
        except Refused:
            return False
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as pool:
        assert sorted(pool.map(race, "ABCD")) == [False, False, False, True]
    assert len(game.names) == 9


def test_a_list_is_secret_until_the_start_and_then_fixed():
    game = Evening()
    player = signed_in("Pat")
    saved = ArmyList(user=User.objects.get(name="Pat"), name="Mine")
    saved.roster = Roster(models=(Model(name="Saved hero", points=50),))
    saved.save()
    assert game.join("Thief", ready_made=saved.pk).answer.status_code == 422
    game.join("Pat", player, ready_made=saved.pk)
    assert game.side("Pat").user.name == "Pat"
    ann = game.join("Ann", ready_made="Junkers", models="", command="")
    path, version = game.path("table_seat_list", game.side("Ann").key), game.battle.version
    assert ann.post(path, {"action": "save", "text": "Titan 301"}).status_code == 422
    assert ann.post(path, {"action": "save", "text": "Ninja 30"}).status_code == 302
    assert game.battle.version == version
    seen = game.host.get(game.path("table_lobby")).context["lobby"].seats
    assert [seat.force for seat in seen] == [None, None]
    game.start()
    assert "already started" in ann.post(path, {"action": "save", "text": "Other 30"}).text
    assert game.side("Ann").detachment_force.models[0].name == "Ninja"


def test_the_start_sends_everyone_to_the_table():
    game = Evening()
    ann, screen = game.join("Ann"), Client()
    assert "at least two" in game.start().text
    game.add("Bob")
    screen.get(game.path("table_watch", game.battle.watch_token))
    assert game.start(marker_names="x" * 41).status_code == 422
    assert game.battle.is_gathering
    assert game.start(marker_names="VIP\n\nToxin").url == game.start().url == game.path("table")
    assert Table.objects.get().marker_names == ["VIP", "Toxin"]
    poll = game.path("table_lobby_poll")
    assert ann.get(poll)["HX-Redirect"] == ann.get(game.path("battle")).url == game.path("table")
    assert screen.get(poll)["HX-Redirect"] == game.path("table_screen")
    assert ann.get(game.path("table")).context["sight"].card
    assert screen.get(game.path("table_screen")).context["sight"].card is None
    assert ann.post(game.path("battle_act", "concede")).url == game.path("table")
    assert game.join("Late").answer.status_code == 409
    game.host.post(game.path("table_remove_seat", game.side("Ann").key))
    game.host.post(game.path("table_call_off"))
    assert game.names == ["Ann", "Bob"]


def test_a_removed_seat_is_gone_and_its_button_reaches_nobody_else():
    game = Evening()
    ann = game.join("Ann")
    remove = game.path("table_remove_seat", game.side("Ann").key)
    assert f'href="{remove}"' in game.host.get(game.path("table_lobby")).text
    assert "Remove Ann?" in game.host.get(remove).text
    assert "Give up your seat?" in ann.get(remove).text
    assert game.names == ["Ann"]
    game.host.post(remove)
    game.join("Bob")
    assert game.host.get(remove).url == game.path("table_lobby")
    game.host.post(remove)
    assert game.names == ["Bob"]
    assert "has no seat" in ann.get(game.path("table_lobby")).text
    game.host.post(game.path("table_call_off"))
    assert not Battle.objects.exists()


@pytest.mark.parametrize("name", ["Ann", "No phone"])
def test_a_seat_is_given_once_and_never_to_someone_at_the_table(name):
    game = Evening()
    ann, bob, new = game.join("Ann"), game.join("Bob"), Client()
    game.add("No phone")
    game.start()
    link = game.offer(name)
    assert game.offer(name) == link
    assert [c.post(link).status_code for c in (game.host, bob)] == [403, 403]
    assert new.get(link).status_code == 200
    assert new.post(link).url == new.post(link).url == game.path("battle")
    assert Client().post(link).status_code == 404
    assert new.get(game.path("table_lobby")).url == game.path("table")
    assert ann.get(game.path("table_lobby")).status_code == (404 if name == "Ann" else 302)
    assert game.side(name).is_guest
    assert [line.text for line in game.host.get(game.path("table_lobby")).context["lobby"].log] == [
        f"Host made a link that moves the seat of {name} to another phone.",
        f"The seat of {name} moved to another phone.",
    ]
    withdrawn = game.offer("Bob")
    game.host.post(game.path("table_offer_seat", game.side("Bob").key), {"withdraw": ""})
    assert Client().post(withdrawn).status_code == 404
    link = game.offer("Bob")
    game.host.post(reverse("account_logout"))
    assert game.host.post(link).status_code == 403


def test_a_guest_who_signs_in_keeps_their_one_seat():
    game = Evening()
    ann = game.join("Ann")
    ann.force_login(User.objects.create(email="ann@example.org", name="Annie"))
    game.join("Annie", ann)
    assert game.names == ["Ann"]
    assert ann.get(game.path("table_lobby")).context["lobby"].is_seated


@pytest.mark.parametrize("how", ["signs out", "changes their password elsewhere"])
def test_a_guests_seat_outlasts_an_account_in_the_same_browser(how):
    game = Evening()
    ann, user = game.join("Ann"), User.objects.create(email="ann@example.org", name="Annie")
    ann.force_login(user)
    old = Client()
    old.cookies["sessionid"] = ann.cookies["sessionid"].value
    if how == "signs out":
        ann.post(reverse("account_logout"))
    else:
        user.set_password("another password")
        user.save()
    for _visit in range(2):
        page = ann.get(game.path("table_lobby"))
        assert page.context["lobby"].is_seated and page.wsgi_request.user.is_anonymous
    assert old.get(game.path("table_lobby")).url.startswith(reverse("account_login"))


def test_each_route_admits_only_those_it_should():
    game = Evening()
    ann, screen = game.join("Ann"), Client()
    game.join("Bob")
    screen.get(game.path("table_watch", game.battle.watch_token))
    other = Evening("Other")
    outsiders = [(Client(), 302), (other.join("Ann"), 404), (other.host, 404)]
    own, bob = game.side("Ann").key, game.side("Bob").key
    for method, route, guest, host, watcher in [
        ("get", ["table_lobby"], 200, 200, 200),
        ("get", ["table_lobby_poll"], 200, 200, 200),
        ("get", ["table_add_seat"], 403, 200, 403),
        ("get", ["table_seat_force", own], 200, 403, 403),
        ("get", ["table_seat_list", own], 200, 403, 403),
        ("post", ["table_seat_force", bob], 403, 403, 302),
        ("post", ["table_seat_list", bob], 403, 403, 302),
        ("get", ["table_offer_seat", own], 403, 200, 403),
        ("post", ["table_offer_seat", bob], 403, 302, 302),
        ("get", ["table_remove_seat", bob], 403, 200, 403),
        ("post", ["table_remove_seat", bob], 403, 302, 302),
        ("post", ["table_start"], 403, 422, 302),
        ("post", ["table_call_off"], 403, 302, 302),
    ]:
        for client, status in [*outsiders, (screen, watcher), (ann, guest), (game.host, host)]:
            answer = getattr(client, method)(game.path(*route), FORCE)
            assert answer.status_code == status, route
            if status == 302 and client is not game.host:
                assert answer.url.startswith(reverse("account_login"))


def test_a_token_opens_only_its_own_door():
    game = Evening()
    battle, screen = game.battle, Client()
    assert screen.get(game.path("table_join", battle.watch_token)).status_code == 404
    assert screen.get(game.path("table_watch", battle.join_token)).status_code == 404
    assert screen.get(game.path("table_take_seat", battle.join_token)).status_code == 404
    assert screen.get(reverse("new_game")).status_code == 302
    page = screen.get(game.path("table_watch", battle.watch_token), follow=True)
    assert page.status_code == 200
    assert battle.join_token not in page.text
    assert "--lan" in game.host.get(game.path("table_lobby")).text


def test_home_lists_my_games_in_the_same_queries(django_assert_num_queries):
    game = Evening()
    with django_assert_num_queries(50, exact=False) as first:
        game.host.get(reverse("home"))
    queries = len(first)
    other = Evening("Other")
    other.join("Host", game.host)
    Evening("Stranger")
    with django_assert_num_queries(queries):
        page = game.host.get(reverse("home"))
    assert [each.place for each in page.context["games"]] == ["Night of Other", "Night of Host"]
    assert "Night of Host" in game.join("Ann").get(reverse("home")).text


def test_everyone_at_the_table_reads_that_a_seat_was_offered_again():
    evening = Evening()
    ann, _bo = evening.join("Ann"), evening.join("Bo")
    evening.start()
    before = ann.get(evening.path("table")).context["sight"].log
    evening.offer("Bo")
    latest, *rest = ann.get(evening.path("table")).context["sight"].log
    assert "Bo" in latest.text
    assert rest == before


def test_a_host_who_borrows_a_seat_in_a_second_browser_is_seen_on_every_phone():
    game = Evening()
    game.join("Ann")
    bob, ann = game.join("Bob"), Client()
    game.start()
    assert 'id="moved"' not in bob.get(game.path("table")).text
    Client().post(game.offer("Ann"))
    ann.post(game.offer("Ann"))
    for phone in (ann, bob):
        head = phone.get(game.path("table")).text.partition('id="moved"')[2].partition("</p>")[0]
        assert head.count("The seat of Ann moved to another phone.") == 2
