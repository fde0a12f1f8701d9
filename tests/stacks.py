"""The whole site in processes of its own, for end-to-end tests.

Both stacks are context managers, with `url`, `manage()`, `mails()` and `output()`.
Each has an SMTP server, unless it is given an EMAIL_URL of its own, or an empty one.
"""

import email
import email.policy
import os
import re
import subprocess
import sys
import time
import urllib.request
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from urllib.parse import urlsplit
from uuid import uuid4

import psycopg
import pytest
import redis
from aiosmtpd.controller import Controller

from tools.drill import compose
from tools.drill.compose import ROOT
from tools.drill.processes import free_port, site_environment

PRINTED_MAIL = re.compile(
    r"^To: ([^\n]*)\nSubject: ([^\n]*)\n\n(.*?)=+ End of email =+$", re.DOTALL | re.MULTILINE
)


@dataclass(frozen=True)
class Mail:
    to: str  # the bare address
    subject: str
    text: str

    @classmethod
    def parse(cls, raw):
        message = email.message_from_bytes(raw, policy=email.policy.default)
        return cls(
            to=message["To"].addresses[0].addr_spec,
            subject=str(message["Subject"]),
            text=message.get_body(["plain"]).get_content().replace("\r\n", "\n"),
        )


class Stack:
    def __init__(self, folder, **environment):
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.data = folder / "data"
        self.log = folder / "output.log"
        self.log.touch()
        self.processes = []
        self.received = []
        self.has_smtp = "EMAIL_URL" not in environment
        self.cleanup = ExitStack()
        self.environment = site_environment(self.data) | environment

    def __enter__(self):
        self.processes = []
        try:
            if self.has_smtp:
                self.environment["EMAIL_URL"] = self.start_smtp()
            self.start()
            self.wait_for(self.is_healthy)
        except BaseException:
            self.cleanup.close()
            raise
        return self

    def __exit__(self, *error):
        self.cleanup.close()
        print(self.output())  # pytest shows it if the test failed

    def output(self):
        """All that the site's processes have printed so far."""
        return self.log.read_text("utf-8", errors="replace")

    def start_smtp(self):
        smtp = Controller(self, hostname="127.0.0.1", port=free_port(), ready_timeout=30)
        smtp.start()
        self.cleanup.callback(smtp.stop)
        return f"smtp://127.0.0.1:{smtp.port}"

    async def handle_DATA(self, server, session, envelope):
        self.received.append(Mail.parse(envelope.content))
        return "250 OK"

    def mails(self):
        return list(self.received)

    def refused(self, *arguments):
        """Runs a manage.py command that must fail, and returns its explanation."""
        done = self.finish(sys.executable, "manage.py", *arguments)
        assert done.returncode != 0, done.stdout
        assert "Traceback" not in done.stderr
        return done.stderr

    def manage(self, *arguments):
        """Runs a manage.py command against this site, and returns what it printed."""
        return self.run(sys.executable, "manage.py", *arguments)

    def run(self, *command):
        done = self.finish(*command)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    def finish(self, *command):
        return subprocess.run(
            list(map(str, command)),
            cwd=ROOT,
            env=self.environment,
            capture_output=True,
            encoding="utf-8",
            timeout=120,
        )

    def wait_for(self, condition, seconds=90):
        """Returns the condition's first true value."""
        deadline = time.monotonic() + seconds
        while not (value := condition()):
            assert all(process.poll() is None for process in self.processes), self.output()
            assert time.monotonic() < deadline, f"Waited in vain. Output:\n{self.output()}"
            time.sleep(0.1)
        return value

    def is_healthy(self):
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        try:
            with direct.open(f"{self.url}/healthz", timeout=2) as response:
                return response.status == 200
        except OSError:
            return False

    def spawn(self, *command):
        with self.log.open("ab") as log:
            process = subprocess.Popen(
                list(map(str, command)),
                cwd=ROOT,
                env=self.environment,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )
        self.processes.append(process)
        self.cleanup.callback(stop, process)


def stop(process):
    process.terminate()
    try:
        process.wait(15)
    except subprocess.TimeoutExpired:
        process.kill()
        process.wait()


@contextmanager
def scratch_database():
    """The address of an empty database, on the server that DATABASE_URL names."""
    url, name = os.environ["DATABASE_URL"], f"supplyline_stack_{uuid4().hex}"
    try:
        server = psycopg.connect(url, dbname="postgres", autocommit=True, connect_timeout=5)
    except psycopg.OperationalError as error:
        pytest.skip(f"PostgreSQL does not answer: {error}")
    with server:
        server.execute(f"CREATE DATABASE {name}")
        try:
            parts = urlsplit(url)
            yield f"{parts.scheme}://{parts.netloc}/{name}?{parts.query}"
        finally:
            server.execute(f"DROP DATABASE {name} WITH (FORCE)")


class DefaultStack(Stack):
    """What bin/start runs, demo included unless SUPPLYLINE_DEMO="0" is given."""

    def start(self):
        self.spawn(sys.executable, "manage.py", "start", "--port", self.port, "--data", self.data)

    def printed(self):
        return [Mail(*parts) for parts in PRINTED_MAIL.findall(self.output())]


class ProductionStack(Stack):
    """What docker-compose.yml runs, on the servers that DATABASE_URL and REDIS_URL name."""

    def start(self):
        if not os.environ.get("DATABASE_URL", "").startswith("postgres"):
            pytest.skip("needs PostgreSQL: set DATABASE_URL")
        if not os.environ.get("REDIS_URL"):
            pytest.skip("needs Redis: set REDIS_URL")
        name = f"supplyline_stack_{uuid4().hex}"
        self.environment |= {
            "SITE_URL": self.url,
            "DATABASE_URL": self.cleanup.enter_context(scratch_database()),
            "REDIS_URL": self.reserve_redis(name),
            "REDIS_PREFIX": name,
            "PYTHONUNBUFFERED": "1",
        }
        self.run(*compose.command("migrate"))
        for service in ("worker", "beat", "web"):
            self.spawn(*compose.command(service, self.port))

    def reserve_redis(self, prefix):
        url = os.environ["REDIS_URL"]
        broker = self.cleanup.enter_context(redis.Redis.from_url(url, socket_timeout=5))
        try:
            broker.ping()
        except redis.RedisError as error:
            pytest.skip(f"Redis does not answer: {error}")
        self.cleanup.callback(lambda: [broker.delete(k) for k in broker.scan_iter(f"{prefix}*")])
        return url
