"""A team's notes reach nobody else, and teams travel in a campaign's file."""

import re
from io import BytesIO
from zipfile import ZipFile

import pytest
from django.urls import reverse

from campaign.archive import importing
from campaign.models import TeamNote
from campaign.people import leaving, team_notes
from supplyline.refusal import Refused
from tests.campaign.steps import program
from tests.campaign.teams.clubs import NORTH, SOUTH, in_teams, text_of

pytestmark = pytest.mark.django_db
PLAN = "Feint <b>left</b>"


def test_a_rival_who_is_the_arbiter_sees_nothing_change():
    club = in_teams("league", "SNN", arbiter_plays=True)
    api = program(club.arbiter)

    def seen():
        pages = [text_of(club, "p1", route) for route in ("campaign", "my_team", "history")]
        pages = [re.sub(r"[A-Za-z0-9]{64}", "", page) for page in pages]  # less the CSRF tokens
        return pages, api(f"campaigns/{club.id}/team/notes").json(), club.campaign.version

    before, stamp = seen(), club.sight("p3").stamp
    club.client("p2").post(reverse("my_team", args=[club.id]), {"text": PLAN})
    note = TeamNote.objects.get()
    team_notes.remove(campaign_id=club.id, note_id=note.pk, by=club.arbiter)

    assert seen() == before
    assert "Feint &lt;b&gt;left" in text_of(club, "p3", "my_team")
    assert club.sight("p3").stamp != stamp
    leaving.leave(campaign_id=club.id, fate="kept", by=club.user("p3"))
    assert program(club.user("p3"))(f"campaigns/{club.id}/team/notes").json() == []


def test_notes_wait_until_the_teams_are_fixed():
    club = in_teams("league", "NS", start=False)
    with pytest.raises(Refused, match="Notes open"):
        team_notes.write(campaign_id=club.id, text=PLAN, by=club.user("p1"))


def test_a_file_has_the_teams_and_their_colours_but_no_note():
    club = in_teams("league", "NNS", arbiter_plays=True)
    team_notes.write(campaign_id=club.id, text=PLAN, by=club.arbiter)
    club.report(club.book.open_games()[0], "p1")
    answer = club.client("p1").get(reverse("campaign_file", args=[club.id]))
    file = BytesIO(answer.getvalue())
    with ZipFile(file) as archive:
        assert not any(b"Feint" in archive.read(name) for name in archive.namelist())

    copy = importing.import_campaign(file=file, by=club.arbiter)
    assert copy.team_colours == [3, 5]
    assert list(copy.players.order_by("pk").values_list("team", flat=True)) == [NORTH, NORTH, SOUTH]
    sides = copy.turns.get(number=2).contests.get().battle.sides
    assert sorted(sides.values_list("team", flat=True)) == [NORTH, NORTH, SOUTH]
