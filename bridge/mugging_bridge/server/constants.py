"""What the bridge and its JavaScript client must agree on. `scripts/generate` copies it to JavaScript."""

from websockets.frames import CloseCode

DEFAULT_PORT = 8734

CLOSE_CODES = {
    "wrong_token": CloseCode.POLICY_VIOLATION,
    "bridge_too_large": CloseCode.MESSAGE_TOO_BIG,
    "bridge_busy": CloseCode.TRY_AGAIN_LATER,
}
"""Why the bridge may close a connection. The catalogue has a message `engine.<key>` for each."""
