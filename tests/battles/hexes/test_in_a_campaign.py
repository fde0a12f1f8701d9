import json
from io import BytesIO
from random import Random
from zipfile import ZipFile

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from battles.hexes.play import Play
from battles.hexes.presence import matches
from battles.hexes.rolls import audits_of_matches
from campaign.archive import replays
from rulesets.games import KEYS
from supplyline.refusal import Refused
from tests.campaign.archive.midgame import exported, imported, opened, repacked
from tests.campaign.turns.hexes.club import HexClub

pytestmark = pytest.mark.django_db


def test_an_action_and_its_board_take_ten_queries_early_and_late():
    club = HexClub(KEYS[0], 2, units=3)
    duel, costs = club.lock(club.meet()), []
    for moves in (0, 12):
        duel = club.fight(duel, until=lambda duel, moves=moves: duel.moves >= moves)
        client = club.client(duel.sides[duel.deciding].key)
        action = duel.rules.bot(duel.position, Random(1))
        with CaptureQueriesContext(connection) as queries:
            response = client.post(
                reverse("match_act", args=[duel.battle_id]),
                {"number": duel.number, "action": action.key},
                headers={"HX-Request": "true"},
            )
        assert response.status_code == 200
        costs.append(sum("SAVEPOINT" not in query["sql"] for query in queries))
    assert costs[0] == costs[1] <= 10, costs


@pytest.mark.parametrize("game", KEYS)
def test_a_campaign_file_keeps_every_move(game):
    club = HexClub(game, 2, units=2)
    old = club.fight(club.lock(club.meet()))
    file = exported(club)
    new = matches().get(battle=imported(file).battle("core"))
    kept = ("number", "side", "action", "at", "events", "state")
    assert list(new.history.values(*kept)) == list(old.history.values(*kept))
    assert (new.moves, new.recent) == (old.moves, old.recent)
    assert {check.verdict for check in audits_of_matches(new.battle)[0].checks} == {"same"}
    name = "moves/0.jsonl"
    first, *lines = ZipFile(BytesIO(file)).read(name).splitlines()
    for damaged, place in [
        ([first, b"{", *lines], r"jsonl\[1\]"),
        ([first.replace(b'"units"', b'"unit"'), *lines], r"jsonl\[0\]"),
        ([first, *lines[:-1]], "last position"),
    ]:
        with pytest.raises(Refused, match=place):
            imported(repacked(file, opened(file), **{name: b"\n".join(damaged)}))


@pytest.mark.parametrize("room", [replays.MAX_MOVES, 0])
def test_an_imported_match_goes_on_from_its_position(monkeypatch, room):
    monkeypatch.setattr(replays, "MAX_MOVES", room)
    club = HexClub(KEYS[0], 2, units=3)
    old = club.fight(
        club.lock(club.meet()), until=lambda duel: '"labels"' in json.dumps(duel.recent)
    )
    file = exported(club)
    play = Play(matches().get(battle=imported(file).battle("core")))
    new = play.match
    assert json.dumps([new.ground, new.state]) == json.dumps([old.ground, old.state])
    assert new.moves == (old.moves if room else 0)
    play.decide(new.rules.bot(new.position, Random(1)))
    play.save(is_news=False)
    [audit] = audits_of_matches(new.battle)
    assert audit.checks[0].verdict == "imported"
    assert {check.verdict for check in audit.checks} <= {"imported", "same"}
    document = opened(file)
    document["matches"][0]["state"] = {}
    with pytest.raises(Refused, match=r"matches\[0\]"):
        imported(repacked(file, document))
