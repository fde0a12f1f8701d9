from random import Random

import pytest
from django.db import transaction
from django.urls import reverse

from battles.models import Side
from campaign.arbiter import event_battles, rulings
from campaign.models import Fighter, Player, SupplyLine
from campaign.people import seats
from campaign.reports.history import full_log, lines_of
from campaign.state.position import Position
from campaign.turns import retreats
from rulesets.island.orders import HOLD, Order, is_legal
from rulesets.island.rulings import (
    TREATMENTS,
    AdjustPoints,
    GiveZone,
    MoveDetachment,
    SetWorks,
    TreatModel,
)
from rulesets.island.score import points
from rulesets.island.supply import supply_line
from supplyline.accounts.models import User
from supplyline.mail.models import Letter
from supplyline.refusal import Refused
from tests.campaign.club import PLACES, Club
from tests.campaign.steps import meet_in_the_core, retreat, rule
from tests.sending import CSRF, drawn

pytestmark = pytest.mark.django_db


def post(club, who, *, clicks=1, **data):
    data = {"turn": club.turn.pk, "phase": club.turn.phase, "reason": "Why"} | data
    client = club.client(who)
    data |= drawn(client)
    return [client.post(reverse("rulings", args=[club.id]), data) for _click in range(clicks)][-1]


def last_lines(club, count):
    return [line.text for line in lines_of(club.campaign, full_log(club.campaign)[:count])][::-1]


def letters(club, key):
    found = Letter.objects.filter(user=club.user(key), subject__contains="ruling")
    return [" ".join(letter.message.paragraphs) for letter in found.order_by("pk")]


def fight(club, zone, winner=None, **casualties):
    Side.objects.filter(battle=club.battle(zone)).update(is_locked=True)
    club.settle(zone, winner, **casualties)


def test_losing_the_last_zone_is_out_and_a_gift_is_back_in():
    club = Club(3)
    club.order("p2", "scout elm")
    rule(club, GiveZone("fen", "p1"), "100% my <b>slip</b>, %(actor)s")
    assert last_lines(club, 2) == [
        "Arbiter took Fen from Blue, and gave it to Red. Reason: 100% my <b>slip</b>, %(actor)s",
        "Blue has no zone left, and is out.",
    ]
    assert [len(letters(club, key)) for key in ("p1", "p2", "p3")] == [1, 1, 0]
    club.play()
    assert "p2" not in club.turn.initiative
    rule(club, GiveZone("elm", "p2"))
    assert (club.island.players["p2"].at, club.turn.initiative[-1]) == ("elm", "p2")
    assert not SupplyLine.objects.get(player__key="p2").is_supplied
    club.play(p2="scout core")
    assert club.island.owners["core"] == "p2"


def test_points_count_once_a_click_and_win_only_when_the_turn_is_scored():
    club = Club()
    sent = post(club, club.arbiter, clicks=2, kind="points", player="p1", amount=5)
    assert sent.status_code == 302
    assert points(club.island)["p1"] == 6
    rule(club, AdjustPoints("p1", 5), "Why")
    club.work()
    assert (points(club.island)["p1"], club.campaign.status) == (11, "running")
    club.play()
    assert Player.objects.get(has_won=True).key == "p1"
    assert club.turn.closing["layout"]["players"]["p1"]["bonus"] == 10


def test_a_ruling_needs_an_arbiter_a_reason_and_the_present_phase():
    club = Club()
    stale = club.turn.pk
    club.play()
    for wrong in ({"by": club.user("p1")}, {"reason": " \n"}, {"turn_id": stale}):
        with pytest.raises(Refused):
            rule(club, SetWorks("ash", True), **wrong)
    assert post(club, "p1", kind="works", zone="ash", change="add").status_code == 403
    page = post(club, club.arbiter, kind="works", zone="ash", change="remove", reason="Kept")
    assert page.status_code == 422
    assert "how things stand already" in page.text and 'value="Kept"' in page.text
    assert not club.island.fortified


