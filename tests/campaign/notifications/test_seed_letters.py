"""However a player comes into a turn, they are mailed its hash before it resolves."""

import pytest

from campaign.arbiter import rollback
from campaign.people import invitations, leaving
from rulesets.dice import commitment
from tests.campaign.club import Club, new_user

pytestmark = pytest.mark.django_db


def was_mailed_the_hash(club, user):
    return commitment(club.turn.seed) in str([letter.message for letter in user.letters.all()])


def join(club):
    ann = new_user("Ann")
    link = invitations.make_link(campaign_id=club.id, role="player", by=club.arbiter)
    invitations.accept(token=link.token, by=ann, name="Ann", faction="VASA")
    club.users["p3"] = ann
    return ann


def test_a_latecomer_whose_go_has_not_come():
    club = Club(open_orders=True)
    assert was_mailed_the_hash(club, join(club))


def test_a_replacement():
    club, ann = Club(), new_user("Ann")
    seat = {"campaign_id": club.id, "player_key": "p2", "by": club.arbiter}
    leaving.remove(fate="kept", keep_order=True, **seat)
    invitations.accept(token=invitations.offer_seat(**seat).token, by=ann)
    assert was_mailed_the_hash(club, ann)


def test_a_latecomer_who_is_taken_back_to_a_turn_before_they_came():
    club = Club(open_orders=True)
    first = club.turn
    club.play()
    ann = join(club)
    rollback.roll_back(
        campaign_id=club.id,
        to_turn_id=first.pk,
        turn_id=club.turn.pk,
        phase="orders",
        reason="A slip",
        by=club.arbiter,
    )
    club.work()
    ann.letters.filter(kind="turn_open").delete()  # sent only if she happens to go first
    assert was_mailed_the_hash(club, ann)
