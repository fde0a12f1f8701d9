"""The faults. Each strikes work that is in flight, mends what it broke, and says what it hit."""

import signal
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from random import Random
from typing import Any, Generic, TypeVar

from celery.signals import before_task_publish
from django.conf import settings
from django.db import connection

from campaign.turns import clock
from supplyline.celery import app
from supplyline.mail.models import DeliveryState, Letter
from supplyline.nudges import REST_SECONDS
from tools.drill import traps
from tools.drill.club import Club
from tools.drill.hands import Browser
from tools.drill.processes import Process, Stuck, wait_for
from tools.drill.sites import OneProcess, Production, Site

S = TypeVar("S", bound=Site)
Fault = Callable[[], str]


@dataclass
class Faults(Generic[S]):
    site: S
    club: Club
    load: int  # steps that the players take during a fault, beyond those that it needs
    killed_in_mid_send: list[str] = field(default_factory=list)  # Message-IDs

    def kill(self, *processes: Process) -> None:
        for process in processes:
            process.kill()
        sending = Letter.objects.filter(state=DeliveryState.SENDING)
        self.killed_in_mid_send += sending.values_list("message_id", flat=True)


class ProductionFaults(Faults[Production]):
    def plan(self, rounds: int, rng: Random) -> list[Fault]:
        """The last round kills first, so that the same processes must outlive all the rest."""
        last: list[Fault] = [
            self.deliver_twice,
            self.throttle_mail,
            self.take_mail_server_away,
            self.kill_workers,
            self.restart_postgres,
            self.kill_beat,
            self.flush_redis,
            self.freeze_redis,
            self.restart_redis,
        ]
        return [fault for _ in range(rounds - 1) for fault in rng.sample(last, len(last))] + last

    def deliver_twice(self) -> str:
        """Each task comes again under the same id, while a turn and a letter are unfinished."""
        tasks: dict[str, tuple[str, tuple[int, ...]]] = {}

        def note(headers: dict[str, str], body: Any, **_signal: Any) -> None:
            tasks[headers["id"]] = headers["task"], body[0]

        def have_come_twice() -> bool:
            logs = "".join(worker.said() for worker in self.site.workers.values())
            return all(logs.count(f"[{task_id}] received") == 2 for task_id in tasks)

        before_task_publish.connect(note)
        self.club.play(self.load)
        with self._in_flight():
            before_task_publish.disconnect(note)
            for task_id, (name, args) in tasks.items():
                app.send_task(name, args, task_id=task_id)
            wait_for("the second deliveries", have_come_twice)
        return f"{len(tasks)} tasks"

    def throttle_mail(self) -> str:
        refusals = self.site.mail.refusals
        refusals += ["421 4.7.0 Try again later", "451 4.7.1 Too fast"] * (1 + self.load)
        count = len(refusals)
        self.club.play(self.load)

        def all_given() -> bool:
            if refusals and not Letter.objects.due().exists():
                traps.post_letter(self.club)
            return not refusals

        wait_for("letters to throttle", all_given)
        return f"{count} letters answered with 451 or 421"

    def take_mail_server_away(self) -> str:
        turned_away = Letter.objects.filter(error__startswith="ConnectionRefusedError")
        before = turned_away.count()
        self.site.mail.close()
        self.club.play(self.load)
        traps.post_letter(self.club)
        count = wait_for("a letter to find no server", lambda: turned_away.count() - before)
        self.site.mail.open()
        return f"{count} letters found no server"

    def kill_workers(self) -> str:
        with self._in_flight() as (resolver, sender):
            caught = [self.site.workers[name] for name in {resolver, sender}]
            self.kill(*caught)
        self.club.play(self.load)
        for worker in caught:
            worker.start()
        return f"{resolver} in mid-turn, {sender} in mid-send"

    def restart_postgres(self) -> str:
        site, club = self.site, self.club
        with ThreadPoolExecutor(1) as thread, ExitStack() as held:
            resolver, sender = held.enter_context(self._in_flight())
            held.enter_context(traps.writers_held(site, "campaign_order"))
            playing = thread.submit(club.play, len(club.playing))
            wait_for(
                "an order in mid-write",
                lambda: playing.done() or "drill" in traps.waiting_for_a_lock(),
            )
            site.postgres.crash()
            held.close()  # the sender now learns that its letter has gone, and cannot note it
        playing.result()
        connection.close()
        site.postgres.start()
        return f"{resolver} in mid-turn, {sender} in mid-send, {club.unknown} steps cut so far"

    def kill_beat(self) -> str:
        with traps.turn_half_written(self.site, self.club) as resolver:
            self.site.beat.kill()
        self.club.play(self.load)
        self.site.beat.start()
        self.site.beat.wait_to_say("Sending due task")
        return f"{resolver} in mid-turn"

    def flush_redis(self) -> str:
        redis, workers = self.site.redis.client, self.site.workers.values()

        def queued() -> int:
            traps.post_letter(self.club)
            return sum(redis.llen(queue) for queue in settings.QUEUE_THREADS)

        with traps.turn_half_written(self.site, self.club) as resolver:
            for worker in workers:  # or they would empty the queues at once
                worker.send(signal.SIGSTOP)
            tasks = wait_for("a task to lose", queued)
            redis.flushall()
            for worker in workers:
                worker.send(signal.SIGCONT)
        return f"{resolver} in mid-turn, {tasks} queued tasks lost"

    def freeze_redis(self) -> str:
        with traps.turn_half_written(self.site, self.club) as resolver:
            self.site.redis.send(signal.SIGSTOP)
        played = self._play_without_redis()
        self.site.redis.send(signal.SIGCONT)
        time.sleep(REST_SECONDS)  # else the next fault's work would wait for a sweep
        return f"{resolver} in mid-turn, {played}"

    def restart_redis(self) -> str:
        with traps.turn_half_written(self.site, self.club) as resolver:
            worker = self.site.workers[resolver]
            losses = worker.said().count("Cannot connect")
            self.site.redis.kill()
            # The task then ends after the connection that brought it.
            wait_for("a lost broker", lambda: worker.said().count("Cannot connect") > losses)
        played = self._play_without_redis()
        self.site.redis.start()
        return f"{resolver} in mid-turn, {played}"

    def _play_without_redis(self) -> str:
        before = self.club.steps
        browser = Browser(self.site.url)
        while not browser.cookies:
            traps.step(self.club, browser)
        taken = self.club.steps - before
        self.club.play(self.load)
        return f"then {len(browser.cookies)} sign-ins and {taken} steps over HTTP"

    @contextmanager
    def _in_flight(self) -> Iterator[tuple[str, str]]:
        """Names a worker that is in mid-turn, and one that is in mid-send."""
        with (
            traps.turn_half_written(self.site, self.club) as resolver,
            traps.letter_half_sent(self.site) as held,
        ):
            traps.post_letter(self.club)
            yield resolver, next(iter(held().values()))


class OneProcessFaults(Faults[OneProcess]):
    def plan(self, rounds: int, rng: Random) -> list[Fault]:
        return [self.kill_the_site] * rounds

    def kill_the_site(self) -> str:
        server = self.site.server
        with traps.letter_half_sent(self.site) as held:
            traps.post_letter(self.club)
            traps.step(self.club)  # whose letters nudge the site to send that one too
            letters = held()
            wait_for("a turn in mid-write", self._freeze_in_mid_turn)
            self.kill(server)
        due = len(clock.due_campaigns())
        if not due:
            raise Stuck("The kill found no turn to interrupt.")
        server.start()
        self.site.wait_until_up()
        return f"a write open, {due} turns due, {len(letters)} letters in mid-send"

    def _freeze_in_mid_turn(self) -> bool:
        """No request is open, so whoever holds SQLite's one write lock is a task."""
        self.club.play()
        for _ in range(200):
            if traps.sqlite_is_being_written() and clock.due_campaigns():
                self.site.server.send(signal.SIGSTOP)
                if traps.sqlite_is_being_written():
                    return True
                self.site.server.send(signal.SIGCONT)
            time.sleep(0.005)
        return False