def test_nothing_is_pulled_from_under_a_battle_or_a_retreat():
    club = Club()
    meet_in_the_core(club)
    for ruling in (GiveZone("core", "p1"), SetWorks("core", True), MoveDetachment("p1", "ash")):
        with pytest.raises(Refused, match="battle"):
            rule(club, ruling)
    rule(club, GiveZone("dune", "p2"))
    fight(club, "core")
    for ruling in (GiveZone("core", "p1"), MoveDetachment("p1", "ash")):
        with pytest.raises(Refused, match="retreat"):
            rule(club, ruling)
    retreat(club, "p2", "elm")
    rule(club, GiveZone("elm", None))
    assert "so it is now Fen" in letters(club, "p2")[-1]
    rule(club, GiveZone("bog", None))  # Red has no choice left, so nobody is awaited
    club.work()
    assert (club.turn.number, [p.at for p in club.island.still_in()]) == (3, ["ash", "fen"])


def test_a_side_of_an_event_battle_cannot_be_put_out():
    club = Club(3)
    turn = {"campaign_id": club.id, "turn_id": club.turn.pk, "phase": "orders"}
    event_battles.call(**turn, zone="core", players=["p1", "p2"], by=club.arbiter)
    club.play()
    for ruling in (GiveZone("ash", None), GiveZone("core", "p3")):
        with pytest.raises(Refused, match="battle"):
            rule(club, ruling)


def playing_arbiter(time_machine):
    time_machine.move_to("2027-01-05", tick=False)
    club = Club(arbiter_plays=True)
    User.objects.filter(pk=club.arbiter.pk).update(is_staff=True, is_superuser=True)
    return club


def after_ruling(club, secret, ruling):
    """What the arbiter can see afterwards, and what the rival is told."""
    with transaction.atomic():
        secret()
        rule(club, ruling)
        told = letters(club, "p2")
        client = club.client("p1")
        seen = {
            name: CSRF.sub("", client.get(reverse(name, args=[club.id])).text)
            for name in ("rulings", "campaign", "dashboard", "sheet", "history")
        }
        seen["letters"] = letters(club, "p1")
        seen["envelopes"] = list(Letter.objects.order_by("pk").values_list("user", "subject"))
        transaction.set_rollback(True)
    return seen, told


def test_an_order_that_lapses_is_a_hold_and_only_its_owner_can_tell(time_machine):
    club = playing_arbiter(time_machine)
    works = SetWorks("fen", True)
    one, told = after_ruling(club, lambda: club.order("p2", "fortify fen"), works)
    other, untold = after_ruling(club, lambda: club.order("p2", "scout elm"), works)
    assert one == other
    assert "“Fortify Fen”, is no longer possible" in told[0] and "no longer" not in untold[0]
    club.order("p2", "fortify fen")
    rule(club, works)
    assert club.sight("p2").my_order == HOLD


def test_a_ruling_on_a_model_does_not_show_whether_its_list_was_rebuilt(time_machine):
    club = playing_arbiter(time_machine)
    club.enlist("p2", "Scout", "Brute")
    scout = Fighter.objects.get(name="Scout").key
    meet_in_the_core(club)
    wound = TreatModel("p2", scout, "arm")
    assert "Scout" not in club.client("p1").get(reverse("rulings", args=[club.id])).text
    fight(club, "core", "p2")
    retreat(club, "p1", "bog")
    club.play()
    kept, _told = after_ruling(club, lambda: None, wound)
    rebuilt, _told = after_ruling(club, lambda: club.enlist("p2", "Sniper"), wound)
    assert kept == rebuilt
    assert "Scout" in kept["rulings"]

    club.enlist("p2", "Scout", "Sniper")
    for unseen in (Fighter.objects.get(name="Sniper").key, "9999"):
        with pytest.raises(Refused, match="Only a model that was seen"):
            rule(club, TreatModel("p2", unseen, "kill"))
    expected = [("fit", 1, 0), ("fit", 1, 1), ("dead", 1, 1), ("fit", 1, 1), ("fit", 0, 0)]
    for treatment, then in zip(("arm", "leg", "kill", "revive", "heal"), expected, strict=True):
        rule(club, TreatModel("p2", scout, treatment))
        model = club.island.players["p2"].models[scout]
        assert (model.state, model.arm, model.leg) == then


