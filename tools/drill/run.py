"""One drill on one site: play undisturbed, play again among faults, settle, and compare."""

import time
from collections import Counter
from collections.abc import Callable, Iterator
from datetime import timedelta
from random import Random

from django.db.models import Q
from django.utils import timezone

from battles.models import Battle
from campaign.models import Campaign
from supplyline.mail.leases import LEASE
from supplyline.mail.messages import Kind
from supplyline.mail.models import UNSENT, DeliveryState, Letter
from tools.drill import checks, records
from tools.drill.club import Club
from tools.drill.faults import OneProcessFaults, ProductionFaults
from tools.drill.hands import Browser
from tools.drill.processes import PATIENCE
from tools.drill.sites import OneProcess, Production

TURNS_A_ROUND = 100  # each kind of fault strikes once for so many turns
LONGEST_SEND = timedelta(seconds=20)  # a lease that is older has lost its sender


def run(
    site: Production | OneProcess, campaigns: int, turns: int, seed: int, say: Callable[[str], None]
) -> list[str]:
    """Returns what went wrong."""
    club = Club(seed, turns)
    numbers = range(1, campaigns + 1)
    undisturbed = [club.play_undisturbed(number) for number in numbers]
    club.playing.extend(club.found(number) for number in numbers)
    say(f"{campaigns} campaigns of {turns} turns were played undisturbed, and begin again")

    rounds = max(1, campaigns * turns // TURNS_A_ROUND)
    load = campaigns * turns // (rounds * 25)  # which leaves work for the last fault
    faults: ProductionFaults | OneProcessFaults
    if isinstance(site, Production):
        faults, workers = ProductionFaults(site, club, load), list(site.workers.values())
    else:
        faults, workers = OneProcessFaults(site, club, load), [site.server]
        club.hand = Browser(site.url)  # its broker is in its own memory, out of our reach
    for fault in faults.plan(rounds, Random(seed)):
        if isinstance(site, Production):
            for worker in workers:
                worker.wait_to_say("ready.")
        club.play(load)
        say(f"{fault.__name__.replace('_', ' ')}: {fault()}")

    for worker in workers:
        worker.mark()
    wrong = list(_settle(site, club))
    for worker in workers:  # or one could hide the other's failure to reconnect
        worker.wait_to_say("succeeded")
        if "raised unexpected" in worker.said():
            wrong.append(f"A task failed in {worker.name} after the faults had ended.")

    declined = Q(kind=Kind.TURN_REPORT) & ~Q(user=club.spectator)
    posted = records.envelopes(Letter.objects.exclude(declined))
    withdrawn = records.envelopes(Letter.objects.filter(state=DeliveryState.WITHDRAWN))
    arrivals = site.mail.arrivals
    played = sorted(club.playing, key=lambda campaign: campaign.pk)
    retreats = sum(move.verb == "retreat" for move in club.accepted)
    say(
        f"{len(club.accepted) - retreats} orders, {retreats} retreats, "
        f"{Battle.objects.count()} battles, {len(posted)} emails, {len(withdrawn)} withdrawn, "
        f"{sum(times > 1 for times in Counter(arrivals).values())} repeated"
    )
    return [
        *wrong,
        *checks.orders_used(club.accepted, records.carried_out()),
        *checks.resolved_once({c.name: records.scored_turns(c) for c in played}, turns),
        *checks.same_endings(
            {c.name: ending for c, ending in zip(played, undisturbed, strict=True)},
            {c.name: records.ending(c) for c in played},
        ),
        *checks.mail_arrived(posted, withdrawn, arrivals, faults.killed_in_mid_send),
    ]


def _settle(site: Production | OneProcess, club: Club) -> Iterator[str]:
    """Plays to the end. Retries and dead senders' leases take minutes, so they are brought on."""
    unsent = Letter.objects.filter(UNSENT)
    running = Campaign.objects.exclude(status=Campaign.Status.OVER)
    last, changed_at = (0, 0), time.monotonic()
    while any(left := (running.count(), unsent.count())):
        for process in site.processes:
            process.require_alive()
        if club.play(len(club.playing)) or left != last:
            last, changed_at = left, time.monotonic()
        elif time.monotonic() - changed_at > PATIENCE:
            yield f"Nothing moves: {left[0]} campaigns unfinished, {left[1]} letters unsent."
            return
        now = timezone.now()
        unsent.filter(state=DeliveryState.WAITING, due_at__gt=now).update(due_at=now)
        # A live sender's lease must stand, or the drill itself would cause a repeat.
        unsent.filter(due_at__range=(now, now + LEASE - LONGEST_SEND)).update(due_at=now)
        time.sleep(0.2)
