import pytest

from rulesets.systems.files import preset
from tests.campaign.club import Club
from tests.campaign.steps import program
from tests.rulesets.systems.club import system_like

pytestmark = pytest.mark.django_db


def programs(club):
    return [program(user) for user in club.users.values()]


@pytest.mark.parametrize("key", ["island", "island-weekly", "league", "ladder"])
def test_every_preset_can_be_read_before_and_after_its_start(key):
    club = Club(1, bots=2, system=preset(key), start=False, pace="word")
    [red], path = programs(club), f"campaigns/{club.id}"
    parts = ["", "/orders", "/turns", "/system", "/standings", "/standings/p1", "/games"]
    parts += ["/challenges", "/news"]
    assert [red(path + part).status_code for part in parts] == [200] * len(parts)
    club.start()
    club.call_time()
    parts += [f"/turns/{turn.pk}" for turn in club.campaign.turns.all()]
    assert [red(path + part).status_code for part in parts] == [200] * len(parts)
    assert bool(red(path).json()["zones"]) == bool(preset(key).orders)
    assert len(red(path + parts[-1]).json()["players"]) == 3
    assert red(f"{path}/system").json()["system"]["name"] == preset(key).name


def test_a_challenge_is_made_answered_and_played():
    club = Club(3, system=system_like("league", games__from=["challenge", "draw"]), pace="word")
    (red, blue, green), path = programs(club), f"campaigns/{club.id}"
    turn = {"turn_id": club.turn.pk}
    assert red(path).json()["turn"]["phase"] == "challenges"
    assert green(f"{path}/away", {"round": 1}).status_code == 204
    assert red(f"{path}/challenges").json()["targets"] == ["p2"]
    assert red(f"{path}/challenges", turn | {"target": "p3"}).json()["code"] == "refused"
    for act, waiting in (("", ["p1"]), ("/withdraw", []), ("", ["p1"])):
        assert red(f"{path}/challenges{act}", turn | {"target": "p2"}).status_code == 204
        assert blue(f"{path}/challenges").json()["to_answer"] == waiting
    blue(f"{path}/challenges/answer", turn | {"challenger": "p1", "accept": True})
    [game] = red(f"{path}/games").json()["games"]
    assert (game["source"], game["status"], game["limit"]) == ("challenge", "open", 500)
    battle, tallies = f"battles/{game['battle_id']}", {"p2": {"victory points": 7}}
    [account] = red(f"{battle}/report", {"winner": "p2", "tallies": tallies}).json()["accounts"]
    assert account["result"]["outcome"]["tallies"]["p2"] == tallies["p2"]
    blue(f"{battle}/confirm", {"report_id": account["report_id"]})
    club.work()
    table = green(f"{path}/standings").json()
    assert table["rows"][0]["values"] == {"points": 3, "opponents' points": 0, "victory points": 7}
    assert table["awards"][0]["holders"] == ["p2"]
    [line] = green(f"{path}/standings/p2").json()["lines"]
    assert (line["cause"], line["game"], line["total"]) == ("Won against Red", game["key"], 3)


def test_logging_and_spending_can_be_sent_twice():
    gold = {"start": 9, "spend": True}
    system = system_like("league", games__from=["log"], counters__gold=gold)
    club = Club(system=system, pace="word")
    (red, _blue), path = programs(club), f"campaigns/{club.id}"
    game = {"opponents": ["p2"], "winner": "p1", "seen": red(f"{path}/games").json()["seen"]}
    axe = {"counter": "gold", "amount": 4, "note": "An axe", "seen": 0}
    for _try in range(2):
        assert red(f"{path}/games", game | {"turn_id": club.turn.pk}).json()["state"] == "reported"
        assert red(f"{path}/spend", axe | {"turn_id": club.turn.pk}).status_code == 204
    for bad in ({"opponents": ["p1"]}, {"opponents": ["p9"]}, {"winner": "p9"}, {"margin": "x"}):
        assert red(f"{path}/games", game | {"turn_id": club.turn.pk} | bad).status_code == 409, bad
    assert len(club.book.games) == 1
    ledger = red(f"{path}/standings/p1").json()
    assert (ledger["lines"][-1]["total"], ledger["seen"]) == (5, 1)
