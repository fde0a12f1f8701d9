import re
from datetime import timedelta

import pytest
import time_machine
from django.apps import apps
from django.contrib import admin
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone

from battles.library import kept_lists
from battles.models import (
    ArmyList,
    Battle,
    Match,
    Meeting,
    Pack,
    Photo,
    Remark,
    Report,
    Side,
    Story,
)
from battles.urban_war.opening import open_table
from campaign.consent import requests
from campaign.models import (
    CalendarFeed,
    Campaign,
    Detachment,
    Fighter,
    Fortification,
    Injury,
    Invitation,
    KeptMap,
    Order,
    SnapshotPart,
    Turn,
    Webhook,
)
from campaign.state.own_case import OwnCase
from campaign.turns import retreats
from tests.campaign.club import Club, roster, small_chart

pytestmark = pytest.mark.django_db

MODELS = [m for app in ("campaign", "battles") for m in apps.get_app_config(app).get_models()]
MODELS.remove(SnapshotPart)  # even their number would tell that a list had changed
HOLD_SECRETS = (Battle, Detachment, Side, Turn)


def url(model, page="changelist", *args):
    return reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_{page}", args=args)


def as_admin(club, who="p1"):
    user = club.user(who)
    user.is_staff = user.is_superuser = True
    user.save()
    return club.client(who)


def to_battle(club):
    """Red and Blue meet in the core, in turn 2."""
    club.play(p1="scout bog", p2="scout elm")
    club.play(p1="scout core", p2="scout core")


def busy_club():
    """It has a row in every table."""
    club = Club()
    club.enlist("p1", "Ada", "Bo")
    kept_lists.keep(roster=roster("Ada"), name="Raiders", by=club.user("p2"))
    to_battle(club)
    side = Side.objects.filter(battle=club.battle("core")).first()
    open_table(battle_id=side.battle_id, scenario="sprawl", by=club.user("p1"))
    Report.objects.create(battle=side.battle, side=side, note="Close")
    Photo.objects.create(story=Story.objects.create(battle=side.battle), file="photos/none.jpg")
    Meeting.objects.create(battle=side.battle)
    Remark.objects.create(battle=side.battle, text="Friday?")
    duel = {"side_a": side, "side_b": side.battle.sides.last(), "ground": {}, "state": {}}
    match = Match.objects.create(battle=side.battle, game="walkers", **duel)
    match.history.create(number=0, state={})
    club.arbiter.packs.create(game="walkers", name="Mine", data={})
    CalendarFeed.objects.create(user=club.arbiter)
    fighter = Fighter.objects.filter(player__campaign=club.id).first()
    fighter.player.team_notes.create(team="team:1", author=club.user("p1"), text="Hold")
    fighter.player.purchase_lists.create(turn=club.turn)
    club.settle("core", "p1")
    retreats.choose(
        campaign_id=club.id, player_key="p2", turn_id=club.turn.pk, zone="elm", by=club.user("p2")
    )
    club.work()
    Fortification.objects.create(zone=club.campaign.zones.get(key="ash"), built_in=2)
    Injury.objects.create(
        fighter=fighter, turn=club.turn, name="Ada", die=9, modifier=0, fate="unharmed"
    )
    KeptMap.objects.create(owner=club.arbiter, chart=small_chart())
    requests.ask(campaign_id=club.id, case=OwnCase("delete", {}), by=club.arbiter)
    Webhook.objects.create(campaign_id=club.id, host="chat.invalid")
    club.campaign.chat_posts.create(key=f"test:{club.id}", state="sent")
    club.campaign.trials.create(asked_by=club.arbiter, chart={}, options={}, games=1)
    Invitation.objects.create(campaign_id=club.id, expires_at=timezone.now())
    return club


def walk(client, models, word="Zed"):
    """Every list, search and row's page, less the CSRF token."""
    pages = {}

    def visit(path):
        response = client.get(path)
        assert response.status_code == 200, path
        pages[path] = re.sub(r'(csrfmiddlewaretoken" value=)"\w+"', r"\1", response.text)
        return pages[path]

    for model in models:
        rows = re.findall(rf'href="({url(model)}[\da-f-]+/change/)"', visit(url(model)))
        visit(f"{url(model)}?q={word}")
        for row in rows if model in HOLD_SECRETS else rows[:1]:
            visit(row)
    return pages


def test_every_model_is_registered():
    assert [model for model in MODELS if not admin.site.is_registered(model)] == []


def test_every_model_has_a_row_page_and_a_list_whose_queries_do_not_grow():
    client = as_admin(busy_club())

    def queries(model):
        with CaptureQueriesContext(connection) as captured:
            page = client.get(url(model)).text
        return len(captured), re.search(rf'href="({url(model)}[\da-f-]+/change/)"', page)[1]

    few = {model: queries(model) for model in MODELS}
    Campaign.objects.filter(pk=busy_club().id).update(status="over")
    for model, (count, row) in few.items():
        assert queries(model)[0] == count, model
        assert client.get(row).status_code == 200, model


