"""Runs inputs through one target, counts what they give, and keeps one input for each fault."""

import signal
import traceback
from collections import Counter
from hashlib import sha256
from pathlib import Path

from tests.fuzz.targets import Target


class TooSlow(BaseException):
    """Not an Exception, which a reader might catch and turn into a refusal."""


def _interrupt(*_signal: object) -> None:
    raise TooSlow


class Trial:
    def __init__(self, target: Target, findings: Path, cpu_seconds: float) -> None:
        self.target, self.findings, self.cpu_seconds = target, findings, cpu_seconds
        self.counts = Counter(read=0, refused=0, faults=0)
        self.seen: set[str] = set()

    def run(self, data: bytes) -> None:
        # Processor time, so that a busy machine makes no input look slow.
        signal.signal(signal.SIGPROF, _interrupt)
        signal.setitimer(signal.ITIMER_PROF, self.cpu_seconds)
        try:
            self.counts["read" if self.target.check(data) else "refused"] += 1
        except (Exception, TooSlow) as fault:
            self.counts["faults"] += 1
            self._keep(data, fault)
        finally:
            signal.setitimer(signal.ITIMER_PROF, 0)

    def _keep(self, data: bytes, fault: BaseException) -> None:
        frames = traceback.extract_tb(fault.__traceback__)
        name = sha256(repr([type(fault), *frames]).encode()).hexdigest()[:8]
        if name not in self.seen:
            self.seen.add(name)
            self.findings.mkdir(parents=True, exist_ok=True)
            (self.findings / name).write_bytes(data)
            report = "".join(traceback.format_exception(fault))
            (self.findings / f"{name}.txt").write_text(report, "utf-8", "backslashreplace")
            print(f"{self.findings / name}: {fault!a:.200}", flush=True)

    def __str__(self) -> str:
        parts = ", ".join(f"{count:,} {what}" for what, count in self.counts.items())
        return f"{self.counts.total():,} inputs: {parts}"
