import csv
import re
from datetime import timedelta
from io import BytesIO, StringIO

import pytest
from django.db import connection, transaction
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils.html import strip_tags
from django.utils.timezone import now
from PIL import Image

from battles.outcome import Outcome
from battles.results import reporting
from campaign.arbiter import undo
from campaign.games import absences, challenging, logged_games, spending
from campaign.games.entering import enter
from campaign.models import Campaign, Invitation, Player
from campaign.state.locking import lock_campaign
from rulesets.systems import counters
from rulesets.systems.files import preset
from tests.campaign.club import Club, new_user
from tests.rulesets.systems.club import system_like

pytestmark = pytest.mark.django_db
VP = "victory points"


def get(club, route, *args, who="p1", **query):
    return club.client(who).get(reverse(route, args=[club.id, *args]), query)


def words(page):
    return " ".join(strip_tags(page.text[page.text.index("<main") :]).split())


def sheet(club, route):
    return list(csv.DictReader(StringIO(get(club, route).content.decode("utf-8-sig"))))


def seat(club, key):
    return {"campaign_id": club.id, "player_key": key, "by": club.user(key)}


def play_round(club):
    """The lower key wins, by 10 victory points to 4."""
    for game in club.book.open_games():
        winner, loser = sorted(game.sides)
        club.report(game, winner, tallies={winner: {VP: 10}, loser: {VP: 4}})


def league(players=4, played=3, count=3):
    club = Club(players, system=system_like("league", rounds__count=count), table_game="Saga")
    for _round in range(played):
        play_round(club)
    return club


def test_a_finished_league_has_its_table_award_chart_and_spreadsheet():
    club = league()
    page = get(club, "standings")
    rows = page.context["standings"].rows
    assert [(r.key, r.rank, r.played, r.won, r.lost) for r in rows] == [
        ("p1", 1, 3, 3, 0),
        ("p2", 2, 3, 2, 1),
        ("p3", 3, 3, 1, 2),
        ("p4", 4, 3, 0, 3),
    ]
    assert [score.value for score in rows[0].scores] == [9, 9, 30]
    assert "Warlord Red Victory points · 30" in words(page)
    assert page.context["points"]["sides"][0].points == [0, 3, 6, 9]
    assert list(sheet(club, "standings_csv")[0].items()) == [
        *(("Rank", "1"), ("Player", "Red"), ("Army", "VASA"), ("Points", "9")),
        *(("Opponents’ points", "9"), ("Victory points", "30"), ("Status", "Winner")),
        *(("Played", "3"), ("Won", "3"), ("Drawn", "0"), ("Lost", "0"), ("Byes", "0")),
    ]


def test_a_result_counts_once_confirmed_and_a_tie_shares_its_rank():
    club = league(played=0)
    game = club.book.open_games()[0]
    side = game.sides[0]
    reporting.report(
        battle_id=club.game_battle(game).pk, side_key=side, outcome=Outcome(), by=club.user(side)
    )
    club.work()
    assert {(r.rank, r.played) for r in get(club, "standings").context["standings"].rows} == {
        (1, 0)
    }
    assert "Result to confirm" in words(get(club, "all_games"))
    club.report(game)
    rows = get(club, "standings").context["standings"].rows
    assert [(r.rank, r.is_tied, r.drawn) for r in rows] == [(1, True, 1)] * 2 + [(3, True, 0)] * 2


def test_on_the_island_a_battle_counts_before_the_turns_others_are_fought():
    club = Club(4)
    club.play(p1="scout bog", p2="scout elm", p3="scout glen")
    club.play(p1="scout dune", p2="scout core", p3="scout core", p4="scout dune")
    club.settle("core", "p2")
    assert club.turn.phase == "battles"
    rows = {row.key: row for row in get(club, "standings").context["standings"].rows}
    assert (rows["p2"].won, rows["p3"].lost, rows["p1"].played) == (1, 1, 0)
    told = [(row["Player"], row["Zone"], row["Result"]) for row in sheet(club, "games_csv")]
    assert sorted(told) == [
        *(("Blue", "Core", "Won"), ("Gold", "Dune", "")),
        *(("Green", "Core", "Lost"), ("Red", "Dune", "")),
    ]
    assert "Points from the map and from rulings: 2." in words(get(club, "ledger", "p1"))


