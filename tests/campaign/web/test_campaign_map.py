import pytest
from django.urls import reverse

from campaign.state.map_rows import atlas_of
from tests.campaign.club import Club

pytestmark = pytest.mark.django_db


def post(club, **data):
    url = reverse("campaign_map", args=[club.id])
    return club.client(club.arbiter).post(url, data, follow=True)


def test_the_centre_and_starts_move_and_problems_are_worded():
    club = Club(3, start=False)
    page = post(club, do="places", centre="dune", starts=["ash", "bog"]).text
    chart = atlas_of(club.campaign).chart
    assert (chart.centre, chart.starts) == ("dune", ("ash", "bog"))
    assert "Ash and Bog are neighbours" in page
    assert "3 are needed, and the map has 2" in page
    page = post(club, do="places", centre="dune", starts=["ash", "bog", "core"]).text
    assert page.count("an HQ could fall") == 1


def test_starts_are_proposed():
    club = Club(start=False)
    post(club, do="proposal", count=3)
    assert len(atlas_of(club.campaign).chart.starts) == 3


def test_another_map_keeps_the_seats():
    club = Club(start=False)
    post(club, do="another", source="pierria")
    assert (club.campaign.map_name, club.campaign.players.count()) == ("Pierria", 2)


@pytest.mark.parametrize(
    ("start", "data", "message"),
    [
        (False, {"do": "places", "centre": "ash", "starts": "ash"}, "cannot be a start zone"),
        (False, {"do": "places", "centre": "nowhere"}, "valid choice"),
        (False, {"do": "proposal", "count": 20}, "too few zones for 20"),
        (True, {"do": "another", "source": "pierria"}, "cannot change"),
    ],
)
def test_a_refusal_leaves_the_map(start, data, message):
    club = Club(start=start)
    stamp = club.campaign.map_stamp
    assert message in post(club, **data).text
    assert club.campaign.map_stamp == stamp
