import csv
import re
from datetime import timedelta
from io import StringIO

import pytest
import time_machine
from django.apps import apps
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command
from django.urls import reverse
from django.utils import timezone

from battles.models import Battle, Table
from battles.web.battle.rolls import audits_of
from campaign import slow
from campaign.arbiter import rollback, undo
from campaign.archive import arriving, importing
from campaign.archive.sections import CAMPAIGN, LEFT_OUT, SECTIONS
from campaign.games.absences import set_away
from campaign.models import Campaign, Invitation, Player
from campaign.people import invitations
from campaign.reports import history
from campaign.turns import clock, deadlines
from campaign.visibility.access import admit
from tests.campaign.arbiter.leagues import league
from tests.campaign.archive.midgame import (
    before_the_import,
    exported,
    imported,
    midgame,
    opened,
    pages,
    play_to_the_end,
)
from tests.campaign.club import Club, new_user
from tests.campaign.steps import now
from tests.sending import drawn

pytestmark = pytest.mark.django_db
PHASES = ["mustering", "orders", "reported", "retreats", "battles", "over"]


def test_every_field_is_exported_or_left_out_for_a_reason():
    sections = {section.model: section for section in (CAMPAIGN, *SECTIONS)}
    unexported = set()
    for app in ("campaign", "battles"):
        for model in apps.get_app_config(app).get_models():
            if model not in sections:
                unexported.add(model.__name__)
                continue
            names = {field.name for field in (*model._meta.fields, *model._meta.many_to_many)}
            names -= {"id", "campaign", *sections[model].columns}
            unexported |= {f"{model.__name__}.{name}" for name in names}
    assert unexported == LEFT_OUT.keys(), "see campaign/archive/sections.py"


def story(club):
    events = club.campaign.events.exclude(kind__startswith="imported")
    return [(line.text, line.dice, line.at) for line in history.lines_of(club.campaign, events)]


@pytest.mark.parametrize(
    "phase", ["mustering", "orders", "reported", "retreats", "battles", "over"]
)
def test_a_campaign_survives_the_journey_in_every_phase(phase):
    club = midgame(phase)
    if phase not in ("mustering", "over"):
        assert club.turn.phase == phase.replace("reported", "battles")
    file = exported(club)
    moved = imported(file)
    assert before_the_import(opened(exported(moved))) == before_the_import(opened(file))
    assert story(moved) == story(club)
    assert bool(moved.campaign.paused_at) == (club.campaign.status == "running")
    if phase == "mustering":
        moved.start()
    if phase != "over":
        play_to_the_end(moved)


@pytest.mark.parametrize("start", [False, True])
def test_a_league_travels_with_its_calendar_and_absences(start):
    first = timezone.now().date() + timedelta(days=3)
    skipped = [(first + timedelta(days=7)).isoformat()]
    club = league(5, start=start, pace="calendar", first_night=first, skipped_nights=skipped)
    set_away(campaign_id=club.id, player_key="p2", number=2, is_away=True, by=club.user("p2"))
    file = exported(club)
    moved = imported(file)
    assert before_the_import(opened(exported(moved))) == before_the_import(opened(file))
    if start:
        deadlines.resume(campaign_id=moved.id, by=moved.arbiter)
    else:
        moved.start()
    moved.call_time()
    assert moved.turn.night == first + timedelta(days=14)
    assert {side for game in moved.book.games_in(2) for side in game.sides} == {
        *("p1", "p3", "p4", "p5")
    }
    client = moved.client(moved.arbiter)
    for name in ("campaign", "dashboard", "history", "standings_csv", "rosters_csv"):
        assert client.get(reverse(name, args=[moved.id])).status_code == 200, name


def test_the_file_holds_no_secret():
    club = midgame("battles")
    Invitation.objects.create(campaign_id=club.id, expires_at=club.turn.deadline)
    document, battle = opened(exported(club)), club.battle("glen")
    tokens = (battle.watch_token, battle.join_token, Invitation.objects.get().token)
    for secret in (club.campaign.seed.zfill(8), battle.seed, "@", *tokens):
        assert secret not in str(document)
    assert document["turns"][-1]["seed"] is None
    assert battle.table.cards and document["tables"][0]["cards"] == {}


def test_a_rivals_list_travels_as_last_shown_with_its_wounds():
    club = midgame("retreats")
    club.enlist("p3", "Ghost")
    club.enlist("p2", "Lurker", garrison=True)
    document = opened(exported(club))
    blue = [(f["name"], f["state"]) for f in document["fighters"] if f["player"] == "p2"]
    assert blue == [("Eve", "casualty"), ("Fay", "fit")]
    assert not re.search("Ghost|Lurker", str(document))
    assert document["lists_as_last_revealed"] == ["p2", "p3", "p4"]
    play_to_the_end(club)
    assert re.search("Ghost.*Lurker|Lurker.*Ghost", str(opened(exported(club))))


