import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from battles.models import Battle
from battles.outcome import Outcome
from battles.results import reporting
from campaign.maps.generator import generate
from tests.campaign.club import Club

pytestmark = pytest.mark.django_db


def look(club):
    return club.client(club.arbiter).get(reverse("sheet", args=[club.id]))


def send(club, entries=(), **more):
    data = {"turn": club.turn.pk, "phase": club.turn.phase, **dict(entries), **more}
    return club.client(club.arbiter).post(reverse("sheet", args=[club.id]), data, follow=True)


def stored(club):
    return {o.player.key: f"{o.verb} {o.zone}".strip() for o in club.turn.orders.all()}


def offered(club):
    return [line.seat.key for line in look(club).context["form"].lines if line.field is not None]


def two_battles(players=0, **options):
    """Red and Gold meet in Dune, and Blue and Green in Core."""
    club = Club(players, proxies=4 - players, **options)
    club.enlist("p2", "Zed", "Yan")
    club.play(p1="scout bog", p2="scout elm", p3="scout glen", p4="scout dune")
    club.play(p1="scout dune", p2="scout core", p3="scout core")
    return club


def result(club, zone, **fields):
    battle = club.battle(zone)
    return {f"b{battle.pk}-{name}": value for name, value in {"reports": 0, **fields}.items()}


def test_orders_are_logged_as_the_arbiters_and_a_blank_changes_nothing():
    club = Club(2, proxies=1, bots=1)
    club.order("p1", "scout bog")
    assert offered(club) == ["p2", "p3", "p1"]  # by name, and no bot
    assert "2 orders are in." in send(club, p1="", p2="scout elm", p3="hold").text
    assert stored(club).items() >= {"p1": "scout bog", "p2": "scout elm", "p3": "hold"}.items()
    event = club.campaign.events.get(kind="orders_entered")
    assert (event.actor, event.data) == (club.arbiter, {"players": ["p2", "p3"]})


def test_one_bad_order_saves_none_and_keeps_the_rest_on_the_sheet():
    club = Club()
    response = send(club, p1="scout bog", p2="scout ash")
    assert response.status_code == 422
    assert '<option value="scout bog" selected>' in response.text
    assert stored(club) == {}
    assert "Nothing was chosen" in send(club).text


def test_a_stale_sheet_is_refused():
    club = Club()
    first = club.turn
    club.play()
    assert "Too late" in send(club, turn=first.pk, p1="hold").text
    assert stored(club) == {}


def test_the_sheet_stays_open_from_one_turn_to_the_next():
    club = Club()
    here = [(reverse("sheet", args=[club.id]), 302)]
    first, some, rest = club.turn, send(club, p1="hold"), send(club, p2="hold")
    assert (some.redirect_chain, some.get("Refresh")) == (here, None)
    assert (rest.redirect_chain, rest.get("Refresh")) == (here, "2")
    club.work()
    assert (offered(club), look(club).get("Refresh")) == (["p2", "p1"], None)
    assert send(club, turn=first.pk, p1="hold").redirect_chain == here


@pytest.mark.parametrize("options", [{}, {"players": 1, "arbiter_plays": True}])
def test_a_battles_page_offers_to_lock_all_once(options):
    club = two_battles(**options)
    page = club.client(club.arbiter).get(club.battle("dune").get_absolute_url()).text
    assert page.count("Lock all and enter the result") == 1


def test_open_orders_go_in_from_the_top_and_once():
    club = Club(0, proxies=4, open_orders=True)
    a, b, c, d = club.turn.initiative
    gap = send(club, {a: "hold", c: "hold"})
    assert "Orders are open, and it is not" in gap.text
    assert gap.text.count('<option value="hold" selected>') == 2
    for _click in range(2):
        assert "2 orders are in." in send(club, {a: "hold", b: "hold"}).text
    assert offered(club) == [b, c, d]


def test_with_open_orders_nobody_is_offered_a_go_before_a_bot_ahead_of_them():
    clubs = (Club(0, proxies=3, bots=1, open_orders=True, seed=str(n)) for n in range(20))
    club = next(club for club in clubs if club.turn.initiative[1] == "p4")
    first, _bot, *rest = club.turn.initiative
    assert offered(club) == [first]
    send(club, {first: "hold"})
    club.work()
    assert offered(club) == rest


def test_32_players_order_on_one_sheet_in_as_many_queries_as_4():
    counts = []
    for club in Club(0, proxies=4), Club(0, proxies=32, chart=generate(32, seed=1)):
        client = club.client(club.arbiter)
        with CaptureQueriesContext(connection) as captured:
            for name in ("dashboard", "sheet"):
                assert client.get(reverse(name, args=[club.id])).status_code == 200
        counts.append(len(captured))
    assert counts[0] == counts[1]
    fields = look(club).context["form"].fields
    send(club, {key: field.choices[2][0] for key, field in fields.items()})
    club.work()
    assert club.campaign.events.filter(kind="scout").count() == 32


def test_results_casualties_and_retreats_of_a_whole_turn():
    club = two_battles()
    core = club.battle("core")
    assert "Zed" not in look(club).text
    opened = send(club, result(club, "dune", winner="draw"), played=core.pk)
    assert "Zed" in opened.text
    assert "checked" in opened.text
    assert not club.battle("dune").sides.filter(is_locked=True).exists()

    sheet = result(club, "dune", winner="p4") | result(club, "core", winner="p3", fallen_p2=["2"])
    for _click in range(2):
        assert "2 results are in." in send(club, sheet).text
    assert club.battle("core").outcome == Outcome(winner="p3", casualties={"p2": {"2": ()}})
    assert core.log.get(kind="settled").actor == club.arbiter
    club.work()

    assert offered(club) == ["p2", "p1"]
    send(club, p2="elm")
    assert "selected" not in look(club).text.replace('value="" selected', "")
    send(club, p1="bog")
    club.work()
    assert [club.island.players[key].at for key in ("p1", "p2")] == ["bog", "elm"]
    assert club.campaign.events.filter(kind="retreat_entered", actor=club.arbiter).count() == 2


def test_casualties_with_no_winner_save_nothing_and_stay_ticked():
    club = two_battles()
    send(club, played="all")
    sheet = result(club, "dune", winner="p4") | result(club, "core", fallen_p2=["2"])
    response = send(club, sheet)
    assert "Choose the winner, or a draw." in response.text
    assert response.text.count(" checked") == 2
    assert not Battle.objects.filter(state="settled").exists()
    send(club, sheet, skip=f"b{club.battle('core').pk}")
    assert [club.battle(zone).state for zone in ("dune", "core")] == ["settled", "open"]


def test_a_report_made_meanwhile_is_not_overruled_unseen():
    club = two_battles(3)
    core = club.battle("core")
    reporting.report(
        battle_id=core.pk, side_key="p2", outcome=Outcome(winner="p2"), by=club.user("p2")
    )
    assert "reported this battle meanwhile" in send(club, result(club, "core", winner="p3")).text
    assert club.battle("core").state == "reported"
    send(club, result(club, "core", winner="p3", reports=1))
    assert "settled otherwise" in send(club, result(club, "core", winner="p2", reports=1)).text
    assert club.battle("core").outcome.winner == "p3"


def test_an_arbiters_own_result_is_only_a_report():
    club = two_battles(4, arbiter_plays=True)
    send(club, result(club, "dune", winner="p1"))
    assert club.battle("dune").state == "reported"
