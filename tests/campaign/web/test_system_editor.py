import re
from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from django.utils import translation

from campaign.fairness import system_subject, trials
from campaign.models import Campaign, Trial
from campaign.web.system_editor.sections import has_page
from rulesets.systems.drafts import spot_at
from rulesets.systems.files import PRESETS, preset, read_system
from tests.campaign.club import Club, new_user
from tests.campaign.web.system_pages import Editor

pytestmark = pytest.mark.django_db

HARBOUR = Path(__file__).parents[2] / "rulesets" / "systems" / "format-1.toml"
NEW = {"name": "Ours", "is_public": "False", "pace": "word", "round_count": 6}


def mustering(system, **more):
    club = Club(system=preset(system) if system in PRESETS else system, start=False, **more)
    return club, Editor(club)


def harbour():
    return read_system(HARBOUR.read_text("utf-8"))


def addresses(spot):
    """Of entries, only the first two."""
    if has_page(spot):
        yield "/".join(spot.address) or "about"
    if spot.value is not None:
        for child in spot.children()[: 2 if spot.key.has_entries else None]:
            yield from addresses(child) if child.value is not None else ()


@pytest.mark.parametrize("system", ["island-weekly", "ladder", "turf-war", "harbour"])
def test_saving_each_page_untouched_changes_nothing(system):
    club, editor = mustering(harbour() if system == "harbour" else system)
    before = club.campaign.system
    for address in addresses(spot_at(before.as_data(), ())):
        assert "The rules are saved" in editor.save(address).text, address
        assert club.campaign.system == before, address


def test_a_new_name_is_followed_everywhere_and_keeps_its_place():
    club, editor = mustering(harbour())
    assert "already in use" in editor.save("counters/1", entry_name="FAME").text
    editor.save("counters/1", entry_name="<b>gold")
    editor.save("counters/2", entry_name="renown")
    editor.save("places/kinds/1", entry_name="Quay")
    page = editor.save("units/counters/1", entry_name="xp").text
    system = club.campaign.system
    assert list(system.counters) == ["<b>gold", "renown"]
    assert system.standings.by[1:3] == ("renown", "opponents' renown")
    assert (system.places.currency, system.places.home_kind) == ("<b>gold", "Quay")
    assert system.buildings["Crane"].yields == {"<b>gold": 5}
    assert system.tables["wounds"].rows[3].gains == {"xp": 1, "<b>gold": -5}
    assert "<b>gold" not in page + editor.client.get(editor.url("tables/1/rows/4")).text


def test_phases_are_added_one_by_one_and_set_the_length():
    club, editor = mustering("league")
    editor.save("phases/new", name="Spring", rounds=2)
    editor.save("phases/new", {"set-force-limit": 2000}, name="Finale", rounds=1)
    system = club.campaign.system
    assert (system.last_round, [system.limit(n) for n in (2, 3)]) == (3, [750, 2000])
    editor.save("phases/1", do="remove")
    assert [phase.name for phase in club.campaign.system.phases] == ["Finale"]


def test_a_conflict_with_another_section_waits_in_the_draft():
    club, editor = mustering("league")
    page = editor.save("results", tallies="kills").text
    assert "Your draft is not in force" in page
    assert f'<a href="{editor.url("standings/awards/1")}"><code>standings.awards.1.most' in page
    assert club.campaign.system == preset("league")
    editor.save("standings/awards/1", most="kills")
    editor.save("standings", {"by-3": "kills"})
    assert (club.campaign.system.results.tallies, club.campaign.draft_rules) == (("kills",), None)


def test_a_fault_is_on_its_field_in_the_readers_language_and_nothing_is_lost():
    club, editor = mustering("league")
    type(club.arbiter).objects.filter(pk=club.arbiter.pk).update(language="fr")
    page = editor.save("counters/1", {"gains-1": "lots"}, entry_name="glory")
    (error,) = page.context["form"].errors["gains-1"]
    assert (page.status_code, "2d6*10" in error, "must" in error) == (422, True, False)
    assert 'value="lots"' in page.text
    assert 'value="glory"' in page.text
    assert list(editor.save("counters/1", min=5, max=1).context["form"].errors) == ["min"]
    translation.deactivate()


def test_the_preview_follows_what_is_typed_and_only_what_applies_is_shown():
    club, editor = mustering("league")
    assert "games.decline games.within -" in editor.client.get(editor.url("games")).text
    page = editor.save("games", {"from": ["challenge"]}, do="preview", within=3).text
    assert "up to 3 places above you" in page
    assert 'data-idle="games.draw games.odd -"' in page
    assert club.campaign.system == preset("league")
    assert "Buildings" not in editor.client.get(editor.home).text


