"""Unit records through the pages, the database and the worker."""

import re
from html import unescape

import pytest
from django.urls import reverse

from battles.outcome import Outcome
from campaign.arbiter import rollback, undo, unit_rulings
from campaign.games import logged_games
from campaign.games.after_game import AfterGameOf, ask_for_roll
from campaign.reports.wording import Narrator
from rulesets.systems.files import preset
from rulesets.systems.tables import rolls_made
from supplyline.accounts import tokens
from tests.campaign.archive.midgame import before_the_import, exported, imported, opened
from tests.campaign.club import Club
from tests.campaign.games.bands import SHEET, band
from tests.rulesets.systems.club import always, system_like

pytestmark = pytest.mark.django_db


def warbands(injury=None, players=2, **more):
    system = system_like("warband", tables__injury=injury) if injury else preset("warband")
    club = Club(players, system=system, table_game="Mordheim", pace="word", **more)
    for key in club.users:
        club.enlist(key, "Ada", "Bo", "Cy")
    return club


def log(club, fell=(), winner="p1"):
    outcome = Outcome(winner=winner, casualties={"p1": dict.fromkeys(fell, ())})
    logged_games.log_game(
        campaign_id=club.id,
        turn_id=club.turn.pk,
        player_key="p1",
        opponents=["p2"],
        outcome=outcome,
        seen=club.book.serial,
        by=club.user("p1"),
    )
    game = list(club.book.games.values())[-1]
    club.report(game, winner, casualties=outcome.casualties)
    return game


def told(club):
    lines = Narrator(club.campaign.system, {"p1": "Red", "p2": "Blue"}, {}).tell(
        club.campaign.events.all()
    )
    return " ".join(line.text for line in lines)


def seen(club):
    return {"campaign_id": club.id, "turn_id": club.turn.pk, "phase": club.turn.phase}


def preview(club, text):
    path = reverse("rebuild", args=[club.id, "p1", "detachment"])
    page = club.client("p1").post(path, {"action": "preview", "text": text}).text
    draft = unescape(re.search(r'name="text" value="([^"]*)"', page)[1])
    return page, lambda **more: club.client("p1").post(
        path, {"action": "save", "text": draft, **more}
    )


def test_a_sheet_keeps_every_column_and_its_xp_starts_the_counter():
    club = warbands()
    assert preview(club, SHEET)[1]().status_code == 302
    ada = band(club)["Ada"]
    assert [heading for heading, _cell in ada.columns] == SHEET.split("\n")[0].split(",")[3:]
    assert dict(ada.columns).items() >= {"WS": "4+", "Skills": "Leader", "Notes": "=1+1"}.items()
    path = reverse("after_game", args=[club.id, "p1", log(club).key])
    club.client("p1").post(f"{path}?step=fell", {"unit_2": "out"})
    assert "Red left these out of the game: Bo." in told(club)
    assert band(club)["Ada"].record.counters == (("xp", 7, "Blooded"),)
    again = club.client("p1").get(reverse("list_csv", args=[club.id, "p1", "detachment"]))
    assert "'=1+1" in again.text
    preview(club, again.content.decode("utf-8-sig").replace(",4,", ",7,"))[1]()
    assert band(club)["Ada"].record.counters == (("xp", 7, "Blooded"),)
    assert (
        "Sword, pistol"
        in club.client("p2").get(reverse("service_records", args=[club.id, "p1"])).text
    )
    rollback.roll_back(to_turn_id=club.turn.pk, reason="Again", by=club.arbiter, **seen(club))
    assert band(club)["Ada"].record.counters[0][:2] == ("xp", 4)


def test_one_sequence_leads_from_who_fell_to_spending_and_nothing_happens_twice():
    club = warbands(always("casualty", miss=1))
    game, client = log(club), club.client("p1")
    path = reverse("after_game", args=[club.id, "p1", game.key])
    assert path in client.get(club.campaign.get_absolute_url()).text
    assert club.client("p2").get(path).status_code == 403
    assert client.get(f"{path}?step=income").url.endswith("step=fell")
    for _twice in range(2):
        assert client.post(f"{path}?step=fell", {"unit_2": "fell"}).url.endswith("step=rolls")
    assert "The dice are rolling" in client.get(f"{path}?step=rolls").text
    club.work()
    assert "misses 1 game" in client.get(path, follow=True).text
    for _twice in range(2):
        client.post(f"{path}?step=experience", {"merit_1_0": "3"})
    club.work()
    assert "Ada has a new rank" in client.get(path, follow=True).text
    assert [roll.table for roll in rolls_made(club.book)] == ["injury", "advance"]
    before = club.book.totals()["p1", "crowns"]
    assert f"+{before - 50}" in client.get(f"{path}?step=income").text
    bought = {"counter": "crowns", "amount": 20, "note": "A helmet", "seen": 0}
    assert client.post(f"{path}?step=spending", bought | {"amount": 999}).status_code == 422
    for _twice in range(2):
        client.post(f"{path}?step=spending", bought)
    last = bought | {"amount": 5, "note": "Rope", "seen": 1, "do": "finish"}
    assert client.post(f"{path}?step=spending", last | {"note": ""}).status_code == 422
    for sent in (last, last, {"do": "finish"}):
        client.post(f"{path}?step=spending", sent)
    assert club.book.totals()["p1", "crowns"] == before - 25
    assert "A helmet" in client.get(path).text
    assert path not in client.get(club.campaign.get_absolute_url()).text
    assert "Red says that these fell: Bo." in told(club)
    assert "Red added for deeds in a game: Ada +3 xp." in told(club)


