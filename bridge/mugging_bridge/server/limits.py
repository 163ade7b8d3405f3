"""Limits on connections. Each is far above what a gaming group needs."""

from dataclasses import dataclass

from mugging.protocol import MAX_CHARS


@dataclass(frozen=True, kw_only=True)
class Limits:
    """The bridge's limits. The core has its own on a request's length and nesting."""

    clients: int = 500
    """Paired connections. One more is turned away."""

    unpaired: int = 500
    """Connections that have not paired, downloads included. One more pushes out the oldest."""

    message_bytes: int = 4 * MAX_CHARS
    """Room for the longest request that the core accepts, at UTF-8's four bytes to a character."""

    unpaired_bytes: int = 64 * 1024
    """The most that a connection may send before it has paired."""

    hello_seconds: float = 10
    """How long a connection has to pair or to ask for a file."""

    silence_seconds: float = 30
    """How long a download or a reply may stall. Also the time between pings, and to answer one."""
