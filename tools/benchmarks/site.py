"""The site that is measured: docker-compose.yml's commands, on servers of its own."""

import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from tools.benchmarks.figures import peak_memory
from tools.benchmarks.mail_sink import MailSink
from tools.drill import compose
from tools.drill.processes import Process, free_port, site_environment
from tools.drill.servers import Postgres, Redis
from tools.drill.sites import Site


class Alone(NamedTuple):
    process: Process
    url: str
    database: Path


class Bench(Site):
    def __init__(self, folder: Path, cleanup: ExitStack) -> None:
        super().__init__(folder, cleanup, [])
        sink = MailSink()
        cleanup.callback(sink.shutdown)
        redis, postgres = Redis(folder), Postgres(folder)
        postgres.command.remove("-F")  # a write must wait for the disk, as on a real site
        self.launch(redis)
        self.launch(postgres.initdb).finish()
        cleanup.callback(postgres.crash)
        postgres.start()
        self.broker = redis.client
        self.peaks: dict[str, float] = {}  # MB, of each kind of process
        self.environment |= {
            "DJANGO_SETTINGS_MODULE": "tools.benchmarks.settings",
            "DATABASE_URL": postgres.url,
            "REDIS_URL": redis.url,
            "EMAIL_URL": sink.url,
        }
        self._start("migrate").finish()
        self.join()
        self.web = self._start("web")
        cleanup.callback(self._report_errors)
        self.web.wait_to_say("Started worker-2")

    @cached_property
    def alone(self) -> Alone:
        """The one-process site, with its demo."""
        port, data = free_port(), self.folder / "alone"
        environment = site_environment(data) | {"PYTHONUNBUFFERED": "1"}
        command = ["python", "manage.py", "start", "--port", port]
        site = self.launch(Process("start", command, self.folder, env=environment))
        site.wait_to_say("Supplyline is at")
        return Alone(site, f"http://127.0.0.1:{port}", data / "supplyline.sqlite3")

    @contextmanager
    def working(self) -> Iterator[None]:
        """Two workers and beat. At other times none runs, so that it cannot disturb a figure."""
        self.broker.flushall()
        running = [self._start(service) for service in ("worker", "worker", "beat")]
        yield
        for process in running:
            self.weigh(process)
            process.kill()

    def weigh(self, process: Process) -> None:
        """Notes the most memory that it, or any child of it, has held."""
        process.require_alive()
        assert process.running
        parent = process.running.pid
        children = [c.read_text().split() for c in Path(f"/proc/{parent}/task").glob("*/children")]
        for pid in (parent, *(child for some in children for child in some)):
            self.peaks[process.name] = max(peak_memory(str(pid)), self.peaks.get(process.name, 0))

    def _report_errors(self) -> None:
        for log in {process.log for process in self.processes}:
            if "Traceback" in (said := log.read_text("utf-8", errors="replace")):
                print(f"{log.stem} logged an error:\n{said[-3000:]}", file=sys.stderr)

    def _start(self, service: str) -> Process:
        command = compose.command(service, self.port)
        return self.launch(Process(service, command, self.folder, env=self.environment))
