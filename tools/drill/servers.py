"""A PostgreSQL cluster and a Redis that are the drill's own, so that it may break them."""

import os
import pwd
import shutil
import signal
from pathlib import Path
from typing import Any

import redis

from tools.drill import compose
from tools.drill.processes import Process, Stuck, free_port


class Postgres(Process):
    def __init__(self, folder: Path) -> None:
        port = free_port()
        self.url = f"postgres://drill@127.0.0.1:{port}/postgres"
        cluster = folder / "cluster"
        cluster.mkdir(mode=0o700)
        options: dict[str, Any] = {"cwd": cluster, "env": {"LC_ALL": "C"}}
        if os.geteuid() == 0:  # which PostgreSQL refuses to be
            nobody = pwd.getpwnam("nobody")
            os.chown(cluster, nobody.pw_uid, nobody.pw_gid)
            folder.chmod(0o711)
            options |= {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}
        programs = _postgres_programs()
        initdb = [programs / "initdb", "-D", cluster, "-U", "drill", "-A", "trust", "-E", "UTF8"]
        self.initdb = Process("initdb", [*initdb, "--no-sync"], folder, **options)
        # No fsync (-F), since the machine itself does not crash, and no Unix socket (-k).
        serve = [
            programs / "postgres",
            "-D",
            cluster,
            "-h",
            "127.0.0.1",
            "-p",
            port,
            "-F",
            "-k",
            "",
        ]
        super().__init__("postgres", serve, folder, **options)

    def start(self) -> None:
        super().start()
        self.wait_to_say("ready to accept connections")

    def crash(self) -> None:
        """An immediate shutdown: every session is cut, and the next start replays the log."""
        self.kill(signal.SIGQUIT)


class Redis(Process):
    def __init__(self, folder: Path) -> None:
        if not shutil.which("redis-server"):
            raise Stuck("The drill needs redis-server on PATH.")
        port = free_port()
        self.url = f"redis://127.0.0.1:{port}/0"
        self.client: Any = redis.Redis.from_url(self.url, socket_timeout=30)
        serve = [*compose.command("redis"), "--bind", "127.0.0.1", "--port", port]
        super().__init__("redis", serve, folder, cwd=folder)

    def start(self) -> None:
        super().start()
        self.wait_to_say("Ready to accept connections")


def _postgres_programs() -> Path:
    on_path = shutil.which("initdb")
    found = [Path(on_path)] if on_path else sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    if not found:
        raise Stuck("The drill needs PostgreSQL's initdb, on PATH or where Debian puts it.")
    return found[-1].resolve().parent
