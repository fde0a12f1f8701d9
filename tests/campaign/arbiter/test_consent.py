"""An arbiter who plays (Red, p1) tries everything that could favour them, through the pages."""

from datetime import time, timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from battles.models import Side
from battles.outcome import Outcome
from battles.results import reporting
from campaign.arbiter import event_battles
from campaign.consent import requests
from campaign.consent.acts import ACTS
from campaign.models import Campaign, ConsentRequest, Fighter, Order
from campaign.people import invitations, leaving, seats
from campaign.reports.consent_words import PHRASES
from campaign.reports.history import full_log, lines_of
from campaign.setup import options
from campaign.state.own_case import NeedsConsent
from campaign.state.position import Position
from campaign.turns import deadlines
from rulesets.systems.files import preset
from supplyline.mail.models import Letter
from tests.campaign.club import Club, small_chart

pytestmark = pytest.mark.django_db


def here(club):
    return {"turn": club.turn.pk, "phase": club.turn.phase}


def send(club, route, *args, who="p1", **data):
    data = here(club) | {"reason": "Because"} | data
    return club.client(who).post(reverse(route, args=[club.id, *args]), data)


def answer(club, who, do="agree", **data):
    return send(club, "consent", ConsentRequest.objects.get().pk, who=who, do=do, **data)


def judges():
    return sorted(judge.user.name for judge in ConsentRequest.objects.get().yet_to_answer())


def ask(write, club, **arguments):
    """For a write whose form is long. The pages get here through the middleware."""
    with pytest.raises(NeedsConsent) as needed:
        write(campaign_id=club.id, by=club.arbiter, **arguments)
    return requests.ask(campaign_id=club.id, case=needed.value.case, by=club.arbiter)


def state(club):
    position, turn = Position(club.campaign), club.turn
    return (
        position.snapshot(position.island()),
        Campaign.objects.filter(pk=club.id).values("rules", "rewinds", "time_of_day").get(),
        (turn.pk, turn.deadline, turn.is_called, turn.announced),
        list(Order.objects.filter(turn=turn).values_list("player", "verb")),
        [(p.user_id, p.bot_orders) for p in club.campaign.players.order_by("pk")],
        list(club.campaign.zones.order_by("pk").values_list("rules")),
    )


def lost_to_gold(players=4):
    club = Club(players, arbiter_plays=True, start=False)
    for key in club.users:
        club.enlist(key, "Ann", "Bob")
    club.start()
    club.play(p1="scout bog", p4="scout dune")
    club.play(p1="scout dune")
    Side.objects.update(is_locked=True)
    return club


def in_hours(hours):
    return (timezone.now() + timedelta(hours=hours)).isoformat()


SOON = in_hours(12)


def rule(**data):
    return lambda club: send(club, "rulings", **data)


TRIES = {
    "points": (rule(kind="points", player="p1", amount=50), "Give Red 50 points."),
    "zone": (rule(kind="zone", zone="core", player="p1"), "Give Core to Red."),
    "works": (rule(kind="works", zone="ash", change="add"), "Add works to Ash."),
    "move": (rule(kind="move", player="p1", zone="ash"), "Move the detachment of Red to Ash."),
    "restart": (lambda c: send(c, "roll_back", c.turn.pk), "Go back to the start of turn 2."),
    "end it": (
        lambda c: ask(options.change, c, values={"turn_limit": 2, "time_of_day": time(9, 30)}),
        "Turn limit (No limit → 2)",
    ),
    "zone rules": (lambda c: send(c, "zone_rules", zone="ash", rules="100% mine"), "100% mine"),
    "event": (
        lambda c: send(c, "call_event", zone="core", players=["p1", "p2"], scenario="open"),
        "Call Red and Blue to an event battle",
    ),
    "deadline": (lambda c: send(c, "extend", until=SOON), "Bring the deadline forward"),
    "call time": (lambda c: send(c, "resolve_now"), "without waiting for Blue."),
    "sheet": (lambda c: send(c, "sheet", p2="scout elm"), "Enter the order for Blue."),
    "cover": (lambda c: send(c, "seat", "p2", do="cover"), "Have a bot cover for Blue."),
    "oust": (lambda c: send(c, "seat", "p2", do="remove", fate="bot"), "seat of Blue to a bot."),
    "ally": (
        lambda c: ask(seats.add_seat, c, name="Pal", faction="VASA", zone="dune"),
        "Land Pal in Dune.",
    ),
}


