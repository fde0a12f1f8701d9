"""The site that `tests.releases.keep` keeps: every page, the demo, each preset, each hex game."""

from random import Random

from django.contrib.auth.models import Permission
from django.urls import reverse
from django.utils import timezone

from battles.hexes import hosting, moves, packs
from campaign.demo import create_demo
from campaign.fairness import trials
from campaign.fairness.subject import Subject
from campaign.models import Webhook
from campaign.people import leaving, team_notes
from rulesets.games import KEYS, game_of
from rulesets.hexes.playing import at_random
from rulesets.systems.files import PRESETS
from supplyline.mail.models import Letter, Mailing, OptOut, Reply
from tests.campaign.archive.midgame import midgame
from tests.campaign.club import Club
from tests.releases.presets import one_round_in
from tests.site_map import FOR_STRANGERS, Site

PRESET_PAGES = ("campaign", "history", "standings", "dashboard")


def fill():
    site = Site()
    create_demo()
    _fill_the_rarer_tables(site)
    paths = site.paths() | site.other_states()
    addresses = [path for route, path in paths.items() if route not in FOR_STRANGERS]
    for club in map(one_round_in, PRESETS):
        club.campaign.members.create(user=site.owner, is_arbiter=True)
        addresses += [reverse(name, args=[club.id]) for name in PRESET_PAGES]
        if club.campaign.system.teams:
            team_notes.write(campaign_id=club.id, text="Hold the ford.", by=club.user("p1"))
    for key in KEYS:
        game, rng = game_of(key), Random(key)
        pack = game.house_pack()
        scenario = game.scenarios(pack)[0].key
        match = hosting.host_match(
            by=site.owner, game=key, pack=pack, scenario=scenario, side="a", opponent="here"
        )
        for _ in range(25):
            action = at_random(game)(match.position, rng).key
            match = moves.act(
                match_id=match.pk, number=match.number, action_key=action, by=site.owner
            ).match
        board = reverse("match", args=[match.battle_id])
        addresses += [board, f"{board}?move=10"]
    return site, addresses


def _fill_the_rarer_tables(site):
    club = midgame()  # with a report, a rollback and an event battle
    leaving.leave(campaign_id=club.id, fate="kept", by=club.user("p3"))
    besieged = Club(4)
    besieged.enlist("p1", "Ann", "Bo")
    besieged.play(p1="scout bog", p2="fortify fen")
    besieged.play(p1="fall_back ash", p4="scout ash")
    besieged.settle("ash", "p4", p1=["1"])
    besieged.play()  # cut off, the casualty rolls for injury
    packs.keep(file_name="Ours", data=game_of(KEYS[0]).house_pack(), by=site.owner)
    trials.begin(subject=Subject.of(site.mustering.campaign), by=site.owner)
    Webhook.objects.create(campaign_id=club.id, url="https://chat.invalid/1", host="chat.invalid")
    club.arbiter.groups.create(name="Helpers")
    club.arbiter.user_permissions.add(Permission.objects.get(codename="view_letter"))
    Mailing.objects.create(user=club.arbiter, sender="0" * 64, letters=1)
    OptOut.objects.create(user=club.arbiter, kind="reminder")
    Reply.objects.create(digest="0" * 64, letter=Letter.objects.last(), written_at=timezone.now())
