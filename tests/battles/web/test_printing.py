import io
import re

import pytest
from django.urls import reverse
from pypdf import PdfReader

from battles.forces import STATS, Force, Model, Roster
from campaign.armies import detachments
from tests.campaign.club import Club

CARDS = 45


def long_roster():
    """Cards of many heights. Each begins with its name and ends with a Move that only it has."""
    models = [
        Model(
            name=f"Card{n:02}",
            points=1,
            rules=[f"Special rule {r}" for r in range(n * 5 % 7)],
            profile=dict.fromkeys(STATS[n % 8 :], 3) | {"move": 700 + n},
        )
        for n in range(CARDS)
    ]
    return Roster(models=models)


def test_the_sheet_shows_the_scenario_and_only_the_lists_that_the_viewer_may_see(table):
    t = table(zone_rules="Fog <here>", victory_conditions="Hold the ridge")
    t.battle.sides.filter(key="p2").update(cover=3)
    path = reverse("battle_sheet", args=[t.id])
    page = t.client("p1").get(path).text
    for words in ("Fog &lt;here&gt;", "Hold the ridge", "3 pieces of cover", "Red scout", "A draw"):
        assert words in page
    assert "Blue scout" not in page and "Ghost" not in page
    assert path in t.page("p1")
    assert t.client("stranger").get(path).status_code == 404

    tough = Force.fresh(Roster(models=[Model(name="Ogre", points=9, profile={"wounds": 4})]))
    t.battle.sides.filter(key="p2").update(detachment=tough.model_dump(mode="json"))
    t.battle.sides.update(is_locked=True)
    page = t.client("watcher").get(path).text
    assert "Ogre" in page
    assert page.count("box round") == 1 + 1 + 4


@pytest.mark.django_db(transaction=True)
def test_no_card_is_split_across_pages(browser, live_server):
    club = Club(start=False)
    red = club.user("p1")
    detachments.rebuild(
        campaign_id=club.id, player_key="p1", roster=long_roster(), garrison=False, by=red
    )
    session = club.client("p1").cookies["sessionid"].value
    with browser.new_context() as context:
        context.add_cookies([{"name": "sessionid", "value": session, "url": live_server.url}])
        page = context.new_page()
        page.goto(live_server.url + reverse("detachment", args=[club.id, "p1"]))
        assert page.get_by_role("button", name="Print").is_visible()
        for paper in ("A4", "Letter"):
            sheets = [p.extract_text() for p in PdfReader(io.BytesIO(page.pdf(format=paper))).pages]
            tops = [sorted(re.findall(r"Card(\d\d)", text)) for text in sheets]
            feet = [sorted(re.findall(r"\b7(\d\d)\b", text)) for text in sheets]
            assert tops == feet
            assert sum(map(len, tops)) == CARDS
            assert tops[0] and tops[1] and tops[2]
