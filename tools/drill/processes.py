"""Starting, signalling and waiting for the processes of a site."""

import os
import shutil
import signal
import socket
import subprocess
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

from tools.drill.compose import PATH, ROOT

T = TypeVar("T")

PATIENCE = 90  # seconds
_SERVICES = ("DATABASE_URL", "REDIS_URL", "EMAIL_URL", "SITE_URL", "SUPPLYLINE_DEMO", "IMAP_URL")


class Stuck(Exception):
    """The drill cannot go on."""


def chromium_path() -> str | None:
    # The first is the same engine, with no window to draw.
    names = "chromium-headless-shell", "chromium", "chromium-browser"
    return next(filter(None, map(shutil.which, names)), None)


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return int(listener.getsockname()[1])


def site_environment(data: Path) -> dict[str, str]:
    """This process's environment, less whatever names a real site's servers."""
    return {name: value for name, value in os.environ.items() if name not in _SERVICES} | {
        "DJANGO_SETTINGS_MODULE": "supplyline.settings",
        "DATA_DIR": str(data),
        "PATH": PATH,
        "PYTHONUTF8": "1",
    }


def wait_for(what: str, condition: Callable[[], T | None]) -> T:
    """Returns the condition's first true value."""
    deadline = time.monotonic() + PATIENCE
    while not (value := condition()):
        if time.monotonic() > deadline:
            raise Stuck(f"Waited {PATIENCE} s in vain for {what}.")
        time.sleep(0.1)
    return value


class Process:
    """A command in a process group of its own, with a log that outlives each restart."""

    def __init__(self, name: str, command: Sequence[object], folder: Path, **options: Any) -> None:
        self.name = name
        self.command = [str(word) for word in command]
        self.log = folder / f"{name}.log"
        self.log.touch()
        self.options = {"cwd": ROOT, **options}
        self.running: subprocess.Popen[bytes] | None = None
        self._mark = 0

    def start(self) -> None:
        self.mark()
        with self.log.open("ab") as log:
            self.running = subprocess.Popen(
                self.command,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,
                **self.options,
            )

    def finish(self) -> None:
        assert self.running
        if self.running.wait():
            raise Stuck(f"{self.name} failed:\n{self.said()}")
        self.running = None

    def send(self, number: signal.Signals) -> None:
        if self.running:
            with suppress(ProcessLookupError):
                os.killpg(self.running.pid, number)

    def kill(self, number: signal.Signals = signal.SIGKILL) -> None:
        if self.running:
            self.send(number)
            self.running.wait()
            self.running = None

    def mark(self) -> None:
        self._mark = self.log.stat().st_size

    def said(self) -> str:
        """Since it was last started or marked."""
        return self.log.read_bytes()[self._mark :].decode(errors="replace")

    def wait_to_say(self, words: str) -> None:
        def has_said() -> bool:
            self.require_alive()
            return words in self.said()

        wait_for(f"{self.name} to log {words!r}", has_said)

    def require_alive(self) -> None:
        if self.running and self.running.poll() is not None:
            last_words = self.log.read_bytes()[-2000:].decode(errors="replace")
            raise Stuck(f"{self.name} died:\n{last_words}")
