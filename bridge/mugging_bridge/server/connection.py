"""One TCP connection: a websocket client, or the download of one file.

This drives the Sans-I/O layer of `websockets` rather than its asyncio server. So a request is
answered in the callback that received it, connections are counted before their handshake, and a
slow download is not cut short by the handshake's timeout.
"""

import asyncio
import json
from collections import deque
from collections.abc import Callable
from typing import TYPE_CHECKING, cast

from websockets.frames import DATA_OPCODES, CloseCode, Frame
from websockets.http11 import Request
from websockets.protocol import Event, State
from websockets.server import ServerProtocol

from mugging.protocol import handle
from mugging_bridge.server.pairing import greet
from mugging_bridge.server.site import path_of, respond

if TYPE_CHECKING:
    from mugging_bridge.server.bridge import Bridge

_CHUNK_BYTES = 256 * 1024
_CLOSING_SECONDS = 1


class Connection(asyncio.Protocol):
    """Does one step of work per turn of the event loop, and none while its peer is not reading."""

    _transport: asyncio.Transport

    def __init__(self, bridge: "Bridge") -> None:
        self._bridge = bridge
        self._limits = bridge.limits
        self._loop = asyncio.get_running_loop()
        self._socket = ServerProtocol(max_size=bridge.limits.message_bytes)
        self._steps: deque[Event | memoryview] = deque()
        self._message = bytearray()
        self._received = 0
        self._paired = self._downloading = self._blocked = self._closing = False
        self._timer: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        """Start the clock on the hello."""
        self._transport = cast(asyncio.Transport, transport)
        self._after(self._limits.hello_seconds, self.abort)
        self._bridge.arrive(self)

    def connection_lost(self, exc: Exception | None) -> None:
        """Give back all that this connection held."""
        if self._timer:
            self._timer.cancel()
        self._steps.clear()
        self._bridge.leave(self)

    def data_received(self, data: bytes) -> None:
        """Queue what has arrived, and take the first step at once."""
        if self._downloading:
            return
        self._received += len(data)
        self._socket.receive_data(data)
        self._steps.extend(self._socket.events_received())
        self._work()
        if not self._paired and self._received > self._limits.stranger_bytes:
            self.abort()

    def pause_writing(self) -> None:
        """Stop making output that the peer is not taking."""
        self._blocked = True

    def resume_writing(self) -> None:
        """Carry on, now that the peer has caught up."""
        self._blocked = False
        self._loop.call_soon(self._work)

    def close(self, code: CloseCode, reason: str) -> None:
        """End the connection, telling a websocket client why."""
        if self._socket.state is State.OPEN:
            self._socket.send_close(code, reason)
            self._flush()
        elif not self._closing:
            self.abort()

    def abort(self) -> None:
        """End the connection now."""
        self._transport.abort()

    def _work(self) -> None:
        if self._transport.is_closing():
            return
        if self._steps and not self._blocked:
            step = self._steps.popleft()
            if isinstance(step, Frame):
                self._take_frame(step)
            elif isinstance(step, Request):
                self._take_request(step)
            elif isinstance(step, memoryview):
                self._send_chunk(step)
        self._flush()
        if self._steps or self._blocked:
            self._transport.pause_reading()
            if not self._blocked:
                self._loop.call_soon(self._work)
        else:
            self._transport.resume_reading()

    def _take_request(self, request: Request) -> None:
        self._steps.clear()
        if path_of(request) == "/ws":
            self._socket.send_response(self._socket.accept(request))
        else:
            self._downloading = True
            self._socket.data_to_send()  # Whatever followed the request gets no answer.
            self._steps.extend(memoryview(part) for part in respond(request, self._bridge.files))

    def _send_chunk(self, data: memoryview) -> None:
        self._after(self._limits.silence_seconds, self.abort)
        self._transport.write(data[:_CHUNK_BYTES])
        if len(data) > _CHUNK_BYTES:
            self._steps.appendleft(data[_CHUNK_BYTES:])
        elif not self._steps:
            self._transport.close()

    def _take_frame(self, frame: Frame) -> None:
        if frame.opcode not in DATA_OPCODES or self._socket.state is not State.OPEN:
            return
        self._message += frame.data
        if not frame.fin:
            return
        message, self._message = self._message, bytearray()
        try:
            text = message.decode()
        except UnicodeDecodeError:
            self.close(CloseCode.INVALID_DATA, "Messages must be UTF-8.")
            return
        if self._paired:
            self._socket.send_text(handle(text).encode())
        else:
            self._pair(text)

    def _pair(self, text: str) -> None:
        reply = greet(text, self._bridge.token)
        if reply is None:
            self.close(CloseCode.POLICY_VIOLATION, "The first message must be a hello with the pairing code.")
        elif not self._bridge.admit(self):
            self.close(CloseCode.TRY_AGAIN_LATER, "The bridge has too many clients.")
        else:
            self._socket.send_text(reply.encode())
            self._paired = json.loads(reply)["ok"]
            if self._paired:
                self._expect_life()
            else:
                self.close(CloseCode.PROTOCOL_ERROR, "The hello was refused.")

    def _expect_life(self) -> None:
        """Ping after a while, and drop the client if nothing has come from it a while later."""

        def ping() -> None:
            before = self._received
            self._after(seconds, lambda: ping() if self._received > before else self.abort())
            self._socket.send_ping(b"")
            self._flush()

        seconds = self._limits.silence_seconds
        self._after(seconds, ping)

    def _flush(self) -> None:
        if self._downloading:
            return
        for data in self._socket.data_to_send():
            if data:
                self._transport.write(data)
            elif not self._transport.is_closing():
                try:
                    self._transport.write_eof()
                except OSError:  # The peer has already gone.
                    self.abort()
        if not self._closing and self._socket.close_expected():
            self._closing = True
            self._after(_CLOSING_SECONDS, self.abort)

    def _after(self, seconds: float, action: Callable[[], None]) -> None:
        """Set the connection's one timer."""
        if self._timer:
            self._timer.cancel()
        self._timer = self._loop.call_later(seconds, action)
