import pytest

from battles.forces import Extra, Model, Roster
from battles.models import Side
from campaign.armies import detachments
from campaign.models import Fighter
from campaign.reports.history import turn_report
from campaign.state.position import Position
from supplyline.refusal import Refused
from tests.campaign.club import Club, roster
from tests.campaign.steps import meet_in_the_core, retreat

pytestmark = pytest.mark.django_db


def rebuild(club, key, new, by=None):
    detachments.rebuild(campaign_id=club.id, player_key=key, roster=new, by=by or club.user(key))


def fielded(club, zone, key):
    return [m.name for m in club.battle(zone).sides.get(key=key).detachment_force.models]


def test_the_total_is_always_the_living_models_and_the_extras():
    club = Club(4, dead_up_to=10, arm_up_to=10, leg_up_to=10)
    gear = [Extra(name="Drone", points=5)]
    rebuild(club, "p1", Roster(models=roster("A", "B", "C").models, extras=gear))
    changed = [Model(name="A", points=20), Model(name="B", type="Sniper", points=50)]
    rebuild(club, "p1", Roster(models=changed, extras=gear))
    assert Position(club.campaign).force("p1").points == 75
    assert [model.key for model in Position(club.campaign).force("p1").models] == ["1", "4"]
    assert Fighter.objects.filter(is_retired=True).count() == 2

    club.play(p1="scout bog")
    club.play(p1="fall_back ash", p4="scout ash")
    club.settle("ash", "p4", p1=["4"])
    club.play()
    assert Position(club.campaign).force("p1").points == 25
    with pytest.raises(Refused, match="frozen"):
        club.enlist("p1", "Fresh")
    club.play(p1="scout ash", p4="fall_back isle")
    assert Position(club.campaign).force("p1").points == 75


def test_a_list_over_the_limit_is_refused():
    club = Club()
    with pytest.raises(Refused, match="301 points, and the limit is 300"):
        rebuild(club, "p1", roster("Giant", points=301))


def test_nobody_rewrites_a_rivals_list_but_an_arbiter_keeps_one_for_a_seat_with_no_account():
    club = Club(proxies=1, bots=1)
    for key, by in [("p1", club.user("p2")), ("p1", club.arbiter), ("p3", club.user("p1"))]:
        with pytest.raises(Refused):
            rebuild(club, key, roster("Spy"), by)
    with pytest.raises(Refused):
        rebuild(club, "p4", roster("Spy"), club.arbiter)
    rebuild(club, "p3", roster("Spy"), club.arbiter)
    assert Fighter.objects.get(name="Spy").player.key == "p3"


def test_a_list_follows_its_player_into_battle_until_it_is_locked():
    club = Club()
    club.enlist("p1", "First")
    meet_in_the_core(club)
    club.enlist("p1", "Second")
    assert fielded(club, "core", "p1") == ["Second"]
    Side.objects.filter(key="p1").update(is_locked=True)
    with pytest.raises(Refused, match="locked"):
        club.enlist("p1", "Third")
    club.enlist("p1", "Guard", garrison=True)


def test_casualties_cannot_be_rebuilt_away_and_history_keeps_the_force_that_fought():
    club = Club()
    club.enlist("p1", "Veteran")
    meet_in_the_core(club)
    fought = club.turn
    club.settle("core", "p1", p1=["1"])
    retreat(club, "p2", "fen")
    with pytest.raises(Refused, match="has fought"):
        club.enlist("p1", "Recruit")
    club.play()
    club.enlist("p1", "Recruit")
    assert fielded(club, "core", "p1") == ["Veteran"]
    lines = [line.text for line in turn_report(club.campaign, fought).lines]
    assert "Red's casualties in Core: Veteran." in lines
