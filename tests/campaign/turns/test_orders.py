import pytest

from campaign.models import Order
from campaign.turns import deadlines, orders
from rulesets.island.orders import HOLD
from supplyline.mail.models import Letter
from supplyline.refusal import Refused
from tests.campaign.club import Club

pytestmark = pytest.mark.django_db


def test_a_players_last_letter_names_the_order_that_an_arbiter_entered_last():
    club = Club()
    for zone in ("bog", "isle", "bog", "bog"):
        entered = {"p1": HOLD._replace(verb="scout", zone=zone)}
        orders.submit_all(
            campaign_id=club.id, turn_id=club.turn.pk, orders=entered, by=club.arbiter
        )
    letters = Letter.objects.filter(key__startswith="proxy").order_by("pk")
    assert [letter.message.paragraphs[0].split()[-1] for letter in letters] == [
        "Bog.",
        "Isle.",
        "Bog.",
    ]


def test_an_order_can_be_changed_until_the_turn_resolves():
    club = Club()
    club.order("p1", "scout bog")
    club.order("p1", "scout bog")
    club.order("p1", "scout isle")
    assert Order.objects.count() == 1
    club.play()
    assert club.island.players["p1"].at == "isle"


def test_a_form_from_an_earlier_turn_is_refused():
    club = Club()
    stale = club.turn.pk
    club.play()
    with pytest.raises(Refused, match="Too late"):
        orders.submit(
            campaign_id=club.id, player_key="p1", turn_id=stale, order=HOLD, by=club.user("p1")
        )
    assert not club.turn.orders.exists()


def test_hold_is_an_order_and_silence_is_not():
    club = Club()
    turn = club.turn
    club.order("p1", "hold")
    assert club.sight("p2").awaited == ["p2"]
    deadlines.resolve_now(campaign_id=club.id, turn_id=turn.pk, phase="orders", by=club.arbiter)
    club.work()
    assert dict(turn.orders.values_list("player__key", "is_missed")) == {"p1": False, "p2": True}


@pytest.mark.parametrize("words", ["scout core", "scout ash", "fortify fen", "dance", "scout"])
def test_an_illegal_order_is_refused_and_the_old_one_stays(words):
    club = Club()
    club.order("p1", "scout bog")
    with pytest.raises(Refused):
        club.order("p1", words)
    assert club.sight("p1").my_order == ("scout", "bog")


def test_only_an_arbiter_orders_for_another_and_everyone_can_see_that_they_did():
    club = Club()
    given = {"campaign_id": club.id, "player_key": "p1", "turn_id": club.turn.pk, "order": HOLD}
    with pytest.raises(Refused, match="arbiter"):
        orders.submit(**given, by=club.user("p2"))
    orders.submit(**given, by=club.arbiter)
    entry = club.turn.events.get(kind="orders_entered")
    assert (entry.actor, entry.data) == (club.arbiter, {"players": ["p1"]})
    assert Letter.objects.get(kind="notice").user == club.user("p1")
    orders.submit(**given, by=club.arbiter)  # to leave it out would tell that it was the same
    assert club.turn.events.filter(kind="orders_entered").count() == 2


def test_a_rivals_secret_changes_nothing_that_others_see():
    club = Club(arbiter_plays=True)
    club.order("p2", "scout elm")
    before = (club.sight("p1"), club.campaign.version, club.campaign.events.count())
    club.order("p2", "fortify fen")
    club.enlist("p2", "Secret weapon")
    assert (club.sight("p1"), club.campaign.version, club.campaign.events.count()) == before


def test_open_orders_go_in_turn_and_are_final_once_answered():
    club = Club(3, open_orders=True)
    first, second, third = club.turn.initiative
    with pytest.raises(Refused, match=r"not .* go"):
        club.order(second)
    club.order(first)
    club.order(first, f"fortify {club.island.players[first].hq}")
    assert club.sight(third).open_orders[first].verb == "fortify"
    assert Letter.objects.filter(kind="turn_open", user=club.user(second)).count() == 1
    assert not Letter.objects.filter(kind="turn_open", user=club.user(third)).exists()
    assert Letter.objects.get(user=club.user(third)).subject == "Test isle has started"
    club.order(second)
    with pytest.raises(Refused, match="final"):
        club.order(first)


def test_switching_to_open_orders_lays_no_secret_order_bare():
    club = Club()
    club.order("p1", "scout bog")
    club.set_rules(open_orders=True)
    assert club.sight("p2").open_orders == {}
