"""Steps that the tests of several features take with a `Club`."""

from django.test import Client

from campaign.arbiter import event_battles, rulings
from campaign.turns import retreats
from supplyline.accounts import tokens


def meet_in_the_core(club):
    club.play(p1="scout bog", p2="scout elm")
    club.play(p1="scout core", p2="scout core")


def retreat(club, key, zone):
    retreats.choose(
        campaign_id=club.id, player_key=key, turn_id=club.turn.pk, zone=zone, by=club.user(key)
    )
    club.work()


def now(club):
    turn = club.turn
    return {"campaign_id": club.id, "turn_id": turn.pk, "phase": turn.phase, "by": club.arbiter}


def call(club, zone, players="p1 p2 p3", **more):
    event_battles.call(zone=zone, players=players.split(), **{**now(club), **more})


def rule(club, ruling, reason="Mistyped", **given):
    turn = club.turn
    usual = {"by": club.arbiter, "campaign_id": club.id, "turn_id": turn.pk, "phase": turn.phase}
    with club.consent():
        rulings.rule(ruling=ruling, reason=reason, **usual | given)


def program(user):
    secret = tokens.issue(user=user, name=f"Bot {user.tokens.count()}")
    client = Client(enforce_csrf_checks=True, headers={"Authorization": f"Bearer {secret}"})

    def call(path, body=None):
        if body is None:
            return client.get(f"/api/v1/{path}")
        return client.post(f"/api/v1/{path}", body, "application/json")

    return call