def test_the_list_marks_friendlies_and_carried_and_void_games():
    system = system_like("league", games__from=["draw", "log"])
    club = Club(4, system=system, pace="word")
    played, late = club.book.open_games()
    club.report(played, played.sides[0])
    logged_games.log_game(
        turn_id=club.turn.pk,
        opponents=played.sides[1:],
        outcome=Outcome(),
        seen=club.book.serial,
        **seat(club, played.sides[0]),
    )
    club.call_time()
    club.call_time()
    marks = {
        (row["Game"], row["Status"], row["Friendly"], row["Carried"])
        for row in sheet(club, "games_csv")
        if row["Round"] == "1"
    }
    assert marks == {
        (played.key, "Played", "no", "no"),
        (late.key, "Void", "no", "yes"),
        ("g3", "Played", "yes", "no"),
    }
    shown = words(get(club, "all_games"))
    assert all(mark in shown for mark in ("Friendly", "Void", "Carried", "Logged"))


def test_an_undone_result_leaves_the_ledger_and_the_news_and_was_not_carried():
    club = league(played=1)
    game = next(game for game in club.book.games_in(1) if "p1" in game.sides)
    assert "Red defeated" in words(get(club, "feed"))
    again = undo.undo_result(
        campaign_id=club.id,
        battle_id=club.game_battle(game).pk,
        turn_id=club.turn.pk,
        phase=club.turn.phase,
        reason="Wrong way round.",
        by=club.arbiter,
    )
    club.work()
    assert "Red defeated" not in words(get(club, "feed"))
    assert get(club, "ledger", "p1").context["ledger"] == []
    assert {row["Carried"] for row in sheet(club, "games_csv")} == {"no"}
    assert get(club, "game_battle", game.key).url == again.get_absolute_url()


def test_a_ledger_gives_each_line_its_cause_and_adds_up():
    gold = {"start": 10, "gains": {"round": 2, "win": "d6"}, "spend": True}
    club = Club(3, system=system_like("league", counters__gold=gold))
    [(_number, idle)] = club.book.byes
    play_round(club)
    spending.spend(
        turn_id=club.turn.pk, counter="gold", amount=5, note="<b>Axe", seen=0, **seat(club, idle)
    )
    with transaction.atomic():
        enter(
            lock_campaign(club.id),
            club.turn.pk,
            lambda system, state, _: [counters.adjust(system, state, idle, "points", 1, "Painted")],
            club.arbiter,
        )
    page = get(club, "ledger", idle)
    assert [(n.cause, n.counter, n.amount, n.total) for n in page.context["ledger"][::-1]] == [
        ("To start with", "gold", 10, 10),
        ("The bye", "points", 3, 3),
        ("The close of the round", "gold", 2, 12),
        ("Spent: <b>Axe", "gold", -5, 7),
        ("Adjusted by an arbiter: Painted", "points", 1, 4),
    ]
    assert "<b>Axe" not in page.text
    for key in club.users:
        totals = {n.counter: n.total for n in get(club, "ledger", key).context["ledger"][::-1]}
        assert all(
            club.book.totals()[key, name] == totals.get(name, 0) for name in ("gold", "points")
        )
    assert get(club, "ledger", "p9").status_code == 404
    dice = get(club, "turn_dice", club.campaign.turns.get(number=1).pk).context
    assert (dice["same"], dice["differs"], dice["unreadable"]) == (6, 0, 0), "lots, D6, game, bye"


@pytest.mark.parametrize("draw", ["swiss", "round_robin", "random"])
def test_the_dice_page_makes_each_pairing_again_and_finds_a_forged_one(draw):
    club = Club(5, system=system_like("league", games__draw=draw), pace="word")
    for _round in range(2):
        for game in club.book.open_games():
            club.report(game, game.sides[-1])
        club.call_time()
    second = club.campaign.turns.get(number=2)
    audit = get(club, "turn_dice", second.pk).context["audits"][-1]
    assert [(check.what, check.verdict) for check in audit.checks] == [
        (what, "same") for what in ("Game 1", "Game 2", "Bye")
    ]
    one, other = second.events.filter(kind="paired")
    one.data["sides"][0], other.data["sides"][0] = other.data["sides"][0], one.data["sides"][0]
    for event in (one, other):
        event.save()
    assert get(club, "turn_dice", second.pk).context["differs"] == 2


def test_a_ladder_charts_its_rungs_and_its_first_order_can_be_checked():
    club = Club(3, system=preset("ladder"), pace="word")
    top, middle, low = club.book.entrants
    first = club.turn.pk
    challenging.challenge(turn_id=first, target=top, **seat(club, low))
    club.call_time()
    for number in (2, 3):
        absences.set_away(number=number, is_away=True, **seat(club, low))
        club.call_time()
    page = get(club, "standings")
    rungs = {side.key: side.points for side in page.context["points"]["sides"]}
    assert rungs == {low: [3, 1, 1, 2], top: [1, 2, 2, 1], middle: [2, 3, 3, 3]}
    assert "Forfeited" in words(get(club, "all_games"))
    assert "was away last time too, and drops a rung" in words(get(club, "history"))
    [audit] = get(club, "turn_dice", first).context["audits"]
    names = [club.user(key).name for key in (top, middle, low)]
    assert [(c.recomputed, c.verdict) for c in audit.checks] == [(n, "same") for n in names]
    enrolled = club.campaign.events.get(kind="enrolled")
    enrolled.data["players"] = [middle, top, low]
    enrolled.save()
    assert get(club, "turn_dice", first).context["differs"] == 2


