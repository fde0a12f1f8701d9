import re
import subprocess
import sys
from pathlib import Path

import pytest
from django.test import Client
from django.urls import reverse

from battles.models import Table
from battles.results import reporting
from battles.urban_war import moves, opening
from campaign.models import Event, Fighter, Fortification, Turn
from rulesets.dice import commitment
from rulesets.urban_war.game import Answers
from supplyline.mail.models import Letter
from tests.campaign.club import Club, new_user
from tests.campaign.steps import call

pytestmark = pytest.mark.django_db


def mail(club, who):
    return str([letter.whole_body for letter in Letter.objects.filter(user=club.user(who))])


def turn_page(club, turn):
    return club.client("p2").get(reverse("turn_dice", args=[club.id, turn.pk]))


def battle_page(club, battle):
    return club.client("p2").get(reverse("battle_dice", args=[battle.pk]))


def verdicts(page):
    return {a.title: [check.verdict for check in a.checks] for a in page.context["audits"]}


def at_battle():
    """Blue attacks Red's works in the core, and cut-off Red rolls for an injury."""
    club = Club()
    club.enlist("p1", "Ann", "Bo")
    club.play(p1="scout bog", p2="scout elm")
    club.play(p1="scout core")
    Fortification.objects.create(zone=club.campaign.zones.get(key="core"), built_in=2)
    club.campaign.zones.filter(key="bog").update(owner=None)
    Fighter.objects.filter(name="Ann").update(state="casualty")
    club.play(p2="scout core")
    return club, club.turn, club.battle("core")


def auto_resolve(club, battle):
    reporting.roll_for_it(battle_id=battle.pk, by=club.arbiter)
    club.work()
    if club.turn.phase == "retreats":
        Turn.objects.filter(pk=club.turn.pk).update(is_called=True, needs_worker=True)
        club.work()


def test_hashes_come_first_and_then_every_roll_matches_the_seed():
    club, turn, battle = at_battle()
    before = turn_page(club, turn).text + battle_page(club, battle).text
    for seed in (turn.seed, battle.seed):
        for told in (before, mail(club, "p1"), mail(club, "p2")):
            assert commitment(seed) in told and seed not in told
    auto_resolve(club, battle)
    pages = turn_page(club, turn), battle_page(club, battle)
    for seed, page in zip((turn.seed, battle.seed), pages, strict=True):
        assert seed in page.text and seed in mail(club, "p1") and seed in mail(club, "p2")
        assert "records checked match the seed" in page.text
        assert "Whoever runs the server could still read a seed" in page.text
    assert list(verdicts(pages[0])) == ["Initiative", "Cover", "Injuries"]
    assert len(verdicts(pages[1])["Auto-resolving"]) > 2
    assert club.turn.seed not in mail(club, "p1")
    path = reverse("turn_dice", args=[club.id, turn.pk])
    assert (club.client(new_user()).get(path).status_code, Client().get(path).status_code) == (
        404,
        302,
    )

    cover = turn.events.get(kind="cover")
    Event.objects.filter(pk=cover.pk).update(data={**cover.data, "die": cover.data["die"] % 10 + 1})
    turn.events.filter(kind="injury").update(data={"of": "another age"})
    page = turn_page(club, turn)
    assert (verdicts(page)["Cover"], verdicts(page)["Injuries"]) == (["differs"], ["unreadable"])
    assert "1 record differs" in page.text


def test_the_manuals_script_gives_the_stored_rolls():
    manual = (Path(__file__).parents[3] / "docs/players/dice.md").read_text("utf-8")
    [script] = re.findall(r"```python\n(.*?)```", manual, re.DOTALL)
    assert len(script.splitlines()) <= 10
    club, turn, battle = at_battle()
    auto_resolve(club, battle)
    injury, fight = turn.events.get(kind="injury").data, battle.log.get(kind="auto_roll").data
    for seed, label, sides, die in [
        (turn.seed, "cover / core", 10, battle.cover_die),
        (turn.seed, f"injury / p1 / {injury['model']}", 10, injury["die"]),
        (battle.seed, "auto-resolve", fight["faces"], fight["die"]),
    ]:
        command = [sys.executable, "-I", "-S", "-c", script, seed, label, str(sides)]
        assert subprocess.check_output(command, text=True).split() == [commitment(seed), str(die)]


def test_with_open_orders_everyone_has_the_hash_before_anyone_orders():
    club = Club(3, open_orders=True)
    for _turn in range(2):
        assert all(commitment(club.turn.seed) in mail(club, key) for key in club.users)
        club.play()


def test_an_event_battles_sides_get_its_hash():
    club, _turn, _battle = at_battle()
    call(club, "glen", "p1 p2")
    seed = club.battle("glen").seed
    assert all(commitment(seed) in mail(club, key) for key in club.users)
    assert seed not in mail(club, "p1")


def test_the_landing_is_promised_and_then_checked():
    club = Club(3, start=False)
    client, path = club.client("p1"), reverse("landing_dice", args=[club.id])
    before = client.get(path)
    club.start()
    after = client.get(path)
    seed = after.context["seed"]
    assert commitment(seed) in before.text and seed not in before.text
    assert verdicts(after) == {"Start zones": ["same"] * 3}
    assert seed in mail(club, "p1")


def test_an_abandoned_turns_seed_waits_for_its_replay():
    club = Club()
    for phase in ("orders", "done"):
        twin = {"campaign_id": club.id, "number": 1, "seed": club.turn.seed, "opening": {}}
        old = Turn.objects.create(is_live=False, phase=phase, open_orders=False, **twin)
        assert old.seed not in turn_page(club, old).text
    club.play()
    assert old.seed in turn_page(club, old).text


def test_a_tables_deployment_cards_and_tests_are_checked():
    club = Club()
    club.play(p1="scout bog", p2="scout elm")
    club.play(p1="scout core", p2="scout core")
    battle = club.battle("core")
    host = {"battle_id": battle.pk, "by": club.user("p1")}
    seat = {key: {**host, "side_key": key, "by": club.user(key)} for key in club.users}
    table = opening.open_table(scenario="sprawl", scatter=True, **host)
    for key in seat:
        moves.muster(answers=Answers(count=4, commander="d1", command=5), starters=[], **seat[key])
    moves.end_turn(turn=0, **host)
    moves.end_turn(turn=1, **host)
    moves.roll(kind="reserve", turn=2, **seat["p1"])
    moves.roll(kind="reserve", turn=2, die=3, **seat["p2"])
    assert "Mission cards" not in battle_page(club, battle).text
    club.settle("core", "p1")
    assert verdicts(battle_page(club, battle)) == {
        "Deployment": ["same"] * 6,
        "Mission cards": ["same"] * 2,
        "Reserves and withdrawal tests": ["same", "real"],
    }
    table.layout["commanders"][0] = [1, 1]
    swapped = {"p1": table.cards["p2"], "p2": table.cards["p1"]}
    Table.objects.update(cards=swapped, layout=table.layout)
    assert battle_page(club, battle).context["differs"] == 3
