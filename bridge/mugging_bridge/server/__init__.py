"""The bridge: `mugging.protocol.handle` behind a websocket, and the built files over HTTP."""

from mugging_bridge.server.bridge import Bridge
from mugging_bridge.server.limits import Limits
from mugging_bridge.server.listener import listen
from mugging_bridge.server.pairing import pairing_code

__all__ = ["Bridge", "Limits", "listen", "pairing_code"]
