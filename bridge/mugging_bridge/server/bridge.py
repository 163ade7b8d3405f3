"""What the connections share, and the listening socket."""

import asyncio
import errno
import socket
import sys
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field

from websockets.frames import CloseCode

from mugging_bridge.errors import HostError
from mugging_bridge.server.connection import Connection
from mugging_bridge.server.limits import Limits

_BACKLOG = 512


@dataclass(kw_only=True)
class Bridge:
    """The pairing code, the files to serve by URL path, and who is connected.

    Strangers and paired clients are counted apart, so no number of the first displaces the second.
    """

    token: str = field(repr=False)
    files: Mapping[str, bytes] = field(default_factory=dict, repr=False)
    limits: Limits = field(default_factory=Limits)

    _strangers: dict[Connection, None] = field(default_factory=dict, init=False)  # Oldest first.
    _clients: set[Connection] = field(default_factory=set, init=False)

    def arrive(self, connection: Connection) -> None:
        """Count a new connection. Idle ones make way, so that they cannot lock anyone out."""
        self._strangers[connection] = None
        if len(self._strangers) > self.limits.strangers:
            oldest = next(iter(self._strangers))
            self.leave(oldest)
            oldest.abort()

    def admit(self, connection: Connection) -> bool:
        """Count a connection as paired, if there is room."""
        if len(self._clients) >= self.limits.clients:
            return False
        self.leave(connection)
        self._clients.add(connection)
        return True

    def leave(self, connection: Connection) -> None:
        """Stop counting a connection."""
        self._strangers.pop(connection, None)
        self._clients.discard(connection)

    async def close(self) -> None:
        """Say goodbye to everyone, and wait the second at most that it takes them to go."""
        while connections := [*self._strangers, *self._clients]:
            for connection in connections:
                connection.close(CloseCode.GOING_AWAY, "The bridge is stopping.")
            await asyncio.sleep(0.02)


@asynccontextmanager
async def listen(bridge: Bridge, host: str, port: int) -> AsyncIterator[int]:
    """Serve `bridge` for the length of the block, and give the port, which 0 leaves to the system.

    Raises:
        HostError: The address is taken, or is not this machine's.
    """
    limits = bridge.limits
    _allow_open_files(2 * (limits.clients + limits.strangers))
    loop = asyncio.get_running_loop()
    try:
        server = await loop.create_server(lambda: Connection(bridge), host, port, backlog=_BACKLOG)
    except (OSError, UnicodeError) as error:
        raise HostError(_explain(error, host, port)) from error
    try:
        yield server.sockets[0].getsockname()[1]
    finally:
        server.close()
        await bridge.close()


def _explain(error: Exception, host: str, port: int) -> str:
    code = None if isinstance(error, socket.gaierror) else getattr(error, "errno", None)
    if code == errno.EADDRINUSE:
        return f"Port {port} is in use, perhaps by another `mug serve`. Stop that, or choose another --port."
    if code == errno.EACCES:
        return f"This user may not listen on port {port}. Choose a --port above 1023."
    return f"Cannot listen on {host!r}. Give --host one of this machine's addresses, such as 127.0.0.1."


def _allow_open_files(count: int) -> None:
    """Lift the soft limit (256 on macOS), so that the bridge's own limits are the ones reached."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= soft < count:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (count if hard < 0 else min(count, hard), hard))