def test_the_replay_and_a_report_show_the_standings_of_their_round():
    club = league()
    for number in range(4):
        rows = get(club, "replay", turn=number).context["standings"].rows
        assert sum(row.won for row in rows) == 2 * number
    report = get(club, "turn_report", club.campaign.turns.get(number=1).pk)
    assert sum(row.played for row in report.context["standings"].rows) == 4
    assert re.search(r"Red defeated \w+\. Victory points: 10–4\.", words(report))


@pytest.mark.parametrize("key", ["island", "island-weekly", "league", "ladder"])
@pytest.mark.parametrize("start", [False, True])
def test_every_page_opens_for_every_preset(key, start):
    club = Club(1, bots=2, system=preset(key), start=start, pace="word", table_game="Saga")
    for _phase in range(3 * start):
        club.call_time()
    routes = [[name] for name in ("standings", "all_games", "feed", "screen", "history", "replay")]
    routes += [["records"], ["ledger", "p1"]]
    for turn in club.campaign.turns.all():
        routes += [["turn_report", turn.pk], ["turn_dice", turn.pk]]
    for route in routes:
        page = get(club, *route)
        assert page.status_code == 200, route
        assert not (page.context.get("differs") or page.context.get("unreadable"))
        if not preset(key).orders:
            assert not re.findall(r"(?i)\b(?:island|zones?|turns?|landing)\b", words(page)), route
    assert len(sheet(club, "standings_csv")) == 3


def test_typed_text_stays_text_in_spreadsheets_the_chart_and_the_picture():
    system = system_like("league", results__tallies=[VP, "=1+1"], games__scenarios=["@Raid"])
    club = Club(2, system=system, is_public=True)
    Player.objects.filter(key="p1").update(name="=A1<i>&")
    Campaign.objects.update(name='"><b>\x0b')
    play_round(club)
    for route in ("standings_csv", "games_csv"):
        cells = [cell for row in sheet(club, route) for pair in row.items() for cell in pair]
        assert {"'=A1<i>&", "'=1+1"} <= set(cells)
        assert not [cell for cell in cells if cell.startswith(("=", "@"))]
    assert not re.findall("<[ib]>", get(club, "standings").text + get(club, "screen").text)
    assert Image.open(BytesIO(get(club, "preview").content)).size == (1200, 630)


def test_only_a_public_campaign_has_a_preview_card(settings):
    settings.SITE_URL = "https://club.example"
    club = Club()
    picture = reverse("preview", args=[club.id])
    assert "og:" not in get(club, "campaign").text
    assert Client().get(picture).status_code == 302
    assert get(club, "preview", who=new_user()).status_code == 404
    link = Invitation.objects.create(campaign_id=club.id, expires_at=now() + timedelta(days=1))
    invited = Client().get(reverse("invitation", args=[link.token])).text
    assert ("og:title" in invited, "og:image" in invited) == (True, False)
    Campaign.objects.update(is_public=True)
    page = Client().get(reverse("campaign", args=[club.id])).text
    assert f'og:image" content="https://club.example{picture}?v=' in page
    assert 'og:title" content="Test isle"' in page
    assert Image.open(BytesIO(Client().get(picture).content)).size == (1200, 630)


def test_the_screen_is_sent_again_only_when_something_has_changed():
    club = league(played=0)
    url = f"{reverse('screen', args=[club.id])}?version={club.campaign.version}"
    client, headers = club.client("p1"), {"HX-Request": "true"}
    assert client.get(url, headers=headers).status_code == 204
    play_round(club)
    assert "Round 2 of 3" in client.get(url, headers=headers).text


def test_queries_grow_with_neither_players_nor_rounds():
    def counts(club):
        client, found = club.client("p1"), {}
        routes = ("standings", "all_games", "feed", "screen", "replay", "history", "games_csv")
        paths = {route: reverse(route, args=[club.id]) for route in routes}
        paths["ledger"] = reverse("ledger", args=[club.id, "p1"])
        paths["report"] = reverse("turn_report", args=[club.id, club.turn.pk - 1])
        client.get(paths["standings"])  # so that the map is cached
        for route, path in paths.items():
            with CaptureQueriesContext(connection) as queries:
                assert client.get(path).status_code == 200
            found[route] = len(queries)
        return found

    small = counts(league(2, 1, 6))
    large = Club(10, system=preset("league"))
    for _round in range(3):
        play_round(large)
    assert counts(large) == small
    assert max(small.values()) <= 18, small