def test_the_version_1_file_opens_and_plays_on(version_1, client):
    club = imported(version_1)
    client.force_login(club.arbiter)
    assert (club.turn.number, club.turn.phase) == (3, "battles")
    assert sorted(Table.objects.get().cards.values()) == [1, 2, 3]
    told = client.get(club.battle("core").get_absolute_url()).text
    assert "Eve fell at the gate." in told and "A former player" not in told
    log = client.get(reverse("history", args=[club.id])).text
    assert "Arbiter started the campaign" in log and "The turn has a new dice seed" in log

    link = invitations.offer_seat(campaign_id=club.id, player_key="p2", by=club.arbiter)
    invitations.accept(token=link.token, by=(blue := new_user("Blue")))
    assert club.battle("glen").sides.get(key="p2").user == blue

    play_to_the_end(club)
    verdicts = set()
    for path in pages(club):
        page = client.get(path)
        assert page.status_code == 200, path
        if path.endswith("/dice/"):
            verdicts |= {c.verdict for a in page.context.get("audits", ()) for c in a.checks}
    for battle in Battle.objects.filter(state="settled"):
        verdicts |= {c.verdict for a in audits_of(battle, battle.sides.all()) for c in a.checks}
    assert verdicts == {"same", "imported"}


def test_an_arbiter_downloads_and_anyone_imports(tmp_path):
    club = Club()
    path = reverse("campaign_file", args=[club.id])
    assert club.client("p1").get(path).status_code == 403
    file = club.client(club.arbiter).get(path).getvalue()
    red = club.client("p1")
    cut = red.post(reverse("import_campaign"), {"file": SimpleUploadedFile("a.zip", file[:-40])})
    assert cut.status_code == 422 and "cut short" in cut.text
    form = drawn(red)
    for _click in range(2):
        form["file"] = SimpleUploadedFile("a.zip", file)
        page = red.post(reverse("import_campaign"), form)
    copy = Campaign.objects.latest("pk")
    assert page["Location"] == reverse("people", args=[copy.pk])
    assert copy.members.get(is_arbiter=True).user == club.user("p1")

    call_command("export_campaign", club.id, tmp_path / "a.zip")
    assert (tmp_path / "a.zip").read_bytes() == file
    call_command("import_campaign", tmp_path / "a.zip", arbiter=club.arbiter.email)
    assert Campaign.objects.count() == 3


def test_spreadsheets_hold_no_formula_and_no_rivals_list():
    club = Club()
    Player.objects.filter(key="p1").update(name="=SUM(A1)", bonus=-4)
    club.enlist("p1", "@Ann")
    club.enlist("p2", "Eve")

    def rows(name):
        page = club.client("p1").get(reverse(name, args=[club.id]))
        return [row[:5] for row in csv.reader(StringIO(page.content.decode("utf-8-sig")))][1:]

    assert rows("standings_csv") == [
        ["1", "Blue", "VASA", "1", "1"],
        ["2", "'=SUM(A1)", "VASA", "-3", "1"],
    ]
    assert rows("rosters_csv") == [["'=SUM(A1)", "Detachment", "'@Ann", "", "20"]]


def test_an_undone_result_travels_and_a_rollback_still_works_afterwards():
    club = midgame("retreats")
    referee = club.add_member(is_arbiter=True)
    undo.undo_result(battle_id=club.battle("core").pk, reason="No.", **now(club) | {"by": referee})
    moved = imported(exported(club))
    assert story(moved) == story(club)
    second = moved.campaign.turns.get(number=2, is_live=True)
    rollback.roll_back(to_turn_id=second.pk, reason="Again.", **now(moved))
    assert (moved.turn.number, moved.turn.phase) == (2, "orders")
    assert imported(exported(moved)).campaign.turns.filter(is_live=False).count() == 2


def test_a_list_is_stored_once_and_a_model_travels_once():
    club = Club()
    club.enlist("p1", "Ann", "Bo")
    count_parts = club.campaign.snapshot_parts.count
    club.play()
    parts = count_parts()
    club.play(p1="scout bog", p2="scout elm")
    club.play(p1="scout core", p2="scout core")
    assert count_parts() == parts
    club.settle("core", "p1")
    document = opened(exported(club))
    assert [model["name"] for model in document["models"]] == ["Ann", "Bo"]
    assert document["sides"][0]["detachment"]["models"] == [0, 1]


def test_nobody_reaches_a_campaign_until_its_import_ends_and_a_killed_one_goes(monkeypatch):
    file = exported(Club(is_public=True))

    def die(campaign, by):
        assert admit(by, campaign.pk) is None
        assert not clock.turns_in_play().filter(campaign=campaign).exists()
        raise SystemExit

    with monkeypatch.context() as killed, pytest.raises(SystemExit):
        killed.setattr(importing, "rehearse", die)
        killed.setattr(arriving, "_discard", lambda campaign_id: None)
        imported(file)
    assert imported(file).campaign.is_public
    for days, left in ((0, 3), (2, 2)):
        with time_machine.travel(timezone.now() + timedelta(days=days)):
            slow.sweep()
        assert Campaign.objects.count() == left
