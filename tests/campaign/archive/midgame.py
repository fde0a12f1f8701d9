"""A small campaign with something of everything in it, and ways to move it between servers."""

import json
from io import BytesIO
from zipfile import ZipFile

from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from PIL import Image

from battles.models import Battle
from battles.outcome import Outcome
from battles.results import reporting
from battles.stories import telling
from battles.urban_war import opening
from campaign.arbiter import rollback
from campaign.archive.exporting import export_campaign
from campaign.archive.importing import import_campaign
from campaign.models import Campaign
from campaign.state import map_pictures
from campaign.turns import deadlines
from campaign.visibility.access import admit
from tests.campaign.club import Club, new_user
from tests.campaign.steps import call, now


def picture(colour="teal"):
    out = BytesIO()
    Image.new("RGB", (48, 32), colour).save(out, "JPEG")
    return out.getvalue()


def midgame(phase="battles"):
    """Red, the arbiter, meets Blue in the core in turn 2. Turn 3 is abandoned and played again."""
    club = Club(3, bots=1, arbiter_plays=True, start=phase != "mustering", pace="duration")
    club.enlist("p1", "Ann", "Bo")
    club.enlist("p2", "Eve", "Fay")
    if phase == "mustering":
        return club
    Campaign.objects.filter(pk=club.id).update(map_picture=map_pictures.store(picture("tan")))
    club.play(p1="scout bog", p2="scout elm")
    _fight(club)
    club.play(p1="scout core", p2="scout core")
    core = club.battle("core").pk
    won = Outcome(winner="p1", casualties={"p2": {"1": ()}})
    reporting.report(battle_id=core, side_key="p1", outcome=won, note="Close.", by=club.user("p1"))
    photo = SimpleUploadedFile("table.jpg", picture())
    telling.tell(battle_id=core, text="Eve fell at the gate.", uploads=[photo], by=club.user("p2"))
    if phase == "reported":
        return club
    club.settle("core", "p1", p2=["1"])
    _fight(club, retreat=phase != "retreats")
    if phase == "retreats":
        return club
    club.play()
    third = club.campaign.turns.get(number=3).pk
    with club.consent():
        rollback.roll_back(to_turn_id=third, reason="A wrong order.", **now(club))
    club.work()
    if phase == "over":
        play_to_the_end(club)
    elif phase == "orders":
        club.order("p2", "fortify fen")
    else:
        with club.consent():
            call(club, "glen", "p1 p2 p3")
        club.play()
        opening.open_table(battle_id=club.battle("glen").pk, scenario="sprawl", by=club.user("p1"))
    return club


def _fight(club, retreat=True):
    """Draws the open battles, and retreats to the first place on offer."""
    if club.turn.phase == "battles":
        open_ones = Battle.objects.filter(contest__turn=club.turn).exclude(state="settled")
        for zone in open_ones.values_list("contest__zone__key", flat=True):
            club.settle(zone)
    if retreat and club.turn.phase == "retreats":
        call_time(club)


def call_time(club):
    with club.consent():
        deadlines.resolve_now(**now(club))
    club.work()


def play_to_the_end(club):
    club.set_rules(turn_limit=club.turn.number + 1)
    deadlines.resume(campaign_id=club.id, by=club.arbiter)
    club.work()
    for _step in range(12):
        if club.campaign.status == "over":
            return
        call_time(club)
    raise AssertionError("the campaign did not end")


def exported(club):
    out = BytesIO()
    export_campaign(*admit(club.arbiter, club.id), out)
    return out.getvalue()


def imported(file):
    club = Club.__new__(Club)
    club.arbiter, club.users = new_user("Importer"), {}
    club.id = import_campaign(file=BytesIO(file), by=club.arbiter).pk
    return club


def opened(file):
    return json.loads(ZipFile(BytesIO(file)).read("campaign.json"))


def before_the_import(document):
    for log in ("events", "battle_log"):
        document[log] = [line for line in document[log] if not line["kind"].startswith("imported")]
    del document["lists_as_last_revealed"]
    return document


def repacked(file, document, folder="", **replaced):
    out = BytesIO()
    with ZipFile(BytesIO(file)) as old, ZipFile(out, "w") as new:
        entries = {name: old.read(name) for name in old.namelist()}
        for name, content in (entries | {"campaign.json": json.dumps(document)} | replaced).items():
            new.writestr(folder + name, content)
    return out.getvalue()


def pages(club):
    """The addresses of everything that there is to read."""
    for name in ("campaign", "history", "people", "campaign_options", "export_campaign"):
        yield reverse(name, args=[club.id])
    if club.turn:
        for name in ("dashboard", "records", "memorial", "replay", "landing_dice"):
            yield reverse(name, args=[club.id])
    for turn in club.campaign.turns.order_by("pk"):
        yield turn.get_absolute_url()
        yield reverse("turn_dice", args=[club.id, turn.pk])
    for battle in Battle.objects.filter(contest__turn__campaign=club.id).order_by("pk"):
        yield battle.get_absolute_url()
        if hasattr(battle, "table"):
            yield reverse("table", args=[battle.pk])
