"""Every route against every role. A new route fails here until `WHO_MAY` lists it."""

import json
import logging
from copy import deepcopy

import pytest
from django.db import connection, transaction
from django.test import Client
from django.urls import NoReverseMatch, resolve, reverse
from django.utils import timezone

from campaign.models import Member, Player
from supplyline.accounts import tokens
from tests.campaign.club import Club, new_user
from tests.site_map import Site, named_routes

pytestmark = pytest.mark.django_db

# The player is p1, and owns the lists, maps, letters and games. The rival, p4, is fighting them.
MEMBERS = ("spectator", "player", "rival", "arbiter")
SIGNED_IN = ("stranger", "other arbiter", "admin", *MEMBERS)
ANYONE = ("anonymous", *SIGNED_IN)

WHO_MAY = (
    (
        ANYONE,
        """system_schema
        home healthz robots manual manual_page melee set_language api:openapi-json api:openapi-view
        account_login account_logout account_signup account_inactive
        account_email_verification_sent account_reset_password account_reset_password_done
        account_reset_password_from_key_done account_request_login_code
        account_confirm_login_code""",
    ),
    (
        ANYONE,  # who has the link
        """sign_in_link account_confirm_email account_reset_password_from_key unsubscribe one_tap
        invitation calendar_feed chat_picture table_join table_watch match_join match_watch""",
    ),
    (set(ANYONE) - {"player"}, "table_take_seat"),  # who has a seat there already
    (
        SIGNED_IN,
        """profile personal_tokens delete_account account_email account_change_password
        account_set_password account_reauthenticate account_request_reauthentication_code
        account_confirm_reauthentication_code
        inbox mark_all_read mail_preferences calendar library library_new library_sample my_maps
        map_file_preview
        new_game new_match pack_download pack_delete new_campaign import_campaign
        api:my_campaigns""",
    ),
    (
        MEMBERS,
        """campaign campaign_poll news_card campaign_rules campaign_pack my_place history
        system_download turn_report replay consent
        turn_svg turn_png landing_svg landing_png turn_dice landing_dice sandbox
        records service_records memorial standings_csv rosters_csv keep_campaign_map
        battle battle_poll battle_sheet battle_dice battle_stories battle_photo meeting_poll
        melee_aid table table_screen rolls
        standings ledger all_games game_battle games_csv
        teams_csv team_ledger api:my_teams_notes places_csv api:the_places feed screen preview
        api:the_rules api:the_standings api:a_ledger api:all_games api:the_challenges api:the_news
        api:my_view api:history api:turn_report api:see_a_battle api:my_legal_orders""",
    ),
    (
        ("player", "rival", "arbiter"),
        """table_pass table_act meeting_act battle_act""",
    ),
    (
        ("player", "rival"),
        """give_order table_card api:give_an_order api:choose_a_retreat api:lock_my_list
        api:declare_it_played api:report_a_result api:confirm_a_report api:dispute_a_report
        api:log_a_game api:make_a_challenge api:answer_a_challenge api:withdraw_a_challenge
        my_team choose_team api:write_to_my_team
        api:say_i_am_away api:spend_a_counter api:name_a_stake api:list_purchases""",
    ),
    (
        ("player", "arbiter"),
        """after_game act_for challenge away spend log_game battle_story battle_story_remove
        name_stake purchases""",
    ),
    (
        ("player",),
        """revoke_token letter letter_picture
        detachment rebuild list_csv list_to_library list_link battle_report
        library_list library_edit library_duplicate library_delete library_csv
        map_editor map_duplicate map_export map_background map_fairness
        table_lobby table_lobby_poll table_start table_call_off table_add_seat table_remove_seat
        table_seat_force table_seat_list table_offer_seat match match_act match_call_off""",
    ),
    (
        ("arbiter",),
        """dashboard nudge extend pause resume confirm_resolve resolve_now sheet rulings
        going_back roll_back undo call_event call_off battle_ruling people seat
        start_campaign campaign_map campaign_fairness campaign_options zone_rules battle_game
        chat chat_test chat_remove export_campaign campaign_file absences
        system_editor system_part system_upload system_trial
        announce remove_announcement strike_roll unit_ruling place_table line_up""",
    ),
    (
        ("admin",),
        "site_status admin:index admin:campaign_campaign_changelist admin:campaign_campaign_change",
    ),
    ((), "api:api-root"),
)
ROUTES = dict(named_routes())
ALLOWED = {route: set(roles) for roles, routes in WHO_MAY for route in routes.split()}
# Deleting a list that is not yours is answered like deleting your own twice.
REFUSED_QUIETLY = {("library_delete", "POST")}
# Two routes at one address.
ONLY = {
    "api:my_teams_notes": ["GET"],
    "api:write_to_my_team": ["POST"],
    **{f"api:{name}": ["GET"] for name in ("my_legal_orders", "all_games", "the_challenges")},
    **{f"api:{name}": ["POST"] for name in ("give_an_order", "log_a_game", "make_a_challenge")},
}
# The API reads a body before it looks at the campaign or battle, so it needs a well-formed one.
BODIES = {
    "api:give_an_order": {"turn_id": 1, "verb": "hold"},
    "api:choose_a_retreat": {"turn_id": 1, "zone": "elm"},
    "api:log_a_game": {"turn_id": 1, "opponents": ["p2"], "winner": None, "seen": 0},
    "api:make_a_challenge": {"turn_id": 1, "target": "p2"},
    "api:withdraw_a_challenge": {"turn_id": 1, "target": "p2"},
    "api:answer_a_challenge": {"turn_id": 1, "challenger": "p2", "accept": True},
    "api:write_to_my_team": {"text": "Hold"},
    "api:name_a_stake": {"turn_id": 1, "game": "g1", "place": "elm"},
    "api:list_purchases": {"turn_id": 1, "purchases": []},
    "api:say_i_am_away": {"round": 5},
    "api:spend_a_counter": {"turn_id": 1, "counter": "gold", "amount": 1, "note": "A", "seen": 0},
    "api:report_a_result": {"winner": "p1"},
    "api:confirm_a_report": {"report_id": 1},
    "api:dispute_a_report": {"report_id": 1, "note": "No"},
}