def test_a_unit_that_must_miss_a_game_is_not_fielded_in_it():
    club = warbands(always("casualty", miss=1))
    log(club, fell="2")
    force = club.game_battle(log(club)).sides.get(key="p1").detachment_force
    assert ([m.name for m in force.models], [m.name for m in force.resting]) == (
        ["Ada", "Cy"],
        ["Bo"],
    )
    assert band(club)["Bo"].record.misses == 0
    page = club.client("p2").get(reverse("service_records", args=[club.id, "p1"])).text
    assert "Missed the game against Blue." in page


def test_a_game_that_is_already_drawn_loses_a_unit_and_gets_it_back_with_an_undo():
    system = system_like(
        "warband", tables__injury=always("casualty", dead=True), games__from=["draw"]
    )
    club = Club(2, system=system)
    club.enlist("p1", "Ada", "Bo")
    [first] = club.book.open_games()
    club.report(first, "p1", casualties={"p1": {"2": ()}})

    def fielded():
        side = club.game_battle(club.book.games["g2"]).sides.get(key="p1")
        return [model.name for model in side.detachment_force.living]

    assert fielded() == ["Ada"]
    assert "Bo" in club.client("p2").get(reverse("memorial", args=[club.id])).text
    club.enlist("p1", "Ada", "Cy")
    asked = club.client(club.arbiter).get(
        reverse("undo", args=[club.id, club.game_battle(first).pk])
    )
    assert ("Red · Bo", "Dead", "0 xp") in dict(asked.context["preview"].changes)["Unit records"]
    undo.undo_result(
        battle_id=club.game_battle(first).pk, reason="Wrong", by=club.arbiter, **seen(club)
    )
    assert sorted(fielded()) == ["Ada", "Bo", "Cy"]
    assert "Nobody has died" in club.client("p2").get(reverse("memorial", args=[club.id])).text


def test_a_rollback_restores_the_records_exactly():
    club = warbands()
    log(club, fell="12")
    club.call_time()
    second, before = club.turn, band(club)
    log(club, fell=[model.key for model in before.values() if model.name == "Cy"])
    assert band(club) != before
    rollback.roll_back(to_turn_id=second.pk, reason="Again", by=club.arbiter, **seen(club))
    assert band(club) == before


def test_a_newer_list_is_matched_to_the_old_and_its_player_has_the_last_word():
    club = warbands(always("casualty", dead=True))
    log(club, fell="3")
    page, save = preview(club, "Name,Cost\nBo,20\nAda the Bold,30\nCy,20\nDee,10\n")
    assert "Found again, with their records: Bo." in page
    assert "Cy is dead" in page
    assert re.search(r'value="1:Ada the Bold"\s+selected', page)
    assert save(**{"match-1": "3:Dee", "match-3": "3:Dee"}).status_code == 422
    save()
    records = {name: (m.key, m.state, m.record.counters[0][1]) for name, m in band(club).items()}
    assert records == {
        "Bo": ("2", "fit", 3), "Ada the Bold": ("1", "fit", 3),
        "Dee": ("4", "fit", 0), "Cy": ("3", "dead", 2),
    }  # fmt: skip
    preview(club, "Name,Cost\nZed,20\n")[1](**{"match-2": "0:Zed"})
    assert band(club)["Zed"].key == "2"
    preview(club, "Name,Cost\nZed,20\nAda the Bold,30\n")[1]()
    assert band(club)["Ada the Bold"].key == "1"


def test_real_dice_are_entered_and_the_log_says_so():
    club = warbands(always("casualty", mark="Limp") | {"real_dice": True})
    path = reverse("after_game", args=[club.id, "p1", log(club, fell="123").key])
    client = club.client("p1")
    client.post(f"{path}?step=fell")
    first, second, _third = re.findall(r'name="(roll_\w+)"', client.get(f"{path}?step=rolls").text)
    assert "d6 cannot roll 9" in client.post(f"{path}?step=rolls", {first: 9}).text
    client.post(f"{path}?step=rolls", {first: 5})
    client.post(f"{path}?step=rolls", {"do": "leave", second: 2})
    club.work()
    assert [len(roll.faces) for roll in rolls_made(club.book)] == [0, 0, 1]
    assert "on injury: So. Effect: lasting: Limp. It was entered from real dice." in told(club)