@pytest.mark.parametrize("name", TRIES)
def test_nothing_changes_until_someone_else_agrees(name):
    attempt, words = TRIES[name]
    club = Club(3, arbiter_plays=True)
    club.play(p1="scout bog")
    club.order("p3")
    before = state(club)
    attempt(club)
    attempt(club)
    assert state(club) == before
    asked = ConsentRequest.objects.get()
    page = club.client("p3").get(asked.get_absolute_url()).text
    assert words in page
    assert "Scout Elm" not in page
    letter = Letter.objects.get(user=club.user("p3"), subject__contains="your consent")
    assert words in letter.message.paragraphs[0]

    assert answer(club, "p1").status_code == 422
    assert answer(club, club.add_member()).status_code == 422
    assert state(club) == before
    assert answer(club, "p3").status_code == 302
    assert state(club) != before
    assert not ConsentRequest.objects.exists()
    log = [line.text for line in lines_of(club.campaign, full_log(club.campaign))]
    assert any(line.startswith("Green agreed") and words in line for line in log)


@pytest.mark.parametrize("is_over", [False, True])
def test_a_request_awaits_its_judges_everywhere_until_it_is_answered(is_over):
    club = Club(3, arbiter_plays=True, turn_limit=1 if is_over else None)
    if is_over:
        club.play()
    url = send(club, "roll_back", club.turn.pk).url

    def shown():
        pages = [reverse("home"), club.campaign.get_absolute_url()]
        return [[url in club.client(key).get(page).text for page in pages] for key in club.users]

    assert shown() == [[False, False], [True, True], [True, True]]
    assert url in club.client("p1").get(reverse("dashboard", args=[club.id])).text
    answer(club, "p2", "refuse")
    assert shown() == [[False, False]] * 3


def test_every_act_has_its_words():
    assert ACTS.keys() == PHRASES.keys()


@pytest.mark.parametrize("club", [{"players": 3}, {"players": 1, "bots": 1, "arbiter_plays": True}])
def test_an_arbiter_with_no_stake_or_nobody_to_ask_acts_at_once(club):
    club = Club(**club)
    send(club, "rulings", who=club.arbiter, kind="points", player="p1", amount=2)
    assert club.island.players["p1"].bonus == 2


def test_what_favours_nobody_needs_no_consent():
    club = Club(3, proxies=1, arbiter_plays=True)
    options.change(campaign_id=club.id, values={"name": "Renamed"}, by=club.arbiter)
    send(club, "extend", until=in_hours(48))
    send(club, "sheet", p1="hold", p4="hold")
    send(club, "pause")
    assert (club.campaign.name, club.turn.orders.count()) == ("Renamed", 2)
    assert club.turn.deadline
    assert not ConsentRequest.objects.exists()


def test_a_lost_battle_is_not_erased_by_its_loser_or_judged_by_its_sides():
    club = lost_to_gold()
    club.settle("dune", "p4")
    second = club.campaign.turns.get(number=2)
    assert (
        "Ask for consent"
        in club.client("p1").get(reverse("roll_back", args=[club.id, second.pk])).text
    )
    send(club, "roll_back", second.pk)
    assert judges() == ["Blue", "Green"]
    assert answer(club, "p4").status_code == 422
    answer(club, "p2", "refuse")
    assert club.campaign.rewinds == 0
    assert not ConsentRequest.objects.exists()
    told = Letter.objects.get(user=club.arbiter, subject__contains="answered")
    assert told.message.paragraphs == ["Blue refused the request: Go back to the start of turn 2."]


def test_a_referee_who_agrees_to_an_undo_may_enter_the_right_result():
    club = lost_to_gold()
    club.settle("dune", "p4")
    send(club, "undo", club.battle("dune").pk, do="enter", winner="p1")
    assert ConsentRequest.objects.get().arguments["outcome"] is None
    assert answer(club, "p2", "enter").status_code == 422
    assert "changed the result" in answer(club, "p2", winner="p1").text
    answer(club, "p2", "enter", winner="p1")
    assert club.battle("dune").outcome.winner == "p1"