def cast(site):
    """Parts the owner's three hats, and gives each member the same role in every campaign."""
    player, rival = site.owner, site.club.user("p4")
    arbiter, spectator = new_user("Arbiter"), new_user("Spectator")
    player.is_staff = player.is_superuser = False
    player.save()
    Member.objects.update(is_arbiter=False)
    for club in (site.club, site.ordering, site.mustering, site.on_hexes, site.in_teams):
        for model in (Member, Player):
            model.objects.filter(campaign=club.id, user=club.user("p4")).update(user=rival)
        Member.objects.create(campaign_id=club.id, user=arbiter, is_arbiter=True)
        Member.objects.create(campaign_id=club.id, user=spectator)
    users = {
        "stranger": new_user(),
        "other arbiter": Club(start=False).arbiter,
        "admin": new_user(is_staff=True, is_superuser=True),
        "spectator": spectator,
        "player": player,
        "rival": rival,
        "arbiter": arbiter,
    }
    clients = {"anonymous": Client(raise_request_exception=False)}
    for role, user in users.items():
        bearer = {"Authorization": f"Bearer {tokens.issue(user=user, name='Roles')}"}
        user.tokens.update(used_at=timezone.now())  # or its first use would count as a write
        clients[role] = Client(raise_request_exception=False, headers=bearer)
        clients[role].force_login(user)
    return clients


def ask(client, method, route, path):
    """The answer, and the statements that changed a row. They are then undone."""
    writes, cookies = [], deepcopy(client.cookies)
    body = json.dumps(BODIES[route]) if route in BODIES and method == "POST" else ""

    def watch(execute, sql, params, many, context):
        result = execute(sql, params, many, context)
        changes = sql.startswith(("UPDATE", "DELETE")) and context["cursor"].rowcount
        if changes or sql.startswith("INSERT"):
            writes.append(sql[:60])
        return result

    with transaction.atomic(), connection.execute_wrapper(watch):
        response = client.generic(method, path, body, "application/json")
        transaction.set_rollback(True)
    client.cookies = cookies
    return response, writes


def is_refusal(response):
    to_sign_in = response.get("Location", "").partition("?next=")
    signs_in = to_sign_in[1] and to_sign_in[0].endswith("/login/")
    return bool(signs_in) or response.status_code in (401, 403, 404, 405)


def faults_of(route, path, role, client, methods):
    answers = {method: ask(client, method, route, path) for method in methods}
    if role == "anonymous":  # a method that is refused before sign-in is refused to everyone
        methods[:] = [method for method in methods if answers[method][0].status_code != 405]
    for method, (response, writes) in answers.items():
        said = f"{route}: {method} by {role} gave {response.status_code}"
        if response.status_code >= 500:
            yield said
        elif role not in ALLOWED[route]:
            if not is_refusal(response) and (route, method) not in REFUSED_QUIETLY:
                yield said
            if writes:
                yield f"{said} and wrote {writes}"
    if role in ALLOWED[route] and all(is_refusal(response) for response, _ in answers.values()):
        yield f"{route}: {role} was turned away"


def impossible_paths(route, path):
    """Each parameter in turn as a number too large for a database, and as a NUL."""
    given = {name: value for name, value in resolve(path).kwargs.items() if name in ROUTES[route]}
    for name in given:
        for value in (10**30, "\0"):
            try:
                yield reverse(route, kwargs=given | {name: value})
            except NoReverseMatch:
                continue


def test_every_route_is_listed_once():
    listed = [route for _, routes in WHO_MAY for route in routes.split()]
    assert sorted(listed) == sorted(ROUTES)


def test_each_route_admits_only_those_who_may_use_it(caplog):
    caplog.set_level(logging.ERROR, "django.request")
    site = Site()
    clients, faults = cast(site), []
    for route, path in site.paths().items():
        methods = list(ONLY.get(route, ("GET", "POST")))
        admitted = [role for role in ANYONE if role in ALLOWED[route]]
        for role, client in clients.items():
            # Whole pages are slow, so of those who may, only the least and most trusted ask.
            if role not in admitted[1:-1]:
                faults += faults_of(route, path, role, client, methods)
        insider = admitted[-1] if admitted else "anonymous"
        for impossible in impossible_paths(route, path):
            for method in methods:
                if ask(clients[insider], method, route, impossible)[0].status_code >= 500:
                    faults.append(f"{route}: {method} {impossible} gave a server error")
    assert not faults, "\n".join(faults)
