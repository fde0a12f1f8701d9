import re

import pytest
from django.core.management import call_command

from campaign.models import Campaign
from campaign.state.locking import latest_turn
from campaign.state.position import Position
from supplyline.accounts import links

pytestmark = pytest.mark.django_db


def printed_users(capsys):
    call_command("demo")
    urls = re.findall(r"http\S+", capsys.readouterr().out)
    return urls, [links.find(url.rstrip("/").rpartition("/")[2]).user for url in urls]


def test_the_demo_is_made_once_and_its_links_are_always_fresh(capsys):
    first, (player, arbiter) = printed_users(capsys)
    second, again = printed_users(capsys)
    campaign, league = Campaign.objects.order_by("pk")
    games = Position(league).book.games.values()
    assert [game.status for game in games if game.round < 3] == ["played"] * 8
    assert (latest_turn(league).number, latest_turn(league).night.weekday()) == (3, 3)
    turn = latest_turn(campaign)
    assert (turn.number, turn.phase) == (4, "orders")
    assert again == [player, arbiter]
    assert not set(first) & set(second)
    assert arbiter.is_superuser
    assert not player.is_staff
    assert not player.has_usable_password()
    assert not arbiter.has_usable_password()
