"""Runs a bridge on a `websockets` server."""

import asyncio
import errno
import socket
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from websockets.asyncio.server import ServerConnection, serve

from mugging_bridge.errors import HostError
from mugging_bridge.server.bridge import Bridge

_CLOSING_SECONDS = 1


@asynccontextmanager
async def listen(bridge: Bridge, host: str, port: int) -> AsyncIterator[int]:
    """Serve `bridge` during the block, and yield the port in use. Port 0 takes any free one.

    Raises:
        HostError: The address is taken, or is not this machine's.
    """
    limits = bridge.limits

    class Connection(ServerConnection):
        """Applies the limits that `websockets` has no option for, from the moment a connection opens."""

        received = 0
        stall_timer: asyncio.TimerHandle | None = None

        def connection_made(self, transport: asyncio.BaseTransport) -> None:
            super().connection_made(transport)
            bridge.add(self)

        def connection_lost(self, exc: Exception | None) -> None:
            super().connection_lost(exc)
            bridge.remove(self)
            if self.stall_timer:
                self.stall_timer.cancel()

        def pause_writing(self) -> None:
            super().pause_writing()
            self.stall_timer = self.loop.call_later(limits.silence_seconds, self.transport.abort)

        def resume_writing(self) -> None:
            super().resume_writing()
            if self.stall_timer:
                self.stall_timer.cancel()

        def data_received(self, data: bytes) -> None:
            super().data_received(data)
            self.received += len(data)
            if self.received > limits.unpaired_bytes:
                # Let the hello be read first: these bytes may be a hello and then a long request.
                self.loop.call_soon(bridge.drop_if_unpaired, self)

    _allow_open_files(2 * (limits.clients + limits.unpaired))
    try:
        server = await serve(
            bridge.answer,
            host,
            port,
            create_connection=Connection,
            process_request=bridge.send_file,
            compression=None,
            server_header=None,
            open_timeout=None,  # It would cut a slow download short. The bridge has its own timers.
            ping_interval=limits.silence_seconds,
            ping_timeout=limits.silence_seconds,
            close_timeout=_CLOSING_SECONDS,
            max_size=limits.message_bytes,
            max_queue=1,
            write_limit=0,  # Any unsent byte pauses writing, and so starts the stall timer.
            backlog=512,
        )
    except (OSError, UnicodeError) as error:
        raise HostError(_explain(error, host, port)) from error
    try:
        yield server.sockets[0].getsockname()[1]
    finally:
        server.close(reason="The bridge is stopping.")
        with suppress(TimeoutError):
            await asyncio.wait_for(server.wait_closed(), _CLOSING_SECONDS)
        for connection in [*bridge.unpaired, *bridge.paired]:
            connection.transport.abort()
        await server.wait_closed()


def _explain(error: Exception, host: str, port: int) -> str:
    code = None if isinstance(error, socket.gaierror) else getattr(error, "errno", None)
    if code == errno.EADDRINUSE:
        return f"Port {port} is in use, perhaps by another `mug serve`. Stop that, or choose another --port."
    if code == errno.EACCES:
        return f"This user may not listen on port {port}. Choose a --port above 1023."
    return f"Cannot listen on {host!r}. Give --host one of this machine's addresses, such as 127.0.0.1."


def _allow_open_files(count: int) -> None:
    """Raise the limit on open files, which on macOS is 256: fewer connections than the bridge allows."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= soft < count:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (count if hard < 0 else min(count, hard), hard))