def test_games_that_differ_only_in_secrets_look_the_same():
    """One campaign at each phase, so that every kind of secret is in play at once."""
    with time_machine.travel("2030-01-01 12:00Z", tick=False):
        ordering, fighting, retreating = clubs = Club(), Club(), Club()
        to_battle(fighting)
        to_battle(retreating)
        retreating.settle("core", "p1")
        ordering.order("p2", "scout elm")
        Invitation.objects.create(campaign_id=ordering.id, expires_at=timezone.now())
        client = as_admin(ordering)
        seen = []
        for models, order, zone in (["Zed"], "scout elm", "elm"), (["X", "Y", "Z"], "hold", "fen"):
            with transaction.atomic():
                ordering.order("p2", order)
                Order.objects.filter(turn=ordering.turn).update(
                    given_at=timezone.now() + timedelta(hours=len(models))
                )
                for club in ordering, fighting:
                    club.enlist("p2", *models)
                    club.enlist("p2", *models, garrison=True)
                ordering.enlist("p1", "Mine")  # its row id follows the rival's
                retreats.choose(
                    campaign_id=retreating.id,
                    player_key="p2",
                    turn_id=retreating.turn.pk,
                    zone=zone,
                    by=retreating.user("p2"),
                )
                extras = [{"name": name, "points": "5"} for name in models]
                Detachment.objects.filter(player__key="p2").update(extras=extras)
                Campaign.objects.filter(pk__in=[c.id for c in clubs]).update(seed=zone)
                Battle.objects.exclude(state="settled").update(seed=zone)
                Turn.objects.update(opening={"lists": models})
                Invitation.objects.update(token=zone)
                seen.append(walk(client, MODELS))
                transaction.set_rollback(True)
    assert "Mine" in seen[0][url(Fighter)]
    assert seen[0].keys() == seen[1].keys()
    for path, page in seen[0].items():
        assert page == seen[1][path], path


def test_a_seed_shows_once_its_turn_or_battle_is_done():
    club = Club()
    to_battle(club)
    client, turn, battle = as_admin(club), club.turn, club.battle("core")
    pages = {turn.seed: url(Turn, "change", turn.pk), battle.seed: url(Battle, "change", battle.pk)}
    assert not any(seed in client.get(page).text for seed, page in pages.items())
    club.settle("core", "p1")
    Turn.objects.filter(pk=turn.pk).update(phase="done")
    assert all(seed in client.get(page).text for seed, page in pages.items())


def test_secrets_show_once_they_are_out():
    club = Club()
    club.enlist("p2", "Zed")
    to_battle(club)
    client = as_admin(club)
    assert "Scout" in client.get(url(Order), {"q": "elm"}).text.partition("<tbody>")[2]
    side = url(Side, "change", Side.objects.get(key="p2").pk)
    assert "Zed" not in client.get(side).text
    club.settle("core", "p1")
    assert "Zed (20)" in client.get(side).text
    assert "Zed" not in client.get(url(Fighter)).text
    Campaign.objects.update(status="over")
    assert "Zed" in client.get(url(Fighter)).text


@pytest.mark.parametrize(
    ("model", "lookup"),
    [
        (Campaign, "seed__startswith"),
        (Turn, "campaign__seed"),
        (Turn, "opening__icontains"),
        (Invitation, "token__gt"),
        (Side, "detachment__icontains"),
        (Detachment, "extras__icontains"),
        (Fighter, "id"),
    ],
)
def test_the_query_string_cannot_ask_about_a_hidden_column(model, lookup):
    assert as_admin(Club(start=False)).get(url(model), {lookup: "1"}).status_code == 400


def test_a_secret_row_is_reached_by_no_other_way():
    club = Club()
    club.enlist("p2", "Zed")
    club.order("p2", "scout elm")
    client, fighter = as_admin(club), Fighter.objects.get()
    rows = [(Order, Order.objects.get().pk), (Fighter, fighter.pk)]
    for model, pk in [*rows, (Fighter, f"{fighter.player_id}-1")]:
        for page in ("change", "history"):
            assert client.get(url(model, page, pk)).status_code == 302
    asked = {"app_label": "campaign", "model_name": "injury", "field_name": "fighter"}
    assert client.get(reverse("admin:autocomplete"), asked).status_code == 404
    assert client.get(url(Turn), {"campaign__id__exact": club.id}).status_code == 200


def test_only_a_campaigns_name_and_description_can_be_written():
    club = Club()
    client = as_admin(club)
    for model in MODELS:
        assert client.post(url(model, "add")).status_code == 403
        if model is not Campaign:
            assert client.post(url(model, "change", 1)).status_code == 403
            assert client.post(url(model, "delete", 1)).status_code == 403
    before = club.campaign
    sent = {"name": "Renamed", "description": "", "status": "over", "is_public": "on", "seed": "x"}
    client.post(url(Campaign, "change", club.id), sent)
    after = club.campaign
    assert (after.name, after.status, after.is_public) == ("Renamed", "running", False)
    assert (after.seed, after.version) == (before.seed, before.version + 1)


def test_waking_asks_a_worker_for_running_campaigns_only(monkeypatch):
    running, waiting = Club(), Club(start=False)
    woken = []
    monkeypatch.setattr("campaign.admin.campaigns.wake_worker", woken.append)
    sent = {"action": "wake", "_selected_action": [running.id, waiting.id]}
    as_admin(running).post(url(Campaign), sent)
    assert woken == [running.id]


@pytest.mark.parametrize("from_the_list", [False, True])
def test_a_campaign_is_deleted_whole_with_nothing_revealed(from_the_list):
    kept = busy_club()
    counts = {model: model.objects.count() for model in MODELS}
    doomed, client = busy_club(), as_admin(kept)
    for kept_by_its_owner in (ArmyList, KeptMap, CalendarFeed, Pack):
        counts[kept_by_its_owner] += 1
    path, sent = url(Campaign, "delete", doomed.id), {}
    if from_the_list:
        path, sent = url(Campaign), {"action": "delete_selected", "_selected_action": doomed.id}
    question = (client.post(path, sent) if sent else client.get(path)).text
    main = question.partition('id="content"')[2]
    assert "Test isle, with its map" in main
    assert "Ada" not in main
    assert "Fighter" not in main
    client.post(path, {**sent, "post": "yes"})
    assert {model: model.objects.count() for model in MODELS} == counts
