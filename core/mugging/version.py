"""The one version number, which the package, the manifest and the handshake all take."""

__version__ = "0.2.0"

PROTOCOL = 1
"""Rises when a request or reply changes in a way that an older client would misread."""