def test_undoing_the_battle_of_others_needs_consent_once_later_turns_go_with_it():
    club = Club(4, arbiter_plays=True)
    club.play(p2="scout elm", p3="scout glen")
    club.play(p2="scout core", p3="scout core")
    club.settle("core")
    ask(deadlines.resolve_now, club, turn_id=club.turn.pk, phase="retreats")
    answer(club, "p4")
    club.work()
    send(club, "undo", club.battle("core").pk, do="enter", winner="p3")
    assert judges() == ["Gold"]
    assert (
        "Green won" in club.client("p4").get(ConsentRequest.objects.get().get_absolute_url()).text
    )
    answer(club, "p4")
    assert club.battle("core").outcome.winner == "p3"


def test_healing_calling_off_and_choosing_a_rivals_retreat():
    club = lost_to_gold()
    event_call = {"turn_id": club.turn.pk, "phase": "battles", "zone": "core"}
    ask(event_battles.call, club, players=["p1", "p2"], **event_call)
    answer(club, "p3")
    send(club, "call_off", "core")
    assert club.turn.contests.count() == 2
    answer(club, "p3")
    assert club.turn.contests.count() == 1

    club.settle("dune", "p4", p1=["1"])
    send(club, "rulings", kind="model", model="p1 1", treatment="heal")
    ann = Fighter.objects.filter(player__key="p1", player__campaign=club.id, number=1)
    assert ann.get().state == "casualty"
    answer(club, "p2")
    assert ann.get().state == "fit"

    club = Club(3, arbiter_plays=True)
    club.play(p1="scout bog", p2="scout elm")
    club.play(p1="scout dune", p2="scout dune")
    club.settle("dune", "p1")
    send(club, "sheet", p2="elm")
    assert club.turn.retreats.get().zone == ""
    answer(club, "p3")
    club.work()
    assert club.island.players["p2"].at == "elm"


def test_the_arbiters_own_report_need_not_wait_for_an_absent_rival():
    club = lost_to_gold()
    battle = club.battle("dune")
    reporting.report(
        battle_id=battle.pk, side_key="p1", outcome=Outcome(winner="p1"), by=club.arbiter
    )
    send(club, "resolve_now")
    club.work()
    assert not club.battle("dune").is_settled
    answer(club, "p2")
    club.work()
    assert club.battle("dune").outcome.winner == "p1"


def test_who_is_asked():
    club = Club(3, arbiter_plays=True)
    umpire = club.add_member("Umpire", is_arbiter=True)
    send(club, "rulings", kind="points", player="p2", amount=-1)
    assert judges() == ["Umpire"]
    answer(club, "p1", "take_back")

    member = club.campaign.members.get(user=umpire)
    send(club, "people", do="demote", id=member.pk)
    assert judges() == ["Blue", "Green"]
    answer(club, "p2")
    assert not club.campaign.members.get(user=umpire).is_arbiter

    send(club, "sheet", p2="scout elm", p3="scout glen")
    page = club.client("p2").get(ConsentRequest.objects.get().get_absolute_url()).text
    assert ("Scout Elm" in page, "Scout Glen" in page) == (True, False)
    answer(club, "p2")
    assert (judges(), club.turn.orders.count()) == (["Green"], 0)
    club.order("p2", "hold")  # a later order of their own stands
    answer(club, "p3")
    assert dict(club.turn.orders.values_list("player__key", "verb")) == {
        "p2": "hold",
        "p3": "scout",
    }


def test_a_player_who_is_away_cannot_stall_their_own_cover():
    club = Club(arbiter_plays=True)
    for _turn in range(2):
        club.order("p1")
        club.campaign.turns.filter(pk=club.turn.pk).update(deadline=timezone.now())
        club.work()
    send(club, "seat", "p2", do="cover")
    assert club.campaign.players.get(key="p2").is_covered
    send(club, "rulings", kind="points", player="p1", amount=50)
    assert judges() == ["Blue"]


