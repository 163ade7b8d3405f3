"""The version number of the package, the manifest and the handshake."""

__version__ = "0.3.0"

PROTOCOL = 1
"""Rises when a request or reply changes in a way that an older client would misread."""