def test_only_an_arbiter_who_never_played_may_look_and_all_are_told():
    club = Club(arbiter_plays=True)
    club.order("p2", "scout elm")
    neutral, former = (club.add_member(name, is_arbiter=True) for name in ("Neutral", "Former"))
    Player.objects.get(key="p2").former_holders.add(former)
    for who, reason in ((club.arbiter, "Why"), (former, "Why"), (neutral, "")):
        page = post(club, who, kind="look", reason=reason)
        assert page.status_code == 422 and "Scout Elm" not in page.text
    assert not letters(club, "p2")
    assert "Scout Elm" in post(club, neutral, clicks=2, kind="look").text
    assert last_lines(club, 1) == ["Neutral looked at the secret orders. Reason: Why"]
    assert len(letters(club, "p2")) == 1
    assert "Scout Elm" not in club.client(neutral).get(reverse("rulings", args=[club.id])).text
    with pytest.raises(Refused, match="seen this turn’s orders"):
        seats.add_seat(campaign_id=club.id, name="Late", faction="VASA", by=neutral, is_own=True)


def random_ruling(rng, island):
    key, zone = rng.choice(list(island.players)), rng.choice(list(PLACES))
    model = rng.choice(list(island.players[key].models))
    return rng.choice(
        [
            *(GiveZone(zone, rng.choice([key, key, None])),) * 3,
            GiveZone(island.players[key].at or zone, None),
            MoveDetachment(key, rng.choice(island.zones_of(key) or [zone])),
            SetWorks(zone, zone not in island.fortified),
            TreatModel(key, model, rng.choice(TREATMENTS)),
            AdjustPoints(key, rng.randint(-2, 2)),
        ]
    )


def freezes(club):
    return list(club.campaign.players.values("supply_line__is_supplied", "detachment__has_fought"))


def check_invariants(club):
    position, turn = Position(club.campaign), club.turn
    island = position.island()
    pending = rulings.pending_in(turn, island)
    for key, player in island.players.items():
        if not player.is_in:
            assert not island.zones_of(key)
        elif player.at not in pending.contested and key not in pending.retreating:
            assert island.owners[player.at] == key
        drawn = position.players[key].supply_line.route
        assert tuple(drawn) == supply_line(island, player, pending.contested).route
    if turn.phase == "orders":
        assert sorted(turn.initiative) == [player.key for player in island.still_in()]
        assert all(
            is_legal(island, island.players[o.player.key], o.value) for o in turn.orders.all()
        )
    return pending


def play_on(club, rng):
    """One step by someone whom the turn is waiting for."""
    sight = club.sight(club.arbiter)
    if sight.turn.phase == "battles":
        battle = next(battle for battle in sight.battles if battle.state != "settled")
        fight(
            club, battle.zone, rng.choice([None, *club.battle(battle.zone).contest.value.fighting])
        )
        return
    key = sight.awaited[0]
    mine = club.sight(key)
    if sight.turn.phase == "retreats":
        seat = {"campaign_id": club.id, "turn_id": sight.turn.id, "player_key": key}
        retreats.choose(**seat, zone=rng.choice(mine.my_retreats), by=club.user(key))
    else:
        orders = [choice.order for choice in mine.choices]
        order = next((o for o in orders if o == Order("scout", "core")), rng.choice(orders))
        club.order(key, " ".join(filter(None, order)))
    club.work()


@pytest.mark.parametrize("open_orders", [False, True])
def test_random_rulings_keep_the_invariants_and_the_campaign_plays_on(open_orders):
    rng = Random(0)
    club = Club(3, open_orders=open_orders, points_to_win=99)
    for key in club.users:
        club.enlist(key, "Scout", "Brute")
    meet_in_the_core(club)
    phases = set()
    for _step in range(12):
        if club.campaign.status == "over":
            break
        phases.add(club.turn.phase)
        frozen, before = freezes(club), club.island
        pending = rulings.pending_in(club.turn, before)
        try:
            rule(club, random_ruling(rng, before))
        except Refused:
            assert club.island == before
        assert check_invariants(club) == pending
        assert freezes(club) == frozen
        club.work()
        if club.campaign.status == "running":
            play_on(club, rng)
    assert club.turn.number > 3
    assert phases == {"orders", "battles", "retreats"}