def test_any_member_rolls_into_the_log_and_the_roll_can_be_checked():
    club = Club(2, system=preset("league"), pace="word")
    path, turn = reverse("rolls", args=[club.id]), club.turn
    assert club.client("p1").post(path, {"dice": "lots"}).status_code == 422
    club.client("p1").post(path, {"dice": "2D6", "note": "100% <b>luck</b> %(x)s"})
    club.client(club.add_member()).post(path, {"dice": "d66"})
    club.work()
    mine, _theirs = rolls_made(club.book)
    assert f"Red rolled 2d6: {sum(mine.faces)}. Note: 100% <b>luck</b> %(x)s" in told(club)
    assert "Watcher asked for a roll of d66." in told(club)
    assert "&lt;b&gt;luck" in club.client("p2").get(path).text
    club.call_time()
    page = club.client("p2").get(reverse("turn_dice", args=[club.id, turn.pk]))
    assert "roll 1 / 2" in page.text and not page.context["differs"]


def test_an_arbiter_who_plays_needs_consent_to_remove_a_mark():
    club = warbands(always("casualty", mark="Limp"), arbiter_plays=True)
    log(club, fell="1")
    path = reverse("unit_ruling", args=[club.id, "p1", "1"])
    assert club.client("p2").get(path).status_code == 403
    with club.consent():
        rule = {"player_key": "p1", "unit": "1", "change": {"cured": "Limp"}, "reason": "A potion"}
        unit_rulings.rule_on_unit(campaign_id=club.id, by=club.arbiter, **rule)
        pytest.fail("it needed no consent")
    assert band(club)["Ada"].record.marks == ()
    assert "asks for consent: Rule on Red’s Ada: rid of Limp." in told(club)


def test_an_arbiter_can_add_a_seat_during_play():
    club = warbands()
    page = club.client(club.arbiter).get(reverse("people", args=[club.id])).text
    assert ("Add a seat" in page, "No zone is free" in page) == (True, False)


def test_bots_have_warbands_and_finish_their_own_sequences():
    club = Club(1, bots=1, system=system_like("warband", games__from=["draw"]), pace="word")
    club.report(club.book.open_games()[0]._replace(sides=("p1",)), "p2")
    club.call_time()
    assert {model.record.counters[0][1] for model in band(club, "p2").values()} == {3}


def test_an_islands_own_cut_off_table_marks_its_casualties():
    table = always("cut_off", mark="Fever", miss=1)
    club = Club(2, system=system_like("island", units={"edit": "in_supply"}, tables__hurt=table))
    club.enlist("p1", "Ada", "Bo")
    club.play(p1="scout bog", p2="scout elm")
    club.play(p1="scout core", p2="scout core")
    club.settle("core", "p1", p1=["1"])
    club.campaign.zones.filter(key="bog").update(owner=None)
    while club.turn.number == 2:
        club.call_time()
    club.play()
    ada = band(club)["Ada"]
    assert (ada.state, ada.all_marks, ada.record.misses) == ("fit", ("Fever",), 1)
    assert "Red's Ada rolled" in told(club)
    assert (
        "Injury roll: So."
        in club.client("p2").get(reverse("service_records", args=[club.id, "p1"])).text
    )


def test_a_campaign_file_keeps_every_list_record_and_unfinished_sequence():
    club = warbands(always("casualty", miss=1, mark="Limp"))
    preview(club, SHEET)[1]()
    log(club, fell="2")
    game = log(club)
    after = AfterGameOf(campaign_id=club.id, player="p1", game=game.key, by=club.user("p1"))
    after.say_who_fell(["3"], [])
    after.add_merits({"1": {"xp": 20}})
    ask_for_roll(campaign_id=club.id, by=club.add_member(), dice="3d100", note="A spectator's")
    ask_for_roll(campaign_id=club.id, by=club.user("p1"), table="surgeon", player="p1", unit="2")
    club.work()
    ruling = {"campaign_id": club.id, "by": club.arbiter, "reason": "So"}
    unit_rulings.strike_roll(cause="roll 2", **ruling)
    unit_rulings.rule_on_unit(player_key="p2", unit="1", change={"is_dead": True}, **ruling)
    club.call_time()
    file = exported(club)
    moved = imported(file)
    assert (band(moved), band(moved, "p2")) == (band(club), band(club, "p2"))
    assert moved.book.happenings == club.book.happenings
    assert before_the_import(opened(exported(moved))) == before_the_import(opened(file))
    sheet = club.client("p2").get(reverse("rosters_csv", args=[club.id])).text
    assert "Sword, pistol" in sheet and "Limp" in sheet and "Calibre" not in sheet


def test_the_api_gives_marks_beside_arm_and_leg():
    club = warbands(always("casualty", mark="Arm wound"))
    log(club, fell="1")
    bearer = {"Authorization": f"Bearer {tokens.issue(user=club.user('p1'), name='Bot')}"}
    view = club.client("p1").get(reverse("api:my_view", args=[club.id]), headers=bearer).json()
    wanted = {"arm": 1, "leg": 0, "marks": ["Arm wound"], "counters": {"xp": 2}, "misses": 0}
    assert view["my_force"]["models"][0].items() >= wanted.items()