def test_a_silent_player_can_be_replaced_in_a_campaign_with_no_orders(time_machine):
    club = Club(2, arbiter_plays=True, system=preset("ladder"))
    replace = {"campaign_id": club.id, "player_key": "p2", "fate": "bot", "by": club.arbiter}
    with pytest.raises(NeedsConsent) as needed:
        leaving.remove(keep_order=True, **replace)
    requests.ask(campaign_id=club.id, case=needed.value.case, by=club.arbiter)
    time_machine.move_to(timezone.now() + timedelta(days=13))
    with pytest.raises(NeedsConsent):
        leaving.remove(keep_order=True, **replace)
    time_machine.shift(timedelta(days=2))
    leaving.remove(keep_order=True, **replace)
    assert club.campaign.players.get(key="p2").is_bot


def test_leaving_a_seat_does_not_shed_the_stake():
    club = Club(3, arbiter_plays=True)
    leaving.leave(campaign_id=club.id, fate="kept", by=club.arbiter)
    send(club, "rulings", kind="points", player="p1", amount=50)
    assert club.island.players["p1"].bonus == 0


def test_an_arbiter_takes_anothers_seat_only_with_consent():
    club = Club(3)
    club.enlist("p2", "Secret")
    leaving.remove(
        campaign_id=club.id, player_key="p2", fate="kept", keep_order=True, by=club.arbiter
    )
    client, lists = club.client(club.arbiter), reverse("detachment", args=[club.id, "p2"])
    client.post(invitations.path_of(club.campaign.invitations.get()))
    assert client.get(lists).status_code == 403
    assert judges() == ["Green", "Red"]
    answer(club, "p1")
    assert "Secret" in client.get(lists).text


def test_rivals_lists_stay_shut_without_consent_to_end_the_campaign():
    club = Club(3, arbiter_plays=True)
    club.enlist("p2", "Secret")
    ask(options.change, club, values={"turn_limit": 1})
    club.play()
    assert "Secret" not in club.client("p1").get(reverse("rosters_csv", args=[club.id])).text
    assert club.campaign.status == "running"


def test_a_request_lapses_with_its_phase_and_one_that_is_refused_by_its_write_stays():
    club = Club(3, arbiter_plays=True)
    club.order("p3")
    url = send(club, "resolve_now").url
    club.play()
    assert "has lapsed" in club.client("p3").get(url, follow=True).text
    assert url not in club.client("p3").get(reverse("home")).text

    send(club, "rulings", kind="zone", zone="bog", player="p1")
    club.play(p1="scout bog")
    assert "how things stand already" in answer(club, "p3").text
    assert judges() == ["Blue", "Green"]


def test_a_running_campaign_is_deleted_only_with_consent_even_by_the_admin():
    club = Club(arbiter_plays=True, chart=small_chart())
    club.arbiter.is_staff = club.arbiter.is_superuser = True
    club.arbiter.save()
    admin = club.client("p1")
    admin.post(reverse("admin:campaign_campaign_delete", args=[club.id]), {"post": "yes"})
    chosen = {"action": "delete_selected", "_selected_action": club.id, "post": "yes"}
    admin.post(reverse("admin:campaign_campaign_changelist"), chosen)
    send(club, "my_place", do="delete", name="Test isle")
    assert answer(club, "p2").url == reverse("home")
    assert not Campaign.objects.exists()


@pytest.mark.django_db(transaction=True)
def test_in_a_browser_the_loser_asks_and_a_bystander_agrees(browser, live_server, settings):
    club = lost_to_gold()
    club.settle("dune", "p4", p1=["1"])
    with browser.new_context(viewport={"width": 390, "height": 800}) as context:
        tab = context.new_page()

        def visit(who, path):
            session = club.client(who).cookies[settings.SESSION_COOKIE_NAME]
            cookie = {"name": session.key, "value": session.value, "url": live_server.url}
            context.add_cookies([cookie])
            tab.goto(live_server.url + path)

        visit("p1", reverse("roll_back", args=[club.id, club.turn.pk]))
        tab.get_by_label("Why?").fill("We played it wrong")
        tab.get_by_role("button", name="Ask for consent").press("Enter")
        tab.get_by_role("heading", name="Waiting for consent").wait_for()
        visit("p2", reverse("home"))
        tab.get_by_role("link", name="Agree or refuse").click()
        tab.get_by_role("heading", name="Do you agree?").wait_for()
        assert tab.evaluate("document.documentElement.scrollWidth") == 390
        tab.get_by_role("button", name="Agree", exact=True).press("Enter")
        tab.get_by_text("You have agreed, and it is done.").wait_for()
    assert club.campaign.rewinds == 1
