"""What the bridge and its JavaScript client must agree on. `scripts/generate` writes these out for both."""

from websockets.frames import CloseCode

DEFAULT_PORT = 8734

CLOSE_CODES = {
    "wrong_token": CloseCode.POLICY_VIOLATION,
    "bridge_too_large": CloseCode.MESSAGE_TOO_BIG,
    "bridge_busy": CloseCode.TRY_AGAIN_LATER,
}
"""Why the bridge may close a connection. The catalogue words each reason under `engine.`."""
