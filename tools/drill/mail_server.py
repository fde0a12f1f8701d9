"""An SMTP server that can throttle, go away, or keep a sender waiting for its last word."""

import asyncio
from collections.abc import Coroutine, Iterable
from email.parser import BytesHeaderParser
from threading import Thread
from typing import Any
from weakref import WeakSet

from aiosmtpd.smtp import SMTP, Envelope, Session

from tools.drill.checks import Arrival
from tools.drill.processes import free_port


class MailServer:
    """Each sender has a port of its own, which tells who is in mid-send."""

    def __init__(self, senders: Iterable[str]) -> None:
        self.ports = {sender: free_port() for sender in senders}
        self.arrivals: list[Arrival] = []
        self.refusals: list[str] = []  # each answers one letter
        self.is_holding = False
        self.held: dict[str, str] = {}  # the sender of each Message-ID that awaits its "250"
        self._listeners: list[asyncio.Server] = []
        self._sessions: WeakSet[SMTP] = WeakSet()
        self._loop = asyncio.new_event_loop()
        Thread(target=self._loop.run_forever, daemon=True).start()

    def url_for(self, sender: str) -> str:
        return f"smtp://127.0.0.1:{self.ports[sender]}"

    def open(self) -> None:
        self._run(self._open())

    def close(self) -> None:
        self.is_holding = False
        self._run(self._close())

    async def handle_DATA(self, server: SMTP, session: Session, envelope: Envelope) -> str:
        if self.refusals:
            return self.refusals.pop()
        assert envelope.original_content
        message_id = BytesHeaderParser().parsebytes(envelope.original_content)["Message-ID"].strip()
        self.arrivals += [Arrival(message_id, address) for address in envelope.rcpt_tos]
        self.held[message_id] = server.hostname
        try:
            while self.is_holding:
                await asyncio.sleep(0.02)
        finally:
            self.held.pop(message_id, None)
        return "250 OK"

    def _run(self, step: Coroutine[Any, Any, None]) -> None:
        asyncio.run_coroutine_threadsafe(step, self._loop).result()

    async def _open(self) -> None:
        for sender, port in self.ports.items():

            def greet(sender: str = sender) -> SMTP:
                self._sessions.add(session := SMTP(self, hostname=sender, loop=self._loop))
                return session

            self._listeners.append(await self._loop.create_server(greet, "127.0.0.1", port))

    async def _close(self) -> None:
        while self._listeners:
            self._listeners.pop().close()
        while self.held:  # as a real server does, it answers for what it has taken
            await asyncio.sleep(0.02)
        for session in self._sessions:
            if session.transport:
                session.transport.close()
