import pytest

from supplyline.mail.enclosures import discard_loose
from supplyline.mail.messages import Message, Picture, Section
from supplyline.mail.models import Enclosure, Letter
from supplyline.mail.outbox import post
from tests.supplyline.mail.drafts import draft

pytestmark = pytest.mark.django_db


def test_what_letters_share_is_stored_once_and_each_reads_only_its_own(red, blue):
    picture = Picture("map", {"turn": 3}, "The map")
    said = {
        red: Message("R", [], [Section("News", ["a", "b", "Red's own", "c"])], picture=picture),
        blue: Message("B", [], [Section("News", ["c", "a", "b", "b", "Blue's"])], picture=picture),
    }
    post([draft(user, message.subject, message=message) for user, message in said.items()])

    assert {letter.user: letter.message for letter in Letter.objects.all()} == said
    assert Enclosure.objects.values_list("body", "picture").get() == (
        {"lines": ["a", "b", "c"]},
        {"turn": 3},
    )
    for user, left in ((red, 1), (blue, 0)):
        user.letters.all().delete()
        discard_loose()
        assert Enclosure.objects.count() == left
