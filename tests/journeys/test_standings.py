"""A name in the standings stays whole beside its badge, on a phone and in the narrow column."""

import pytest

from campaign.people import seat_names
from supplyline.accounts.models import User
from tests.campaign.club import Club

NAMES = {"p1": "Bartholomew Featherstonehaugh", "p2": "Maximilienne", "p3": "Christopherson"}
BROKEN_WORDS = r"""(sides) => sides.flatMap(({ firstChild: name }) =>
  [...name.data.matchAll(/\S+/g)].filter((word) => {
    const range = new Range();
    range.setStart(name, word.index);
    range.setEnd(name, word.index + word[0].length);
    return range.getClientRects().length > 1;
  }).map(String))"""


@pytest.mark.once
def test_no_name_breaks_in_mid_word(browser, live_server):
    club = Club(3)
    for key, name in NAMES.items():
        seat_names.rename(campaign_id=club.id, player_key=key, name=name, by=club.arbiter)
    club.order("p1")
    User.objects.update(language="fr")  # the longest badges
    session = club.client("p1").cookies["sessionid"].value
    with browser.new_context() as context:
        context.add_cookies([{"name": "sessionid", "value": session, "url": live_server.url}])
        page = context.new_page()
        page.goto(live_server.url + club.campaign.get_absolute_url())
        names = page.locator(".standings .side > :last-child")
        assert names.count() == page.locator(".standings .badge").count() == len(NAMES)
        for width in (390, 1024):
            page.set_viewport_size({"width": width, "height": 844})
            assert names.evaluate_all(BROKEN_WORDS) == []
