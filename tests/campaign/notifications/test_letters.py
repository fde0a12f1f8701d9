import pytest

from supplyline.accounts.models import User
from supplyline.mail.models import Letter
from tests.campaign.club import Club

pytestmark = pytest.mark.django_db


def latest(club, key, kind):
    return Letter.objects.filter(user=club.user(key), kind=kind).latest("pk").message


def sections(message):
    return {section.title: list(section.lines) for section in message.sections}


def test_the_turn_mail_lists_my_orders_and_gives_the_deadline_in_my_time_zone():
    club = Club(start=False, pace="weekly", time_zone="Europe/Paris")
    User.objects.filter(pk=club.user("p1").pk).update(time_zone="Asia/Tokyo")
    club.start()
    message = latest(club, "p1", "turn_open")
    assert sections(message)["Your possible orders"] == [
        "Scout Bog",
        "Scout Isle",
        "Fortify Ash",
        "Hold",
    ]
    assert "Monday" in message.paragraphs[1]
    assert "JST" in message.paragraphs[1]


def test_the_report_tells_each_reader_their_zones_and_battles():
    club = Club(4)
    club.play(p1="scout bog", p2="scout elm", p4="scout dune")
    club.play(p1="scout core", p2="scout core", p4="scout bog")
    red = sections(latest(club, "p1", "turn_report"))
    assert red["Battles to fight"] == ["Core, against Blue"]
    assert red["Zones lost"] == ["Bog"]
    assert red["Your supply and injuries"] == ["Red is cut off from their HQ."]
    gold = sections(latest(club, "p4", "turn_report"))
    assert gold["Zones won"] == ["Bog"]
    assert "Battles to fight" not in gold

    club.settle("core", "p1")
    assert sections(latest(club, "p2", "retreat"))["It may go to"] == ["Elm", "Fen"]
