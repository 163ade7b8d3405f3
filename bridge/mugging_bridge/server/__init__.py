"""The bridge: `mugging.protocol.handle` behind a websocket, and the built files over HTTP."""
