"""The commands that docker-compose.yml runs, for running them with no container."""

import json
import os
import re
import shlex
import sys
from pathlib import Path
from typing import Any

import yaml

ROOT = Path(__file__).resolve().parents[2]
# In the image, `python`, `celery` and `granian` come from one installation. Here too.
PATH = os.pathsep.join([str(Path(sys.executable).parent), os.environ.get("PATH", os.defpath)])


def command(service: str, port: int = 0) -> list[str]:
    """`port` is where the web server is to listen, on loopback."""
    given = _service(service).get("command") or _image_command()
    return _on_loopback(shlex.split(given) if isinstance(given, str) else given, port)


def health_check(service: str, port: int = 0) -> list[str]:
    return _on_loopback(_service(service)["healthcheck"]["test"][1:], port)


def _service(name: str) -> Any:
    return yaml.safe_load((ROOT / "docker-compose.yml").read_text("utf-8"))["services"][name]


def _image_command() -> Any:
    dockerfile = (ROOT / "Dockerfile").read_text("utf-8").replace("\\\n", "")
    [words] = re.findall(r"^CMD (.*)", dockerfile, re.MULTILINE)
    return json.loads(words)


def _on_loopback(words: list[str], port: int) -> list[str]:
    return [word.replace("0.0.0.0", "127.0.0.1").replace("8000", str(port)) for word in words]
