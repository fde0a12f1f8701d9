"""Campaigns to go back in, and ways to play them."""

from random import Random

from campaign.arbiter import rollback
from campaign.turns import orders, retreats
from campaign.visibility.sight import see_options
from tests.campaign.club import Club


def here(club):
    return {"campaign_id": club.id, "turn_id": club.turn.pk, "phase": club.turn.phase}


def live(club, number):
    return club.campaign.turns.get(number=number, is_live=True)


def go_back(club, number):
    target = live(club, number).pk
    with club.consent():
        rollback.roll_back(to_turn_id=target, reason="A slip", by=club.arbiter, **here(club))
    club.work()


def play_at_random(club, seed):
    """One turn. The choices follow from the seed and from what is on the table."""
    turn = club.turn
    rng = Random(f"{seed} / {turn.number}")
    bots = set(club.campaign.players.filter(state="bot").values_list("key", flat=True))
    for key, (legal, _retreats) in see_options(club.campaign).items():
        if legal and key not in bots:
            order = rng.choice([*legal, *[o for o in legal if o.verb == "scout"] * 3])
            who = {"campaign_id": club.id, "player_key": key, "by": club.user(key)}
            orders.submit(turn_id=turn.pk, order=order, **who)
    club.work()
    for contest in turn.contests.exclude(battle__state="settled").order_by("zone__key"):
        fallen = {
            side.key: [model.key for model in side.detachment_force.living if rng.random() < 0.6]
            for side in contest.battle.sides.all()
            if side.detachment
        }
        club.settle(contest.zone.key, rng.choice([None, *contest.value.fighting]), **fallen)
    retreating = turn.retreats.exclude(player__state="bot").order_by("player")
    for key in retreating.values_list("player__key", flat=True):
        zone = rng.choice(see_options(club.campaign)[key][1])
        who = {"campaign_id": club.id, "player_key": key, "by": club.user(key)}
        retreats.choose(turn_id=turn.pk, zone=zone, **who)
    club.work()


def at_war(**options):
    """In turn 3, p1 and p2 are about to fight for core."""
    club = Club(start=False, **options)
    club.enlist("p1", "Ann", "Bob")
    club.enlist("p2", "Cy", "Di")
    club.start()
    club.play(p1="scout bog", p2="scout elm")
    club.play()
    club.play(p1="scout core", p2="scout core")
    return club
