"""Unless the arbiter picked Urban War, nothing speaks of it."""

import re
from html import unescape

import pytest
from django.urls import reverse

from battles.urban_war.opening import open_table
from campaign.maps.generator import generate
from campaign.people import invitations
from rulesets.island.state import FACTIONS
from rulesets.systems.files import preset
from supplyline.mail.models import Letter
from tests.campaign.club import Club, new_user

pytestmark = pytest.mark.django_db

WORDS = ("Urban War", "Calibre", "Metropolis", "factions?", "Melee aid", "Sprawl", "Grey Cells")
BARRED = re.compile(rf"\b({'|'.join((*WORDS, *FACTIONS))})\b", re.IGNORECASE)
# Names of fields, and of a stored file's keys, are read by programs. A datalist offers the game.
MARKUP = re.compile(r"""\b(?:name|id|for|class|aria-describedby)="[^"]*"|<datalist.*?</datalist>""")


def faults_in(text):
    text = unescape(MARKUP.sub("", text))
    return [text[max(0, m.start() - 40) : m.end() + 40] for m in BARRED.finditer(text)]


def crawl(client, *paths):
    """One page of each shape that a link leads to, within campaigns and their battles."""
    left, shapes, found = list(paths), set(), {}
    for path in left:
        response = client.get(path, follow=True)
        assert response.status_code in (200, 204), path
        if response.streaming or not response["Content-Type"].startswith(("text/", "image/svg")):
            continue
        if faults := faults_in(response.text):
            found[path] = faults
        for link in re.findall(r'href="(/(?:campaigns|battles)/\d[^"#]*)', response.text):
            shape = re.sub(r"=[^&]*|(?<=turns/)\d+", "", link)
            if shape not in shapes:
                shapes.add(shape)
                left.append(unescape(link))
    assert len(shapes) > 8
    return found


def assert_speaks_of_no_other_game(club, battle):
    open_table(battle_id=battle.pk, scenario="open", by=club.arbiter)
    home = club.campaign.get_absolute_url()
    assert (
        crawl(
            club.client("p1"),
            home,
            battle.get_absolute_url(),
            reverse("rosters_csv", args=[club.id]),
        )
        == {}
    )
    link = invitations.make_link(campaign_id=club.id, role="player", by=club.arbiter)
    assert faults_in(club.client(new_user()).get(invitations.path_of(link)).text) == []
    assert [f for each in Letter.objects.all() for f in faults_in(f"{each.message}")] == []


def club_of(system, **more):
    club = Club(
        3,
        bots=1,
        arbiter_plays=True,
        system=preset(system),
        table_game="Frostgrave",
        start=False,
        **more,
    )
    club.campaign.players.update(faction="")
    club.campaign.events.filter(kind="seated").delete()
    club.start()
    club.enlist("p1", "Ada", "Bo")
    return club


def test_a_league():
    club = club_of("league")
    for game in club.book.open_games():
        club.report(game, game.sides[0])
    [mine] = (game for game in club.book.open_games() if "p1" in game.sides)
    assert_speaks_of_no_other_game(club, club.game_battle(mine))


def test_an_island_for_another_game():
    club = club_of("island-weekly", chart=generate(players=4, seed=1))
    club.play()
    [mine] = (game for game in club.book.open_games() if "p1" in game.sides)
    assert_speaks_of_no_other_game(club, club.game_battle(mine))
