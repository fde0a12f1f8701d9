"""Two games that differ only in a rival's secret give a viewer the same response on each route."""

from datetime import UTC, datetime

import pytest
from django.db import transaction
from django.urls import get_resolver, reverse

from campaign.turns import retreats
from supplyline.accounts.models import User
from supplyline.mail.models import Letter
from tests.campaign.club import Club
from tests.campaign.steps import meet_in_the_core
from tests.sending import CSRF

pytestmark = pytest.mark.django_db


def routes(club):
    """Every named route that can be filled in from this campaign, with the rival's keys."""
    battle = club.campaign.turns.values_list("contests__battle", flat=True).exclude(contests=None)
    known = {
        "campaign_id": club.id,
        "turn_id": club.turn.pk,
        "player_key": "p2",
        "side_key": "p2",
        "which": "detachment",
        **({"battle_id": battle.last()} if battle else {}),
    }
    table = get_resolver().reverse_dict
    for name in sorted(name for name in table if isinstance(name, str)):
        wanted = table[name][0][0][1]
        if set(wanted) <= known.keys() and (wanted or name in ("home", "inbox")):
            yield reverse(name, kwargs={key: known[key] for key in wanted})


def seen_after(club, client, secret):
    with transaction.atomic():
        secret()
        pages = {path: client.get(path) for path in routes(club)}
        letters = [letter.whole_body for letter in Letter.objects.filter(user=club.arbiter)]
        transaction.set_rollback(True)
    return letters, {
        path: (page.status_code, page.get("ETag"), CSRF.sub("", page.getvalue().decode("latin-1")))
        for path, page in pages.items()
    }


def orders(club):
    return lambda: club.order("p2", "scout elm"), lambda: club.order("p2", "fortify fen")


def lists(club):
    meet_in_the_core(club)
    return lambda: club.enlist("p2", "Sniper"), lambda: club.enlist("p2", "Brute", "Brute", "Dog")


def places_of_retreat(club):
    meet_in_the_core(club)
    club.settle("core")
    seat = {"campaign_id": club.id, "turn_id": club.turn.pk, "player_key": "p2"}
    return [
        lambda zone=zone: retreats.choose(**seat, zone=zone, by=club.user("p2"))
        for zone in ("elm", "fen")
    ]


@pytest.mark.parametrize("secrets", [orders, lists, places_of_retreat])
def test_a_playing_arbiter_and_site_admin_cannot_tell_two_secrets_apart(secrets, time_machine):
    time_machine.move_to(datetime(2027, 1, 5, tzinfo=UTC), tick=False)
    club = Club(arbiter_plays=True)
    User.objects.filter(pk=club.arbiter.pk).update(is_staff=True, is_superuser=True)
    one, other = secrets(club)
    client = club.client("p1")
    first = seen_after(club, client, one)
    assert sum(status == 200 for status, _etag, _body in first[1].values()) >= 10
    assert first == seen_after(club, client, other)
