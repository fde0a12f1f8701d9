import re
from datetime import timedelta
from html import unescape

import pytest
from django.urls import reverse
from django.utils import timezone

from battles.hexes import bots, series
from battles.outcome import Outcome
from battles.results import preparations, reporting
from campaign.arbiter import event_battles, rollback, undo
from campaign.models import Fighter, Turn
from campaign.turns import advancing, retreats
from campaign.web.play.todo import todos_of
from rulesets.games import KEYS, game_of
from rulesets.island.state import wounds
from supplyline.refusal import Refused
from tests.campaign.archive.midgame import exported, imported
from tests.campaign.turns.hexes.club import HexClub, losses_of

pytestmark = pytest.mark.django_db
GAME = KEYS[0]


@pytest.fixture
def engagements(monkeypatch):
    """What the game is asked to draw its grounds from."""
    game, asked = game_of(GAME), []

    class Watched:
        def campaign_ground(self, pack, engagement):
            asked.append(engagement)
            return game.campaign_ground(pack, engagement)

    monkeypatch.setattr(series, "game_of", lambda key: Watched())
    return asked


def has_losses(duel):
    return any(losses_of(duel).values())


def casualties(battle):
    battle.refresh_from_db()
    return {key: set(fallen) for key, fallen in battle.outcome.casualties.items()}


@pytest.mark.parametrize("game", KEYS)
def test_a_whole_campaign_needs_no_table(game):
    club = HexClub(game, 1, proxies=1, points_to_win=7, turn_limit=4, units=3)
    battle = club.meet()
    duel = club.fight(club.lock(battle))
    assert casualties(battle) == {key: lost for key, lost in losses_of(duel).items() if lost}
    assert (battle.settled_by, battle.reports.count()) == ("board", 0)
    assert battle.outcome.winner == (duel.winning_side and duel.winning_side.key)
    while club.work() or club.campaign.status != "over":
        turn = club.turn
        for key in club.sight(club.arbiter).awaited if turn.phase == "retreats" else ():
            zone = club.island.players[key].hq
            retreats.choose(
                campaign_id=club.id, player_key=key, turn_id=turn.pk, zone=zone, by=club.user(key)
            )
        club.play()
    winners = set(club.campaign.players.filter(has_won=True).values_list("key", flat=True))
    assert winners == ({battle.outcome.winner} if duel.winner else {"p1", "p2"})


def test_three_sides_duel_in_order_and_the_winner_keeps_its_losses(engagements):
    club = HexClub(GAME, 3, units=3)
    battle = club.meet()
    order = club.turn.initiative
    first = club.fight(club.lock(battle), until=has_losses)
    assert [side.key for side in first.sides.values()] == order[:2]
    hurt, rival = ("a", "b") if losses_of(first)[order[0]] else ("b", "a")
    winner = first.sides[hurt].key
    club.resign(first, rival)
    second = battle.matches.last()
    assert [side.key for side in second.sides.values()] == [winner, order[2]]
    fielded = {unit.key[1:] for unit in engagements[0].sides[hurt]}
    assert {u.key[1:] for u in engagements[1].sides["a"]} == fielded - losses_of(first)[winner]
    club.resign(second, "a")
    assert casualties(battle)[winner] == losses_of(first)[winner]
    club.work()
    assert club.island.owners["core"] == order[2]


def test_a_drawn_duel_puts_both_sides_out():
    club = HexClub(GAME, 3)
    battle = club.meet()
    duel = club.lock(battle)
    play = series.Play(duel)
    play.end(duel.EndedBy.RULES, "")
    play.save(is_news=False)
    battle.refresh_from_db()
    assert (battle.outcome.winner, battle.matches.count()) == (club.turn.initiative[2], 1)


