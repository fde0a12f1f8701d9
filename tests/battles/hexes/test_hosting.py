import json
import re
from html import unescape
from random import Random

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from battles.hexes import packs
from battles.hexes.play import Play
from battles.hexes.presence import matches, present
from battles.hexes.rolls import audits_of_matches
from battles.hexes.sight import see_match
from battles.models import Pack
from rulesets.games import KEYS, game_of
from tests.campaign.club import new_user
from tests.sending import drawn

pytestmark = pytest.mark.django_db


def upload(client, content, name="mine.json"):
    return client.post(reverse("new_match"), {"file": SimpleUploadedFile(name, content)})


@pytest.mark.parametrize("key", KEYS)
def test_a_downloaded_pack_uploads_and_its_match_outlives_it(client, key):
    client.force_login(host := new_user("Ann"))
    house = client.get(reverse("pack_download"), {"game": key}).text
    for encoding in ("utf-16", "utf-8-sig"):
        assert upload(client, house.encode(encoding)).status_code == 302
    pack, game = Pack.objects.get(), game_of(key)
    assert pack.data == game.check_pack(json.loads(house))
    query = f"?game={key}&pack={pack.pk}&scenario={game.scenarios(pack.data)[0].key}"
    form = drawn(client) | {"side": "b", "opponent": "here"}
    for _click in range(2):
        client.post(reverse("new_match") + query, form)
    client.force_login(new_user("Bob"))
    assert client.post(reverse("pack_delete") + query).status_code == 404
    client.force_login(host)
    client.post(reverse("pack_delete") + query)
    assert not Pack.objects.exists()
    assert "The pack is “mine”." in client.get(matches().get().get_absolute_url()).text

    play = Play(matches().get())
    match, rng = play.match, Random(1)
    while match.deciding and match.moves < 60:
        play.decide(game.bot(match.position, rng))
    play.save(is_news=False)
    assert see_match(present(matches().get(), host)).log
    [audit] = audits_of_matches(match.battle)
    assert {check.verdict for check in audit.checks} == {"same"}


def test_a_bad_pack_is_refused_with_its_cause(client, monkeypatch):
    client.force_login(new_user("Ann"))
    for content, cause in [
        (b'{\n"units": }', "line 2, column 10"),
        (b"[]", "one of walkers, ancients"),
        (b'{"game": ["walkers"]}', "one of walkers, ancients"),
        (b'{"game": "walkers"}', "cannot be used"),
        (b'{"a": 1, "a": 2}', "twice"),
        (b"[" * 100_000, "not a pack"),
        (b'{"a": "\\ud800"}', "not a pack"),
        (b"\x89PNG", "not a pack"),
        (b" " * (packs.MOST_KB * 1024 + 1), "at most 256 KB"),
    ]:
        assert cause in upload(client, content).context["form"].errors["file"][0]
    monkeypatch.setattr(packs, "MOST_PACKS", 1)
    house = client.get(reverse("pack_download")).content
    assert [upload(client, house, name=name).status_code for name in "aab"] == [302, 302, 422]


def test_the_home_page_leads_to_a_scenario_and_lists_the_match(client):
    client.force_login(new_user("Ann"))
    assert reverse("new_match") in client.get("/").text
    link = re.search(r'href="(\?game=[^"]+)"', client.get(reverse("new_match")).text)[1]
    path = reverse("new_match") + unescape(link)
    assert "Time for each decision" in client.get(path).text
    board = client.post(path, {"side": "a", "opponent": "invited", "time_limit": "60"}).url
    assert matches().get().time_limit.total_seconds() == 3600
    assert all(
        part in client.get("/").text
        for part in (board, "Nobody has joined yet", f"Game {matches().get().battle_id}, begun")
    )
