import pytest

from campaign.setup import creation
from tests.campaign.club import Club, small_chart
from tests.campaign.steps import program

pytestmark = pytest.mark.django_db


def test_my_campaigns_are_listed_without_a_query_each(django_assert_max_num_queries):
    user = Club(start=False).user("p2")
    for n in range(4):
        creation.create(name=f"Isle {n}", chart=small_chart(), by=user)
    call = program(user)
    with django_assert_max_num_queries(4):  # two are the token's
        listed = call("campaigns").json()
    roles = [(campaign["me"], campaign["is_arbiter"]) for campaign in listed]
    assert roles == [("p2", False), *[(None, True)] * 4]
