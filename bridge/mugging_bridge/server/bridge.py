"""What the bridge does with a connection: pair it and answer its requests, or send it a file."""

import asyncio
import json
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field

from websockets.asyncio.server import ServerConnection
from websockets.exceptions import ConnectionClosed
from websockets.frames import CloseCode
from websockets.http11 import Request

from mugging.protocol import handle
from mugging_bridge.server.constants import CLOSE_CODES
from mugging_bridge.server.limits import Limits
from mugging_bridge.server.pairing import greet
from mugging_bridge.server.site import path_of, respond


@dataclass(kw_only=True)
class Bridge:
    """The pairing code, the files to serve by URL path, and the open connections.

    Paired and unpaired connections have separate limits, so unpaired ones never push out a client.
    """

    token: str = field(repr=False)
    files: Mapping[str, bytes] = field(default_factory=dict, repr=False)
    limits: Limits = field(default_factory=Limits)

    paired: set[ServerConnection] = field(default_factory=set, init=False)
    unpaired: dict[ServerConnection, asyncio.TimerHandle] = field(default_factory=dict, init=False)
    """Oldest first, each with the timer that drops it if it neither pairs nor asks for a file."""

    def add(self, connection: ServerConnection) -> None:
        """Count a new connection as unpaired. If that makes too many, drop the oldest."""
        timer = connection.loop.call_later(self.limits.hello_seconds, connection.transport.abort)
        self.unpaired[connection] = timer
        if len(self.unpaired) > self.limits.unpaired:
            self.drop_if_unpaired(next(iter(self.unpaired)))

    def remove(self, connection: ServerConnection) -> None:
        """Stop counting a connection."""
        self.paired.discard(connection)
        if timer := self.unpaired.pop(connection, None):
            timer.cancel()

    def drop_if_unpaired(self, connection: ServerConnection) -> None:
        """End a connection at once, unless it has paired."""
        if connection in self.unpaired:
            self.remove(connection)
            connection.transport.abort()

    async def answer(self, connection: ServerConnection) -> None:
        """Pair a websocket client, then answer its requests until it leaves."""
        with suppress(ConnectionClosed):
            await self._pair(connection)
            while connection in self.paired:
                await connection.send(handle(await connection.recv(decode=True)))
                await asyncio.sleep(0)  # Give the other clients a turn, even if this one has more queued.

    async def send_file(self, connection: ServerConnection, request: Request) -> None:
        """Answer an HTTP request and close its connection, unless it asks for the websocket.

        Returning the file to `websockets` would hold a whole copy in memory for each slow download.
        """
        if path_of(request) == "/ws" or connection not in self.unpaired:
            return
        self.unpaired[connection].cancel()
        for chunk in respond(request, self.files):
            # `websockets` ends its side of the stream if a request is followed by anything else.
            if connection.protocol.eof_sent or connection.transport.is_closing():
                break
            connection.transport.write(chunk)
            with suppress(OSError):
                await connection.drain()
        connection.transport.close()
        await connection.wait_closed()

    async def _pair(self, connection: ServerConnection) -> None:
        reply = greet(await connection.recv(decode=True), self.token)
        if reply is None:
            reason = "The first message must be a hello with the pairing code."
            await connection.close(CLOSE_CODES["wrong_token"], reason)
        elif len(self.paired) >= self.limits.clients:
            await connection.close(CLOSE_CODES["bridge_busy"], "The bridge has too many clients.")
        elif not json.loads(reply)["ok"]:
            await connection.send(reply)
            await connection.close(CloseCode.PROTOCOL_ERROR, "The hello was refused.")
        elif connection in self.unpaired:  # It may have closed since it sent the hello.
            self.remove(connection)
            self.paired.add(connection)
            await connection.send(reply)
