"""Opens a kept site in a process of its own, as its host would after an upgrade."""

import json
import sys
from datetime import datetime
from pathlib import Path
from random import Random

import django
import time_machine
from django.apps import apps
from django.core.management import call_command
from django.db import transaction
from django.test import Client

SNAPSHOTS = ("opening", "before_results", "closing")


def counts():
    ours = ("accounts", "mail", "battles", "campaign")
    models = [m for m in apps.get_models(include_auto_created=True) if m._meta.app_label in ours]
    return {model._meta.label: model._base_manager.count() for model in models}


@transaction.atomic
def pages_that_open(user_id, addresses):
    user = apps.get_model("accounts.User").objects.get(pk=user_id)
    client = Client(SERVER_NAME="127.0.0.1")
    client.force_login(user)
    opened = [address for address in addresses if client.get(address).status_code == 200]
    transaction.set_rollback(True)
    return opened


def call_time(turn, arbiter):
    """With the others' consent, if the arbiter plays."""
    from campaign.consent import requests
    from campaign.state.own_case import NeedsConsent
    from campaign.turns import deadlines

    campaign = {"campaign_id": turn.campaign_id}
    try:
        deadlines.resolve_now(turn_id=turn.pk, phase=turn.phase, by=arbiter, **campaign)
    except NeedsConsent as needed:
        asked = requests.ask(case=needed.case, by=arbiter, **campaign)
        for judge in asked.yet_to_answer():
            if requests.agree(request_id=asked.pk, by=judge.user, **campaign):
                break


def read_what_is_packed():
    from battles.models import Side
    from campaign.models import Turn
    from campaign.state import snapshots
    from supplyline.mail.models import Letter

    for campaign_id, *kept in Turn.objects.values_list("campaign", *SNAPSHOTS):
        for stored in filter(None, kept):
            snapshots.read(campaign_id, stored)
    for side in Side.objects.exclude(detachment=None):
        assert side.detachment_force is not None
    for letter in Letter.objects.filter(body__has_key="picture"):
        assert letter.message.picture.subject["layout"]


def play_on():
    """Every running campaign finishes its turn, and every hex game takes an action."""
    from battles.hexes import moves
    from battles.models import Match
    from campaign.models import Campaign
    from campaign.state.locking import latest_turn
    from campaign.turns import advancing, bots
    from rulesets.hexes.playing import at_random

    played = {"campaigns": 0, "matches": 0}
    for campaign in Campaign.objects.filter(status="running"):
        arbiter = campaign.members.filter(is_arbiter=True).first().user
        first = turn = latest_turn(campaign)
        bots.give_orders(campaign.pk)
        for _phase in ("orders", "battles", "retreats"):
            if turn == first and turn.phase != "done":
                call_time(turn, arbiter)
                advancing.advance(campaign_id=campaign.pk)
                turn = latest_turn(campaign)
        first.refresh_from_db()
        assert first.phase == "done", first
        played["campaigns"] += 1
    for match in Match.objects.filter(invited="", ended_by="", battle__organiser=""):
        action = at_random(match.rules)(match.position, Random(1)).key
        moves.act(match_id=match.pk, number=match.number, action_key=action, by=match.battle.host)
        played["matches"] += 1
    return played


if __name__ == "__main__":
    notes = json.loads(Path(sys.argv[1]).read_text("utf-8"))
    django.setup()
    call_command(*sys.argv[2:], verbosity=0, stdout=sys.stderr)
    # Else its links would have expired.
    with time_machine.travel(datetime.fromisoformat(notes["made_at"])):
        pages = notes["pages"] if sys.argv[2] == "migrate" else []  # once is enough
        found = {"rows": counts(), "pages": pages_that_open(notes["owner"], pages)}
        read_what_is_packed()
        print(json.dumps(found | {"played": play_on()}))
