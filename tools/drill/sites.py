"""The two ways to run the site, each in a temporary folder and on loopback."""

import os
from contextlib import ExitStack
from pathlib import Path

import django

from tools.drill import compose
from tools.drill.mail_server import MailServer
from tools.drill.processes import Process, free_port, site_environment
from tools.drill.servers import Postgres, Redis


class Site:
    def __init__(self, folder: Path, cleanup: ExitStack, senders: list[str]) -> None:
        self.folder = folder
        self.cleanup = cleanup
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.processes: list[Process] = []
        self.mail = MailServer(senders)
        self.mail.open()
        cleanup.callback(self.mail.close)
        self.environment = site_environment(folder / "data") | {
            "SITE_URL": self.url,
            "SUPPLYLINE_DEMO": "0",
            "PYTHONUNBUFFERED": "1",
        }

    def launch(self, process: Process) -> Process:
        self.processes.append(process)
        self.cleanup.callback(process.kill)
        process.start()
        return process

    def run(self, name: str, command: list[str]) -> Process:
        environment = self.environment | {"LOG_LEVEL": "INFO", "PGAPPNAME": name}
        if name in self.mail.ports:
            environment["EMAIL_URL"] = self.mail.url_for(name)
        return self.launch(Process(name, command, self.folder, env=environment))

    def join(self) -> None:
        """Makes this process one of the site's, so that it can call the write functions."""
        os.environ.clear()
        os.environ.update(self.environment, LOG_LEVEL="ERROR", PGAPPNAME="drill")
        django.setup()


class Production(Site):
    """What docker-compose.yml runs, with a second worker."""

    def __init__(self, folder: Path, cleanup: ExitStack) -> None:
        super().__init__(folder, cleanup, ["worker-1", "worker-2"])
        self.redis, self.postgres = Redis(folder), Postgres(folder)
        self.launch(self.redis)
        self.launch(self.postgres.initdb).finish()
        cleanup.callback(self.postgres.crash)  # SIGKILL would leave its shared memory behind
        self.postgres.start()
        self.processes.append(self.postgres)
        self.environment |= {"DATABASE_URL": self.postgres.url, "REDIS_URL": self.redis.url}
        migrate = self.run("migrate", compose.command("migrate"))
        self.join()
        # A step may wait for a worker that a trap is holding. It is cut short, and tried again.
        os.environ["PGOPTIONS"] = "-c lock_timeout=2s"
        migrate.finish()
        self.workers = {name: self.run(name, compose.command("worker")) for name in self.mail.ports}
        self.beat = self.run("beat", compose.command("beat"))
        self.run("web", compose.command("web", self.port))


class OneProcess(Site):
    """What bin/start runs."""

    def __init__(self, folder: Path, cleanup: ExitStack) -> None:
        super().__init__(folder, cleanup, ["site"])
        self.server = self.run("site", ["python", "manage.py", "start", "--port", str(self.port)])
        self.wait_until_up()
        self.join()

    def wait_until_up(self) -> None:
        self.server.wait_to_say("Supplyline is at")