def test_a_pasted_table_finds_its_name_and_dice_and_keeps_known_effects():
    club, editor = mustering(harbour())
    gap = editor.save("tables/new", pasted="Loot\n11-15\tRags\n21-66\tCoin")
    assert "No row has 16." in gap.text
    assert "21-66\tCoin" in gap.text
    editor.save("tables/new", pasted="Loot\n\nD66\tFind\tSilver\n11–16\tRags\n21+\tCoin\td6")
    loot = club.campaign.system.tables["Loot"]
    assert (loot.dice, loot.row_for(35).gains) == ("d66", {"silver": "d6"})
    editor.save("tables/1", dice="d6", pasted="1 Drowned\n2-6 Fine")
    assert [row.dead for row in club.campaign.system.tables["wounds"].rows] == [True, False]


def test_a_paste_leads_to_the_rows_effects_which_are_set_together():
    club, editor = mustering("warband")
    before_the_paste = editor.form("tables/1")
    page = editor.save("tables/1", pasted="11-36 Winded\n41-66 Slain")
    assert (page.request["PATH_INFO"], "never guessed" in page.text) == (editor.url("tables/1"), 1)
    effects = {"rows-1-miss": 2, "rows-1-gains-3": "d3", "rows-2-dead": "on"}
    refused = editor.save("tables/1", effects | {"rows-2-gains-1": "lots"})
    assert list(refused.context["form"].errors) == ["rows-2-gains-1"]
    editor.save("tables/1", effects)
    del before_the_paste["version"]  # as if it were sent again after its refusal
    editor.save("tables/1", before_the_paste)
    rows = club.campaign.system.tables["injury"].rows
    assert [(r.dead, r.miss, r.gains) for r in rows] == [(False, 2, {"xp": "d3"}), (True, 0, {})]


def test_sections_come_and_go_with_what_they_need():
    club, editor = mustering("league")
    editor.save("teams", names="North\nSouth")
    assert sorted(club.campaign.players.values_list("team", flat=True)) == ["team:1", "team:2"]
    editor.save("teams", do="remove")
    editor.save("orders")
    assert club.campaign.system.sources == ("orders", "draw")
    club.start()
    assert club.turn.phase == "orders"


def test_a_page_left_open_cannot_change_another_entry():
    club, editor = mustering(harbour())
    stale = editor.form("phases/1")
    editor.save("phases/1", do="remove")
    for do in ("remove", ""):
        page = editor.client.post(editor.url("phases/1"), stale | {"do": do}, follow=True)
        assert "have changed since" in page.text
    assert [phase.name for phase in club.campaign.system.phases] == ["High tide"]
    for address in ("phases/2", "phases", "phases/0", "name", "places/prices", "x/y"):
        assert editor.client.get(editor.url(address)).status_code == 404


def test_a_bad_file_comes_back_in_the_box():
    club, editor = mustering("league")
    page = editor.upload(system_file=SimpleUploadedFile("a.toml", b"[games]\ndrwa = 1")).text
    assert "games.drwa: there is no such field" in page
    assert "[games]\ndrwa = 1</textarea>" in page
    assert "200 KB" in editor.upload(system_file=SimpleUploadedFile("a", b" " * 200_001)).text
    assert "not plain text" in editor.upload(system_file=SimpleUploadedFile("a", b"%PDF-1.4")).text
    editor.upload(system_text='[games]\r\nfrom = "log"')
    assert club.campaign.system.sources == ("log",)


def test_a_downloaded_system_starts_a_campaign_elsewhere(client):
    club, editor = mustering("turf-war")
    editor.save("counters/1", entry_name="écus")
    file = club.client("p1").get(reverse("system_download", args=[club.id])).content
    assert client.get(re.match(rb"#:schema (\S+)", file)[1].decode()).json()["type"] == "object"
    client.force_login(new_user())
    url = f"{reverse('new_campaign')}?system=own"
    page = client.post(url, {"do": "open", "system_file": SimpleUploadedFile("ours.toml", file)})
    client.post(url, NEW | {"system_text": page.context["system_text"]})
    assert Campaign.objects.latest("pk").system == club.campaign.system
    assert Campaign.objects.count() == 2


def test_only_those_who_may_watch_can_copy_a_campaigns_system(client):
    club, _editor = mustering("turf-war")
    url = f"{reverse('new_campaign')}?like={club.id}"
    client.force_login(new_user())
    assert client.post(url, NEW).status_code == 404
    club.client("p1").post(url, NEW)
    assert Campaign.objects.get(name="Ours").system == preset("turf-war")


@pytest.mark.parametrize(("system", "figure"), [("league", ">6.0<"), ("island", "half-way")])
def test_bots_try_the_system_in_a_process_of_their_own(monkeypatch, system, figure):
    queue = []
    monkeypatch.setattr(system_subject, "GAMES", 5)
    monkeypatch.setattr(trials, "nudge", lambda task, *args: queue.append(args))
    club, editor = mustering(system)
    url = reverse("system_trial", args=[club.id])
    assert "<progress" in editor.client.post(url, {"players": 2}, follow=True).text
    while queue:
        trial_id, played = queue.pop()
        trials.carry_on(trial_id=trial_id, played=played)
    assert (Trial.objects.get().state, Trial.objects.get().played) == ("done", 5)
    assert figure in editor.client.get(url).text
    editor.save("force", limit=99)
    assert "changed since this trial" in editor.client.get(url).text