def test_cover_wounds_and_a_stand_in_reach_the_board(engagements):
    club = HexClub(GAME, 2, owner_defends=True, points_to_win=50)
    club.play(p1="scout bog", p2="scout elm")
    club.play(p1="fortify bog", p2="scout dune")
    club.play(p1="scout core")
    club.play(p2="scout bog")
    battle = club.battle("bog")
    raider = battle.sides.get(key="p2")
    raider.detachment["models"][0] |= {"marks": wounds(arm=1, leg=2)}
    raider.save()
    duel = club.lock(battle)
    owner, other = ("a", "b") if duel.side_a.key == "p1" else ("b", "a")
    [terms] = engagements
    assert terms.place == "Bog"
    assert terms.cover == {owner: (battle.cover_die + 1) // 2, other: 0}
    assert terms.sides[other][0][3:] == (1, 2)
    garrison = Fighter.objects.filter(player__key="p1", in_garrison=True)
    assert [unit.key[1:] for unit in terms.sides[owner]] == [fighter.key for fighter in garrison]
    club.fight(duel)
    assert "p1" not in casualties(battle)


def test_a_garrison_fights_beside_the_detachment_at_its_hq(engagements):
    club = HexClub(GAME, 2)
    for zone in ("bog", "dune", "elm", "fen"):
        club.play(p1=f"scout {zone}")
    duel = club.lock(club.battle("fen"))
    fielded = engagements[0].sides["a" if duel.side_a.key == "p2" else "b"]
    everyone = Fighter.objects.filter(player__key="p2")
    assert {fighter.in_garrison for fighter in everyone} == {False, True}
    assert {unit.key[1:] for unit in fielded} == {fighter.key for fighter in everyone}


@pytest.mark.parametrize("how", ["conceded", "dice", "ruling", "unplayed"])
def test_other_endings_stop_the_match(how):
    club = HexClub(GAME, 2, unplayed="draw", units=3)
    battle = club.meet()
    duel = club.fight(club.lock(battle), until=has_losses)
    sides = [{"battle_id": battle.pk, "side_key": k, "by": club.user(k)} for k in ("p1", "p2")]
    with pytest.raises(Refused, match="hex board"):
        reporting.report(outcome=Outcome(winner="p1"), **sides[0])
    if how == "conceded":
        preparations.concede(**sides[0])
    elif how == "dice":
        for side in sides:
            preparations.offer_dice(**side)
    elif how == "ruling":
        reporting.rule(battle_id=battle.pk, outcome=Outcome(winner="p1"), by=club.arbiter)
    else:
        Turn.objects.filter(pk=club.turn.pk).update(deadline=timezone.now() - timedelta(1))
        advancing.advance(campaign_id=club.id)
    fallen = casualties(battle)
    assert (battle.settled_by, battle.matches.get().to_act) == (how, "")
    is_kept = all(lost <= fallen.get(key, set()) for key, lost in losses_of(duel).items())
    assert is_kept == (how != "ruling")


def test_an_event_battle_against_a_bot_is_played_and_bots_alone_roll():
    club = HexClub(GAME, 1, bots=2)
    call = {"campaign_id": club.id, "turn_id": club.turn.pk, "phase": "orders", "by": club.arbiter}
    event_battles.call(zone="core", players=["p1", "p2"], **call)
    event_battles.call(zone="dune", players=["p2", "p3"], **call)
    club.play()
    assert club.battle("dune").settled_by == "dice"
    duel = club.fight(club.lock(club.battle("core")))
    assert duel.ended_by == "rules"
    assert club.battle("core").settled_by == "board"


def test_undo_and_rollback_close_the_old_board():
    club = HexClub(GAME, 2)
    battle = club.meet()
    club.resign(club.lock(battle), "a")
    club.work()

    def now():
        turn = club.turn
        where = {"campaign_id": club.id, "turn_id": turn.pk, "phase": turn.phase}
        return where | {"reason": "A slip", "by": club.arbiter}

    again = undo.undo_result(battle_id=battle.pk, **now())
    assert again.matches.get().deciding
    assert not again.sides.filter(is_beaten=True).exists()
    rollback.roll_back(to_turn_id=club.turn.pk, **now())
    assert (again.matches.get().to_act, bots.waiting()) == ("", [])
    club.play(p1="scout core", p2="scout core")
    assert club.lock(club.battle("core")).deciding


def test_an_export_keeps_the_game_and_its_duel(settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path
    club = HexClub(GAME, 2)
    club.lock(club.meet())
    copy = imported(exported(club))
    assert (copy.campaign.game, copy.campaign.pack) == (GAME, club.campaign.pack)
    assert copy.battle("core").matches.get().deciding


def test_the_pages_say_whose_move_it_is_in_few_queries(django_assert_max_num_queries):
    club = HexClub(GAME, 2)
    club.play(p1="scout bog", p2="scout elm")
    club.order("p1", "scout core")
    club.order("p2", "scout core")
    with django_assert_max_num_queries(40):
        advancing.advance(campaign_id=club.id)
    battle = club.battle("core")
    assert todos_of(club.campaign, club.sight("p1"))[0].headline.startswith("Lock")
    duel = club.lock(battle)
    mover = duel.sides[duel.deciding]
    board = f'href="{reverse("match", args=[battle.pk])}'
    for key in ("p1", "p2"):
        client, path = club.client(key), club.campaign.get_absolute_url()
        words = "It is your move" if key == mover.key else f"It is {mover.name}’s move"
        with django_assert_max_num_queries(12):
            pages = [client.get(path)]
        pages += [client.get("/"), client.get(battle.get_absolute_url())]
        assert all(words in page.text and board in page.text for page in pages)
    polls = [
        unescape(re.search(r'hx-get="([^"]*(?:movers|stamp)[^"]*)', p.text)[1]) for p in pages[::2]
    ]
    assert [client.get(poll).status_code for poll in polls] == [204, 204]
    club.fight(duel, until=lambda later: later.to_act != duel.to_act)
    assert [client.get(poll).status_code for poll in polls] == [200, 200]
